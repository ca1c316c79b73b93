// Writes the pieces and colours for the server's pictures of games, so that both draw from src/art.
/// <reference types="node" />
import { writeFileSync } from "node:fs";
import { EBONY, IVORY, PICTURES } from "../src/art/pictures";
import { ALTERED, COUNTER, type Shape } from "../src/art/shapes";
import { AREA_COLOURS, boardColours, COLOURS } from "../src/theme";
import { outline } from "./outline";

const layer = ({ parts, lines = "", transform }: Shape): object => ({
  parts: parts.map((part) => outline(part, transform)),
  lines: outline(lines, transform),
});

const { light, dark } = boardColours();
const art = {
  colours: { ...COLOURS, ...AREA_COLOURS, light, dark },
  white: IVORY,
  black: EBONY,
  counter: [layer(COUNTER)],
  altered: [layer(ALTERED)],
  pieces: Object.fromEntries([...PICTURES].map(([name, shapes]) => [name, shapes.map(layer)])),
};
const file = new URL("../../../server/internal/records/picture/art.json", import.meta.url);
writeFileSync(file, `${JSON.stringify(art)}\n`);
