import process from "node:process";
import type { Page } from "@playwright/test";
import { Ending, Mode, Side } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { launchOldChromium, type OldPage } from "./support/oldChromium";
import { requestAsNewDevice } from "./support/request";
import { Tv } from "./support/tv";

/** The rook takes the king with the last of the three given dice. */
const dfen = "4k3/pp6/8/8/8/8/PP2R3/1N2K3 w - - 0 1 PNR";

/** Where the parts of the screen are. Glyphs differ a little in width between browsers, so texts are left out. */
function layoutOf(page: OldPage): Promise<Record<string, number[]>> {
  return page.evaluate(() => {
    const layout: Record<string, number[]> = {};
    const parts = "[data-testid=board], [data-testid=die], [data-testid^=player-], [role=menuitem], [role=dialog]";
    document.querySelectorAll(parts).forEach((part, index) => {
      const { x, y, width, height } = part.getBoundingClientRect();
      layout[`${index} ${part.getAttribute("data-testid")}`] = [x, y, width, height];
    });
    return layout;
  });
}

/** The styles on the screen that the browser could not read. React Native for Web writes a rule for each. */
function unreadStyles(page: OldPage): Promise<string[]> {
  return page.evaluate(() => {
    const { sheet } = document.querySelector<HTMLStyleElement>("#react-native-stylesheet")!;
    return (Array.from(sheet!.cssRules) as CSSStyleRule[])
      .filter(({ selectorText, style }) => style?.length === 0 && document.querySelector(selectorText))
      .map(({ selectorText }) => `${selectorText} on ${document.querySelector(selectorText)!.outerHTML.slice(0, 200)}`);
  });
}

async function expectAlike(old: OldPage, today: OldPage, name: string): Promise<void> {
  const differences = async () => {
    const [got, want] = [await layoutOf(old), await layoutOf(today)];
    const apart = (part: string) => want[part].some((px, index) => !(Math.abs(px - got[part]?.[index]) <= 2));
    const parts = Object.keys(want);
    return parts.length ? parts.filter(apart).map((part) => `${part}: ${got[part]}, not ${want[part]}`) : ["blank"];
  };
  await expect.poll(differences, { message: name, intervals: [100] }).toEqual([]);
  expect(await unreadStyles(old), name).toEqual([]);
  if (!process.env.PICTURES) return;
  await old.screenshot({ path: test.info().outputPath(`${name}-old.png`) });
  await today.screenshot({ path: test.info().outputPath(`${name}-today.png`) });
}

test("Chromium 79 plays a game to its end, and lays it out as today's does", async ({ open, server, page }) => {
  test.skip(process.platform !== "linux" || process.arch !== "x64", "The old browser is built for Linux on x86-64.");
  const create = { case: "create", value: { mode: Mode.HOT_SEAT, side: Side.WHITE, dfen } } as const;
  const today = await open("/", { token: await requestAsNewDevice(server, create) });
  const chromium = await launchOldChromium();
  try {
    expect(chromium.version).toContain("/79.");
    const old = new Tv((await chromium.newPage()) as Page);
    // Any page of the server will do to store the token.
    await old.page.goto(`${server.url}/embed/none`);
    const token = await requestAsNewDevice(server, create);
    await old.page.evaluate((value) => localStorage.setItem("rollroom.token", value), token);
    await old.page.goto(server.url);
    await old.until(() => old.view);
    await expectAlike(old.page, today.page, "home");

    const both = (act: (tv: Tv) => Promise<void>) => Promise.all([old, today].map(act));
    await both((tv) => tv.ok());
    for (const action of ["a2a4", "b1c3"]) await both((tv) => tv.play(action));
    await expectAlike(old.page, today.page, "board");

    const embed = new Tv((await chromium.newPage()) as Page);
    await embed.page.goto(`${server.url}/embed/${old.table.game}`);
    await page.goto(`${server.url}/embed/${old.table.game}`);
    await expectAlike(embed.page, page, "embed");

    await both((tv) => tv.play("e2e8"));
    await both((tv) => tv.until(() => tv.screen.name === "result"));
    expect(old.table.result).toMatchObject({ winner: Side.WHITE, ending: Ending.KING_CAPTURED });
    await expectAlike(old.page, today.page, "result");
    expect(await old.page.evaluate("document.body.innerText")).toContain(old.screen.title!.text);
    expect([...old.errors, ...embed.errors]).toEqual([]);
  } finally {
    await chromium.close();
  }
});
