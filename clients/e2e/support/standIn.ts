import { Buffer } from "node:buffer";
import { EventEmitter, once } from "node:events";
import path from "node:path";
import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import type { Page, WebSocketRoute } from "@playwright/test";
import { ClientMessageSchema, ServerMessageSchema, type View } from "@rollroom/client";
import type { ViewShape } from "./views";

export const DIST = path.join(import.meta.dirname, "../../../server/internal/api/web/dist");

/** Serves the built page under a path, with no server behind it. */
export async function serveFiles(page: Page, base = "/"): Promise<void> {
  await page.route("**/*", (route) => {
    const { pathname } = new URL(route.request().url());
    if (!pathname.startsWith(base)) return route.fulfill({ status: 404 });
    return route.fulfill({ path: path.join(DIST, pathname.slice(base.length) || "index.html") });
  });
}

/** Opens the built page with the test in the server's place. */
export async function standIn(page: Page, query = "") {
  await serveFiles(page, new URL(query, "http://127.0.0.1/").pathname);
  const heard = new EventEmitter();
  const greeting = once(heard, "hello");
  await page.routeWebSocket("**/ws", (socket) =>
    socket.onMessage((data) => heard.emit(fromBinary(ClientMessageSchema, data as Buffer).kind.case ?? "", socket)),
  );
  await page.goto(`http://127.0.0.1/${query}`);
  let [socket] = (await greeting) as [WebSocketRoute];
  /** Waits for the page to connect again. From then on, `show` uses that connection. */
  const nextGreeting = async () => void ([socket] = await once(heard, "hello"));
  const send = (message: MessageInitShape<typeof ServerMessageSchema>) =>
    socket.send(Buffer.from(toBinary(ServerMessageSchema, create(ServerMessageSchema, message))));
  /** Resolves once the page has taken the view, which it shows by echoing the heartbeat behind it. */
  const show = async (value: ViewShape | View, okArmed = false) => {
    send({ okArmed, kind: { case: "view", value } });
    send({ kind: { case: "heartbeat", value: {} } });
    await once(heard, "heartbeat");
  };
  return { socket, show, nextGreeting };
}
