import assert from "node:assert/strict";
import { test } from "node:test";
import { Palette } from "@rollroom/client";
import { boardColours, COLOURS } from "../src/theme";

/** Relative luminance, as WCAG 2 defines it. */
function luminance(colour: string): number {
  assert.match(colour, /^#[0-9a-f]{6}$/);
  const [red, green, blue] = [1, 3, 5].map((at) => {
    const value = parseInt(colour.slice(at, at + 2), 16) / 255;
    return value <= 0.04045 ? value / 12.92 : ((value + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

function contrast(...pair: [string, string]): number {
  const [darker, lighter] = pair.map(luminance).sort((a, b) => a - b);
  return (lighter + 0.05) / (darker + 0.05);
}

function assertContrast(inks: string[], grounds: string[], least: number): void {
  for (const ink of inks) {
    for (const ground of grounds) {
      assert.ok(contrast(ink, ground) >= least, `${ink} on ${ground} is ${contrast(ink, ground).toFixed(2)}:1`);
    }
  }
}

test("the measure gives the known ratios", () => {
  assert.deepEqual(
    [contrast("#000000", "#ffffff"), contrast("#ffffff", "#767676")].map((ratio) => ratio.toFixed(2)),
    ["21.00", "4.54"],
  );
});

test("text has 4.5:1, and the labels of controls 7:1", () => {
  const { night, glow, panel, raised, text, quiet, gold, goldPressed, alert, alertPanel, paper } = COLOURS;
  assertContrast([text, quiet, gold, alert], [night, glow, panel, raised, alertPanel], 4.5);
  assertContrast([text], [raised], 7);
  assertContrast([night], [gold, goldPressed, quiet, alert, paper], 7);
});

for (const [palette, least] of [
  [Palette.UNSPECIFIED, 3],
  [Palette.COLOUR_BLIND, 3],
  [Palette.HIGH_CONTRAST, 4.5],
]) {
  test(`marks have ${least}:1 on every square of the palette ${Palette[palette]}`, () => {
    const { light, dark, movable, move, capture, cursor, inHand } = boardColours(palette);
    assertContrast([movable, move, capture], [light, dark, inHand], least);
    // The cursor is a bright band in a dark outline.
    assertContrast([COLOURS.night], [cursor, light], 7);
    assertContrast([COLOURS.night], [dark], 4.5);
  });
}
