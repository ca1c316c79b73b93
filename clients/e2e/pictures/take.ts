// Takes the pictures in docs/images from real games. It needs img2webp, from libwebp.
import { execFileSync } from "node:child_process";
import path from "node:path";
import type { Page } from "@playwright/test";
import { Client, Mode, type Options, type Request, Side } from "@rollroom/client";
import { WebSocket } from "ws";
import { expect, type Fixtures, test } from "../support/fixtures";
import { animateByClock } from "../support/motion";
import { pairingLink, PHONE } from "../support/phone";
import { invitationCode, resign } from "../support/play";
import { requestAsNewDevice } from "../support/request";
import type { Server } from "../support/server";
import type { Tv } from "../support/tv";

const IMAGES = path.join(import.meta.dirname, "../../../docs/images");
const DFEN = "r1bq1rk1/ppp2ppp/2np1n2/2b1p3/4P3/2NP1N2/PPP1BPPP/R1BQK2R w KQ - 0 1 PNB";
const LIVE = [
  "r1bqk2r/pppp1ppp/2n2n2/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQK2R w KQkq - 0 3",
  "r2q1rk1/pp3ppp/2n1b3/3p4/3P2n1/2NB4/PP3PPP/R1BQ1RK1 b - - 0 7",
  "2r3k1/5ppp/p3p3/1p1n4/3P4/1B3N2/PP3PPP/4R1K1 w - - 0 12",
  "rnb1kb1r/pp2pppp/5n2/q1p5/8/2N2N2/PPPPBPPP/R1BQK2R w KQkq - 0 3",
  "8/5pk1/6p1/3Q4/1p6/1P3qP1/P4P2/6K1 b - - 0 16",
  "r3k2r/ppq2ppp/2p1pn2/4N3/3P4/2P5/PP2QPPP/R3K2R w KQkq - 0 8",
];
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

/** Seats two players with no browser at a public game. They stay until they are closed. */
async function publicGame(server: Server, dfen: string): Promise<Client[]> {
  const options: Options = {
    url: `ws://${server.address}/ws`,
    WebSocket: WebSocket as unknown as Options["WebSocket"],
    tokens: { load: () => "", save: () => undefined },
  };
  const [host, guest] = [new Client(options), new Client(options)];
  for (const client of [host, guest]) {
    client.connect();
    await expect.poll(() => client.snapshot().status).toBe("online");
  }
  await host.request({ case: "create", value: { mode: Mode.ONLINE, listed: true, dfen } });
  await guest.request({ case: "join", value: { code: host.snapshot().view!.table!.code } });
  return [host, guest];
}

/** Lays screenshots side by side on a page, three to a line, and takes that. */
async function sideBySide(easel: Page, shots: Buffer[], height: number, file: string): Promise<void> {
  const images = shots.map(
    (shot) =>
      `<img style="border-radius:14px" height=${height} src="data:image/png;base64,${shot.toString("base64")}">`,
  );
  await easel.setContent(
    `<main style="display:grid;grid-template-columns:repeat(${Math.min(shots.length, 3)},auto);gap:14px;width:max-content">${images.join("")}</main>`,
  );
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

test("six places", async ({ open, server, page: easel }, testInfo) => {
  const shots: Buffer[] = [];
  const shoot = async (tv: Tv, screen: string) => {
    await tv.shows(screen);
    await tv.page.evaluate("document.fonts.ready");
    shots.push(await tv.page.screenshot({ animations: "disabled" }));
  };
  const players = (await Promise.all(LIVE.map((dfen) => publicGame(server, dfen)))).flat();
  const tv = await open("/", { device: TV });
  await shoot(tv, "home");
  await tv.choose("home.quick");
  await shoot(tv, "quick");
  const spanish = await open("/", { device: { ...TV, locale: "es" } });
  await spanish.choose("home.bot");
  await shoot(spanish, "bots");

  await tv.back();
  await tv.choose("home.watch");
  await expect(tv.find("small-board")).toBeVisible();
  await shoot(tv, "watch");
  await tv.choose("watch.wall");
  await expect(tv.find("small-board")).toHaveCount(LIVE.length);
  await shoot(tv, "wall");
  for (const player of players) player.close();

  await tv.back();
  await tv.back();
  await tv.choose("home.explore", "home.tournaments", "tournaments.host", "host.format", "host.create");
  const link = `/?join=${await invitationCode(tv)}`;
  const [, loser] = [await open(link), await open(link)];
  await expect(tv.find("screen-tournament")).toContainText("2 players");
  await tv.choose("tournament.start");
  await loser.shows("board");
  await resign(loser);
  await expect(tv.find("podium")).toBeVisible();
  await shoot(tv, "tournament");
  await sideBySide(easel, shots, 360, testInfo.outputPath("places.png"));
  webp("places.webp", testInfo.outputPath("places.png"));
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
