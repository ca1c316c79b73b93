import { expect, test } from "./support/fixtures";

const MESSAGE = "We restart at 10:00 UTC for about <b>five</b> minutes. Your games are kept.";

test("a match's links take its seats, and an announcement shows in menus and games", async ({ server, open }) => {
  await server.kill();
  await server.start("--api-key", "key");
  const ask = async (method: string, path: string, body: object) => {
    const headers = { Authorization: "Bearer key", "Content-Type": "application/json" };
    return (await fetch(`${server.url}/api/v1${path}`, { method, headers, body: JSON.stringify(body) })).json();
  };
  const match = await ask("POST", "/matches", {});
  const black = await open(`/${new URL(match.black.url).search}`);
  await expect(black.find("title")).toHaveText("Waiting for a player");
  await ask("PUT", "/maintenance", { message: MESSAGE });
  const white = await open(`/${new URL(match.white.url).search}`);
  await expect(white.find("title")).toHaveText("Your roll");
  const atHome = await open();
  for (const tv of [black, white, atHome]) await expect(tv.find("notice")).toHaveText(MESSAGE);
});
