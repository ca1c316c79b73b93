import { expect, test } from "./support/fixtures";
import { invite } from "./support/play";

test("Watch and the wall draw a public game, which can be opened and its player followed", async ({ open }) => {
  const [viewer, host] = [await open(), await open()];
  const pieces = viewer.find("small-board").locator("> div:not([aria-hidden])"); // which leaves out the ground
  await viewer.choose("home.watch");
  await expect(viewer.find("emblem-watch")).toBeVisible();
  await open(`/?join=${await invite(host, "option.listed")}`);
  await expect(pieces).toHaveCount(32);

  await viewer.choose("watch.wall");
  await viewer.shows("wall");
  await expect(pieces).toHaveCount(32);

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
