import { test as base, expect } from "@playwright/test";
import { Server } from "./server";
import { Tv } from "./tv";

export { expect };

export const test = base.extend({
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

  /** Opens a path in a browser of its own, or in a new tab `beside` another TV. Any script error fails the test. */
  open: async ({ browser, server }, use) => {
    const tvs = [];
    await use(async (path = "/", { beside } = {}) => {
      const context = beside?.page.context() ?? (await browser.newContext());
      const tv = new Tv(await context.newPage());
      tvs.push(tv);
      await tv.page.goto(server.url + path);
      return tv;
    });
    for (const tv of tvs) await tv.page.context().close();
    expect(tvs.flatMap((tv) => tv.errors)).toEqual([]);
  },
});
