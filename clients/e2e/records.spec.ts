import { readFile } from "node:fs/promises";
import { expect, test } from "./support/fixtures";

test("a record's link is a page that fits a phone, downloads the file and opens the review", async ({
  server,
  page,
  request,
}, testInfo) => {
  const data = {
    source: "rollroom",
    format: 1,
    endedAt: "2026-03-01T18:30:00Z",
    result: "1-0",
    players: { white: { name: "<i>Zoë" }, black: { name: "W".repeat(24) } },
    turns: [{ dice: [2, 3, 3], moves: ["b1c3"] }],
  };
  const { id } = (await (await request.post(`${server.url}/imports`, { data })).json()) as { id: string };
  const link = `${server.url}/imports/${id}`;
  await page.setViewportSize({ width: 360, height: 640 });
  await page.goto(link);
  await expect(page.getByRole("definition")).toHaveText([
    "<i>Zoë",
    "W".repeat(24),
    "White won, 1–0",
    "1",
    "1 March 2026, 18:30 UTC",
  ]);
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(15, 32, 39)");
  await expect(page.locator("html")).toHaveJSProperty("scrollWidth", 360);
  await page.screenshot({ path: testInfo.outputPath("record.png") });

  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("link", { name: "Download" }).click(),
  ]);
  expect(file.suggestedFilename()).toBe(`i-Zoë-v-${"W".repeat(24)}-2026-03-01.json`);
  expect(await readFile(await file.path(), "utf8")).toBe(await (await request.get(link)).text());

  await page.getByRole("link", { name: "Review this game" }).click();
  await expect(page.getByTestId("player-white")).toContainText("<i>Zoë");
});
