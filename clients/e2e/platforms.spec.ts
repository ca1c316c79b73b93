import { fromBinary } from "@bufbuild/protobuf";
import { Button, ClientMessageSchema, KeyPhase } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { openingGame } from "./support/phone";
import { resign } from "./support/play";
import type { Tv } from "./support/tv";

/** Presses a key as a TV browser reports it: with a code and no name. */
async function pressCode({ page }: Tv, windowsVirtualKeyCode: number): Promise<void> {
  const session = await page.context().newCDPSession(page);
  for (const type of ["rawKeyDown", "keyUp"] as const) {
    await session.send("Input.dispatchKeyEvent", { type, windowsVirtualKeyCode, key: "Unidentified" });
  }
}

/** Reloads, and from then on lists the keys that the page sends, such as "OK DOWN". */
async function overhearKeys(tv: Tv): Promise<string[]> {
  const keys: string[] = [];
  tv.page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { kind } = fromBinary(ClientMessageSchema, payload as Buffer);
      if (kind.case !== "input" || kind.value.kind.case !== "key") return;
      const { button, phase } = kind.value.kind.value;
      keys.push(`${Button[button]} ${KeyPhase[phase]}`);
    }),
  );
  await tv.page.reload();
  await tv.shows("home");
  return keys;
}

const takesHistoryBack = ({ page }: Tv, takes: boolean) =>
  page.waitForFunction((wanted) => (history.state !== null) === wanted, takes);

async function goBack(tv: Tv, takes: boolean): Promise<void> {
  await takesHistoryBack(tv, takes);
  await pressCode(tv, 4);
  await tv.page.evaluate(() => void setTimeout(() => history.back()));
}

test("each platform's key codes reach the server, and Back at home closes a TV's app", async ({ open }) => {
  const tv = await open();
  const keys = await overhearKeys(tv);
  const codes = {
    DOWN: [40],
    UP: [38],
    LEFT: [37],
    RIGHT: [39],
    PLAY_PAUSE: [179, 10252, 415, 19],
    REWIND: [227, 412],
    FORWARD: [228, 417],
  };
  for (const [button, list] of Object.entries(codes)) {
    for (const code of list) {
      await pressCode(tv, code);
      await expect.poll(() => keys, `code ${code}`).toEqual([`${button} DOWN`, `${button} UP`]);
      keys.length = 0;
    }
  }

  let closes = 0;
  await tv.page.exposeFunction("countClose", () => closes++);
  await tv.page.evaluate("window.close = countClose, 0");
  for (const [back, closed] of [
    [27, 0],
    [10009, 1],
    [461, 2],
  ]) {
    await tv.focusRow("home.more");
    await pressCode(tv, 13);
    await tv.shows("more");
    await pressCode(tv, back);
    await tv.shows("home");
    await pressCode(tv, back);
    await expect.poll(() => closes).toBe(closed);
  }
  expect(keys.filter((key) => key === "BACK DOWN")).toHaveLength(3);
});

test("Fire OS's Back closes one layer a press, and then leaves", async ({ open }) => {
  const tv = await open();
  const keys = await overhearKeys(tv);
  await tv.choose("home.friend", "friend.join");
  await goBack(tv, true);
  await tv.shows("friend");
  await goBack(tv, true);
  await tv.shows("home");
  await goBack(tv, false);
  await expect(tv.page).toHaveURL("about:blank");
  expect(keys.filter((key) => key.startsWith("BACK"))).toEqual(["BACK PRESS", "BACK PRESS"]);
});

test("history does not grow with reloads, and Back leaves when the server is gone", async ({ open, server }) => {
  const tv = await open();
  await tv.choose("home.hot_seat");
  await takesHistoryBack(tv, true);
  const length = await tv.page.evaluate(() => history.length);
  await tv.page.reload();
  await tv.shows("board");
  await goBack(tv, true);
  await expect(tv.find("row-menu.resign")).toBeVisible();
  expect(await tv.page.evaluate(() => history.length)).toBe(length);

  await takesHistoryBack(tv, true);
  await server.kill();
  await goBack(tv, false);
  await expect(tv.page).toHaveURL("about:blank");
});

test("a gamepad's buttons and stick are a remote", async ({ open }) => {
  const tv = await open();
  await tv.page.clock.install();
  const keys = await overhearKeys(tv);
  await tv.page.clock.pauseAt((await tv.page.evaluate(() => Date.now())) + 2000);
  /** Chromium cannot emulate a gamepad, so this stands in for navigator.getGamepads. */
  const hold = async (ms: number, pad: { button?: number; axes?: number[] } | null, ...expected: string[]) => {
    await tv.page.evaluate((pad) => {
      const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pad?.button }));
      const state = pad && { mapping: "standard", buttons, axes: pad.axes ?? [0, 0] };
      navigator.getGamepads = () => [null, state as unknown as Gamepad];
      if (pad) dispatchEvent(new Event("gamepadconnected"));
    }, pad);
    await tv.page.clock.runFor(ms);
    await expect.poll(() => keys).toEqual(expected);
    keys.length = 0;
  };
  await hold(50, { axes: [0.3, 0.5] });
  await hold(50, { axes: [0.3, 0.9] }, "DOWN DOWN");
  await hold(50, { axes: [0.7, 0.5] });
  await hold(50, { button: 12 }, "DOWN UP", "UP DOWN");
  await hold(550, { button: 12 }, "UP REPEAT", "UP REPEAT");
  await hold(50, null, "UP UP");

  await tv.focusRow("home.more");
  keys.length = 0;
  await hold(600, { button: 0 }, "OK DOWN");
  await hold(50, {}, "OK UP");
  await tv.shows("more");
  await hold(50, { button: 1 }, "BACK DOWN");
  await hold(50, {}, "BACK UP");
  await tv.shows("home");
});

test("the page can be installed, and arrives compressed", async ({ open, server }) => {
  const { page } = await open();
  const session = await page.context().newCDPSession(page);
  const { url, errors, data } = await session.send("Page.getAppManifest");
  expect(errors).toEqual([]);
  expect((await page.request.get(url)).headers()["content-type"]).toBe("application/manifest+json");
  const { icons } = JSON.parse(data!) as { icons: { src: string; sizes: string }[] };
  expect(icons.map(({ sizes }) => sizes)).toEqual(["any", "192x192", "512x512"]);
  for (const { src, sizes } of icons.slice(1)) {
    const drawn = await page.evaluate(async (src) => {
      const image = Object.assign(new Image(), { src });
      await image.decode();
      return `${image.width}x${image.height}`;
    }, src);
    expect(drawn).toBe(sizes);
  }

  const script = await page.request.get(`${server.url}/${await page.locator("script").last().getAttribute("src")}`);
  expect(script.headers()).toMatchObject({
    "content-encoding": "gzip",
    "cache-control": expect.stringContaining("immutable"),
  });
});

test("each platform's media keys step through a review", async ({ open, server }) => {
  const tv = await openingGame(open, server);
  for (const action of ["e2e4", "g1f3", "f1c4"]) await tv.play(action);
  await resign(tv);
  await tv.choose("review.open");
  const title = tv.find("title");
  await expect(title).toHaveText("Review");
  for (const [forward, rewind] of [
    [228, 227],
    [179, 227],
    [417, 412],
    [10252, 412],
    [415, 412],
  ]) {
    await pressCode(tv, forward);
    await expect(title, `code ${forward}`).toHaveText("What did White play?");
    await pressCode(tv, rewind);
    await expect(title, `code ${rewind}`).toHaveText("Review");
  }
});
