import { expect, test } from "./support/fixtures";

test("a new player with a typed name is added to a second browser by its link", async ({ open }) => {
  const tv = await open();
  const openAccount = async (): Promise<void> => {
    await tv.choose("home.more", "more.account");
  };
  await openAccount();
  await tv.choose("account.add", "add_player.new", "name.type");
  await tv.choose("keyboard.group.jkl", "keyboard.key.J", "keyboard.group.mno", "keyboard.key.o", "keyboard.done");
  await expect(tv.find("body").first()).toHaveText("Playing as Jo");

  await openAccount();
  await tv.choose("account.picture", "picture.of.owl");
  await tv.page.keyboard.press("Escape");
  await tv.shows("account");
  await tv.choose("account.link");
  const link = new URL(await tv.find("invitation-url").innerText());
  const other = await open(link.pathname + link.search);
  await other.shows("await_link");
  await tv.shows("confirm_link");
  await tv.choose("confirm.yes");
  await expect(other.find("body").first()).toHaveText("Playing as Jo");
  await expect(other.find("portrait-owl")).toBeVisible();
});
