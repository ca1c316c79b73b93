import type { Page } from "@playwright/test";

/** A TV's system as its installed page meets it. The stand-ins note what they are asked in `window.asked`. */
export interface System {
  /** The page, within the package. */
  page: string;
  standIn: string;
  back(page: Page): Promise<unknown>;
  rewind(page: Page): Promise<unknown>;
  /** An expression: whether the screen saver would be held off now. */
  awake: string;
}

const byKeyCode = (keyCode: number) => (page: Page) =>
  page.evaluate((keyCode) => {
    for (const type of ["keydown", "keyup"])
      document.body.dispatchEvent(new KeyboardEvent(type, { keyCode, bubbles: true }));
  }, keyCode);

const byActivity = (code: number) => (page: Page) =>
  page.evaluate(`rollroomKey(${code},0,0); rollroomKey(${code},1,0)`);

export const SYSTEMS: Record<string, System> = {
  webos: {
    page: "index.html",
    standIn: `
      window.asked = {};
      window.close = () => (asked.exit = true);
      window.PalmServiceBridge = class {
        call(uri, json) {
          const { subscribe, ack, timestamp } = JSON.parse(json);
          if (uri.endsWith("/registerScreenSaverRequest") && subscribe) asked.subscriber = this;
          if (uri.endsWith("/responseScreenSaverRequest") && timestamp === "7") asked.ack = ack;
        }
      };`,
    back: byKeyCode(461),
    rewind: byKeyCode(412),
    awake: `asked.subscriber.onservicecallback('{"state":"Active","timestamp":"7"}'), !asked.ack`,
  },
  tizen: {
    page: "index.html",
    standIn: `
      window.asked = { keys: [] };
      window.tizen = {
        application: { getCurrentApplication: () => ({ exit: () => (asked.exit = true) }) },
        tvinputdevice: {
          registerKey(name) {
            if (name === "MediaPlay") throw new Error("This model has no such key.");
            asked.keys.push(name);
          },
        },
      };
      window.webapis = {
        appcommon: {
          AppCommonScreenSaverState: { SCREEN_SAVER_OFF: 0, SCREEN_SAVER_ON: 1 },
          setScreenSaver: (state) => (asked.saver = state),
        },
      };`,
    back: byKeyCode(10009),
    rewind: async (page) => (await page.evaluate(`asked.keys.includes("MediaRewind")`)) && byKeyCode(412)(page),
    awake: "asked.saver === 0",
  },
  android: {
    page: "assets/index.html",
    standIn: `
      window.asked = { awake: false };
      window.rollroomAndroid = { exit: () => (asked.exit = true), keepAwake: (awake) => (asked.awake = awake) };`,
    back: byActivity(4),
    rewind: byActivity(89),
    awake: "asked.awake",
  },
};
