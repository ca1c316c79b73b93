import { ball } from "./shapes";

/** A path and its colour. */
export type Patch = [path: string, colour: string];

/** A face in a box of 100 by 100. */
export interface Face {
  ground: string;
  /** Filled and outlined, from the back to the front. */
  parts: Patch[];
  /** Filled over them, with no outline. */
  marks: Patch[];
  /** Drawn last. */
  lines?: string;
}

export const INK = "#2b2118";
const CREAM = "#fff6e3";
const PINK = "#f6a5ae";
const ORANGE = "#f59a2b";

const oval = (x: number, y: number, across: number, up: number): string =>
  `M${x - across} ${y}a${across} ${up} 0 1 0 ${2 * across} 0a${across} ${up} 0 1 0 ${-2 * across} 0z`;

/** Two of a thing, one on each side of the middle. */
const pair = (apart: number, y: number, across: number, up = across): string =>
  oval(50 - apart, y, across, up) + oval(50 + apart, y, across, up);

const eyes = (apart: number, y: number, size = 3.8): Patch[] => [
  [pair(apart, y, size), INK],
  [ball(51.2 - apart, y - 1.3, size / 3) + ball(51.2 + apart, y - 1.3, size / 3), "#fff"],
];

const nose = (y: number, colour = INK): Patch => [`M45 ${y}q5-2.5 10 0q-1 5-5 6q-4-1-5-6z`, colour];
const muzzle = (y: number): string => `M43 ${y}q3.5 4 7-1q3.5 5 7 1`;

const MANE = `${Array.from({ length: 12 }, (_, index) => {
  const angle = (index * Math.PI) / 6;
  const [x, y] = [50 + 35 * Math.sin(angle), 51 + 35 * Math.cos(angle)];
  return `${index === 0 ? "M" : "A10 10 0 0 0 "}${x.toFixed(1)} ${y.toFixed(1)}`;
}).join("")}A10 10 0 0 0 50 86z`;

/** The players' pictures, by the ids that the server sends. */
export const FACES: Partial<Record<string, Face>> = {
  fox: {
    ground: "#9fd8c4",
    parts: [
      ["M22 46l1-30 22 15zM78 46l-1-30-22 15z", "#c9561c"],
      ["M50 27c18 0 29 11 35 31-10 12-24 18-35 26-11-8-25-14-35-26 6-20 17-31 35-31z", "#ee7f31"],
      ["M15 58c14-3 28 3 35 17 7-14 21-20 35-17-10 12-24 18-35 26-11-8-25-14-35-26z", CREAM],
    ],
    marks: [...eyes(13, 51), [oval(50, 76, 5.5, 4.2), INK]],
  },
  owl: {
    ground: "#c5b8ee",
    parts: [
      ["M21 20l17 9q12-4 24 0l17-9q5 15 3 33c0 21-14 32-32 32S18 74 18 53q-2-18 3-33z", "#9a6a43"],
      [pair(14, 50, 13.5), CREAM],
      ["M44.5 60q5.5-5 11 0L50 71z", ORANGE],
    ],
    marks: eyes(14, 50, 6),
    lines: "M33 73q3 4 6 0M61 73q3 4 6 0",
  },
  panda: {
    ground: "#b5dd8f",
    parts: [
      [pair(24, 29, 11), "#3a3a42"],
      [oval(50, 55, 33, 29), "#fff"],
    ],
    marks: [[pair(14, 52, 9, 10.5), "#3a3a42"], [pair(13, 51, 5), "#fff"], ...eyes(13, 51, 3.3), nose(63)],
    lines: muzzle(72),
  },
  cat: {
    ground: "#ffd98a",
    parts: [
      ["M21 48l2-30 23 13zM79 48l-2-30-23 13z", "#8c99a8"],
      [oval(50, 56, 32, 27), "#a9b5c2"],
    ],
    marks: [["M27 25l10 6-10 6zM73 25l-10 6 10 6z", PINK], ...eyes(13, 53), nose(61, "#e0707f")],
    lines: `${muzzle(69)}M44 31v7M50 30v10M56 31v7M12 60l16 3M13 71l15-3M88 60l-16 3M87 71l-15-3`,
  },
  frog: {
    ground: "#a8dcf2",
    parts: [
      ["M22 43a14 14 0 1 1 24-7h8a14 14 0 1 1 24 7q8 7 8 17c0 14-16 22-36 22s-36-8-36-22q0-10 8-17z", "#6dbf4b"],
      [pair(18, 33, 8), "#fff"],
    ],
    marks: [...eyes(17, 33, 4.2), [pair(26, 62, 5, 3.5), PINK], [pair(4, 50, 1.4), INK]],
    lines: "M32 60q18 17 36 0",
  },
  bear: {
    ground: "#f4b9a7",
    parts: [
      [pair(24, 29, 11), "#8a5a36"],
      [oval(50, 55, 32, 29), "#a9713f"],
    ],
    marks: [[pair(26, 27, 5), "#e6c296"], [oval(50, 67, 14, 12), "#e6c296"], ...eyes(13, 50), nose(61)],
    lines: muzzle(70),
  },
  rabbit: {
    ground: "#8fc7e8",
    parts: [
      [pair(13, 29, 8.5, 21), CREAM],
      [oval(50, 64, 28, 24), CREAM],
    ],
    marks: [[pair(13, 26, 3.5, 12), PINK], [pair(19, 70, 4.5, 3), PINK], ...eyes(11, 60), nose(66, "#e0707f")],
    lines: muzzle(75),
  },
  penguin: {
    ground: "#bfe9ef",
    parts: [[oval(50, 53, 32, 33), "#37475a"]],
    marks: [
      ["M50 45c-6-16-26-11-26 10 0 17 12 27 26 27s26-10 26-27c0-21-20-26-26-10z", "#fff"],
      [pair(18, 65, 4.5, 3), PINK],
      ...eyes(12, 53),
      ["M41 61q9-6 18 0l-9 10z", ORANGE],
    ],
    lines: "M50 20q-1-6-6-8M50 20q2-6 8-6",
  },
  lion: {
    ground: "#7fc8bd",
    parts: [
      [MANE, "#c4672a"],
      [pair(18, 32, 6.5), "#f7c35c"],
      [oval(50, 54, 25, 24), "#f7c35c"],
    ],
    marks: [[oval(50, 66, 12, 9), CREAM], ...eyes(10.5, 49, 3.4), nose(58)],
    lines: muzzle(67),
  },
  koala: {
    ground: "#f3c6dd",
    parts: [
      [pair(27, 38, 15), "#9aa5ae"],
      [oval(50, 57, 29, 26), "#b3bdc5"],
    ],
    marks: [[pair(31, 35, 7), CREAM], ...eyes(15, 53, 3.4), [oval(50, 60, 7, 10), "#3a3a42"]],
    lines: "M45 75q5 3 10 0",
  },
  pig: {
    ground: "#c9e29a",
    parts: [
      ["M23 44q-7-13-2-23 14 0 21 10zM77 44q7-13 2-23-14 0-21 10z", "#ec8c9c"],
      [oval(50, 55, 31, 28), "#f9bcc2"],
      [oval(50, 63, 13, 9.5), "#ec8c9c"],
    ],
    marks: [...eyes(15, 48), [pair(4.5, 63, 2, 3), INK]],
  },
  robot: {
    ground: "#ffcf9e",
    parts: [
      ["M48 18h4v14h-4zM15 48h70v17H15z", "#7d8f9e"],
      [ball(50, 16, 5.5), "#e8574a"],
      ["M32 30h36a10 10 0 0 1 10 10v31a10 10 0 0 1-10 10H32a10 10 0 0 1-10-10V40a10 10 0 0 1 10-10z", "#c3d3de"],
      ["M37 40h26a9 9 0 0 1 0 18H37a9 9 0 0 1 0-18z", "#244654"],
    ],
    marks: [[pair(11, 49, 4.5), "#7fe9ff"]],
    lines: "M39 67q11 8 22 0",
  },
};
