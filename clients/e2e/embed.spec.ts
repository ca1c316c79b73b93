import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { expect } from "./support/fixtures";
import { test } from "./support/nginx";
import { invite, playUntil, resign } from "./support/play";

test("another site frames a live board under a path, through a kill", async ({ open, server, behindNginx, page }) => {
  await behindNginx("location /chess/ { proxy_pass http://SERVER; }");
  const host = await open();
  const guest = await open(`/?join=${await invite(host)}`);
  await guest.shows("board");
  const frames = { live: `embed/${host.table.game}`, clear: `embed/${host.table.game}?transparent`, none: "embed/x" };
  const html = Object.entries(frames).map(
    ([id, path]) =>
      `<iframe id="${id}" src="${server.url}/${path}" ${id === "live" ? 'sandbox="allow-scripts" width="800"' : ""} height="464"></iframe>`,
  );
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end(html.join("")));
  await once(site.listen(0, "127.0.0.1").unref(), "listening");
  await page.goto(`http://127.0.0.1:${(site.address() as AddressInfo).port}/`);

  const live = page.frameLocator("#live");
  await expect(live.getByTestId("player-white")).toContainText(host.table.white?.name ?? "no name");
  await expect(page.frameLocator("#none").getByTestId("trouble")).toHaveText("There is no such game.");
  await playUntil([host, guest], () => host.table.turn > 2);
  await expect(live.getByTestId("die")).toHaveCount(3);
  const clear = page.frameLocator("#clear");
  await expect(clear.getByTestId("board")).toBeVisible();
  for (const layer of ["html", "body", "#root", "#root > div"])
    await expect(clear.locator(layer)).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  expect(await clear.locator("body").evaluate("localStorage.length + sessionStorage.length")).toBe(0);
  expect(await page.context().cookies()).toEqual([]);

  await server.kill();
  await expect(live.getByTestId("trouble")).toHaveText("Reconnecting…");
  await server.start("--public-url", `${server.url}/`, "--trusted-proxy", "127.0.0.1");
  await expect(live.getByTestId("trouble")).toBeHidden();
  await host.page.reload();
  await host.shows("board");
  await resign(host);
  await expect(live.getByText(/Winner|Game aborted/).first()).toBeVisible();

  await page.goto(`${server.url}/games/${host.table.game}`);
  await expect(page.getByRole("img")).toHaveJSProperty("naturalWidth", 1200);
  const saving = page.waitForEvent("download");
  await page.getByRole("link", { name: "Save as an animated picture" }).click();
  expect((await saving).suggestedFilename()).toMatch(/\.gif$/);
  site.close();
});
