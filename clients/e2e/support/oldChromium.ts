import { Buffer } from "node:buffer";
import { EventEmitter } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { brotliDecompressSync } from "node:zlib";
import type { Page } from "@playwright/test";

const require = createRequire(import.meta.url);

/** Playwright cannot drive so old a browser. The Puppeteer of its time can, and its pages have these calls in common. */
export type OldPage = Pick<Page, "goto" | "evaluate" | "keyboard" | "screenshot" | "on">;

/** Chromium 79, which LG's TVs of 2021 have. The package holds a build for Linux on x86-64. */
export async function launchOldChromium() {
  const folder = mkdtempSync(path.join(tmpdir(), "rollroom-chromium-"));
  const executablePath = path.join(folder, "chromium");
  const packed = readFileSync(require.resolve("chrome-aws-lambda/bin/chromium.br"));
  writeFileSync(executablePath, brotliDecompressSync(packed), { mode: 0o755 });
  const browser = await require("puppeteer-core").launch({
    executablePath,
    args: ["--no-sandbox", "--disable-gpu", "--disable-software-rasterizer"],
    defaultViewport: { width: 960, height: 540 },
  });
  return {
    version: (await browser.version()) as string,
    /** The page reports its sockets as Playwright's do, so that a Tv can overhear it. */
    async newPage(): Promise<OldPage> {
      const page = await browser.newPage();
      const session = await page.target().createCDPSession();
      let socket = new EventEmitter();
      session.on("Network.webSocketCreated", () => page.emit("websocket", (socket = new EventEmitter())));
      for (const way of ["Sent", "Received"]) {
        session.on(`Network.webSocketFrame${way}`, ({ response }: { response: { payloadData: string } }) =>
          socket.emit(`frame${way.toLowerCase()}`, { payload: Buffer.from(response.payloadData, "base64") }),
        );
      }
      await session.send("Network.enable");
      return page;
    },
    async close(): Promise<void> {
      await browser.close();
      rmSync(folder, { recursive: true });
    },
  };
}
