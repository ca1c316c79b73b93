import { Button, KeyPhase } from "@rollroom/client";
import type { Remote } from "../../shell/platform";
import type { Host } from "./host";

/** The contract with the activity in packages/android. */
interface Globals {
  rollroomAndroid?: { keepAwake(awake: boolean): void; exit(): void };
  /** Takes a KeyEvent's code, action and repeat count. */
  rollroomKey?: (code: number, action: number, repeats: number) => void;
}

/** The keys that the activity passes on, by Android's codes. The rest reach the WebView as a keyboard's do. */
const BUTTONS: Partial<Record<number, Button>> = {
  4: Button.BACK,
  82: Button.MENU,
  85: Button.PLAY_PAUSE,
  89: Button.REWIND,
  90: Button.FORWARD,
  126: Button.PLAY_PAUSE,
  127: Button.PLAY_PAUSE,
};
const ACTION_UP = 1;

/** The app for Fire OS and Android TV, if the page runs in it. */
export function androidHost(): Host | undefined {
  const { rollroomAndroid: app } = window as Globals;
  return app && { name: "rollroom-android", keepAwake: (awake) => app.keepAwake(awake), exit: () => app.exit() };
}

/** Makes the keys that a WebView keeps from its page drive the app. */
export function listenToAndroid(remote: Remote): void {
  (window as Globals).rollroomKey = (code, action, repeats) => {
    const button = BUTTONS[code];
    const down = repeats > 0 ? KeyPhase.REPEAT : KeyPhase.DOWN;
    if (button !== undefined) remote.key(button, action === ACTION_UP ? KeyPhase.UP : down);
  };
}
