import { expect, test } from "@playwright/test";
import { CloseCode } from "@rollroom/client";
import { standIn } from "./support/standIn";
import { VIEWS } from "./support/views";

const ENDINGS = {
  "token-in-use": [CloseCode.TOKEN_IN_USE, "Play as a guest"],
  "taken-over": [CloseCode.TAKEN_OVER, "Continue here"],
  "unsupported-version": [CloseCode.UNSUPPORTED_VERSION, "Reload"],
  refused: [CloseCode.BAD_GREETING, "Try again"],
  "not-paired": [CloseCode.NOT_PAIRED, "Scan a new one"],
  "device-away": [CloseCode.DEVICE_AWAY, "Open Rollroom on the TV"],
} as const;

const DISPLAYS = { tv: { width: 960, height: 540 }, phone: { width: 390, height: 844 } };

for (const [display, viewport] of Object.entries(DISPLAYS)) {
  test.describe(`on a ${display}`, () => {
    test.use({ viewport });

    for (const [status, [code, remedy]] of Object.entries(ENDINGS)) {
      test(`${status} covers the game and says what to do`, async ({ page }, testInfo) => {
        const { socket, show } = await standIn(page);
        await show(VIEWS.timed);
        await page.routeWebSocket("**/ws", (next) => next.close({ code }));
        await socket.close({ code });
        await expect(page.getByTestId(`screen-${status}`)).toContainText(remedy);
        await expect(page.getByTestId("board")).toBeHidden();
        await page.screenshot({ path: testInfo.outputPath(`${display}-${status}.png`) });
      });
    }

    test("connecting has a screen, and a pause and a lost connection leave the game in sight", async ({
      page,
    }, testInfo) => {
      const { socket, show } = await standIn(page);
      const shows = async (id: string) => {
        await expect(page.getByTestId(id)).toBeVisible();
        await page.screenshot({ path: testInfo.outputPath(`${display}-${id}.png`) });
      };
      await shows("screen-connecting");
      await show({ ...VIEWS.timed, table: { ...VIEWS.timed.table, paused: true } });
      await shows("paused");
      await socket.close({ code: CloseCode.RESTARTING });
      await shows("reconnecting");
      await expect(page.getByTestId("board")).toBeVisible();
    });
  });
}
