import { ball, band, foot, ORTHODOX, type Shape } from "./shapes";

const { knight, bishop, queen, king } = ORTHODOX;
const head = (transform: string): Shape => ({ ...knight, parts: knight.parts.slice(0, 1), transform });
const eyes = (y: number, apart: number): string => ball(50 - apart, y, 1.4) + ball(50 + apart, y, 1.4);

/** A ring of pointed tufts. */
function mane(y: number, inner: number, outer: number, tufts: number): string {
  const at = (step: number, radius: number): string => {
    const angle = (2 * Math.PI * step) / tufts;
    return `${(50 + radius * Math.sin(angle)).toFixed(1)} ${(y - radius * Math.cos(angle)).toFixed(1)}`;
  };
  const edges = Array.from({ length: tufts }, (_, tuft) => `L${at(tuft + 0.5, inner)}L${at(tuft + 1, outer)}`);
  return `M${at(0, outer)}${edges.join("")}z`;
}

/** A king without his cross. */
const commoner: Shape = { ...king, parts: king.parts.slice(1) };

/** The pieces of Western variants, each as drawings from the back to the front. */
export const FAIRY: Record<string, Shape[]> = {
  archbishop: [
    { ...bishop, parts: bishop.parts.slice(0, 4), transform: "translate(16 0)" },
    head("translate(-3 18) scale(.78)"),
    { parts: [foot(70)] },
  ],
  chancellor: [
    head("translate(13 -1) scale(.74)"),
    { parts: ["M33 64h34l2 14H31z", "M22 47h11v7h11v-7h12v7h11v-7h11v14l-7 6H29l-7-6z", foot(58)] },
  ],
  amazon: [head("translate(15 -4) scale(.72)"), { ...queen, transform: "translate(0 31) scale(1 .65)" }],
  commoner: [commoner],
  centaur: [head("translate(15 -4) scale(.72)"), { ...commoner, transform: "translate(3 22) scale(.94 .75)" }],
  camel: [
    {
      parts: [
        "M31 78V64c-8-4-10-14-10-30l-9 1c-5-1-6-7-2-10l12-8 5-5 2 7c5 3 5 10 5 18 0 6 1 9 4 10 3-20 17-20 21-3 4-17 18-16 22 3 3 8 0 14-3 17v14H68V67H42v11z",
        foot(66),
      ],
      lines: ball(23, 25, 1.2),
    },
  ],
  zebra: [
    {
      ...knight,
      lines: `${ball(36.5, 33, 1.3)}M53 23l-6 12M64 28l-12 11M70 39l-16 9M73 51l-23 6M73 62l-30 3M72 72H38`,
    },
  ],
  nightrider: [
    { parts: ["M76 6a17 17 0 1 0 18 24A15 15 0 0 1 76 6z"] },
    { ...knight, transform: "translate(-4 9) scale(.9)" },
  ],
  // Problemists print it as a queen upside down.
  grasshopper: [{ ...queen, transform: "translate(0 99) scale(1 -1)" }],
  "double knight": [
    head("translate(-7 11) scale(.86)"),
    head("translate(107 11) scale(-.86 .86)"),
    { parts: [foot(70)] },
  ],
  lion: [
    {
      parts: [
        foot(58),
        mane(44, 30, 39, 12),
        ball(36, 28, 5.5),
        ball(64, 28, 5.5),
        "M50 25c12 0 19 7 19 17 0 13-9 24-19 24S31 55 31 42c0-10 7-17 19-17z",
      ],
      lines: `${eyes(40, 8)}M46 49h8l-4 4zM50 53c0 5-6 6-8 3M50 53c0 5 6 6 8 3`,
    },
  ],
  "lion dog": [
    {
      parts: [
        "M35 60h30l5 18H30z",
        "M27 38 22 9l23 14zM73 38l5-29-23 14z",
        "M50 19c15 0 24 9 25 21l7 9-12 4c-5 8-11 12-20 12s-15-4-20-12l-12-4 7-9c1-12 10-21 25-21z",
        "M50 42c7 0 11 6 11 13s-5 12-11 12-11-5-11-12 4-13 11-13z",
        band(70, 36),
        foot(58),
      ],
      lines: `${eyes(37, 11)}${ball(50, 50, 2.2)}M50 53v5M45 60l5-2 5 2M34 30l8 3M66 30l-8 3`,
    },
  ],
  "forest ox": [
    {
      parts: [
        "M34 58h32l5 20H29z",
        "M36 39C18 40 7 29 13 9c4 13 12 17 26 17zM64 39c18 1 29-10 23-30-4 13-12 17-26 17z",
        "M33 38c-6-1-13 2-16 7 5 4 12 4 18 1zM67 38c6-1 13 2 16 7-5 4-12 4-18 1z",
        "M38 23h24c5 3 7 9 6 16l-5 22H37l-5-22c-1-7 1-13 6-16z",
        "M50 54c10 0 16 4 16 10s-6 9-16 9-16-3-16-9 6-10 16-10z",
        foot(58),
      ],
      lines: `${eyes(41, 8.5)}${eyes(63.5, 6.5)}`,
    },
  ],
  valkyrie: [
    {
      parts: [
        "M36 54C20 54 11 46 11 39l6 1C10 35 7 29 8 24l7 3c-4-6-4-12-2-18 7 12 18 16 26 29z",
        "M64 54c16 0 25-8 25-15l-6 1c7-5 10-11 9-16l-7 3c4-6 4-12 2-18-7 12-18 16-26 29z",
        "M35 52h30c0 10 2 19 6 26H29c4-7 6-16 6-26z",
        "M32 50c0-14 7-22 18-29 11 7 18 15 18 29z",
        band(48, 34),
        "M46.5 52h7v13l-3.5 4-3.5-4z",
        foot(58),
      ],
      lines: `${eyes(61, 9)}M50 28v19`,
    },
  ],
};
