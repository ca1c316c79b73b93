import type { Patch } from "./portraits";
import { ball } from "./shapes";

/** A thing in a box of 100 by 100, which stands on the line at 90 as a piece does. */
export interface Prop {
  /** Filled and outlined, from the back to the front. */
  parts: Patch[];
  /** Drawn over them. */
  lines?: string;
}

const GOLD = "#ffc857";
const PAPER = "#fbf6ea";
const BLUE = "#2a86ad";
const SKY = "#bfe6f5";
const STEEL = "#b4c8cf";
const WOOD = "#c1803f";
const RED = "#e2604a";

const box = (x: number, y: number, width: number, height: number, r = 2): string =>
  `M${x + r} ${y}h${width - 2 * r}q${r} 0 ${r} ${r}v${height - 2 * r}q0 ${r} ${-r} ${r}` +
  `h${2 * r - width}q${-r} 0 ${-r} ${-r}v${2 * r - height}q0 ${-r} ${r} ${-r}z`;

/** A wheel of eight teeth, with a hole. */
function cog(x: number, y: number, r: number): string {
  const corners = Array.from({ length: 32 }, (_, corner) => {
    const [angle, reach] = [((corner - 0.5) * Math.PI) / 16, corner % 4 < 2 ? r : r * 0.76];
    return `${x + reach * Math.sin(angle)} ${y - reach * Math.cos(angle)}`;
  });
  return `M${corners.join(" ")}z${ball(x, y, r * 0.3)}`;
}

export const PROPS = {
  clock: {
    parts: [
      [box(21, 30, 16, 14) + box(63, 36, 16, 8), GOLD],
      [box(5, 42, 90, 48, 7), WOOD],
      [ball(29, 66, 17) + ball(71, 66, 17), PAPER],
    ],
    lines: "M29 54v12l8 5M71 54v12l-6-6",
  },
  robot: {
    parts: [
      [box(48, 12, 4, 14, 1) + box(41, 60, 18, 12) + box(13, 36, 74, 16, 4), BLUE],
      [ball(50, 11, 5.5), RED],
      [box(21, 23, 58, 42, 10) + "M22 90v-8q0-12 12-12h32q12 0 12 12v8z", STEEL],
      [ball(38, 40, 7.5) + ball(62, 40, 7.5) + ball(50, 80, 4), GOLD],
    ],
    lines: `${ball(38, 40, 1)}${ball(62, 40, 1)}M40 54q10 6 20 0`,
  },
  tv: {
    parts: [
      ["M44 76h12v9h14v5H30v-5h14z" + box(3, 16, 94, 62, 5), STEEL],
      [box(8, 21, 84, 52), BLUE],
    ],
  },
  signpost: {
    parts: [
      [box(46, 6, 8, 84), WOOD],
      ["M28 12h48l11 9-11 9H28z", GOLD],
      ["M72 34H24l-11 9 11 9h48z", PAPER],
      ["M32 56h40l10 8-10 8H32z", SKY],
    ],
    lines: "M38 21h32M30 43h32M41 64h25",
  },
  book: {
    parts: [
      [box(3, 36, 94, 54, 4), BLUE],
      ["M50 35Q32 22 9 29v53q23-6 41 4zQ68 22 91 29v53q-23-6-41 4z", PAPER],
      [box(60, 42, 22, 22, 5), GOLD],
    ],
    lines: `M17 42q13-2 25 4M17 54q13-2 25 4M17 66q13-2 25 4${ball(66, 48, 0.8)}${ball(71, 53, 0.8)}${ball(76, 58, 0.8)}`,
  },
  cup: {
    parts: [
      ["M30 17H11q-1 29 27 32v-6Q19 41 18 23h12zM70 17h19q1 29-27 32v-6q19-2 20-20H70z", GOLD],
      ["M27 9h46q1 40-18 48 0 13 9 17H36q9-4 9-17Q26 49 27 9z", GOLD],
      [box(28, 74, 44, 16, 3), WOOD],
      ["M50 18l3.5 8 8.5 1-6.5 6 2 8.5-7.5-4.5-7.5 4.5 2-8.5-6.5-6 8.5-1z", PAPER],
    ],
  },
  podium: {
    parts: [
      [box(2, 68, 32, 22, 1), STEEL],
      [box(66, 74, 32, 16, 1), WOOD],
      [box(34, 58, 32, 32, 1), GOLD],
    ],
    lines: "M46 70l5-4v16M14 76q4-5 7 0 0 3-7 8h8M79 78h6l-3 3q4 1 3 4-3 3-6 0",
  },
  cogs: {
    parts: [
      [cog(37, 58, 32), GOLD],
      [cog(74, 28, 21), STEEL],
    ],
  },
  scoresheet: {
    parts: [
      [box(18, 11, 64, 79, 5), WOOD],
      [box(24, 18, 52, 66), PAPER],
      [box(38, 6, 24, 15, 4), STEEL],
    ],
    lines: "M30 35l4 4 6-8M47 36h22M31 48l8 8m0-8l-8 8M47 52h22M30 68l4 4 6-8M47 69h22",
  },
  lens: {
    parts: [
      ["M60 66l8-8 25 23q2 9-9 9z", WOOD],
      [ball(42, 40, 35), GOLD],
      [ball(42, 40, 28), SKY],
    ],
  },
} satisfies Record<string, Prop>;
