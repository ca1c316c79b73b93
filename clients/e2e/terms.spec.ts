import { Mode, Phase, Side } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { invitationCode, playUntil } from "./support/play";
import { requestAsNewDevice } from "./support/request";
import { OK_GUARD_MS } from "./support/tv";

test("a clock runs out, and a rematch swaps the colours", async ({ open, server }) => {
  // The first roll is given, so that it is not one of those that pass for free.
  const dfen = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 PPN";
  const value = { mode: Mode.ONLINE, side: Side.WHITE, dfen, timeControl: { initialSeconds: 4 } };
  const white = await open("/", { token: await requestAsNewDevice(server, { case: "create", value }) });
  const black = await open(`/?join=${await invitationCode(white)}`);

  await expect(black.find("title")).toHaveText("You win!");
  for (const tv of [white, black]) {
    await expect(tv.find("screen-result")).toContainText("White ran out of time.");
    await expect(tv.find("clock")).toHaveText(["0:00", "0:04"]);
  }

  await white.choose("result.rematch");
  await black.choose("offer.accept");
  await expect(white.find("player-black")).toContainText("You");
  await expect(black.find("player-white")).toContainText("You");
});

test("a double is not answered by a stray OK, and declining it loses a point", async ({ open, server }) => {
  // With pawns alone, no king can fall before both have rolled.
  const value = { mode: Mode.ONLINE, doubling: true, dfen: "4k3/pppppppp/8/8/8/8/PPPPPPPP/4K3 w - - 0 1" };
  const host = await open("/", { token: await requestAsNewDevice(server, { case: "create", value }) });
  const guest = await open(`/?join=${await invitationCode(host)}`);
  const players = [host, guest];
  await expect(guest.find("cube")).toHaveText("×1");

  const doubler = await playUntil(players, ({ table }) => table.turn >= 2 && table.phase === Phase.ROLL);
  const other = doubler === host ? guest : host;
  await doubler.back();
  await doubler.choose("menu.double");
  await other.shows("offer");
  await other.ok();
  await other.page.waitForTimeout(OK_GUARD_MS);
  await other.ok();
  await expect(doubler.find("title")).toHaveText("You offer a double");

  await other.choose("offer.decline");
  await expect(doubler.find("title")).toHaveText("You win!");
  for (const tv of players) await expect(tv.find("screen-result")).toContainText(/declined the double.*1 point\./);
});

test("a spectator sees a king's danger, and everyone a countdown while a player is away", async ({ open, server }) => {
  const value = { mode: Mode.ONLINE, side: Side.WHITE, dfen: "4k3/8/8/8/8/8/8/K3R3 w - - 0 1" };
  const white = await open("/", { token: await requestAsNewDevice(server, { case: "create", value }) });
  const code = await invitationCode(white);
  const black = await open(`/?join=${code}`);
  const spectator = await open(`/?watch=${code}`);
  // Any rook among the three dice: 91 of 216 rolls.
  await expect(spectator.find("player-black")).toContainText("King risk 42%");
  await expect(black.find("king-danger")).toBeHidden();
  await expect(spectator.find("chance")).toContainText(/White [5-9]\d%/);
  await expect(black.find("chance")).toBeHidden();

  await black.page.goto("about:blank");
  // How the countdown is drawn is tested on a fake clock, in screens.spec.ts.
  for (const tv of [white, spectator]) {
    await tv.until(() => tv.table.black!.claimInMs !== undefined);
    await expect(tv.find("player-black")).toContainText("Away");
  }
  await black.page.goto(server.url);
  await black.shows("board");
  await expect(white.find("player-black")).not.toContainText("Away");
});
