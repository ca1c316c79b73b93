import type { Answer } from "./gen/rollroom/v1/envelope_pb";
import type { Input } from "./gen/rollroom/v1/input_pb";
import type { Unanswered } from "./prediction";

/** A request got no answer. If it had been sent, it may have taken effect: the next view shows whether. */
export class ConnectionError extends Error {
  override name = "ConnectionError";
}

/** The promises of the requests that wait for an answer. */
export class Requests {
  private readonly waiting = new Map<Input, { resolve(answer: Answer): void; reject(error: Error): void }>();

  expect(input: Input): Promise<Answer> {
    return new Promise((resolve, reject) => this.waiting.set(input, { resolve, reject }));
  }

  settle(answer: Answer): void {
    for (const [input, request] of this.waiting) {
      if (input.seq === 0 || input.seq !== answer.seq) continue;
      request.resolve(answer);
      this.waiting.delete(input);
    }
  }

  /** Rejects all but those that may still be answered. */
  abandon(except: readonly Unanswered[] = []): void {
    for (const [input, request] of this.waiting) {
      if (except.some((kept) => kept.input === input)) continue;
      request.reject(new ConnectionError("The connection was lost before the server answered."));
      this.waiting.delete(input);
    }
  }
}
