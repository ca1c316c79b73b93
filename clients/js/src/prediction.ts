import { after, type Controls, isArrow } from "./controls";
import { Button, type Input, KeyPhase } from "./gen/rollroom/v1/input_pb";
import { Layout } from "./gen/rollroom/v1/screen_pb";
import type { View } from "./gen/rollroom/v1/view_pb";

/** An input that the server has not answered, with the scene in which it was made. */
export interface Unanswered {
  readonly input: Input;
  readonly scene: string;
}

/** Changes when the keys already on their way may be refused as stale. */
export function sceneOf(view: View | undefined): string {
  return [view?.screen?.id, view?.table?.game, view?.table?.turn, view?.table?.actionCount].join();
}

/**
 * Where the unanswered arrows lead from the server's cursor, by the view's table, up to the first input whose effect
 * only the server knows. `controls` are as of the last answer.
 */
export function predictCursor(view: View, cursor: string, controls: Controls, inputs: readonly Unanswered[]): string {
  if (view.screen?.layout !== Layout.BOARD) return cursor;
  const showing = sceneOf(view);
  let at = view.choices.find(({ square }) => square === cursor);
  for (const { input, scene } of inputs) {
    if (!at || controls.blurred || input.kind.case !== "key" || !isArrow(input.kind.value.button)) break;
    const { button, phase } = input.kind.value;
    if (phase !== KeyPhase.UP) {
      const targets = phase === KeyPhase.REPEAT || controls.held.includes(button) ? at.repeat : at.press;
      const next = view.choices[targets[button - Button.UP] ?? -1];
      if (!next || scene !== showing) break;
      at = next;
    }
    controls = after(controls, input.kind);
  }
  return at?.square ?? cursor;
}

/** Whether OK will be armed once the inputs are answered, unless the server refuses it. */
export function predictArmed(armed: boolean, controls: Controls, inputs: readonly Unanswered[]): boolean {
  for (const { kind } of inputs.map(({ input }) => input)) {
    const ok = kind.case === "key" && kind.value.button === Button.OK ? kind.value.phase : undefined;
    if (ok === KeyPhase.DOWN && !controls.held.includes(Button.OK)) armed = true;
    controls = after(controls, kind);
    armed &&= controls.held.includes(Button.OK) && !controls.blurred;
  }
  return armed;
}
