import { Button, KeyPhase } from "@rollroom/client";
import type { Remote } from "../shell/platform";

/** By index in the Gamepad API's standard layout. */
const BUTTONS = new Map([
  [0, Button.OK],
  [1, Button.BACK],
  [4, Button.REWIND],
  [5, Button.FORWARD],
  [9, Button.MENU],
  [12, Button.UP],
  [13, Button.DOWN],
  [14, Button.LEFT],
  [15, Button.RIGHT],
]);
const ARROWS = [Button.UP, Button.DOWN, Button.LEFT, Button.RIGHT];

/** A stick presses at one tilt and lets go at a smaller one, so that a trembling thumb is one press. */
const TILT = { press: 0.6, release: 0.4 };
const REPEAT_MS = { first: 400, next: 120 };

/** The buttons that are down on one pad. Its left stick is at most one arrow. */
function pressedOn({ buttons, axes: [x = 0, y = 0] }: Gamepad, isHeld: (button: Button) => boolean): Button[] {
  const pressed = [...BUTTONS].filter(([index]) => buttons[index]?.pressed).map(([, button]) => button);
  const tilts = [-y, y, -x, x];
  const kept = ARROWS.find((arrow, index) => isHeld(arrow) && (tilts[index] ?? 0) > TILT.release);
  const furthest = Math.max(...tilts);
  const arrow = kept ?? (furthest > TILT.press ? ARROWS[tilts.indexOf(furthest)] : undefined);
  return arrow === undefined ? pressed : [...pressed, arrow];
}

/** Makes every gamepad with the standard layout a remote. Browsers have no events for buttons, so it polls. */
export function listenToGamepads(remote: Remote): void {
  /** When each held button next repeats. */
  const held = new Map<Button, number>();
  let frame = 0;

  const poll = (now: number): void => {
    const pads = navigator.getGamepads().filter((pad): pad is Gamepad => pad?.mapping === "standard");
    const pressed = new Set(pads.flatMap((pad) => pressedOn(pad, (button) => held.has(button))));
    for (const button of held.keys()) {
      if (pressed.has(button)) continue;
      held.delete(button);
      remote.key(button, KeyPhase.UP);
    }
    for (const button of pressed) {
      const due = held.get(button);
      if (due === undefined) {
        held.set(button, ARROWS.includes(button) ? now + REPEAT_MS.first : Infinity);
        remote.key(button, KeyPhase.DOWN);
      } else if (now >= due) {
        held.set(button, now + REPEAT_MS.next);
        remote.key(button, KeyPhase.REPEAT);
      }
    }
    if (pads.length > 0) frame = requestAnimationFrame(poll);
  };

  window.addEventListener("gamepadconnected", () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(poll);
  });
}
