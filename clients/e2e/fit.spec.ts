import process from "node:process";
import { expect, test } from "@playwright/test";
import { misfits } from "./support/fit";
import { gallery } from "./support/gallery";
import { standIn } from "./support/standIn";
import { VIEWS } from "./support/views";

const DISPLAYS = [
  { name: "720p", width: 1280, height: 720, margin: 0.05 },
  { name: "1080p", width: 1920, height: 1080, margin: 0.05 },
  { name: "a phone", width: 390, height: 844, margin: 0.01 },
  { name: "a phone's D-pad", width: 390, height: 844, margin: 0.01, query: "?pair=secret" },
];

for (const { name: display, width, height, margin, query } of DISPLAYS) {
  test(`every screen's text fits ${display}`, async ({ page }, testInfo) => {
    if (process.env.PICTURES) test.slow();
    await page.setViewportSize({ width, height });
    await page.emulateMedia({ reducedMotion: "reduce" });
    const { show } = await standIn(page, query);
    // Painting is most of the cost, and the layout does not need it.
    await page.addStyleTag({ content: "html { visibility: hidden }" });
    const style = "html { visibility: visible !important }";
    const faults: string[] = [];
    for (const [name, view] of [...(await gallery()), ...Object.entries(VIEWS)]) {
      await show(view);
      const found = await misfits(page, margin);
      faults.push(...found.map((fault) => `${name}: ${fault}`));
      if (found.length > 0 || process.env.PICTURES)
        await page.screenshot({ path: testInfo.outputPath(`${name}.png`), style });
    }
    expect(faults).toEqual([]);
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
