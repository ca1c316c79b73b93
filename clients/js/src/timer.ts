// Every JavaScript platform has these, but the language's own types do not.
declare function setTimeout(callback: () => void, delayMs: number): unknown;
declare function clearTimeout(handle: unknown): void;

/** Holds at most one scheduled call. */
export class Timer {
  private handle: unknown;

  start(delayMs: number, callback: () => void): void {
    this.stop();
    this.handle = setTimeout(callback, delayMs);
  }

  stop(): void {
    clearTimeout(this.handle);
  }
}
