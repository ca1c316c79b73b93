import process from "node:process";
import { expect, type Page, test } from "@playwright/test";
import type { View } from "@rollroom/client";
import { misfits } from "./support/fit";
import { eachScreen, eachWording, gallery } from "./support/gallery";
import { standIn } from "./support/standIn";
import { VIEWS, type ViewShape } from "./support/views";

const TV = { name: "1080p", width: 1920, height: 1080, margin: 0.05, query: "" };
const SMALL_TV = { ...TV, name: "720p", width: 1280, height: 720 };
const PHONE = { name: "a phone", width: 390, height: 844, margin: 0.01, query: "" };
const PAD = { ...PHONE, name: "a phone's D-pad", query: "?pair=secret" };

const TRANSLATIONS = ["es", "de", "ru", "ja"];

/** Shows the views in turn, and fails with all the texts that did not fit. */
async function expectFit(page: Page, display: typeof TV, views: [string, ViewShape | View][]): Promise<void> {
  const { width, height, margin, query } = display;
  await page.setViewportSize({ width, height });
  await page.emulateMedia({ reducedMotion: "reduce" });
  const { show } = await standIn(page, query);
  // Painting is most of the cost, and the layout does not need it.
  await page.addStyleTag({ content: "html { visibility: hidden }" });
  const style = "html { visibility: visible !important }";
  const faults: string[] = [];
  for (const [name, view] of views) {
    await show(view);
    const found = await misfits(page, margin);
    faults.push(...found.map((fault) => `${name}: ${fault}`));
    if (found.length > 0 || process.env.PICTURES)
      await page.screenshot({ path: test.info().outputPath(display.name, `${name}.png`), style });
  }
  await page.close();
  expect.soft(faults, `on ${display.name}`).toEqual([]);
}

for (const display of [TV, PHONE, PAD]) {
  test(`every screen's text fits ${display.name}`, async ({ page }) => {
    if (process.env.PICTURES) test.slow();
    const views = await gallery();
    await expectFit(page, display, [...(display === PAD ? eachWording(views) : views), ...Object.entries(VIEWS)]);
  });
}

// A TV lays out alike at any size. A phone scrolls, so fewer views are enough there.
for (const language of TRANSLATIONS) {
  test(`the text fits in the language ${language}`, async ({ context }) => {
    if (process.env.PICTURES) test.slow();
    const views = await gallery(language);
    await expectFit(await context.newPage(), SMALL_TV, eachWording(views));
    await expectFit(await context.newPage(), PHONE, eachScreen(views));
    await expectFit(
      await context.newPage(),
      PAD,
      eachScreen(views).filter(([, { table }]) => table),
    );
  });
}

test("a designer's piece with no picture has its letter in the middle of its disc", async ({ page }) => {
  const { show } = await standIn(page);
  const guide = { piece: { letter: "Z", name: "Zebrafish" }, rows: ["o.o", ".@.", "o.o"] };
  await show({ screen: { name: "pieces", title: { text: "The pieces" }, guide } });
  const offsets = await page.getByText("Z", { exact: true }).evaluateAll((letters) =>
    letters.map((letter) => {
      const [text, disc] = [letter, letter.previousElementSibling!].map((each) => each.getBoundingClientRect());
      return Math.round(Math.abs(text.x + text.width / 2 - disc.x - disc.width / 2));
    }),
  );
  expect(offsets).toEqual([0, 0]);
});
