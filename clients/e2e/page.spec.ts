import { readFileSync } from "node:fs";
import path from "node:path";
import { expect, test } from "@playwright/test";
import { DIST, serveFiles, standIn } from "./support/standIn";
import { VIEWS } from "./support/views";

const APP = "**/assets/app-*.js";
const HOME = { screen: { name: "home", title: { text: "Home" }, backExits: true } };

test.describe("in a German browser", () => {
  test.use({ locale: "de-AT" });

  test("a script that the browser cannot read leaves a message", async ({ page }) => {
    await serveFiles(page);
    await page.route(APP, (route) => route.fulfill({ contentType: "text/javascript", body: "a ?! b" }));
    await page.goto("http://127.0.0.1/");
    await expect(page.getByRole("alert")).toHaveText(/^Dieser Browser ist zu alt/);
  });

  test("a script that fails to load leaves a message, and is tried again", async ({ page }) => {
    await page.clock.install();
    await page.routeWebSocket("**/ws", () => {});
    await serveFiles(page);
    await page.route(APP, (route) => route.fulfill({ status: 404 }), { times: 1 });
    await page.goto("http://127.0.0.1/");
    await expect(page.getByRole("alert")).toHaveText(/^Rollroom konnte nicht starten/);
    await page.clock.fastForward(15_000);
    await expect(page.getByTestId("screen-connecting")).toBeVisible();
    await expect(page.locator("#plain")).toBeHidden();
  });

  test("a server that is away is waited for", async ({ page }) => {
    await page.routeWebSocket("**/ws", (socket) => socket.close());
    await serveFiles(page);
    await page.goto("http://127.0.0.1/");
    await expect(page.getByTestId("screen-connecting")).toContainText("Verbind");
  });
});

test("with no script or style at all, the message is in every language", async ({ page }) => {
  await serveFiles(page);
  await page.route("**/assets/*", (route) => route.abort());
  await page.goto("http://127.0.0.1/");
  await expect(page.getByRole("alert").locator("p[lang]:visible")).toHaveCount(5);
});

test("an app that fails while it draws leaves a message", async ({ page }) => {
  const { show } = await standIn(page);
  await page.evaluate("document.createElementNS = undefined");
  await show(VIEWS.roll);
  await expect(page.getByRole("alert")).toHaveText(/^Rollroom could not start/);
});

test("a game takes the wake lock, and a menu gives it back", async ({ page }) => {
  await page.addInitScript(`window.locks = 0;
    navigator.wakeLock.request = async () => (locks++, { release: async () => locks-- });`);
  const { show } = await standIn(page);
  await show(VIEWS.roll);
  await expect.poll(() => page.evaluate("locks")).toBe(1);
  await show(HOME);
  await expect.poll(() => page.evaluate("locks")).toBe(0);
});

test("the home screen, under a path, picks up a new release, and does not go back to the old one at once", async ({
  page,
}) => {
  await page.clock.install();
  const { show, nextGreeting } = await standIn(page, "chess/");
  const old = readFileSync(path.join(DIST, "index.html"), "utf8");
  const [app] = /assets\/app-\w+\.js/.exec(old)!;
  let served = old.replace(app, "assets/app-NEW.js");
  await page.route("**/chess/", (route) => route.fulfill({ contentType: "text/html", body: served }));
  await page.route("**/chess/assets/app-NEW.js", (route) => route.fulfill({ path: path.join(DIST, app) }));
  // In two steps, since the page drops a server that is silent for 15 s.
  const rest = async () => {
    for (let seconds = 0; seconds < 20; seconds += 10) {
      await show(HOME);
      await page.clock.runFor(10_000);
    }
  };

  const reloaded = Promise.all([page.waitForEvent("load"), nextGreeting()]);
  await rest();
  await reloaded;
  await expect(page.locator('script[src$="app-NEW.js"]')).toBeAttached();

  served = old;
  await page.evaluate("navigation.onnavigate = () => (window.left = true)");
  const downloaded = page.waitForEvent("requestfinished", (request) => request.url().endsWith(app));
  await rest();
  await downloaded;
  await page.evaluate("fetch('credits.txt').then((response) => response.text())");
  expect(await page.evaluate("[window.left, navigation.onnavigate !== null]")).toEqual([undefined, true]);
});
