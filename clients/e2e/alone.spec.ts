import { Mode, Phase, Side } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { playAloneUntil, resign } from "./support/play";
import { requestAsNewDevice } from "./support/request";
import type { Tv } from "./support/tv";

const hasMoved = (tv: Tv, sides: Side[]) => {
  const piece = tv.table.lastActions[0]?.slides[0].piece;
  return piece !== undefined && sides.includes(piece === piece.toUpperCase() ? Side.WHITE : Side.BLACK);
};

test("a bot answers, and resigning takes a confirmation", async ({ open, server }) => {
  // Any roll moves one of the bot's pieces, and none reaches the walled-in king.
  const dfen = "r1b1kqn1/p1pppp1p/8/8/8/PPP5/PPP4P/KNRB4 w - - 0 1 PPP";
  const value = { mode: Mode.BOT, bot: "easy", side: Side.WHITE, dfen };
  const tv = await open("/", { token: await requestAsNewDevice(server, { case: "create", value }) });
  await tv.choose("home.resume");
  for (const action of ["h2h3", "h3h4", "h4h5"]) await tv.play(action);
  await playAloneUntil(tv, () => hasMoved(tv, [Side.BLACK]));
  await expect(tv.find("last-move").first()).toBeVisible();

  await tv.back();
  await tv.choose("menu.resign", "confirm.no");
  expect(tv.table.phase).not.toBe(Phase.OVER);
  await resign(tv);
  await tv.shows("result");
  await tv.choose("result.home");
  await tv.shows("home");
  await tv.choose("home.bot", "bot.easy");
  await tv.shows("board");
});

test("two share one remote, and a mouse plays too", async ({ open }) => {
  const tv = await open();
  await tv.find("row-home.hot_seat").click();
  await tv.until(() => tv.view.table);
  await playAloneUntil(tv, () => hasMoved(tv, [Side.WHITE]));
  await playAloneUntil(tv, () => tv.table.mover === Side.BLACK && tv.view.choices.length > 0);

  const from = tv.view.choices.at(-1)!.square;
  const piece = (await tv.find(`square-${from}`).getAttribute("aria-label"))!.slice(2).split(";")[0];
  await tv.find(`mark-${from}`).click({ force: true });
  await tv.until(() => tv.focus.inHand === from);
  const to = tv.view.choices.at(-1)!.square;
  await tv.find(`square-${to}`).click();
  await expect(tv.find(`square-${to}`)).toHaveAttribute("aria-label", new RegExp(`^${to}${piece}`));
});
