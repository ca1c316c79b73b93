import type { Unanswered } from "./prediction";
import { Timer } from "./timer";

const GRACE_MS = 500;
const MAX_INPUTS = 64;

/** A break in the connection that is still too short to show, and the inputs made during it. */
export class Gap {
  readonly inputs: Unanswered[] = [];
  /** The inputs might no longer mean what they did, so none of them will be sent. */
  spoilt = false;
  private readonly grace = new Timer();

  /** Calls `expired` unless it is closed in time. */
  constructor(expired: () => void) {
    this.grace.start(GRACE_MS, expired);
  }

  add(made: Unanswered): void {
    this.spoilt ||= this.inputs.length >= MAX_INPUTS;
    if (!this.spoilt) this.inputs.push(made);
  }

  spoil(): void {
    this.spoilt = true;
  }

  /** Returns the inputs that may be sent. */
  close(): Unanswered[] {
    this.grace.stop();
    return this.spoilt ? [] : this.inputs;
  }
}
