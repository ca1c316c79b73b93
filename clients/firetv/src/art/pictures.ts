import { DRAUGHTS } from "./draughtsShapes";
import { EASTERN } from "./easternShapes";
import { FAIRY } from "./fairyShapes";
import { ORTHODOX, type Shape } from "./shapes";

/** Every drawing, by the name of its piece. The server draws from them too: see exportArt.ts. */
export const PICTURES = new Map([
  ...Object.entries(ORTHODOX).map(([name, shape]): [string, Shape[]] => [name, [shape]]),
  ...Object.entries(FAIRY),
  ...Object.entries(EASTERN),
  ...Object.entries(DRAUGHTS),
]);

export const IVORY = { lit: "#ffffff", shaded: "#e2d3b3", outline: "#2b2118", detail: "#2b2118" };
export const EBONY = { lit: "#56616e", shaded: "#191e26", outline: "#090b0f", detail: "#cdd6df" };
