import { Mode } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { requestAsNewDevice } from "./support/request";
import type { Tv } from "./support/tv";

async function click(tv: Tv, ...squares: string[]): Promise<void> {
  for (const square of squares) {
    await tv.steerTo(square);
    await tv.ok();
  }
}

test("a lion's double capture and an ox's shot are entered with keys alone", async ({ open, server }, testInfo) => {
  const dfen = "1k6/p7/7o/3rp3/3L4/5V2/P7/4K2R w K -";
  const token = await requestAsNewDevice(server, {
    case: "create",
    value: { mode: Mode.HOT_SEAT, variant: "menagerie", dfen },
  });
  const tv = await open("/", { token });
  await tv.choose("home.resume");
  const watcher = await open(`/?watch=${tv.table.game}`);
  const picture = (name: string, of = tv) => of.page.screenshot({ path: testInfo.outputPath(`${name}.png`) });

  await click(tv, "d4");
  await expect(tv.find("guide-name")).toHaveText("Lion");
  await expect(tv.find("square-d5")).toHaveAttribute("aria-label", "d5, black rook; on the way");
  await picture("lion");
  await click(tv, "d5");
  await expect(watcher.find("step-d5")).toHaveText("1");
  await picture("path", watcher);
  await click(tv, "e5");
  await expect(tv.find("square-e5")).toHaveAttribute("aria-label", "e5, white lion");
  await expect(tv.find("square-d5")).toHaveAttribute("aria-label", "d5");

  await click(tv, "h6", "g4");
  await picture("ox");
  await click(tv, "f3");
  await expect(watcher.find("square-g4")).toHaveAttribute("aria-label", "g4, black forest ox");
  await expect(watcher.find("square-f3")).toHaveAttribute("aria-label", "f3");
  await expect(tv.find("check")).toBeVisible();
  await picture("check");
});

test("the menus show a variant's pieces, and start a game of it", async ({ open }, testInfo) => {
  const tv = await open();
  const picture = (name: string) => tv.page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  await tv.choose("home.explore", "more.variants");
  await picture("list");
  await tv.ok();
  await picture("variant");
  await tv.choose("variant.pieces");
  await tv.press("ArrowDown");
  await tv.press("ArrowDown");
  await expect(tv.find("guide-name")).toHaveText("Forest Ox");
  await picture("pieces");
  await tv.back();
  await tv.choose("variant.bot", "bot.easy");
  await picture("menagerie");
  await tv.page.setViewportSize({ width: 390, height: 800 });
  await expect(tv.find("guide")).toBeVisible();
  await picture("phone");
});

test("a pawn promotes to a chancellor on ten files", async ({ open, server }, testInfo) => {
  const dfen = "2a2k1c2/P9/10/10/10/10/10/2A2K4 w - -";
  const token = await requestAsNewDevice(server, {
    case: "create",
    value: { mode: Mode.HOT_SEAT, variant: "capablanca", dfen },
  });
  const tv = await open("/", { token });
  await tv.choose("home.resume");
  await click(tv, "a7", "a8");
  await tv.page.screenshot({ path: testInfo.outputPath("promotion.png") });
  await tv.choose("promote.chancellor");
  await expect(tv.find("square-a8")).toHaveAttribute("aria-label", "a8, white chancellor");
});

test("a xiangqi horse is seen to step straight and then diagonally", async ({ open, server }) => {
  const token = await requestAsNewDevice(server, {
    case: "create",
    value: { mode: Mode.HOT_SEAT, variant: "xiangqi" },
  });
  const tv = await open("/", { token });
  await tv.choose("home.resume");
  await tv.page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (frames, options) {
      this.closest('[data-testid="square-c3"]')?.setAttribute("data-frames", JSON.stringify([frames, options]));
      return animate.call(this, frames, options);
    };
  });
  await click(tv, "b1", "c3");
  await expect(tv.find("square-c3")).toHaveAttribute(
    "data-frames",
    /(translateX\(-\d+px\)) translateY\(\d+px\).*\1 translateY\(\d+px\).*translateX\(0px\) translateY\(0px\).*"linear"/,
  );
});

test("a cannon captures in xiangqi, whose rules are in the game's menu", async ({ open, server }) => {
  const token = await requestAsNewDevice(server, {
    case: "create",
    value: { mode: Mode.HOT_SEAT, variant: "xiangqi" },
  });
  const tv = await open("/", { token });
  await tv.choose("home.resume");
  await click(tv, "b3", "b10");
  await expect(tv.find("square-b10")).toHaveAttribute("aria-label", "b10, white cannon");
  await tv.back();
  await tv.choose("variant.rules");
  await expect(tv.page.getByText("A river runs between ranks 5 and 6.")).toBeVisible();
  for (let page = 1; page < 11; page++) await tv.press("ArrowRight");
  await expect(tv.find("guide")).toContainText("Moves, or captures past a piece");
});
