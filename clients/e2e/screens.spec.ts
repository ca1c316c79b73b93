import { expect, test } from "@playwright/test";
import { CloseCode } from "@rollroom/client";
import { standIn } from "./support/standIn";
import { VIEWS } from "./support/views";

test.use({ viewport: { width: 1920, height: 1080 } });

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

test("a plot puts each value at its place on the scale, and marks one", async ({ page }) => {
  const { show } = await standIn(page);
  const plot = { label: { text: "Chance" }, values: [0, 100, 50], low: 0, high: 100, unit: "%", marked: 1 };
  await show({ screen: { name: "later", title: { text: "A game" }, plot } });
  await expect(page.getByTestId("plot")).toHaveText("Chance100%100%0%");
  const line = (await page.getByTestId("plot").locator("path").last().getAttribute("d"))!;
  const [x0, y0, x1, y1, x2, y2] = line.match(/[\d.]+/g)!.map(Number);
  expect([x1 - x0, y0 - y2]).toEqual([x2 - x1, y2 - y1]);
  expect(y1).toBeLessThan(y0);
  await expect(page.getByTestId("plot").locator("circle")).toHaveAttribute("cx", String(x1));
});

test("a server that is too new says so", async ({ page }, testInfo) => {
  const { socket } = await standIn(page);
  await expect(page.getByTestId("screen-connecting")).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath("connecting.png") });
  await socket.close({ code: CloseCode.UNSUPPORTED_VERSION });
  await expect(page.getByTestId("row-local.reload")).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath("too-new.png") });
});
