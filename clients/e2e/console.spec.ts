import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { Page } from "@playwright/test";
import { enterKey, KEY, withConsole } from "./support/console";
import { expect, test } from "./support/fixtures";
import { requestAsNewDevice } from "./support/request";
import type { Server } from "./support/server";

const MARKUP = "<img src=x><b>Eve</b>";

async function api(server: Server, method: string, path: string, body?: object) {
  const headers = { Authorization: `Bearer ${KEY}`, "Content-Type": "application/json" };
  const response = await fetch(`${server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
  expect(response.ok).toBe(true);
  return response.json();
}

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const goTo = (page: Page, name: string) => page.getByRole("navigation").getByRole("link", { name }).press("Enter");

test("an operator watches, ends a game and acts on a report, and markup stays text", async ({ page, open, server }) => {
  const admin = await withConsole(server, "--api-key", KEY);
  expect(server.log).toContain(admin.url);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (entry) => /Content Security Policy/.test(entry.text()) && errors.push(entry.text()));
  const match = await api(server, "POST", "/matches", {});
  const token = await requestAsNewDevice(server, { case: "configure", value: { name: MARKUP } });
  await open(`/?join=${match.white.code}`, { token });
  const ann = await open(`/?join=${match.black.code}`);
  await ann.shows("board");

  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto(admin.url);
  await enterKey(page);
  const showsAsText = async (text: string) => {
    await expect(page.getByRole("main")).toContainText(text);
    await expect(page.locator("main img, main b")).toHaveCount(0);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBe(360);
  };
  await expect(page.getByRole("region", { name: "Games in play" }).locator("strong")).toHaveText("1");
  await showsAsText("Ready");

  await goTo(page, "Games");
  await showsAsText(MARKUP);
  const [watching] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "Watch" }).click(),
  ]);
  await expect(watching.getByTestId("screen-board")).toContainText(MARKUP);
  await watching.close();
  await button(page, "End…").press("Enter");
  await page.keyboard.press("Enter"); // on Cancel
  await expect(button(page, "End…")).toBeFocused();
  await page.keyboard.press("Enter");
  await button(page, "End the game").press("Enter");
  await ann.shows("result");
  for (const row of ["person.open", "person.report", "report.reason.name"]) await ann.choose(row);

  await goTo(page, "Reports");
  await showsAsText(MARKUP);
  await button(page, "Ban…").press("Enter");
  await page.keyboard.type("<b>Rude</b>\n");
  await expect(page.getByRole("status")).toHaveText("The player has been banned.");
  await button(page, "Close").press("Enter");
  await showsAsText("No report is waiting.");

  await goTo(page, "Players");
  await page.getByLabel("Name or id").fill("<b>Eve"); // a generated name may hold "eve"
  await page.keyboard.press("Enter");
  await showsAsText("<b>Rude</b>");
  await expect(page.getByRole("region", { name: "Finished games" })).toContainText("No result");
  await button(page, "Unban…").press("Enter");
  await button(page, "Unban").press("Enter");
  await button(page, "Rename…").press("Enter");
  await page.keyboard.type("Evelyn\n");
  await expect(page.getByRole("heading", { name: "Evelyn", exact: true })).toBeVisible();
  expect((await api(server, "GET", "/players?q=Evelyn")).players[0].ban).toBeUndefined();
  expect(errors).toEqual([]);
});

test("a game that is listed just after a profile was read shows within seconds", async ({ page, open, server }) => {
  const admin = await withConsole(server, "--api-key", KEY);
  const match = await api(server, "POST", "/matches", {});
  const token = await requestAsNewDevice(server, { case: "configure", value: { name: MARKUP } });
  for (const tv of [await open(`/?join=${match.white.code}`, { token }), await open(`/?join=${match.black.code}`)]) {
    await tv.shows("board");
  }
  await page.clock.install();
  await page.goto(`${admin.url}#players`);
  await enterKey(page);
  await page.getByLabel("Name or id").fill("<b>Eve");
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press("Enter");
  const history = page.getByRole("region", { name: "Finished games" });
  await expect(history).toContainText("They have finished no game.");

  await api(server, "POST", `/matches/${match.id}/abort`);
  await expect.poll(async () => (await api(server, "GET", "/games")).games.length).toBe(1);
  await page.clock.runFor(2000);
  await expect(history.getByRole("link", { name: "Review" })).toBeVisible();
});

test("the console says what is wrong, and keeps what was typed", async ({ page, server }) => {
  const admin = await withConsole(server);
  await page.goto(`${admin.url}#maintenance`);
  await expect(page.getByRole("main")).toContainText("export ROLLROOM_API_KEY=");
  await admin.start("--api-key", KEY);
  await page.reload();
  await enterKey(page, "wrong");
  await expect(page.getByRole("alert")).toHaveText("That is not an API key of this server.");
  await expect(page.getByLabel("API key")).toHaveValue("wrong");
  await enterKey(page);
  await page.getByLabel("Message").waitFor();
  await page.reload();
  await page.getByLabel("Message").fill(MARKUP);
  await page.keyboard.press("Enter");
  expect(await page.context().storageState()).toEqual({ cookies: [], origins: [] });

  await server.kill();
  await button(page, "Announce").press("Enter");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("The server is not answering.");
  await admin.start("--api-key", "another");
  await expect(page.getByRole("heading", { name: "The key no longer works" })).toBeVisible();
  await enterKey(page, "another");
  await button(page, "Announce").press("Enter");
  await expect(page.getByRole("region", { name: "Showing now" })).toContainText(MARKUP);
  await button(page, "Take it down").press("Enter");
  await expect(page.getByRole("region", { name: "Showing now" })).toContainText("Nothing is announced.");
  await button(page, "Forget the key").press("Enter");
  expect(await page.evaluate("sessionStorage.length")).toBe(0);
});

test("another page cannot post to, read or frame the console", async ({ page, server }) => {
  const admin = await withConsole(server, "--api-key", KEY, "--allow-origin", "*");
  const match = await api(server, "POST", "/matches", {});
  const abort = `${admin.url}api/v1/matches/${match.id}/abort`;
  const other = createServer((_, response) => {
    response.setHeader("Content-Type", "text/html");
    response.end(
      `<iframe src="${admin.url}"></iframe><form method="post" action="${abort}"><button>Go</button></form>`,
    );
  }).listen(0, "127.0.0.1");
  await once(other, "listening");
  try {
    await page.goto(admin.url);
    await enterKey(page);
    await expect(page.getByRole("navigation")).toBeVisible();
    await page.goto(`http://127.0.0.1:${(other.address() as AddressInfo).port}/`); // in the tab that has the key
    expect(page.frames()[1].url()).toBe("chrome-error://chromewebdata/");

    const reaches = (url: string, init: RequestInit) =>
      page.evaluate(
        ([url, init]) =>
          fetch(url, init).then(
            ({ ok }) => ok,
            () => false,
          ),
        [url, init] as const,
      );
    const headers = { Authorization: `Bearer ${KEY}` };
    expect(await reaches(`${server.url}/api/v1/status`, { headers })).toBe(true);
    expect(await reaches(`${admin.url}api/v1/status`, { headers })).toBe(false);
    expect(await reaches(abort, { method: "POST", headers })).toBe(false);
    await reaches(abort, { method: "POST", mode: "no-cors", credentials: "include" });
    await button(page, "Go").click();
    await expect(page.locator("body")).toHaveText("Other web pages may not use the admin listener.");
    expect((await api(server, "GET", `/matches/${match.id}`)).state).toBe("waiting");
  } finally {
    other.close().closeAllConnections();
  }
});
