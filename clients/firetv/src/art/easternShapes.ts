import { ball, band, foot, ORTHODOX, type Shape } from "./shapes";

const { knight, pawn } = ORTHODOX;

/** Marks on a piece that show the ways in which it steps. */
const diagonals = (y: number): string => `M42 ${y - 8}l16 16M58 ${y - 8}l-16 16`;
const straights = (y: number): string => `M50 ${y - 10}v20M40 ${y}h20`;

function wheel(x: number, y: number, r: number): Shape {
  const slant = Math.round(r * 0.55);
  const long = Math.round(r * 0.78);
  return {
    parts: [ball(x, y, r)],
    lines:
      `M${x} ${y - long}v${2 * long}M${x - long} ${y}h${2 * long}` +
      `M${x - slant} ${y - slant}l${2 * slant} ${2 * slant}m0 ${-2 * slant}l${-2 * slant} ${2 * slant}`,
  };
}

const elephant: Shape[] = [
  {
    parts: [
      foot(58),
      "M37 27C26 13 7 19 8 37c1 16 12 26 28 19zM63 27c11-14 30-8 29 10-1 16-12 26-28 19z",
      "M37 52c-2 8-6 14-13 18 10 1 17-5 21-13zM63 52c2 8 6 14 13 18-10 1-17-5-21-13z",
      "M50 16c13 0 20 9 20 21 0 11-6 17-12 22v18c0 9-16 9-16 0V59c-6-5-12-11-12-22 0-12 7-21 20-21z",
    ],
    lines: `${ball(41, 38, 1.4)}${ball(59, 38, 1.4)}M47 58h6M47 66h6M47 74h6`,
  },
];

/** It is short and round, so that nobody takes it for a bishop. */
const counsellor = (hat: string, mark: string): Shape[] => [{ parts: [hat, ball(50, 59, 21), foot(52)], lines: mark }];

const ferz = counsellor("M38 45 32 23l11 8 7-12 7 12 11-8-6 22z", diagonals(59));

const khon: Shape[] = [{ parts: ["M50 17 71 30l6 48H23l6-48z", foot(62)], lines: "M40 46l20 20M60 46 40 66M50 56V36" }];

/** The pieces of xiangqi, shatranj and makruk, and those that move as they do. */
export const EASTERN: Record<string, Shape[]> = {
  general: [
    {
      parts: [
        "M31 45h38l4 33H27z",
        "M35 27h30c4 9 13 13 25 11-2 8-8 12-16 12H26c-8 0-14-4-16-12 12 2 21-2 25-11z",
        "M50 11c5 7 13 10 23 9-1 7-5 10-11 10H38c-6 0-10-3-11-10 10 1 18-2 23-9z",
        ball(50, 9, 4),
        foot(62),
      ],
      lines: "M50 54l2.6 6.5 7 .5-5.4 4.5 1.8 6.8-6-3.8-6 3.8 1.8-6.8-5.4-4.5 7-.5z",
    },
  ],
  advisor: [
    {
      parts: [foot(52), "M50 21c7 5 15 7 24 7 1 24-5 41-24 53-19-12-25-29-24-53 9 0 17-2 24-7z"],
      lines: "M41 39l18 18M59 39 41 57",
    },
  ],
  elephant,
  // The bridle tells it from a knight, which nothing can block.
  horse: [{ ...knight, lines: `${ball(36.5, 33, 1.3)}M23 41l9 12M27 46l20-8 1-14M28 48c10 14 26 18 42 10` }],
  chariot: [
    { parts: ["M22 15h12v9h10v-9h12v9h10v-9h12v20l-6 6v23H28V41l-6-6z"], lines: "M31 35h38" },
    wheel(50, 67, 22),
  ],
  cannon: [
    {
      parts: [
        "M44 62 12 82v7h14l26-17z",
        ball(13, 60, 4.5),
        "M20 43 72 17l11 18-48 35C20 79 6 52 20 43z",
        "M68 14l9-5 15 25-9 5z",
      ],
    },
    wheel(52, 69, 20),
  ],
  soldier: [{ parts: [...pawn.parts.slice(0, 1), ball(50, 38, 11), "M50 14 77 35H23z", band(48, 22), foot(48)] }],

  shah: [
    {
      parts: [
        "M46.5 22 50 12l3.5 10z",
        ball(50, 10, 4.5),
        "M50 19c8 8 26 12 26 29 0 6-3 11-6 14H30c-3-3-6-8-6-14 0-17 18-21 26-29z",
        "M30 72 17 45l19 11 14-15 14 15 19-11-13 27z",
        band(70, 40),
        foot(62),
      ],
      lines: ball(50, 60, 2.4),
    },
  ],
  ferz,
  wazir: counsellor("M36 45l3-20h22l3 20z", straights(59)),
  rukh: [
    {
      parts: [
        "M36 44h28l3 28H33z",
        "M20 15c13 1 24 8 30 19 6-11 17-18 30-19 0 16-6 27-16 33H36c-10-6-16-17-16-33z",
        band(70, 36),
        foot(56),
      ],
      lines: "M38 42h24",
    },
  ],
  alfil: elephant,
  faras: [knight],
  baidaq: [pawn],

  khun: [
    {
      parts: [
        "M50 4l6 24H44z",
        "M42 28h16l5 13H37z",
        "M35 44h30c10 4 17 10 17 18 0 6-5 11-11 16H29c-6-5-11-10-11-16 0-8 7-14 17-18z",
        band(23, 14),
        band(39, 30),
        foot(64),
      ],
      lines: "M36 70l-3-15 10 7 7-10 7 10 10-7-3 15z",
    },
  ],
  met: ferz,
  khon,
  silver: khon,
  ruea: [
    {
      parts: [
        "M47 10h5v54h-5z",
        "M52 13c16 9 25 24 26 42H52z",
        "M47 22c-6 13-13 24-23 33h23z",
        "M8 56c10 5 22 7 42 7s32-2 42-7c-3 18-13 32-26 33H34C21 88 11 74 8 56z",
      ],
      lines: "M28 74h44",
    },
  ],
  ma: [knight],
  // A cowrie shell, which is what the name means.
  bia: [
    {
      parts: ["M22 70c0-17 12-28 28-28s28 11 28 28c0 12-12 17-28 17s-28-5-28-17z"],
      lines: "M32 67h36M38 62v10M46 61v12M54 61v12M62 62v10",
    },
  ],
};
