import type { Options } from "./options";

const WORDS = 4;

/** Makes values that the server cannot foresee. */
export class Entropy {
  private readonly pool = Uint32Array.from({ length: WORDS }, () => Math.random() * 2 ** 32);
  private stirs = 0;

  constructor(private readonly crypto: Options["crypto"]) {}

  /** Mixes in the time of a key, for platforms that have no cryptographic source. */
  stir(timeMs: number): void {
    const index = this.stirs++ % WORDS;
    this.pool[index] = Math.imul((this.pool[index] ?? 0) ^ (timeMs * 1000), 0x9e3779b1) + this.stirs;
  }

  /** 32 hex digits. */
  seed(): string {
    const words = this.crypto?.getRandomValues(new Uint32Array(WORDS)) ?? this.pool;
    return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
  }
}

/** A non-zero name for a run. It is no secret. */
export function newRun(): number {
  return 1 + Math.floor(Math.random() * (2 ** 32 - 1));
}
