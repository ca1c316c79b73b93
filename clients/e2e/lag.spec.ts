import { performance } from "node:perf_hooks";
import { Mode, Side } from "@rollroom/client";
import { invitationCode } from "./support/play";
import { expect } from "./support/fixtures";
import { test } from "./support/proxy";
import { requestAsNewDevice } from "./support/request";
import { Tv } from "./support/tv";

const CLOCK_MS = 600_000;
const MOST_CREDIT_MS = 300;
const ACTIONS = ["e2 e4", "d2 d4", "g1 f3"];

test("over a slow link each action is forgiven its round trip", async ({ page, server, link }) => {
  const dfen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN";
  const value = { mode: Mode.ONLINE, side: Side.WHITE, dfen, timeControl: { initialSeconds: CLOCK_MS / 1000 } };
  const token = await requestAsNewDevice(server, { case: "create", value });
  await page.addInitScript((value) => localStorage.setItem("rollroom.token", value), token);
  // Even with its jitter, no round trip is shorter than the most that is credited.
  link.delayMs = 2 * MOST_CREDIT_MS + 20;
  const tv = new Tv(page);
  await page.goto(await link.open());
  const code = await invitationCode(tv);

  const start = performance.now();
  await requestAsNewDevice(server, { case: "join", value: { code } });
  await tv.until(() => tv.view.choices.length > 0);
  for (const [index, [from, to]] of ACTIONS.map((action) => action.split(" ")).entries()) {
    await tv.find(`square-${from}`).click();
    await expect(tv.find("in-hand")).toBeVisible();
    await tv.find(`square-${to}`).click();
    await tv.until(() => tv.table.actionCount > index);
  }
  // The clock ran for no longer than this, so a slow machine only widens the difference.
  const passedMs = performance.now() - start;
  const chargedMs = CLOCK_MS - tv.table.white!.clock!.leftMs;
  expect(chargedMs).toBeGreaterThan(0);
  expect(passedMs - chargedMs).toBeGreaterThanOrEqual(ACTIONS.length * MOST_CREDIT_MS);
});
