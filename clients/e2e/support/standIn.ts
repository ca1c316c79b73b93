import { Buffer } from "node:buffer";
import path from "node:path";
import { create, toBinary } from "@bufbuild/protobuf";
import { expect, type Page, type WebSocketRoute } from "@playwright/test";
import { ServerMessageSchema, ViewSchema } from "@rollroom/client";
import type { ViewShape } from "./views";

const DIST = path.join(import.meta.dirname, "../../../server/internal/api/web/dist");

/** Opens the built page with the test in the server's place. */
export async function standIn(page: Page) {
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill({ path: path.join(DIST, pathname === "/" ? "index.html" : pathname) });
  });
  let greeted: (socket: WebSocketRoute) => void;
  const greeting = new Promise<WebSocketRoute>((resolve) => (greeted = resolve));
  await page.routeWebSocket("**/ws", (socket) => socket.onMessage(() => greeted(socket)));
  await page.goto("http://127.0.0.1/");
  const socket = await greeting;
  const show = async (shape: ViewShape, okArmed = false) => {
    const value = create(ViewSchema, shape);
    socket.send(
      Buffer.from(
        toBinary(ServerMessageSchema, create(ServerMessageSchema, { okArmed, kind: { case: "view", value } })),
      ),
    );
    await expect(page.getByTestId(`screen-${value.screen!.name}`).getByTestId("title")).toHaveText(
      value.screen!.title!.text,
    );
  };
  return { socket, show };
}
