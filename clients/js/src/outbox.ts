import { after, AT_REST, type Controls, released } from "./controls";
import type { Input } from "./gen/rollroom/v1/input_pb";

const RESEND_WITHIN_MS = 3000;

/** Numbers the inputs of one run, and keeps those that are not yet answered. */
export class Outbox {
  /** The last ServerMessage.answered. */
  answered = 0;
  private lastSeq = 0;
  private pending: { input: Input; sentAt: number }[] = [];
  /** The controls before the first pending input. */
  private settled = AT_REST;

  /** The controls as the server will know them once it has read all that was sent. */
  get told(): Controls {
    return this.pending.reduce((controls, { input }) => after(controls, input.kind), this.settled);
  }

  /** Gives the input its sequence number. */
  add(input: Input, sentAt: number): void {
    input.seq = ++this.lastSeq;
    this.pending.push({ input, sentAt });
  }

  acknowledge(answered: number): void {
    this.answered = Math.max(this.answered, answered);
    while (this.pending[0] && this.pending[0].input.seq <= answered) {
      this.settled = after(this.settled, this.pending[0].input.kind);
      this.pending.shift();
    }
  }

  /** Forgets the pending inputs. `told` is what the server will be told of the controls instead. */
  giveUp(told: Controls): void {
    this.pending = [];
    this.settled = told;
  }

  /**
   * Decides what a new connection sends again, and the controls that its greeting reports. It gives up the pending
   * inputs once the oldest is 3 s old, or if a button was released offline: resending would leave that one down.
   */
  resume(now: number, current: Controls): { resend: Input[]; controls: Controls } {
    const oldest = this.pending[0];
    if (!oldest || now - oldest.sentAt >= RESEND_WITHIN_MS || released(this.told, current).length > 0) {
      this.giveUp(current);
    }
    return { resend: this.pending.map(({ input }) => input), controls: this.settled };
  }
}
