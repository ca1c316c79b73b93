import { Buffer } from "node:buffer";
import path from "node:path";
import { create, toBinary } from "@bufbuild/protobuf";
import { expect, type Page, test, type WebSocketRoute } from "@playwright/test";
import { CloseCode, ServerMessageSchema, ViewSchema } from "@rollroom/client";
import { type ViewShape, VIEWS } from "./support/views";

const DIST = path.join(import.meta.dirname, "../../server/internal/web/dist");

test.use({ viewport: { width: 1920, height: 1080 } });

/** Opens the built page with the test in the server's place. */
async function open(page: Page) {
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ path: path.join(DIST, pathname === "/" ? "index.html" : pathname) });
  });
  let greeted: (socket: WebSocketRoute) => void;
  const greeting = new Promise<WebSocketRoute>((resolve) => (greeted = resolve));
  await page.routeWebSocket("**/ws", (socket) => socket.onMessage(() => greeted(socket)));
  await page.goto("http://127.0.0.1/");
  const socket = await greeting;
  const show = async (shape: ViewShape) => {
    const value = create(ViewSchema, shape);
    socket.send(
      Buffer.from(toBinary(ServerMessageSchema, create(ServerMessageSchema, { kind: { case: "view", value } }))),
    );
    await expect(page.getByTestId(`screen-${value.screen!.name}`).getByTestId("title")).toHaveText(
      value.screen!.title!.text,
    );
  };
  return { socket, show };
}

/** The texts that leave the safe margins or run into another. */
async function misplacedTexts(page: Page) {
  await page.evaluate("document.fonts.ready");
  return page.locator('[data-testid^="screen-"] [dir="auto"]').evaluateAll((elements) => {
    const texts = elements
      .filter((element) => element.checkVisibility({ opacityProperty: true }))
      .map((element) => ({ words: element.textContent, box: element.getBoundingClientRect() }));
    const unsafe = (box: DOMRect) => box.left < 95 || box.top < 53 || box.right > 1825 || box.bottom > 1027;
    const overlap = (a: DOMRect, b: DOMRect) =>
      a !== b && a.left + 1 < b.right && b.left + 1 < a.right && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return texts
      .filter(({ box }) => unsafe(box) || texts.some((other) => overlap(box, other.box)))
      .map(({ words }) => words);
  });
}

test("every kind of view fits a TV's safe area", async ({ page }, testInfo) => {
  const { show } = await open(page);
  for (const [name, view] of Object.entries(VIEWS)) {
    await show(view);
    expect.soft(await misplacedTexts(page), name).toEqual([]);
    await page.screenshot({ path: testInfo.outputPath(`${name}.png`) });
  }
});

test("times count down from the server's reading, and stand while paused", async ({ page }) => {
  await page.clock.install({ time: 0 });
  const { show } = await open(page);
  await page.clock.pauseAt(10_000);
  await show({ ...VIEWS.timed, tableAgeMs: 2500 });
  await page.clock.runFor(5000);
  await expect(page.getByTestId("clock")).toHaveText(["1:02:05", "0:58"]);
  await expect(page.getByTestId("player-black")).toContainText("Away · 0:35");
  await expect(page.getByTestId("player-black")).toContainText("<b>");
  await expect(page.getByTestId("king-danger")).toHaveText("King risk 42%");

  await show({ ...VIEWS.timed, table: { ...VIEWS.timed.table, paused: true } });
  await expect(page.getByTestId("paused")).toBeVisible();
  await page.clock.runFor(5000);
  await expect(page.getByTestId("clock")).toHaveText(["1:02:05", "1:05"]);
});

test("a server that is too new says so", async ({ page }, testInfo) => {
  const { socket } = await open(page);
  await expect(page.getByTestId("screen-connecting")).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath("connecting.png") });
  await socket.close({ code: CloseCode.UNSUPPORTED_VERSION });
  await expect(page.getByTestId("row-local.reload")).toBeVisible();
  await page.screenshot({ path: testInfo.outputPath("too-new.png") });
});
