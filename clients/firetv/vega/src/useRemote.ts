import {
  type HWEvent,
  useKeplerAppStateManager,
  useKeplerBackHandler,
  useTVEventHandler,
} from "@amazon-devices/react-native-kepler";
import { Button, KeyPhase } from "@rollroom/client";
import { useCallback, useEffect, useState } from "react";
import type { Remote } from "../../src/shell/platform";

// Back is not here: it has a hook of its own.
const BUTTONS: Partial<Record<string, Button>> = {
  up: Button.UP,
  down: Button.DOWN,
  left: Button.LEFT,
  right: Button.RIGHT,
  select: Button.OK,
  enter: Button.OK,
  kpenter: Button.OK,
  menu: Button.MENU,
  playpause: Button.PLAY_PAUSE,
  rewind: Button.REWIND,
  skip_backward: Button.REWIND,
  forward: Button.FORWARD,
  skip_forward: Button.FORWARD,
  ...Object.fromEntries(Array.from({ length: 10 }, (_, digit) => [`num_${digit}`, Button.DIGIT_0 + digit])),
};

const KEY_DOWN = 0;
const KEY_UP = 1;

/** Makes Vega's remote, Back key and app state drive a Remote, for as long as the component is mounted. */
export function useRemote(remote: Remote): void {
  // Vega has no repeat flag: a held key sends more downs.
  const [held] = useState(() => new Set<Button>());
  const onKey = ({ eventType, eventKeyAction }: HWEvent): void => {
    const button = BUTTONS[eventType];
    if (button === undefined) return;
    if (eventKeyAction === KEY_DOWN) {
      const phase = held.has(button) ? KeyPhase.REPEAT : KeyPhase.DOWN;
      held.add(button);
      remote.key(button, phase);
    } else if (eventKeyAction === KEY_UP && held.delete(button)) {
      remote.key(button, KeyPhase.UP);
    }
  };
  useTVEventHandler(useCallback(onKey, [remote, held]));

  const back = useKeplerBackHandler();
  useEffect(() => {
    const subscription = back.addEventListener("hardwareBackPress", () => remote.key(Button.BACK, KeyPhase.PRESS));
    return () => subscription.remove();
  }, [back, remote]);

  const appState = useKeplerAppStateManager();
  useEffect(() => {
    const setBlurred = (blurred: boolean): void => {
      // A release is lost while something else has the keys.
      if (blurred) held.clear();
      remote.setBlurred(blurred);
    };
    const subscriptions = [
      appState.addAppStateListener("blur", () => setBlurred(true)),
      appState.addAppStateListener("focus", () => setBlurred(false)),
      appState.addAppStateListener("change", (state) => setBlurred(state === "background" || state === "inactive")),
    ];
    return () => subscriptions.forEach((subscription) => subscription.remove());
  }, [appState, remote, held]);
}
