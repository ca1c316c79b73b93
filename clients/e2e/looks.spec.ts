import { expect, type Page, test } from "@playwright/test";
import { Palette, Phase } from "@rollroom/client";
import { animateByClock } from "./support/motion";
import { standIn } from "./support/standIn";
import { type ViewShape, VIEWS } from "./support/views";

const { pieces } = VIEWS;

/** After White has castled and then taken en passant. */
const PLAYED: ViewShape = {
  ...pieces,
  screen: { ...pieces.screen, title: { text: "Played" } },
  table: {
    ...pieces.table,
    board: { files: 8, ranks: 8, rows: ["....k...", "........", "...P....", ...Array(4).fill("........"), ".....RK."] },
    actionCount: 2,
    lastActions: [
      {
        slides: [
          { piece: "K", from: "e1", to: "g1" },
          { piece: "R", from: "h1", to: "f1" },
        ],
      },
      {
        slides: [{ piece: "P", from: "e5", to: "d6" }],
        captures: [{ piece: "p", square: "d5" }],
        spoken: { text: "Pawn takes on d6" },
      },
    ],
  },
  choices: [],
};

/** The square over which the piece of a square is drawn just now. */
function drawnOver(page: Page, square: string): Promise<string | undefined> {
  return page.locator(`[data-testid="square-${square}"] svg`).evaluate((piece) => {
    const { x, y } = piece.getBoundingClientRect();
    const under = Array.from(document.querySelectorAll<HTMLElement>('[data-testid^="square-"]')).find((other) => {
      const box = other.getBoundingClientRect();
      return Math.hypot(box.x - x, box.y - y) < 1;
    });
    return under?.dataset.testid?.slice(-2);
  });
}

const places = (page: Page) => Promise.all(["g1", "f1", "d6"].map((square) => drawnOver(page, square)));

async function frozenBoard(page: Page) {
  await page.clock.install({ time: 0 });
  const { show } = await standIn(page);
  await animateByClock(page);
  await page.clock.pauseAt(10_000);
  await show(pieces);
  return show;
}

test("castling slides both pieces, and a pawn taken en passant fades where it stood", async ({ page }) => {
  const show = await frozenBoard(page);
  await show(PLAYED);
  const taken = page.locator('[data-testid="square-d5"] > div');
  expect(await places(page)).toEqual(["e1", "h1", "e5"]);
  await expect(taken).toHaveCSS("opacity", "1");
  await page.clock.runFor(300);
  expect(await places(page)).toEqual(["g1", "f1", "d6"]);
  await expect(taken).toHaveCSS("opacity", "0");
});

for (const asker of ["device", "system"]) {
  test(`nothing slides if the ${asker} asks for reduced motion`, async ({ page }) => {
    if (asker === "system") await page.emulateMedia({ reducedMotion: "reduce" });
    const show = await frozenBoard(page);
    await show({ ...PLAYED, style: { reducedMotion: asker === "device" } });
    expect(await places(page)).toEqual(["g1", "f1", "d6"]);
  });
}

test("dice shrink under a held OK, and tumble when rolled", async ({ page }) => {
  const show = await frozenBoard(page);
  await show(VIEWS.roll, true);
  await expect(page.getByTestId("dice")).not.toHaveCSS("transform", "none");
  await show(pieces);
  const width = async () => (await page.getByTestId("die").first().boundingBox())!.width;
  expect(await width()).toBeLessThan(80);
  await page.clock.runFor(300);
  expect(await width()).toBeCloseTo(92);
});

test("the palette follows the device, or else the system", async ({ page }) => {
  await page.emulateMedia({ contrast: "more" });
  const { show } = await standIn(page);
  await show(pieces);
  await expect(page.getByTestId("square-h1")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await show({ ...pieces, style: { palette: Palette.COLOUR_BLIND } });
  await expect(page.getByTestId("square-h1")).toHaveCSS("background-color", "rgb(233, 231, 224)");
});

test("a screen reader gets squares, the cursor, rolls, actions and rows", async ({ page }) => {
  const { show } = await standIn(page);
  const { inHand } = VIEWS;
  await show({
    ...inHand,
    choices: inHand.choices!.map(({ square, mark }) => ({ square, mark, press: [0, 0, 0, 0] })),
  });
  await expect(page.getByRole("button", { name: "b3; move here" })).toBeVisible();
  await expect(page.getByTestId("spoken-cursor")).toHaveText("d5, black pawn; capture");
  await expect(page.getByTestId("spoken-roll")).toHaveText("White rolled knight, bishop, queen");
  await show(PLAYED);
  await expect(page.getByTestId("spoken-action")).toHaveText("Pawn takes on d6");
  await show(VIEWS.home);
  await expect(page.getByTestId("spoken-row")).toHaveText("Play a friend. Share a code with another TV");
});

test("a roll is heard, unless the device is muted or the page is in the background", async ({ page }) => {
  await page.addInitScript(`{
    window.tones = 0;
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) { tones++; start.call(this, when); };
  }`);
  const { show } = await standIn(page);
  let turn = 10;
  const tonesOfRoll = async (muted: boolean) => {
    await page.evaluate("tones = 0");
    const screen = { ...pieces.screen, title: { text: `Turn ${++turn}` } };
    await show({ ...pieces, screen, table: { ...pieces.table, phase: Phase.MOVE, turn }, style: { muted } });
    return page.evaluate<number>("tones");
  };
  await page.keyboard.press("ArrowUp");
  await expect.poll(() => tonesOfRoll(false)).toBeGreaterThan(0);
  expect(await tonesOfRoll(true)).toBe(0);
  await page.evaluate('Object.defineProperty(document, "hidden", { value: true }), 0');
  expect(await tonesOfRoll(false)).toBe(0);
});
