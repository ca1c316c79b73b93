import type { Shape } from "./shapes";

const oval = (y: number, across: number, down: number): string =>
  `M${50 - across} ${y}a${across} ${down} 0 1 0 ${2 * across} 0a${across} ${down} 0 1 0 ${-2 * across} 0z`;

/** A thick disc seen from above and in front, with the centre of its top at `y`. */
const disc = (y: number): string[] => [`M13 ${y}v13a37 25 0 0 0 74 0v-13z`, oval(y, 37, 25)];

/** The pieces of draughts, each as drawings from the back to the front. */
export const DRAUGHTS: Record<string, Shape[]> = {
  man: [{ parts: disc(48), lines: oval(48, 25, 16) + oval(48, 12, 7.5) }],
  "draughts king": [{ parts: disc(53) }, { parts: disc(36), lines: "M35 46 30 28l12 8 8-14 8 14 12-8-5 18z" }],
};
