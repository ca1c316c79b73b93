import { expect, type Page } from "@playwright/test";
import { test } from "./support/proxy";

const PRESSES = 200;
/** Event Timing reports nothing quicker than this. */
const THRESHOLD_MS = 16;

test.use({ viewport: { width: 1920, height: 1080 } });

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

/** Runs in the page. Times each key until the end of the paint that shows the cursor or the focus moved. */
function timeKeys(durationThreshold: number) {
  const times = { painted: [] as number[], presented: [] as number[] };
  const pressed: number[] = [];
  addEventListener("keydown", ({ timeStamp }) => pressed.push(timeStamp), true);
  new MutationObserver(() => {
    const changedAt = performance.now();
    requestAnimationFrame(() => {
      // The app hears of a key before the listener above, so its keys are collected only now.
      const shown = pressed.splice(0, pressed.filter((at) => at <= changedAt).length);
      // A message posted from here is read straight after this frame's paint.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => times.painted.push(...shown.map((at) => performance.now() - at));
      port2.postMessage(0);
    });
  }).observe(document.body, { subtree: true, attributeFilter: ["aria-label", "aria-current"] });
  new PerformanceObserver((list) => {
    times.presented.push(...list.getEntriesByName("keydown").map(({ duration }) => duration));
  }).observe({ type: "event", durationThreshold } as PerformanceObserverInit);
  return times;
}

/** Goes round the keys, one every 150 ms, prints the figures, and returns the times that Event Timing reported. */
async function measure(page: Page, slowdown: number, keys: string[]): Promise<number[]> {
  const times = await page.evaluateHandle(timeKeys, THRESHOLD_MS);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busySeconds = async () =>
    (await devtools.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!.value;
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: slowdown });
  const before = await busySeconds();
  for (let press = 0; press < PRESSES; press++) {
    await page.keyboard.press(keys[press % keys.length], { delay: 60 });
    await page.waitForTimeout(90);
  }
  await expect.poll(() => times.evaluate(({ painted }) => painted.length), "every key was painted").toBe(PRESSES);
  const busyMs = (((await busySeconds()) - before) * 1000) / PRESSES;
  const { painted, presented } = await times.jsonValue();
  console.log(`Key to paint:   ${summary(painted)}`);
  console.log(`Main thread:    ${busyMs.toFixed(1)} ms of CPU a key, with its release and the answers`);
  return presented;
}

const thereAndBack = (there: string, back: string, steps: number) =>
  [there, back].flatMap((key) => Array<string>(steps).fill(key));

for (const slowdown of [1, 6]) {
  const speed = slowdown === 1 ? "at full speed" : `${slowdown} times slower`;

  test(`the cursor, with the CPU ${speed} and the server 200 ms away`, async ({ tv, link }) => {
    link.delayMs = 200;
    const presented = await measure(tv.page, slowdown, thereAndBack("ArrowRight", "ArrowLeft", 7));
    const unreported = Array<number>(Math.max(PRESSES - presented.length, 0)).fill(THRESHOLD_MS);
    console.log(`Key to display: ${summary([...presented, ...unreported])} (Event Timing, in steps of 8 ms)`);
  });

  test(`a menu's focus, with the CPU ${speed} and the server on loopback`, async ({ open }) => {
    const tv = await open("/", { device: { viewport: { width: 1920, height: 1080 } } });
    await tv.shows("home");
    await measure(tv.page, slowdown, thereAndBack("ArrowDown", "ArrowUp", 3));
  });
}
