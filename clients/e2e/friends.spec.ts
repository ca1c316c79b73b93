import { expect, test } from "./support/fixtures";

test.use({ store: "redis" });

test("friends meet by a code, outlast a kill, and challenge with one press", async ({ open, server }) => {
  const [ann, bob] = [await open(), await open()];
  for (const tv of [ann, bob]) await tv.choose("home.friend", "friend.friends", "friends.add");
  const [code] = /\d{6}/.exec(await ann.find("screen-add_friend").innerText())!;
  await bob.choose("add_friend.enter");
  await bob.typeCode(code);
  await expect(ann.find("screen-add_friend")).toContainText("Asks to be your friend");
  await ann.choose("friends.name", "person.accept");
  await expect(bob.find("screen-friends")).toContainText("Online");

  await server.kill();
  for (const tv of [ann, bob]) await expect(tv.find("reconnecting")).toBeVisible();
  await server.start();
  for (const tv of [ann, bob]) await expect(tv.find("reconnecting")).toBeHidden();
  await expect(bob.find("screen-friends")).toContainText("Online");
  await bob.choose("friends.name");
  await expect(ann.find("screen-person")).toContainText("invites you to a game");
});
