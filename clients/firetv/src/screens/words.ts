import type { Screen } from "@rollroom/client";

/** Changes when a screen says something else, but not when the focus moves or a number in a text counts on. */
export function gistOf({ name, title, body, notice, rows, page }: Screen): string {
  return [
    name,
    page?.number,
    ...[title, notice, ...body, ...rows.map((row) => row.label)].map((text) => text?.id),
  ].join();
}

/** About how many ordinary letters would take as much room. W, M and most other scripts take two each. */
export const breadthOf = (words = ""): number => words.length + (words.match(/[WMwm@\u1100-\uffff]/g)?.length ?? 0);

/** A title broader than this holds a long name, and is set smaller. */
export const LONG_TITLE = 44;

/** Whether a screen is a page of a fairy game's rules, which keep one layout however long each is. */
export const isRules = ({ name }: Screen): boolean => name === "variant_rules";

/** Whether a screen is the grid of the bot's levels, whose tiles hold words and have details. */
export const isLadder = ({ name, columns }: Screen): boolean => name === "bots" && columns > 1;
