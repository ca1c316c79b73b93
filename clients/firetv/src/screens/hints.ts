import { create } from "@bufbuild/protobuf";
import { type Hint, HintKey, HintSchema, type Screen } from "@rollroom/client";
import type { Labels } from "../labels/en";

/** What the keys do on a screen. A server too old to send hints has its whole prompt shown as a remark. */
export function hintsOf({ hints, prompt }: Screen): Hint[] {
  return hints.length > 0 || !prompt ? hints : [create(HintSchema, { effect: prompt.text })];
}

/** The same in the order of reading: the server lists Right before Left. */
export function orderedHints(screen: Screen): Hint[] {
  const place = ({ key }: Hint): number => (key === HintKey.LEFT ? HintKey.RIGHT - 0.5 : key);
  return [...hintsOf(screen)].sort((a, b) => place(a) - place(b));
}

/** For the client's own screens. */
export const okHint = (effect: string): Hint => create(HintSchema, { key: HintKey.OK, name: "OK", effect });
export const backHint = (labels: Labels, effect: string): Hint =>
  create(HintSchema, { key: HintKey.BACK, name: labels.keys.back, effect });
