import { expect, type Page, test } from "@playwright/test";
import { CloseCode } from "@rollroom/client";
import { standIn } from "./support/standIn";
import { VIEWS } from "./support/views";

test.use({ viewport: { width: 1920, height: 1080 } });

/** The texts that come nearer to an edge than this share of the window, or run into another. */
async function misplacedTexts(page: Page, margin: number) {
  await page.evaluate("document.fonts.ready");
  await page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
  return page.locator('[data-testid^="screen-"] [dir="auto"]').evaluateAll((elements, margin) => {
    const texts = elements
      .filter((element) => element.checkVisibility({ opacityProperty: true }))
      .map((element) => ({ words: element.textContent, box: element.getBoundingClientRect() }));
    const unsafe = ({ left, top, right, bottom }: DOMRect) =>
      Math.min(left, innerWidth - right) + 1 < innerWidth * margin ||
      Math.min(top, innerHeight - bottom) + 1 < innerHeight * margin;
    const overlap = (a: DOMRect, b: DOMRect) =>
      a !== b && a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return texts
      .filter(({ box }) => unsafe(box) || texts.some((other) => overlap(box, other.box)))
      .map(({ words }) => words);
  }, margin);
}

const DISPLAYS = [
  { name: "720p", width: 1280, height: 720, margin: 0.05, pictured: true },
  { name: "1080p", width: 1920, height: 1080, margin: 0.05 },
  { name: "4K", width: 3840, height: 2160, margin: 0.05 },
  { name: "a phone", width: 390, height: 844, margin: 0.01, pictured: true },
];

for (const { name: display, width, height, margin, pictured } of DISPLAYS) {
  test(`every kind of view fits ${display}`, async ({ page }, testInfo) => {
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ reducedMotion: "reduce" });
    const { show } = await standIn(page);
    for (const [name, view] of Object.entries(VIEWS)) {
      await show(view);
      expect.soft(await misplacedTexts(page, margin), name).toEqual([]);
      if (pictured) await page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
    }
  });
}

test("times count down from the server's reading, and stand while paused", async ({ page }) => {
  await page.clock.install({ time: 0 });
  const { show } = await standIn(page);
  await page.clock.pauseAt(10_000);
  await show({ ...VIEWS.timed, tableAgeMs: 2500 });
  await page.clock.runFor(5000);
  await expect(page.getByTestId("clock")).toHaveText(["1:02:05", "0:58"]);
  await expect(page.getByTestId("player-black")).toContainText("Away · 0:35");
  await expect(page.getByTestId("player-black")).toContainText("<b>");
  await expect(page.getByTestId("king-danger")).toHaveText("King risk 42%");

  await show({ ...VIEWS.timed, table: { ...VIEWS.timed.table, paused: true } });
  await expect(page.getByTestId("paused")).toBeVisible();
  await page.clock.runFor(5000);
  await expect(page.getByTestId("clock")).toHaveText(["1:02:05", "1:05"]);
});

test("a server that is too new says so", async ({ page }, testInfo) => {
  const { socket } = await standIn(page);
  await expect(page.getByTestId("screen-connecting")).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath("connecting.png") });
  await socket.close({ code: CloseCode.UNSUPPORTED_VERSION });
  await expect(page.getByTestId("row-local.reload")).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath("too-new.png") });
});
