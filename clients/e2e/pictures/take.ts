// Takes the pictures in docs/images from real games. It needs img2webp, from libwebp.
import { execFileSync } from "node:child_process";
import path from "node:path";
import type { Page } from "@playwright/test";
import { Mode, type Request, Side } from "@rollroom/client";
import { expect, type Fixtures, test } from "../support/fixtures";
import { animateByClock } from "../support/motion";
import { pairingLink, PHONE } from "../support/phone";
import { requestAsNewDevice } from "../support/request";
import type { Server } from "../support/server";
import type { Tv } from "../support/tv";

const IMAGES = path.join(import.meta.dirname, "../../../docs/images");
const DFEN = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/4P3/2NP1N2/PPP1BPPP/R1BQK2R w KQ - 0 1 PNB";
const TV = { viewport: { width: 1280, height: 720 } };
const FRAME_MS = 60;

/** White's TV and Black's, in a game at DFEN. */
async function game(open: Fixtures["open"], server: Server, timed: boolean): Promise<[Tv, Tv]> {
  const timeControl = timed ? { initialSeconds: 300, incrementSeconds: 3 } : undefined;
  const create: Request = { case: "create", value: { mode: Mode.ONLINE, side: Side.WHITE, dfen: DFEN, timeControl } };
  const white = await open("/", { token: await requestAsNewDevice(server, create), device: TV });
  await white.shows("board");
  const black = await open(`/?join=${white.table.code}`, { device: TV });
  await white.until(() => white.view.choices.length > 0);
  return [white, black];
}

/** Lays screenshots side by side on a page, and takes that. */
async function sideBySide(easel: Page, shots: Buffer[], height: number, file: string): Promise<void> {
  const images = shots.map(
    (shot) =>
      `<img style="border-radius:14px" height=${height} src="data:image/png;base64,${shot.toString("base64")}">`,
  );
  await easel.setContent(`<main style="display:flex;gap:14px;width:max-content">${images.join("")}</main>`);
  await easel.locator("main").screenshot({ path: file, omitBackground: true });
}

const webp = (name: string, ...frames: string[]) =>
  execFileSync("img2webp", ["-lossy", "-q", "82", "-m", "6", ...frames, "-o", path.join(IMAGES, name)]);

test("a game on a TV and on phones", async ({ open, server, page: easel }, testInfo) => {
  const [white] = await game(open, server, true);
  const phone = await open(await pairingLink(white), { device: { ...PHONE, deviceScaleFactor: 2 } });
  await white.shows("board");
  await white.play("c1g5");
  await white.steerTo("f3");
  await white.ok();
  await white.steerTo("e5");
  await expect(white.find("notice")).toBeHidden();
  await white.page.screenshot({ path: testInfo.outputPath("game.png") });
  webp("game.webp", testInfo.outputPath("game.png"));

  const pad = await phone.page.screenshot();
  await phone.find("soft-touch").tap();
  await expect(phone.find("square-e5")).toBeVisible();
  const board = await phone.page.screenshot();
  const other = await open("/", { device: { ...PHONE, deviceScaleFactor: 2 } });
  await other.page.evaluate("document.fonts.ready");
  await sideBySide(easel, [await other.page.screenshot(), board, pad], 844, testInfo.outputPath("phones.png"));
  webp("phones.webp", testInfo.outputPath("phones.png"));
});

test("a turn on two TVs", async ({ open, server, page: easel }, testInfo) => {
  const tvs = await game(open, server, false);
  const [white, black] = tvs;
  // With the pages' clocks stopped, motion is filmed a frame at a time, however slow the machine.
  for (const tv of tvs) {
    await tv.page.clock.install({ time: 0 });
    await tv.page.reload();
    await tv.shows("board");
    await animateByClock(tv.page);
    await tv.page.clock.pauseAt((await tv.page.evaluate<number>("Date.now()")) + 2000);
  }
  const frames: string[] = [];
  const film = async (holdMs: number, movingFrames = 0) => {
    await black.until(() => black.table.position === white.table.position && black.focus.cursor === white.focus.cursor);
    for (let left = movingFrames; left >= 0; left--) {
      for (const { page } of tvs) await page.clock.runFor(left ? FRAME_MS : 200);
      const file = testInfo.outputPath(`${frames.length}.png`);
      await sideBySide(easel, await Promise.all(tvs.map(({ page }) => page.screenshot())), 360, file);
      frames.push("-d", `${left ? FRAME_MS : holdMs}`, file);
    }
  };

  await film(1200);
  for (const [from, to] of ["c1 g5", "f3 e5", "d3 d4"].map((action) => action.split(" "))) {
    await white.steerTo(from);
    await film(450);
    await white.ok();
    await white.steerTo(to);
    await film(750);
    await white.ok();
    await film(650, 2);
  }
  await black.until(() => black.table.mover === Side.BLACK);
  await film(700);
  await black.ok();
  await film(2000, 3);
  webp("turn.webp", ...frames);
});
