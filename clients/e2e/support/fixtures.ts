import { type BrowserContextOptions, test as base, expect } from "@playwright/test";
import { Server, type Store } from "./server";
import { Tv } from "./tv";

export { expect };

export interface Fixtures {
  store: Store;
  server: Server;
  /** Opens a path in a browser of its own, or in a new tab `beside` another TV. Any script error fails the test. */
  open(path?: string, options?: { beside?: Tv; token?: string; device?: BrowserContextOptions }): Promise<Tv>;
}

export const test = base.extend<Fixtures>({
  store: ["file", { option: true }],

  server: async ({ store }, use, testInfo) => {
    const server = new Server();
    try {
      await server.open(store);
      await use(server);
    } finally {
      await server.close();
      if (testInfo.status !== testInfo.expectedStatus) await testInfo.attach("server log", { body: server.log });
    }
  },

  open: async ({ browser, server }, use) => {
    const tvs: Tv[] = [];
    await use(async (path = "/", { beside, token, device } = {}) => {
      const context = beside?.page.context() ?? (await browser.newContext(device));
      if (token) await context.addInitScript((value) => localStorage.setItem("rollroom.token", value), token);
      const tv = new Tv(await context.newPage());
      tvs.push(tv);
      await tv.page.goto(server.url + path);
      await expect(tv.find("title")).not.toHaveText("Connecting…");
      return tv;
    });
    for (const tv of tvs) await tv.page.context().close();
    expect(tvs.flatMap((tv) => tv.errors)).toEqual([]);
  },
});
