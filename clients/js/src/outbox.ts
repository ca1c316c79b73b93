import { after, AT_REST, type Controls, released } from "./controls";
import type { Unanswered } from "./prediction";

const RESEND_WITHIN_MS = 3000;

/** Numbers the inputs of one run, and keeps those that are not yet answered. */
export class Outbox {
  /** The last ServerMessage.answered. */
  answered = 0;
  pending: (Unanswered & { sentAt: number })[] = [];
  /** The controls before the first pending input. */
  settled = AT_REST;
  private lastSeq = 0;
  private resentThrough = 0;

  /** Inputs that were sent again are unanswered. A view may or may not show their effect. */
  get resending(): boolean {
    return this.answered < this.resentThrough;
  }

  /** The controls as the server will know them once it has read all that was sent. */
  get told(): Controls {
    return this.pending.reduce((controls, { input }) => after(controls, input.kind), this.settled);
  }

  /** Gives the input its sequence number. */
  add(made: Unanswered, sentAt: number): void {
    made.input.seq = ++this.lastSeq;
    this.pending.push({ ...made, sentAt });
  }

  acknowledge(answered: number): void {
    this.answered = Math.max(this.answered, answered);
    while (this.pending[0] && this.pending[0].input.seq <= answered) {
      this.settled = after(this.settled, this.pending[0].input.kind);
      this.pending.shift();
    }
  }

  /**
   * Leaves pending what a new connection should send again, and reports whether that is everything. It gives up if
   * `resend` is false, once the oldest is 3 s old, or if a button was released offline: resending would leave it down.
   */
  resume(now: number, current: Controls, resend: boolean): boolean {
    const oldest = this.pending[0];
    const keep =
      resend && oldest && now - oldest.sentAt < RESEND_WITHIN_MS && released(this.told, current).length === 0;
    this.resentThrough = keep ? this.lastSeq : 0;
    if (keep) return true;
    this.pending = [];
    this.settled = current;
    return !oldest;
  }
}
