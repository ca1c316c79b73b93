import type { Unanswered } from "./prediction";
import { Timer } from "./timer";

const BRIDGED_MS = 500;
const MAX_INPUTS = 64;

/** Holds the inputs made during a break in the connection that is too short for anyone to be told of it. */
export class Gap {
  /** New inputs belong here, behind those that wait. */
  isOpen = false;
  inputs: Unanswered[] = [];
  /** Something before the inputs was lost, so they would not do what was meant. */
  spoilt = false;
  private readonly deadline = new Timer();

  /** Calls `expired` if the break lasts. */
  open(expired: () => void): void {
    this.isOpen = true;
    this.deadline.start(BRIDGED_MS, expired);
  }

  add(input: Unanswered): void {
    this.spoilt ||= this.inputs.length >= MAX_INPUTS;
    if (!this.spoilt) this.inputs.push(input);
  }

  /** Returns the inputs, unless they are spoilt. */
  close(): Unanswered[] {
    const inputs = this.spoilt ? [] : this.inputs;
    this.deadline.stop();
    this.isOpen = this.spoilt = false;
    this.inputs = [];
    return inputs;
  }
}
