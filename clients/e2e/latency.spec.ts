import { expect } from "@playwright/test";
import { test } from "./support/proxy";
import type { Tv } from "./support/tv";

const ARROWS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];

const frameIsOn = (tv: Tv, square: string) =>
  expect(tv.find("cursor")).toHaveAttribute("aria-label", `Cursor: ${square}`);

/** Starts noting every square that the frame is put on, and returns a reader of them. */
async function traceFrame(tv: Tv): Promise<() => Promise<string[]>> {
  const trace = await tv.find("cursor").evaluateHandle((frame) => {
    const left: string[] = [];
    new MutationObserver((changes) => left.push(...changes.map(({ oldValue }) => oldValue!))).observe(frame, {
      attributeFilter: ["aria-label"],
      attributeOldValue: true,
    });
    return { frame, left };
  });
  return () => trace.evaluate(({ frame, left }) => [...left, frame.ariaLabel!].map((label) => label.slice(-2)));
}

test("at 200 ms, runs of arrows and held keys never send the frame back", async ({ tv, link }) => {
  link.delayMs = 200;
  const { choices } = tv.view;
  const path = [tv.focus.cursor];
  const trace = await traceFrame(tv);
  for (let run = 0; run < 24; run++) {
    const arrow = [3, 3, 1, 2, 0, 3, 2, 2][run % 8];
    // Playwright reports a down of a key that is already down as a repeat.
    for (let downs = 0; downs < (run % 5 === 0 ? 6 : 1); downs++) {
      const from = choices.find(({ square }) => square === path.at(-1))!;
      const { square } = choices[(downs > 0 ? from.repeat : from.press)[arrow]];
      if (square !== from.square) path.push(square);
      await tv.page.keyboard.down(ARROWS[arrow]);
      await tv.page.waitForTimeout(30);
    }
    await tv.page.keyboard.up(ARROWS[arrow]);
  }
  await tv.settled();
  expect(path.length).toBeGreaterThan(20);
  expect(await trace()).toEqual(path);
  expect(tv.focus.cursor).toBe(path.at(-1));
});

test("at 200 ms, arrows and then OK, OK play the move", async ({ tv, link }) => {
  link.delayMs = 200;
  for (const key of ["ArrowRight", "ArrowRight", "Enter", "Enter"]) await tv.page.keyboard.press(key);
  await tv.until(() => tv.table.actionCount === 1);
  expect(tv.table.lastActions[0].name).toMatch(/^c2c[34]$/);
  await expect(tv.find("square-c2")).not.toHaveAttribute("aria-label", /pawn/i);
});

test("the frame moves and OK looks pressed before the server has heard", async ({ tv, link }) => {
  link.stall = new Promise(() => {});
  await tv.page.keyboard.press("ArrowRight");
  await frameIsOn(tv, "b2");
  const width = async () => (await tv.find("cursor").boundingBox())!.width;
  const atRest = await width();
  await tv.page.keyboard.down("Enter");
  await expect.poll(width).toBeLessThan(atRest);
  expect(tv.focus.cursor).toBe("a2");
});

/** Presses a key, and lists the elements that are rendered for it by their test ids: "" for one that has none. */
async function renderedBy(tv: Tv, key: string): Promise<string[]> {
  const changed = await tv.page.evaluateHandle(() => {
    // Preact keeps its tree on the root, and gives an element new props whenever it renders it.
    type Node = { type: unknown; props: object; __e: HTMLElement; __k: (Node | null)[] | null };
    const elementsOf = (node: Node | null): [HTMLElement, object][] => {
      const inside = (node?.__k ?? []).flatMap(elementsOf);
      return typeof node?.type === "string" ? [[node.__e, node.props], ...inside] : inside;
    };
    const elements = () => elementsOf((document.getElementById("root") as unknown as { __k: Node }).__k);
    const before = new Map(elements());
    return () =>
      elements()
        .filter(([element, props]) => props !== before.get(element) && !element.closest('[data-testid^="spoken"]'))
        .map(([{ dataset }]) => dataset.testid ?? "");
  });
  await tv.press(key);
  const row = tv.screen.rows[tv.screen.focusedRow ?? -1];
  if (row) await expect(tv.find(`row-${row.label!.id}`)).toHaveAttribute("aria-current", "true");
  else await frameIsOn(tv, tv.focus.cursor);
  return changed.evaluate((list) => list());
}

test("an arrow renders the cursor or two rows, and not the board or the panels", async ({ tv }) => {
  expect(await renderedBy(tv, "ArrowRight")).toEqual(["cursor"]);
  const pickUp = await renderedBy(tv, "Enter");
  expect(pickUp).toContain("in-hand");
  expect(pickUp).not.toContain("player-white");
  expect(pickUp).not.toContain("square-e8");

  await tv.back();
  await tv.back();
  await tv.shows("menu");
  const rows = tv.screen.rows.slice(0, 2).map(({ label }) => `row-${label!.id}`);
  const inMenu = await renderedBy(tv, "ArrowDown");
  expect(inMenu.filter(Boolean)).toEqual(["screen-menu", ...rows, "commitment"]);
  // The others are the words of those rows, and the bare boxes around the rows and the board.
  expect(inMenu.length).toBeLessThanOrEqual(30);
});

test("keys pressed offline never fire", async ({ tv, link }) => {
  link.refusing = true;
  link.cut();
  // A key sent before the page knows of the cut is merely unanswered, and is sent again.
  await tv.until(() => !tv.connected);
  // The first of these may fall in the half second in which keys are still kept.
  for (const key of ["ArrowRight", "Enter", "Enter"]) await tv.page.keyboard.press(key);
  await expect(tv.find("reconnecting")).toBeVisible();
  for (const key of ["ArrowRight", "Enter", "Enter"]) await tv.page.keyboard.press(key);
  await tv.page.keyboard.down("Enter");
  link.refusing = false;
  await expect(tv.find("reconnecting")).toBeHidden();
  await tv.page.keyboard.up("Enter");
  await tv.page.keyboard.press("ArrowRight");
  await tv.until(() => tv.focus.cursor !== "a2");
  await tv.settled();
  expect([tv.focus.cursor, tv.focus.inHand, tv.table.actionCount]).toEqual(["b2", "", 0]);
});

test("a short break shows no banner and loses no key", async ({ tv, link }) => {
  const { page } = tv;
  // With the page's clock held, the break is short however slow the machine.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(1000);
  await page.keyboard.press("ArrowRight");
  await page.keyboard.down("Enter");
  await tv.until(() => tv.focus.cursor === "b2");
  await tv.settled();
  link.cut();
  await tv.until(() => !tv.connected);
  await page.keyboard.up("Enter");
  await page.keyboard.press("Enter");
  await page.clock.runFor(400);
  await expect(tv.find("reconnecting")).toBeHidden();
  await tv.until(() => tv.table.actionCount === 1);
  expect(tv.table.lastActions[0].name).toMatch(/^b2b[34]$/);
});
