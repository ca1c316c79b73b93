/** A drawing in a box of 100 by 100. */
export interface Shape {
  /** Filled and outlined, from the back to the front. */
  parts: string[];
  /** Lines drawn over them. */
  lines?: string;
  /** An SVG transform, for a drawing that is part of another. */
  transform?: string;
}

export const ball = (x: number, y: number, r: number): string =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** A centred band with round ends. */
export const band = (y: number, width: number): string =>
  `M${50 - width / 2} ${y}h${width}a3.5 3.5 0 0 1 0 7h${-width}a3.5 3.5 0 0 1 0-7z`;

export const foot = (width: number): string =>
  `M${57 - width / 2} 77h${width - 14}a7 7 0 0 1 7 7v5h${-width}v-5a7 7 0 0 1 7-7z`;

export const ORTHODOX = {
  pawn: {
    parts: ["M43 50h14c0 13 4 21 10 28H33c6-7 10-15 10-28z", ball(50, 33, 12.5), band(44, 22), foot(48)],
  },
  knight: {
    parts: [
      "M31 78c0-11 7-17 14-23 3-3 5-6 4-10-4 4-9 5-14 7-3 2-4 7-8 7-5 0-12-4-11-10 1-4 7-10 10-17 2-5 6-9 11-11l1-11 10 8c21 1 30 21 25 60z",
      foot(56),
    ],
    lines: `${ball(36.5, 33, 1.3)}M22.5 49.5l.6-.8M55 27c9 6 12 22 10 42`,
  },
  bishop: {
    parts: [
      "M42 62h16c0 7 4 12 9 16H33c5-4 9-9 9-16z",
      "M50 18c11 8 18 17 18 27 0 6-3 11-8 14H40c-5-3-8-8-8-14 0-10 7-19 18-27z",
      ball(50, 14, 5),
      band(57, 26),
      foot(54),
    ],
    lines: "M57 32l-8 12",
  },
  rook: {
    parts: ["M36 39h28l3 33H33z", "M27 17h10v9h8v-9h10v9h8v-9h10v17l-8 7H35l-8-7z", band(70, 36), foot(56)],
    lines: "M36 34h28",
  },
  queen: {
    parts: [
      "M32 71 16 31l18 18-2-28 13 25 5-30 5 30 13-25-2 28 18-18-16 40z",
      ...[ball(15, 29, 4.5), ball(31.5, 19, 4.5), ball(50, 14, 4.5), ball(68.5, 19, 4.5), ball(85, 29, 4.5)],
      band(70, 38),
      foot(60),
    ],
    lines: "M37 63q13-5 26 0",
  },
  king: {
    parts: [
      "M46.5 7h7v6.5h7v7h-7V32h-7V20.5h-7v-7h7z",
      "M50 44c7-13 33-13 33 5 0 9-10 13-15 22H32c-5-9-15-13-15-22 0-18 26-18 33-5z",
      "M50 28c6 0 9 5 9 10 0 7-6 13-9 21-3-8-9-14-9-21 0-5 3-10 9-10z",
      band(70, 38),
      foot(60),
    ],
    lines: "M37 64q13-4 26 0",
  },
} satisfies Record<string, Shape>;

/** A plain counter, which carries the letter of a piece that has no drawing. */
export const COUNTER: Shape = { parts: [ball(50, 46, 33), foot(56)] };

/** A star in the corner of a piece that has a chess piece's name and other moves. */
export const ALTERED: Shape = { parts: ["M78 52l4 8 9 1-7 6 2 9-8-5-8 5 2-9-7-6 9-1z"] };
