import type { Page } from "@playwright/test";
import { freePort, type Server } from "./server";

export const KEY = "a-key-for-the-console";

/** Restarts a server with an admin listener at a known address. `start` starts it there again, with other flags. */
export async function withConsole(server: Server, ...flags: string[]) {
  const address = `127.0.0.1:${await freePort()}`;
  const start = async (...more: string[]) => {
    await server.kill();
    await server.start("--admin-listen", address, ...more);
  };
  await start(...flags);
  return { url: `http://${address}/`, start };
}

export async function enterKey(page: Page, key = KEY): Promise<void> {
  await page.getByLabel("API key").fill(key);
  await page.keyboard.press("Enter");
}
