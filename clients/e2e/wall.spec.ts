import { expect, test } from "./support/fixtures";
import { invite } from "./support/play";

test("the wall draws a public game, opens it, and follows its player", async ({ open }) => {
  const [viewer, host] = [await open(), await open()];
  await viewer.choose("home.watch", "watch.wall");
  await open(`/?join=${await invite(host, "option.listed")}`);
  await expect(viewer.find("small-board").locator("> div")).toHaveCount(32);

  await viewer.ok();
  await viewer.shows("board");
  await viewer.back();
  await viewer.shows("wall");

  await viewer.ok();
  await viewer.shows("board");
  await viewer.ok();
  await viewer.choose("menu.follow");
  await viewer.shows("follow_whom");
  await viewer.ok();
  await expect(viewer.find("notice")).toContainText("You are following");
});
