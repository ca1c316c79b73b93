/** A wave that is struck and dies away, gliding from one pitch to another. */
export interface Tone {
  wave: "sine" | "triangle";
  fromHz: number;
  toHz: number;
  startMs: number;
  lengthMs: number;
  /** From 0 to 1. */
  volume: number;
}

/** Wood on wood: a quick fall in pitch. */
function knock(startMs: number, hz: number, volume: number, lengthMs = 70): Tone {
  return { wave: "triangle", fromHz: hz, toHz: hz * 0.45, startMs, lengthMs, volume };
}

/** Bell-like notes, one after another. */
function chime(startMs: number, gapMs: number, pitches: number[]): Tone[] {
  return pitches.map((hz, index) => {
    return { wave: "sine", fromHz: hz, toHz: hz, startMs: startMs + index * gapMs, lengthMs: 420, volume: 0.16 };
  });
}

const RATTLE = [
  knock(0, 1250, 0.16, 40),
  knock(55, 980, 0.2, 40),
  knock(125, 1400, 0.14, 40),
  knock(175, 860, 0.2, 45),
  knock(240, 1100, 0.12, 50),
];

/** A sliding piece has all but arrived by then. */
const LANDING_MS = 120;

export const SOUNDS = {
  roll: RATTLE,
  emptyRoll: [...RATTLE, ...chime(340, 130, [330, 262])],
  move: [knock(LANDING_MS, 380, 0.4)],
  capture: [knock(LANDING_MS, 700, 0.3, 50), knock(LANDING_MS + 55, 260, 0.5, 130)],
  /** The table wants this player: an opponent has come, made an offer or finished a turn. */
  call: chime(0, 90, [659, 880]),
  win: chime(LANDING_MS, 110, [523, 659, 784, 1047]),
  loss: chime(LANDING_MS, 170, [440, 349, 294]),
  draw: chime(LANDING_MS, 170, [523, 523]),
};

export type Cue = keyof typeof SOUNDS;
