import { expect, test } from "./support/fixtures";
import { invite, playUntil, resign } from "./support/play";

test("strangers meet in two presses, and the result is rated and on record", async ({ open, server }) => {
  const players = [await open(), await open()];
  for (const tv of players) {
    await tv.ok();
    await tv.ok();
  }
  for (const tv of players) {
    await expect(tv.find("terms")).toContainText("Rated · 5+3");
    await expect(tv.find("player-white")).toContainText("1500?");
    await expect(tv.find("clock")).toHaveText(["5:00", "5:00"]);
  }

  const loser = await playUntil(players, ({ table }) => table.turn >= 2);
  const winner = players.find((tv) => tv !== loser)!;
  await loser.back();
  await loser.shows("menu");
  await expect(loser.find("clock")).toHaveCount(2);
  const [commitment] = /[0-9a-f]{20}/.exec(await loser.find("commitment").innerText())!;
  await loser.choose("menu.resign", "confirm.yes");
  await expect(winner.find("screen-result")).toContainText("So short a game does not count.");
  await expect(loser.find("screen-result")).toContainText("Your rating is now 1338 (-162)");

  await winner.choose("result.home", "home.explore", "more.leaders");
  await expect(winner.find("screen-leaders")).toContainText("Your rating: 1500?");
  await loser.choose("result.home", "home.more", "more.history", "history.lost");
  const record = await fetch(server.url + new URL(await loser.find("invitation-url").innerText()).pathname);
  expect(await record.text()).toContain(commitment);
});

test("the channel waits for a public game, shows it, and moves on when it ends", async ({ open }) => {
  const viewer = await open();
  await viewer.choose("home.watch", "watch.tv");
  await viewer.shows("channel");
  const startPublicGame = async () => {
    const host = await open();
    await open(`/?join=${await invite(host, "option.listed")}`);
    return host;
  };

  const first = await startPublicGame();
  await expect(viewer.find("player-white")).toContainText(first.table.white!.name);
  await expect(first.find("audience")).toContainText("1 watching");
  const height = async () => (await viewer.find("square-a1").boundingBox())!.y;
  const unflipped = await height();
  await viewer.ok();
  await expect.poll(height).toBeLessThan(unflipped);

  const second = await startPublicGame();
  expect(viewer.table.game).toBe(first.table.game);
  const titles = await viewer.recordTitles();
  await resign(first);
  await expect(second.find("audience")).toContainText("1 watching");
  await expect(viewer.find("player-white")).toContainText(second.table.white!.name);
  expect(await titles.jsonValue()).toContain("Game aborted");
  expect(viewer.view.seats).toEqual([]);
});
