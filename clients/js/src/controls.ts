import { create } from "@bufbuild/protobuf";
import { Button, type Input, KeyPhase, KeySchema } from "./gen/rollroom/v1/input_pb";

/** Which buttons are down, and whether the app is in the background. */
export interface Controls {
  readonly held: readonly Button[];
  readonly blurred: boolean;
}

export const AT_REST: Controls = { held: [], blurred: false };

export const isArrow = (button: Button): boolean => button >= Button.UP && button <= Button.RIGHT;

/** The controls once an input has happened. */
export function after(controls: Controls, input: Input["kind"]): Controls {
  // Releases are lost in the background, so a blur lets go of everything.
  if (input.case === "blurred") return { held: input.value ? [] : controls.held, blurred: input.value };
  if (input.case !== "key") return controls;
  const { button, phase } = input.value;
  const others = controls.held.filter((held) => held !== button);
  const down = phase === KeyPhase.DOWN || phase === KeyPhase.REPEAT;
  return { ...controls, held: down ? [...others, button] : others };
}

/** The buttons that are down in `before` and not in `now`. */
export function released(before: Controls, now: Controls): Button[] {
  return before.held.filter((button) => !now.held.includes(button));
}

/** The inputs that bring the server from one state of the controls to another, without any key firing. */
export function corrections(told: Controls, now: Controls): Input["kind"][] {
  const buttons = released(told, now);
  // OK, Back and Menu fire on release, except in the background.
  const blurred = told.blurred || now.blurred || !buttons.every(isArrow);
  const inputs = buttons.map((button): Input["kind"] => ({
    case: "key",
    value: create(KeySchema, { button, phase: KeyPhase.UP }),
  }));
  if (blurred && !told.blurred) inputs.unshift({ case: "blurred", value: true });
  if (blurred && !now.blurred) inputs.push({ case: "blurred", value: false });
  return inputs;
}
