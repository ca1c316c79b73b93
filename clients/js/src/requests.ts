import type { Answer } from "./gen/rollroom/v1/envelope_pb";

/** A request got no answer. If it had been sent, it may have taken effect: the next view shows whether. */
export class ConnectionError extends Error {
  override name = "ConnectionError";
}

/** The promises of the requests that wait for an answer. */
export class Requests {
  private readonly waiting = new Map<number, { resolve(answer: Answer): void; reject(error: Error): void }>();

  expect(seq: number): Promise<Answer> {
    return new Promise((resolve, reject) => this.waiting.set(seq, { resolve, reject }));
  }

  settle(answer: Answer): void {
    this.waiting.get(answer.seq)?.resolve(answer);
    this.waiting.delete(answer.seq);
  }

  /** Rejects all but those with the given sequence numbers. */
  abandon(except: number[] = []): void {
    for (const [seq, request] of this.waiting) {
      if (except.includes(seq)) continue;
      request.reject(new ConnectionError("The connection was lost before the server answered."));
      this.waiting.delete(seq);
    }
  }
}
