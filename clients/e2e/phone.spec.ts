import { expect, test } from "./support/fixtures";
import { openingGame, pairingLink, PHONE } from "./support/phone";

test("a paired phone plays by D-pad and by tapping, and goes on after a reload", async ({ open, server }) => {
  const tv = await openingGame(open, server);
  const phone = await open(await pairingLink(tv), { device: PHONE });
  expect(phone.page.url()).toBe(`${server.url}/`);
  await tv.shows("board");

  const first = tv.focus.cursor;
  await phone.find("pad-left").tap();
  await tv.until(() => tv.focus.cursor !== first);
  const from = tv.focus.cursor;
  await phone.find("pad-ok").tap();
  await expect(tv.find("in-hand")).toHaveAttribute("aria-label", `In hand: ${from}`);
  await expect(phone.find("in-hand")).toBeVisible();
  await phone.find("pad-ok").tap();
  await tv.until(() => tv.table.actionCount === 1);
  expect(tv.table.lastActions[0].slides[0].from).toBe(from);

  await phone.page.reload();
  await phone.find("soft-touch").tap();
  await phone.find(`square-${tv.view.choices[0].square}`).tap();
  await expect(phone.find("touch-hint")).toHaveText("Tap where it goes");
  const to = phone.view.choices.at(-1)!.square;
  await phone.find(`square-${to}`).tap();
  await tv.until(() => tv.table.actionCount === 2);
  expect(tv.table.lastActions[1].slides[0].to).toBe(to);
});

test("a held arrow repeats, and stops at the end of a list", async ({ open, server }) => {
  const tv = await openingGame(open, server);
  const phone = await open(await pairingLink(tv), { device: PHONE });
  await phone.find("soft-menu").tap();
  await tv.shows("menu");
  await phone.find("pad-down").hover();
  await phone.page.mouse.down();
  await tv.until(() => tv.screen.focusedRow === tv.screen.rows.length - 1);
  await phone.page.mouse.up();
  expect(tv.screen.rows.length).toBeGreaterThan(2);
  await expect(phone.find("remote-row")).toContainText(tv.screen.rows.at(-1)!.label!.text);
  await phone.find("soft-back").tap();
  await tv.shows("board");
});

test("a pairing link works once, and the TV can revoke it", async ({ open, server }) => {
  const tv = await openingGame(open, server);
  const link = await pairingLink(tv);
  const phone = await open(link, { device: PHONE });
  await tv.shows("board");
  await (await open(link, { device: PHONE })).shows("not-paired");
  await expect(phone.find("pad-ok")).toBeVisible();

  await pairingLink(tv);
  await tv.choose("phone.revoke", "confirm.yes");
  await phone.shows("not-paired");
  await phone.page.reload();
  await phone.shows("home");
  await expect(phone.find("pad-ok")).toBeHidden();
});

test("a phone of its own plays by touch alone", async ({ open, server }) => {
  const phone = await openingGame(open, server, PHONE);
  await phone.tap("square-g1", "soft-back");
  await expect(phone.find("in-hand")).toBeHidden();
  for (const [index, [from, to]] of ["e2 e4", "g1 f3", "f1 c4"].map((action) => action.split(" ")).entries()) {
    await phone.tap(`square-${from}`);
    await expect(phone.find("in-hand")).toBeVisible();
    await phone.tap(`square-${to}`);
    await phone.until(() => phone.table.actionCount > index);
  }
  await phone.tap("soft-ok");
  await expect(phone.find("player-black")).toHaveAttribute("aria-current", "true");

  await phone.tap("soft-menu", "row-menu.settings", "row-setting.looks", "row-setting.sound");
  await expect(phone.find("row-setting.sound").getByTestId("value")).toHaveText("Off");
  await phone.tap("soft-back");
  await phone.shows("settings");
});

test("a mouse turns pages and goes back, and a remote sees no buttons for it", async ({ open }) => {
  const tv = await open();
  await tv.choose("home.explore");
  await expect(tv.find("soft-back")).toBeHidden();
  await tv.find("row-more.rules").click();
  await tv.find("soft-next").click();
  await expect(tv.find("page")).toContainText("Page 2");
  await tv.find("soft-previous").click();
  await expect(tv.find("page")).toContainText("Page 1");
  await tv.find("soft-back").click();
  await tv.shows("explore");
  await tv.find("hint-Back").click();
  await tv.shows("home");
});

test("a pairing outlives its link being opened again, or a bad one, and can be left", async ({ open, server }) => {
  const tv = await openingGame(open, server);
  const link = await pairingLink(tv);
  const phone = await open(link, { device: PHONE });
  await tv.shows("board");
  await phone.page.goto(server.url + link);
  await expect(phone.find("pad-ok")).toBeVisible();

  await phone.page.goto(`${server.url}/?pair=unknown`);
  await phone.shows("not-paired");
  await phone.tap("row-local.unpair");
  await expect(phone.find("pad-ok")).toBeVisible();

  const newTab = await open(link, { beside: phone });
  await newTab.tap("soft-menu");
  await tv.shows("menu");

  await tv.page.close();
  await newTab.shows("device-away");
  await newTab.tap("row-local.unpair");
  await newTab.shows("home");
});

test("a TV that only a phone drives says why it is silent, until a key is pressed on it", async ({
  open,
  server,
}, testInfo) => {
  const tv = await openingGame(open, server);
  const phone = await open(await pairingLink(tv), { device: PHONE });
  await tv.shows("board");
  // Playwright's own calls count as gestures, so this applies Chrome's autoplay rule with real keys alone.
  await tv.page.addInitScript(() => {
    let allowed = false;
    addEventListener("keydown", ({ isTrusted, key }) => (allowed ||= isTrusted && key !== "Escape"), true);
    Object.defineProperties(AudioContext.prototype, {
      state: { get: () => (allowed ? "running" : "suspended") },
      resume: { value: () => new Promise<void>((started) => allowed && started()) },
    });
  });
  await tv.page.reload();
  await tv.shows("board");
  await expect(tv.find("sound-hint")).toBeHidden();
  // The phone lost its socket with the TV's, and a reload spares the wait for its next attempt.
  await phone.page.reload();
  await phone.tap("soft-touch", "square-e2");
  await expect(phone.find("in-hand")).toBeVisible();
  await phone.tap("square-e4");
  await expect(tv.find("sound-hint")).toContainText("press an arrow");
  await tv.page.screenshot({ path: testInfo.outputPath("silent.png") });
  await tv.press("ArrowLeft");
  await expect(tv.find("sound-hint")).toBeHidden();
});
