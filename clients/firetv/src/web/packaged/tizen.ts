import type { Host } from "./host";

interface Globals {
  tizen?: {
    tvinputdevice: { registerKey(name: string): void };
    application: { getCurrentApplication(): { exit(): void } };
  };
  /** Samsung's own calls, from a script that the TV supplies. */
  webapis?: {
    appcommon: {
      AppCommonScreenSaverState: { SCREEN_SAVER_OFF: number; SCREEN_SAVER_ON: number };
      setScreenSaver(state: number): void;
    };
  };
}

/** An app gets the arrows, OK and Back, and other keys only if it asks for them. */
const KEYS = [
  "MediaPlayPause",
  "MediaPlay",
  "MediaPause",
  "MediaRewind",
  "MediaFastForward",
  ..."0123456789".split(""),
];

/** Samsung's Tizen, if the page runs in it. */
export function tizenHost(): Host | undefined {
  const { tizen, webapis } = window as Globals;
  if (!tizen) return undefined;
  for (const key of KEYS) {
    try {
      tizen.tvinputdevice.registerKey(key);
    } catch {
      // This model has no such key.
    }
  }
  return {
    name: "rollroom-tizen",
    keepAwake(awake) {
      if (!webapis) return;
      const { SCREEN_SAVER_OFF, SCREEN_SAVER_ON } = webapis.appcommon.AppCommonScreenSaverState;
      webapis.appcommon.setScreenSaver(awake ? SCREEN_SAVER_OFF : SCREEN_SAVER_ON);
    },
    exit: () => tizen.application.getCurrentApplication().exit(),
  };
}
