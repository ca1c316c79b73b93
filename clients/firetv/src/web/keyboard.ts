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

const TIZEN_BACK = 10009;
const WEBOS_BACK = 461;

/**
 * TV browsers give many keys a code and no name. Fire OS's Back, 4, is left out: it also goes back in history, where
 * platformBack.ts hears it.
 */
const TV_BUTTONS: Partial<Record<number, Button>> = {
  13: Button.OK,
  37: Button.LEFT,
  38: Button.UP,
  39: Button.RIGHT,
  40: Button.DOWN,
  // Fire OS and Vega's WebView
  27: Button.BACK,
  179: Button.PLAY_PAUSE,
  227: Button.REWIND,
  228: Button.FORWARD,
  // Tizen and webOS
  [TIZEN_BACK]: Button.BACK,
  [WEBOS_BACK]: Button.BACK,
  10252: Button.PLAY_PAUSE,
  415: Button.PLAY_PAUSE,
  19: Button.PLAY_PAUSE,
  412: Button.REWIND,
  417: Button.FORWARD,
};

const LEAVES_FIELD = [Button.UP, Button.DOWN, Button.BACK];

/** Whether a key that goes down is for the screen's text field. A character enters the field, and some keys leave it. */
function isTyped({ key, isComposing }: KeyboardEvent, button: Button | undefined): boolean {
  const field = document.querySelector("input");
  if (!field) return false;
  if (/^\S$/u.test(key) || key === "Dead") field.focus();
  if (document.activeElement !== field) return false;
  if (button && LEAVES_FIELD.includes(button) && key !== "Backspace" && !isComposing) field.blur();
  return true;
}

/** Makes the keyboard, or a TV browser's remote, drive the app. */
export function listenToKeyboard(remote: Remote): void {
  // Their repeats and releases are not the remote's either.
  const typedKeys = new Set<string>();
  const forward = (event: KeyboardEvent, phase: KeyPhase): void => {
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else tells these keys apart.
    const { keyCode } = event;
    const button = BUTTONS[event.key] ?? TV_BUTTONS[keyCode];
    if (phase === KeyPhase.DOWN) {
      if (isTyped(event, button)) typedKeys.add(event.key);
      else typedKeys.delete(event.key);
    }
    if (typedKeys.has(event.key)) return;
    const shortcut = phase !== KeyPhase.UP && (event.altKey || event.ctrlKey || event.metaKey);
    if (button === undefined || shortcut) return;
    // Or Enter would also click whatever the mouse last touched.
    event.stopPropagation();
    if (remote.key(button, phase)) event.preventDefault();
    // These platforms leave it to the app to close itself.
    else if (phase === KeyPhase.DOWN && [TIZEN_BACK, WEBOS_BACK].includes(keyCode)) window.close();
  };
  window.addEventListener("keydown", (event) => forward(event, event.repeat ? KeyPhase.REPEAT : KeyPhase.DOWN), true);
  window.addEventListener("keyup", (event) => forward(event, KeyPhase.UP), true);
  window.addEventListener("blur", () => remote.setBlurred(true));
  window.addEventListener("focus", () => remote.setBlurred(false));
  document.addEventListener("visibilitychange", () => remote.setBlurred(document.hidden));
  remote.setBlurred(document.hidden);
}
