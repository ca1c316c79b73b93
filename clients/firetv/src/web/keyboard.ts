import { Button, KeyPhase } from "@rollroom/client";
import type { Remote } from "../shell/platform";

const BUTTONS: Partial<Record<string, Button>> = {
  ArrowUp: Button.UP,
  ArrowDown: Button.DOWN,
  ArrowLeft: Button.LEFT,
  ArrowRight: Button.RIGHT,
  Enter: Button.OK,
  Escape: Button.BACK,
  Backspace: Button.BACK,
  ContextMenu: Button.MENU,
  MediaPlayPause: Button.PLAY_PAUSE,
  MediaRewind: Button.REWIND,
  MediaFastForward: Button.FORWARD,
  0: Button.DIGIT_0,
  1: Button.DIGIT_1,
  2: Button.DIGIT_2,
  3: Button.DIGIT_3,
  4: Button.DIGIT_4,
  5: Button.DIGIT_5,
  6: Button.DIGIT_6,
  7: Button.DIGIT_7,
  8: Button.DIGIT_8,
  9: Button.DIGIT_9,
};

const LEAVES_FIELD = ["ArrowUp", "ArrowDown", "Escape"];

/** Whether a key that goes down is for the screen's text field. A character enters the field, and some keys leave it. */
function isTyped({ key, isComposing }: KeyboardEvent): boolean {
  const field = document.querySelector("input");
  if (!field) return false;
  if (/^\S$/u.test(key) || key === "Dead") field.focus();
  if (document.activeElement !== field) return false;
  if (LEAVES_FIELD.includes(key) && !isComposing) field.blur();
  return true;
}

/** Makes the keyboard, or a TV browser's remote, drive the app. */
export function listenToKeyboard(remote: Remote): void {
  // Their repeats and releases are not the remote's either.
  const typedKeys = new Set<string>();
  const forward = (event: KeyboardEvent, phase: KeyPhase): void => {
    if (phase === KeyPhase.DOWN) {
      if (isTyped(event)) typedKeys.add(event.key);
      else typedKeys.delete(event.key);
    }
    if (typedKeys.has(event.key)) return;
    const button = BUTTONS[event.key];
    const shortcut = phase !== KeyPhase.UP && (event.altKey || event.ctrlKey || event.metaKey);
    if (button === undefined || shortcut) return;
    // Or Enter would also click whatever the mouse last touched.
    event.stopPropagation();
    if (remote.key(button, phase)) event.preventDefault();
  };
  window.addEventListener("keydown", (event) => forward(event, event.repeat ? KeyPhase.REPEAT : KeyPhase.DOWN), true);
  window.addEventListener("keyup", (event) => forward(event, KeyPhase.UP), true);
  window.addEventListener("blur", () => remote.setBlurred(true));
  window.addEventListener("focus", () => remote.setBlurred(false));
  document.addEventListener("visibilitychange", () => remote.setBlurred(document.hidden));
  remote.setBlurred(document.hidden);
}
