import { Buffer } from "node:buffer";
import { Mode, Phase } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { playAloneUntil, resign } from "./support/play";
import { requestAsNewDevice } from "./support/request";
import { OK_GUARD_MS, type Tv } from "./support/tv";

async function guess(tv: Tv, ...actions: string[]): Promise<void> {
  await tv.ok();
  for (const action of actions) await tv.play(action);
  await tv.ok();
  await tv.until(() => tv.screen.rows.length === 3);
}

/** After GIVEN_TURN every kind of White's pieces has moves, so any roll makes a decision. Black is too far to harm them. */
const POSITION = "4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - - 0 1 PPN";
const GIVEN_TURN = ["e2e3", "d2d3", "g1f3"];

test("a game is played and reviewed, with one wrong guess and one right", async ({ open, server }, testInfo) => {
  const token = await requestAsNewDevice(server, { case: "create", value: { mode: Mode.HOT_SEAT, dfen: POSITION } });
  const tv = await open("/", { token });
  const picture = (name: string) => tv.page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  await tv.choose("home.resume");
  for (const action of GIVEN_TURN) await tv.play(action);
  await playAloneUntil(tv, () => tv.table.turn === 3 && tv.table.phase === Phase.HANDOFF);
  const rolledTurn = tv.table.lastActions.map(({ name }) => name);
  await resign(tv);
  await tv.page.waitForTimeout(OK_GUARD_MS);
  await picture("result");
  await tv.choose("review.open");
  await picture("start");

  await tv.press("ArrowDown");
  await picture("turns");
  await tv.ok();
  await picture("decision");
  await guess(tv, "a2a3", "b2b3", "b1c3");
  await expect(tv.find("notice")).toHaveText("Not what was played");
  await picture("feedback");

  await tv.press("ArrowRight");
  await tv.until(() => tv.screen.prompt?.id === "prompt.decision");
  await guess(tv, ...rolledTurn);
  await expect(tv.find("notice")).toHaveText("You guessed right!");

  await tv.back();
  await picture("menu");
  await tv.choose("menu.summary");
  await expect(tv.find("title")).toHaveText("1 of 2 right");
  await picture("summary");
});

test("a file from the upload page opens on the TV, and an illegal one says why", async ({
  open,
  server,
  page,
}, testInfo) => {
  const tv = await open();
  await tv.choose("home.more", "more.trainer", "trainer.upload");
  await tv.until(() => tv.screen.invitation);
  await tv.page.screenshot({ path: testInfo.outputPath("upload.png") });
  await page.setViewportSize({ width: 390, height: 700 });
  await page.goto(`${server.url}/import${new URL(tv.screen.invitation!.url).search}`);
  const send = async (action: string) => {
    const game = { white_player: { username: "<i>Zoë" }, turns: [{ dice: [2, 3, 3], moves: [action] }] };
    const file = { name: "game.json", mimeType: "application/json", buffer: Buffer.from(JSON.stringify(game)) };
    await page.getByLabel("The game's file").setInputFiles(file);
    await page.getByRole("button", { name: "Import" }).last().click();
  };
  await send("b1b3");
  await expect(page.getByRole("alert")).toContainText("turn 1: b1b3 is not legal");
  await page.screenshot({ path: testInfo.outputPath("page.png") });
  await send("b1c3");
  await expect(tv.find("title")).toHaveText("<i>Zoë v Black");
  await expect(page.getByRole("status")).toContainText("listed on the TV under You and settings, then Trainer");

  const link = new URL((await page.getByRole("link").getAttribute("href"))!);
  const phone = await open(`/${link.search}`, { device: { viewport: { width: 390, height: 844 }, hasTouch: true } });
  await expect(phone.find("player-white")).toContainText("<i>Zoë");
  await phone.find("soft-ok").tap();
  await expect(phone.find("title")).toHaveText("What did White play?");
  await phone.page.screenshot({ path: testInfo.outputPath("phone.png") });
  await phone.find("soft-right").tap();
  await expect(phone.find("row-review.best")).toBeVisible();
  await phone.page.screenshot({ path: testInfo.outputPath("phone-end.png") });
});

test("a mistake is explained, found on the plot and practised, by touch", async ({ open, server }) => {
  const dfen = "rn1qk2r/ppp2ppp/8/8/8/8/PPP5/1K2R3 w - - 0 1 RBB";
  const token = await requestAsNewDevice(server, { case: "create", value: { mode: Mode.HOT_SEAT, dfen } });
  const phone = await open("/", { token, device: { viewport: { width: 390, height: 844 }, hasTouch: true } });
  await phone.tap("row-home.resume", "square-e1", "square-d1");
  await resign(phone);
  await phone.page.waitForTimeout(OK_GUARD_MS);
  await phone.tap("row-review.open", "soft-menu", "row-menu.luck", "row-luck.chart", "plot-1", "row-turns.turn");
  await phone.tap("soft-right");
  await expect(phone.page.getByText("The turn played misses a capture of the king.")).toBeVisible();
  await phone.until(() => phone.screen.hints.some(({ effect }) => effect === "best turn"));
  await phone.tap("soft-ok");
  await phone.until(() => phone.table.lastActions[0]?.name === "e1e8");

  await phone.tap("soft-menu", "row-menu.leave", "row-home.more", "row-more.trainer", "row-trainer.practice");
  await phone.tap("row-practice.start", "square-e1", "square-e8", "soft-ok");
  await expect(phone.find("notice")).toHaveText("Solved!");
});
