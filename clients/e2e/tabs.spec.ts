import { expect, test } from "./support/fixtures";
import { invite } from "./support/play";

test("three tabs of one browser play and watch as guests", async ({ open, server }) => {
  const host = await open();
  const code = await invite(host);

  const guest = await open(`/?join=${code}`, { beside: host });
  await guest.shows("token-in-use");
  await guest.chooseLocal("local.guest");
  await guest.shows("board");
  const spectator = await open(`/?watch=${code}`, { beside: host });
  await spectator.chooseLocal("local.guest");
  await expect(host.find("audience")).toContainText("1 watching");

  await guest.page.reload();
  await guest.shows("board");

  const tabs = [host, guest, spectator];
  await server.kill();
  for (const tab of tabs) await expect(tab.find("reconnecting")).toBeVisible();
  await server.start();
  for (const tab of tabs) await expect(tab.find("reconnecting")).toBeHidden();
  for (const tab of tabs) await tab.shows("board");
  expect(tabs.flatMap((tab) => tab.view.seats).sort()).toEqual([1, 2]);
});

test("a second tab takes over, and the first takes it back", async ({ open }) => {
  const first = await open();
  const code = await invite(first);

  const second = await open("/", { beside: first });
  await second.chooseLocal("local.continue");
  await first.shows("taken-over");
  expect(await second.find("invitation-code").innerText()).toBe(`${code.slice(0, 3)} ${code.slice(3)}`);

  await first.chooseLocal("local.continue");
  await second.shows("taken-over");
  await first.shows("board");
});
