import { Palette } from "@rollroom/client";

/** Every size is in dp of this design, which Stage scales to the window. */
export const DESIGN = { width: 960, height: 540, marginX: 48, marginY: 27 };

/** The design for an upright phone. The height is its least: a taller window gives it more. */
export const UPRIGHT = { width: 432, height: 700, marginX: 10, marginY: 10 };

export const COLOURS = {
  night: "#0d1b24",
  glow: "#1d4250",
  panel: "#17303c",
  raised: "#244654",
  text: "#f6f1e5",
  quiet: "#b4c8cf",
  gold: "#ffc857",
  goldPressed: "#d99f2b",
  alert: "#ffb4a2",
  alertPanel: "#4d2226",
  paper: "#fbf6ea",
};

/** The colours of the board and its marks. Marks also differ in shape. */
export interface BoardColours {
  light: string;
  dark: string;
  lastMove: string;
  movable: string;
  move: string;
  capture: string;
  cursor: string;
  inHand: string;
}

const STANDARD: BoardColours = {
  light: "#efe3c8",
  dark: "#c19a70",
  lastMove: "rgba(255, 214, 51, 0.5)",
  movable: "#065a3c",
  move: "#065a3c",
  capture: "#a31212",
  cursor: "#19b5ff",
  inHand: "#7fdcb4",
};

const PALETTES: Partial<Record<Palette, BoardColours>> = {
  [Palette.COLOUR_BLIND]: {
    light: "#e9e7e0",
    dark: "#a9b1bb",
    lastMove: "rgba(240, 228, 66, 0.55)",
    movable: "#004c94",
    move: "#004c94",
    capture: "#963a00",
    cursor: "#ffb000",
    inHand: "#8fcdf2",
  },
  [Palette.HIGH_CONTRAST]: {
    light: "#ffffff",
    dark: "#ababab",
    lastMove: "rgba(0, 229, 255, 0.55)",
    movable: "#0010b8",
    move: "#000000",
    capture: "#820000",
    cursor: "#ffee00",
    inHand: "#5cff8a",
  },
};

export function boardColours(palette = Palette.UNSPECIFIED): BoardColours {
  return PALETTES[palette] ?? STANDARD;
}

/** What a fairy game's rules mark on the board, in every palette. */
export const AREA_COLOURS = { river: "#2f8fe0", palace: "#7a3fb0", whiteGoal: "#ffffff", blackGoal: "#14181e" };
