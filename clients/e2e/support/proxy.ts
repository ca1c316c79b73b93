import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { Mode } from "@rollroom/client";
import { test as base, expect } from "./fixtures";
import { requestAsNewDevice } from "./request";
import type { Server } from "./server";
import { Tv } from "./tv";

/** A bad link to a server on loopback. It keeps the order of bytes, as TCP does. */
export class Proxy {
  /** What a round trip takes on average. Each way varies by up to a half. */
  delayMs = 0;
  /** New connections are closed at once. */
  refusing = false;
  /** Nothing gets through until this settles. */
  stall: Promise<unknown> = Promise.resolve();
  private readonly sockets = new Set<Socket>();
  private readonly listener = createServer({ noDelay: true }, (near) => this.accept(near));
  private chunks = 0;

  constructor(private readonly server: Server) {}

  /** Returns its URL. */
  async open(): Promise<string> {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${(this.listener.address() as AddressInfo).port}`;
  }

  cut(): void {
    for (const socket of this.sockets) socket.destroy();
    this.sockets.clear();
  }

  close(): void {
    this.listener.close();
    this.cut();
  }

  private accept(near: Socket): void {
    if (this.refusing) return void near.destroy();
    const far = connect({ host: "127.0.0.1", port: Number(new URL(this.server.url).port), noDelay: true });
    this.relay(near, far);
    this.relay(far, near);
  }

  private relay(from: Socket, to: Socket): void {
    this.sockets.add(from);
    let last: Promise<unknown> = Promise.resolve();
    const later = (action: () => void) => {
      // Multiples of the golden ratio scatter evenly, and the same on every run.
      const jitter = (this.chunks++ * 0.618034) % 1;
      last = Promise.all([last, this.stall, sleep((this.delayMs / 2) * (0.5 + jitter))]).then(action);
    };
    from.on("data", (chunk) => later(() => to.write(chunk)));
    from.on("close", () => later(() => to.end()));
    from.on("error", () => to.destroy());
  }
}

/** Eight pawns and two knights can move. */
const POSITION = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN";

/** `tv` reaches its server through `link`, and is choosing a piece in a game on one remote. */
export const test = base.extend<{ link: Proxy; tv: Tv }>({
  link: async ({ server }, use) => {
    const link = new Proxy(server);
    await use(link);
    link.close();
  },

  tv: async ({ page, server, link }, use) => {
    const token = await requestAsNewDevice(server, { case: "create", value: { mode: Mode.HOT_SEAT, dfen: POSITION } });
    await page.addInitScript((value) => localStorage.setItem("rollroom.token", value), token);
    const tv = new Tv(page);
    await page.goto(await link.open());
    await tv.choose("home.resume");
    await expect(tv.find("cursor")).toBeVisible();
    await tv.steerTo("a2");
    await use(tv);
    expect(tv.errors).toEqual([]);
  },
});
