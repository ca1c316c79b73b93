import type { Page } from "@playwright/test";
import { expect } from "./support/fixtures";
import { gallery } from "./support/gallery";
import { isOver, playAloneUntil, resign } from "./support/play";
import { test } from "./support/proxy";
import { standIn } from "./support/standIn";
import { VIEWS } from "./support/views";

const SAMPLES = 8;
const GAMES_A_SAMPLE = 5;
const ACTIONS_A_GAME = 6;
/** Compiled code and its caches still add a little to the heap once all else is level. */
const HEAP_SLACK = 1.05;

test.describe.configure({ timeout: 1_200_000 });

/** Repeats a round that ends where it began, and fails if the page holds more at the end than halfway. */
async function levelsOff(page: Page, round: () => Promise<void>): Promise<void> {
  const devtools = await page.context().newCDPSession(page);
  const samples = [];
  while (samples.length < SAMPLES) {
    await round();
    // React keeps the last tree but one, and the browser some nodes until its next frame.
    await page.waitForTimeout(1000);
    await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners: listeners } = await devtools.send("Memory.getDOMCounters");
    const { usedSize } = await devtools.send("Runtime.getHeapUsage");
    samples.push({ heapKB: Math.round(usedSize / 1000), nodes, listeners });
  }
  console.table(samples);
  const [halfway, last] = [samples[SAMPLES / 2 - 1], samples[SAMPLES - 1]];
  expect(last.nodes).toBeLessThanOrEqual(halfway.nodes);
  expect(last.listeners).toBeLessThanOrEqual(halfway.listeners);
  expect(last.heapKB).toBeLessThan(halfway.heapKB * HEAP_SLACK);
}

test(`the page levels off over ${SAMPLES * GAMES_A_SAMPLE} games, each with a lost connection`, async ({
  tv,
  link,
}) => {
  const leave = async () => {
    if (!isOver(tv)) await resign(tv);
    await tv.choose("result.home");
    await tv.shows("home");
  };
  await leave();
  await levelsOff(tv.page, async () => {
    for (let game = 0; game < GAMES_A_SAMPLE; game++) {
      await tv.choose("home.hot_seat");
      await tv.until(() => tv.view.table);
      const { view } = tv;
      link.cut();
      await tv.until(() => !tv.connected);
      await tv.until(() => tv.connected && tv.view !== view);
      await playAloneUntil(tv, () => tv.table.actionCount >= ACTIONS_A_GAME && !tv.focus.inHand);
      await leave();
    }
  });
});

test(`the page levels off over ${SAMPLES} rounds of every screen`, async ({ page }) => {
  const views = [...(await gallery()), ...Object.entries(VIEWS)];
  const { show } = await standIn(page);
  console.log(`A round has ${views.length} views.`);
  await levelsOff(page, async () => {
    for (const [, view] of views) await show(view);
  });
});
