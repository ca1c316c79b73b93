import { expect, test } from "./support/fixtures";
import { invite } from "./support/play";

test("links join and watch, and leave the address", async ({ open, server }) => {
  const host = await open();
  const code = await invite(host);
  const link = new URL(await host.find("invitation-url").innerText());

  const guest = await open(link.pathname + link.search);
  await guest.shows("board");
  await expect(host.find("invitation-code")).toBeHidden();
  expect(guest.page.url()).toBe(`${server.url}/`);

  await open(`/?watch=${code}`);
  await open(`/?watch=${host.table.game}`);
  await expect(host.find("audience")).toContainText("2 watching");

  const latecomer = await open(`/?join=${code}`);
  await expect(latecomer.find("title")).toContainText("already has two players");
  expect(latecomer.view.seats).toEqual([]);
});

test("a wrong code gets a notice, from a link or the keypad", async ({ open }) => {
  const tv = await open("/?join=123456");
  await tv.shows("home");
  await expect(tv.find("notice")).toBeVisible();

  await tv.choose("home.friend", "friend.join");
  await tv.typeCode("905");
  await tv.choose("key.delete");
  await expect(tv.find("typed")).toHaveText("90");
  await expect(tv.find("notice")).toBeHidden();
  await tv.typeCode("0000");
  await expect(tv.find("notice")).toBeVisible();
});
