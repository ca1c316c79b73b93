import { expect, test } from "./support/fixtures";
import { openingGame, PHONE } from "./support/phone";
import type { Tv } from "./support/tv";

/** Returns a function that clicks or taps one spot, stamped so many milliseconds after the first however slow the test is. */
async function spot({ page }: Tv, testId: string, pointer: "mouse" | "finger") {
  const box = (await page.getByTestId(testId).boundingBox())!;
  const at = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  return async (afterMs: number) => {
    const timestamp = start + afterMs / 1000;
    if (pointer === "finger") {
      await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [at], timestamp });
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp });
      return;
    }
    for (const type of ["mousePressed", "mouseReleased"] as const) {
      await session.send("Input.dispatchMouseEvent", { type, ...at, button: "left", clickCount: 1, timestamp });
    }
  };
}

for (const pointer of ["mouse", "finger"] as const) {
  test(`a new screen ignores the second half of a ${pointer}'s double click, but not a later click`, async ({
    open,
  }) => {
    const tv = await open("/", { device: pointer === "finger" ? PHONE : undefined });
    const click = await spot(tv, "row-home.bot", pointer);
    const rowThere = async (afterMs: number) => {
      await click(afterMs);
      await tv.page.evaluate("new Promise(requestAnimationFrame)");
      await tv.settled();
      return tv.screen.name;
    };
    await click(0);
    await tv.shows("bots");
    expect(await rowThere(200)).toBe("bots");
    await click(600);
    await tv.shows("board");
  });
}

test("both clicks count on a keypad and on a square", async ({ open, server }) => {
  const tv = await open();
  await tv.choose("home.friend", "friend.join");
  const seven = await spot(tv, "row-key.7", "mouse");
  await seven(0);
  await expect(tv.find("typed")).toHaveText("7");
  await seven(100);
  await expect(tv.find("typed")).toHaveText("77");

  const player = await openingGame(open, server);
  const knight = await spot(player, "square-g1", "mouse");
  await knight(0);
  await expect(player.find("in-hand")).toBeVisible();
  await knight(100);
  await expect(player.find("in-hand")).toBeHidden();
});

test("a question's dangerous answer never opens under the pointer", async ({ open }, testInfo) => {
  const tv = await open("/", { device: { viewport: { width: 1280, height: 720 } } });
  const boxOf = async (id: string) => (await tv.find(`row-confirm.${id}`).boundingBox())!;
  await tv.choose("home.more");
  await tv.focusRow("more.forget");
  await tv.ok();
  const usual = await boxOf("yes");
  expect(usual.y).toBeGreaterThan((await boxOf("no")).y);
  await tv.back();
  await tv.shows("more");

  const under = { x: usual.x + usual.width / 2, y: usual.y + usual.height / 2 };
  await tv.page.mouse.move(under.x, under.y);
  await tv.ok();
  await tv.shows("confirm_forget");
  const moved = await boxOf("yes");
  expect(moved.y + moved.height).toBeLessThan(under.y);
  await expect(tv.find("row-confirm.no")).toHaveAttribute("aria-current", "true");
  await tv.page.screenshot({ path: testInfo.outputPath("question.png") });
});
