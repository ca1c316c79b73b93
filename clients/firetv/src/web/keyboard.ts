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

/** Makes the keyboard, or a TV browser's remote, drive the app. */
export function listenToKeyboard(remote: Remote): void {
  const forward = (event: KeyboardEvent, phase: KeyPhase): void => {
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
