import { expect, test } from "./support/fixtures";

test.use({ store: "redis" });

test("two who wait at different clocks see each other, outlast a kill, and agree to play", async ({ open, server }) => {
  const [ann, bob] = [await open(), await open()];
  await expect(bob.find("screen-home")).toContainText("2 online");
  await ann.choose("home.quick", "quick.3+2");
  await server.kill();
  for (const tv of [ann, bob]) await expect(tv.find("reconnecting")).toBeVisible();
  await server.start();
  for (const tv of [ann, bob]) await expect(tv.find("reconnecting")).toBeHidden();

  await bob.choose("home.quick");
  await expect(bob.find("screen-quick")).toContainText("1 waiting · 3+2");
  await bob.choose("quick.10+10");
  for (const tv of [ann, bob]) {
    // By then the question has been up long enough to take an answer.
    await expect(tv.find("screen-proposal")).toContainText(/You have (1[0-3]|\d) seconds/, { timeout: 20_000 });
    await tv.choose("proposal.accept");
  }
  for (const tv of [ann, bob]) await expect(tv.find("screen-board")).toBeVisible();
});
