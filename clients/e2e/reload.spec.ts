import { Mode, Side } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { invitationCode } from "./support/play";
import { requestAsNewDevice } from "./support/request";
import type { Tv } from "./support/tv";

const dfen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN";

async function reload(tv: Tv, screen: string): Promise<void> {
  await tv.shows(screen);
  await tv.page.reload();
  await tv.shows(screen);
}

test("a reload returns to a menu, a bot game and its review", async ({ open, server }) => {
  const value = { mode: Mode.BOT, botLevel: "easy", side: Side.WHITE, dfen };
  const tv = await open("/", { token: await requestAsNewDevice(server, { case: "create", value }) });
  await tv.choose("home.explore");
  await tv.focusRow("more.rules");
  await expect(tv.find("row-more.rules")).toHaveAttribute("aria-current", "true");
  await reload(tv, "explore");
  await expect(tv.find("row-more.rules")).toHaveAttribute("aria-current", "true");

  await tv.back();
  await tv.choose("home.resume");
  await tv.play("e2e4");
  await reload(tv, "board");
  await expect(tv.find("notice")).toBeHidden();
  await tv.play("d2d4");
  await expect(tv.find("square-d4")).toHaveAttribute("aria-label", /white pawn/);
  await tv.back();
  await reload(tv, "menu");

  await tv.choose("menu.resign", "confirm.yes", "review.open");
  await expect(tv.find("title")).toHaveText("Review");
  await reload(tv, "board");
  await expect(tv.find("title")).toHaveText("Review");
});

test("a link wins over the last screen, and a reload goes on watching", async ({ open, server }) => {
  const value = { mode: Mode.ONLINE, side: Side.WHITE, dfen };
  const host = await open("/", { token: await requestAsNewDevice(server, { case: "create", value }) });
  const code = await invitationCode(host);
  await requestAsNewDevice(server, { case: "join", value: { code } });
  const tv = await open();
  await tv.choose("home.more");
  await tv.shows("more");
  await tv.page.goto(`${server.url}/?watch=${code}`);
  await reload(tv, "board");
  await expect(tv.find("player-white")).toContainText(host.table.white!.name);
});

test("a bookmark that was ahead of its run's answers does not swallow the next run's keys", async ({ open }) => {
  const tv = await open();
  await tv.page.evaluate(() => {
    const showsThrough99 = "\x38\x63";
    sessionStorage.setItem("rollroom.bookmark", btoa(atob(sessionStorage["rollroom.bookmark"]) + showsThrough99));
  });
  await reload(tv, "home");
  await tv.choose("home.more");
  await tv.shows("more");
});
