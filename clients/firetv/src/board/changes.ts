import type { Action } from "@rollroom/client";

/** What a run of actions did to the board, as seen from its end. */
export interface Changes {
  /** For each square on which a piece came to rest, where that piece set out. */
  origins: Map<string, string>;
  /** For such a square, the squares on which the piece stepped, unless it came straight. */
  paths: Map<string, string[]>;
  /** The letter of the piece that was taken on a square. */
  taken: Map<string, string>;
}

export function changesBy(actions: Action[]): Changes {
  const origins = new Map<string, string>();
  const paths = new Map<string, string[]>();
  const taken = new Map<string, string>();
  for (const { slides, captures } of actions) {
    for (const { square, piece } of captures) taken.set(square, piece);
    // The slides of one action happen together: one may end where another starts.
    const arrivals = slides.map(({ from, to }) => [to, origins.get(from) ?? from] as const);
    for (const { from } of slides) origins.delete(from);
    for (const [to, origin] of arrivals) origins.set(to, origin);
    for (const { to, path } of slides) paths.set(to, path);
  }
  return { origins, paths, taken };
}
