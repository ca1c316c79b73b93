// What the TVs' packages hold: each page is opened from its own files, beside a stand-in for its system.
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { launchOldChromium } from "./support/oldChromium";
import { run } from "./support/run";
import { SYSTEMS } from "./support/systems";
import { Tv } from "./support/tv";

// One worker, so that the packages are built once.
test.describe.configure({ mode: "default" });

let dist: string;
const staged = (file: string): string => path.join(dist, "staged", file);
const text = (file: string): string => readFileSync(staged(file), "utf8");
// Without NODE_MODULES, make never reinstalls them under a running test.
const make = (target: string, server: string) =>
  run("make", [target, `TV_DIST=${dist}`, "NODE_MODULES=", `SERVER=${server}`]);

test.beforeAll(async () => {
  dist = mkdtempSync(path.join(tmpdir(), "rollroom-packages-"));
  await make("tv-tizen", "");
});
test.afterAll(() => rmSync(dist, { recursive: true }));

function pngSize(file: string): string {
  const png = readFileSync(staged(file));
  return `${png.readUInt32BE(16)}x${png.readUInt32BE(20)}`;
}

/** An attribute of each element that a selector finds in an XML file, which must be well formed. */
function attributes(page: Page, file: string, selector: string, name: string): Promise<(string | null)[]> {
  return page.evaluate(
    ([xml, selector, name]) => {
      const parsed = new DOMParser().parseFromString(xml, "text/xml");
      if (parsed.querySelector("parsererror")) throw new Error("The XML is not well formed.");
      return Array.from(parsed.querySelectorAll(selector), (element) => element.getAttribute(name));
    },
    [text(file), selector, name],
  );
}

async function launch(page: Page, system: string): Promise<Tv> {
  const tv = new Tv(page);
  await page.addInitScript(SYSTEMS[system].standIn);
  await page.goto(pathToFileURL(staged(`${system}/${SYSTEMS[system].page}`)).href);
  return tv;
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

/** Types on a keypad that has just opened, and connects. The first line has the digits, and the second begins ".:/". */
async function enter(page: Page, address: string): Promise<void> {
  await press(page, "ArrowDown");
  for (const character of address) {
    const steps = ".:/".indexOf(character);
    if (steps < 0) await press(page, character);
    else await press(page, ...Array(steps).fill("ArrowRight"), "Enter", ...Array(steps).fill("ArrowLeft"));
  }
  await press(page, "ArrowUp", "ArrowUp", "ArrowLeft", "Enter");
}

test("each manifest names files that its package holds, and asks for what the app needs", async ({ page }) => {
  const webos = JSON.parse(text("webos/appinfo.json"));
  expect(webos).toMatchObject({ main: SYSTEMS.webos.page, disableBackHistoryAPI: true });
  expect([webos.icon, webos.largeIcon].map((icon) => pngSize(`webos/${icon}`))).toEqual(["80x80", "130x130"]);

  const tizen = (selector: string, name: string) => attributes(page, "tizen/config.xml", selector, name);
  const listing = await run("python3", ["-m", "zipfile", "--list", path.join(dist, "rollroom-unsigned.wgt")]);
  const zipped = listing.match(/^\S+/gm)!.slice(1);
  const linked = [...text("tizen/index.html").matchAll(/"(assets\/.+?)"/g)].map(([, file]) => file);
  expect(zipped).toEqual(
    expect.arrayContaining([
      "config.xml",
      "credits.txt",
      "assets/app.js",
      ...linked,
      ...(await tizen("icon, content", "src")),
    ]),
  );
  expect((await tizen("application", "id"))[0]).toMatch(/^[a-z\d]{10}\.\w+$/i);
  expect(await tizen("privilege", "name")).toContain("http://tizen.org/privilege/tv.inputdevice");
  expect(text("tizen/index.html")).toContain('src="$WEBAPIS/webapis/webapis.js"');

  const android = (selector: string, name: string) =>
    attributes(page, "android/AndroidManifest.xml", selector, `android:${name}`);
  expect(await android("category", "name")).toContain("android.intent.category.LEANBACK_LAUNCHER");
  expect(await android("uses-feature", "required")).toEqual(["false", "false"]);
  expect(await android("uses-permission", "name")).toEqual(["android.permission.INTERNET"]);
  expect(await android("application", "usesCleartextTraffic")).toEqual(["true"]);
  expect(await android("application", "banner")).toEqual(["@drawable/banner"]);
  expect(pngSize("android/res/drawable-xhdpi/banner.png")).toBe("320x180");
  const [activity] = await android("activity", "name");
  expect(text("android/smali/MainActivity.smali")).toContain(`.class public final L${activity!.replaceAll(".", "/")};`);
});

for (const [name, system] of Object.entries(SYSTEMS)) {
  test(`${name}: the page asks for a server, remembers it, stays awake for a game and leaves`, async ({
    page,
    server,
  }) => {
    const tv = await launch(page, name);
    await tv.shows("address");
    await press(page, "7");
    await system.rewind(page);
    await enter(page, server.address);
    await tv.shows("home");

    await system.back(page);
    await tv.shows("doorway");
    expect(await page.evaluate("asked.exit")).toBeUndefined();
    await system.back(page);
    expect(await page.evaluate("asked.exit")).toBe(true);

    await page.reload();
    await tv.shows("home");
    expect(await page.evaluate(system.awake)).toBe(false);
    await tv.choose("home.hot_seat");
    await tv.shows("board");
    expect(await page.evaluate(system.awake)).toBe(true);
    expect(tv.errors).toEqual([]);
  });
}

test.describe("on a German TV with a pointer", () => {
  test.use({ locale: "de-AT", hasTouch: true });

  test("the keypad and the question are in German, and can be pointed at", async ({ page, server }) => {
    const tv = await launch(page, "webos");
    await page.getByText("Verbinden", { exact: true }).tap();
    await expect(tv.find("hint")).toContainText("Das ist keine Adresse.");
    await enter(page, server.address);
    await tv.shows("home");
    await SYSTEMS.webos.back(page);
    await page.getByText("Bleiben").tap();
    await tv.shows("home");
    await SYSTEMS.webos.back(page);
    await tv.tap("way-leave");
    expect(await page.evaluate("asked.exit")).toBe(true);
    expect(tv.errors).toEqual([]);
  });
});

test("the webOS page starts from its files in Chromium 79, and begins a game", async ({ server }) => {
  test.skip(process.platform !== "linux" || process.arch !== "x64", "The old browser is built for Linux on x86-64.");
  const chromium = await launchOldChromium();
  try {
    const tv = new Tv((await chromium.newPage()) as Page);
    const drawn = (id: string) =>
      expect.poll(() => tv.page.evaluate(`!!document.querySelector('[data-testid="${id}"]')`), id).toBe(true);
    await tv.page.goto(pathToFileURL(staged("webos/index.html")).href);
    await drawn("screen-address");
    await enter(tv.page, server.address);
    await drawn("row-home.hot_seat");
    const row = tv.screen.rows.findIndex(({ label }) => label?.id === "home.hot_seat");
    await press(tv.page, ...Array(row).fill("ArrowDown"), "Enter");
    await drawn("board");
    expect(tv.errors).toEqual([]);
  } finally {
    await chromium.close();
  }
});

test("the question about leaving gives way to a game that comes back", async ({ page, server }) => {
  const tv = await launch(page, "android");
  await tv.shows("address");
  await enter(page, server.address);
  await tv.choose("home.hot_seat");
  await tv.shows("board");
  await server.kill();
  await expect(page.getByText("Reconnecting…")).toBeVisible();
  await SYSTEMS.android.back(page);
  await tv.shows("doorway");
  await server.start();
  await tv.shows("board");
});

test("a built-in address is used until the viewer changes it, with arrows, OK and Back", async ({ page, server }) => {
  await expect(make("tv-stage", "den:99999")).rejects.toThrow('"den:99999" is not an address');
  await make("tv-stage", `${server.address}/1`);
  const tv = await launch(page, "tizen");
  await expect(tv.find("server-hint")).toContainText(`${server.address}/1`);
  await SYSTEMS.tizen.back(page);
  await press(page, "ArrowDown", "Enter");
  await expect(tv.find("address")).toHaveText(`${server.address}/1`);
  await press(page, "ArrowUp", "Enter", "Enter", "ArrowLeft", "Enter");
  await tv.shows("home");
  await page.reload();
  await tv.shows("home");
  expect(tv.errors).toEqual([]);
});
