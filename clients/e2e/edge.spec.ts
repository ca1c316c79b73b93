import { expect, test } from "./support/nginx";
import { invite } from "./support/play";

const LOCATIONS = {
  keeps: "location /chess/ { proxy_pass http://SERVER; }",
  strips: "location /chess { rewrite ^/chess/?(.*) /$1 break; proxy_pass http://SERVER; }",
};

for (const [what, location] of Object.entries(LOCATIONS)) {
  test(`the page, a link and an upload work under a path that nginx ${what}`, async ({
    behindNginx,
    open,
    page,
    server,
  }) => {
    await behindNginx(location);
    const host = await open("");
    const code = await invite(host);
    expect(host.screen.invitation!.url).toBe(`${server.url}/?join=${code}`);
    const guest = await open(`/?join=${code}`);
    await guest.shows("board");
    expect(guest.page.url()).toBe(`${server.url}/`);

    await host.page.reload();
    await host.shows("board");
    const files = await host.page.evaluate<{ name: string; responseStatus: number }[]>(
      `performance.getEntriesByType("resource").map((entry) => entry.toJSON())`,
    );
    expect(files.length).toBeGreaterThan(1);
    expect(files.filter((file) => !file.name.startsWith(`${server.url}/`) || file.responseStatus !== 200)).toEqual([]);

    await page.goto(`${server.url}/import`);
    const buffer = Buffer.from(JSON.stringify({ turns: [{ dice: [2, 3, 3], moves: ["b1c3"] }] }));
    await page.getByLabel("The game's file").setInputFiles({ name: "game.json", mimeType: "application/json", buffer });
    await page.getByRole("button", { name: "Import" }).last().click();
    await page.getByRole("link").click();
    await expect(page.getByTestId("title")).toHaveText("Review");
  });
}

test("a household over its address's limit is told so, and gets in once there is room", async ({
  open,
  server,
}, testInfo) => {
  await server.kill();
  await server.start("--max-sockets-per-address", "1");
  const first = await open();
  const second = await open();
  await expect(second.page.getByText("too many connections from this address")).toBeVisible();
  await second.page.screenshot({ path: testInfo.outputPath("waiting.png") });
  await first.page.close();
  await second.shows("home");
});
