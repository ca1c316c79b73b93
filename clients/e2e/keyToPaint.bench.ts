import { expect } from "@playwright/test";
import { test } from "./support/proxy";

const PRESSES = 200;
const SLOWDOWN = 6;
/** Event Timing reports nothing quicker than this. */
const THRESHOLD_MS = 16;

test.use({ viewport: { width: 1920, height: 1080 } });

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(1);
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms`;
}

test(`key to paint at 1080p, with the CPU ${SLOWDOWN} times slower and the server 200 ms away`, async ({
  tv,
  link,
}) => {
  link.delayMs = 200;
  const times = await tv.find("cursor").evaluateHandle((frame, durationThreshold) => {
    const times = { painted: [] as number[], presented: [] as number[] };
    let label = frame.ariaLabel;
    const onKey = ({ timeStamp }: KeyboardEvent) =>
      requestAnimationFrame(() => {
        if (frame.ariaLabel === label) return;
        label = frame.ariaLabel;
        // A message posted from here is read straight after this frame's paint.
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => times.painted.push(performance.now() - timeStamp);
        port2.postMessage(0);
      });
    addEventListener("keydown", onKey, true);
    new PerformanceObserver((list) => {
      times.presented.push(...list.getEntriesByName("keydown").map(({ duration }) => duration));
    }).observe({ type: "event", durationThreshold } as PerformanceObserverInit);
    return times;
  }, THRESHOLD_MS);

  const devtools = await tv.page.context().newCDPSession(tv.page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  for (let press = 0; press < PRESSES; press++) {
    await tv.page.keyboard.press(press % 14 < 7 ? "ArrowRight" : "ArrowLeft", { delay: 60 });
    await tv.page.waitForTimeout(90);
  }
  await tv.settled();

  const { painted, presented } = await times.jsonValue();
  expect(painted, "every key moved the frame in the next paint").toHaveLength(PRESSES);
  const unreported = Array<number>(PRESSES - presented.length).fill(THRESHOLD_MS);
  console.log(`Key to paint:   ${summary(painted)}`);
  console.log(`Key to display: ${summary([...presented, ...unreported])} (Event Timing, in steps of 8 ms)`);
});
