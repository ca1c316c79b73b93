import { Ending, type Focus, Phase } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { invite, pickUp, playUntil } from "./support/play";
import type { Tv } from "./support/tv";

async function expectFocus(tvs: Tv[], { cursor, inHand }: Focus) {
  for (const tv of tvs) {
    await expect(tv.find("cursor")).toHaveAttribute("aria-label", `Cursor: ${cursor}`);
    await expect(tv.find("in-hand")).toHaveAttribute("aria-label", `In hand: ${inHand}`);
  }
}

async function expectDrawn(tvs: Tv[], drawn: string[]) {
  for (const tv of tvs) await expect.poll(() => tv.drawn()).toEqual(drawn);
}

for (const store of ["file", "redis"] as const) {
  test.describe(`on the ${store} store`, () => {
    test.use({ store });

    test("two play to a king capture, a third watches, and a kill loses nothing", async ({ open, server }) => {
      const tvs = [await open(), await open(), await open()];
      const [host, guest, spectator] = tvs;
      const players = [host, guest];

      await test.step("meet by code", async () => {
        const code = await invite(host);
        await guest.choose("home.friend", "friend.join");
        await guest.typeCode(code);
        await spectator.choose("home.watch", "watch.code");
        await spectator.typeCode(code);
        for (const tv of tvs) await expect(tv.find("audience")).toContainText("1 watching");
      });

      const inMidTurn = ({ table, focus }: Tv) =>
        table.phase === Phase.MOVE && !focus.inHand && table.dice.some((die) => die.spent);
      const mover = await playUntil(players, inMidTurn);

      await test.step("all see the mover's cursor and piece in hand", async () => {
        await pickUp(mover);
        await expectFocus(tvs, mover.focus);
      });

      await test.step("all return after a kill in mid-turn", async () => {
        const before = await mover.drawn();
        expect(before.filter((label) => label.endsWith(", spent"))).not.toEqual([]);
        await expectDrawn(tvs, before);
        await server.kill();
        for (const tv of tvs) await expect(tv.find("reconnecting")).toBeVisible();
        await mover.page.keyboard.press("Enter");
        await server.start();
        for (const tv of tvs) await expect(tv.find("reconnecting")).toBeHidden();
        for (const tv of tvs) await expect(tv.find("paused")).toBeHidden({ timeout: 30_000 });
        await expectDrawn(tvs, before);
      });

      await test.step("play to the end", async () => {
        await playUntil(players, () => false);
        for (const tv of tvs) await tv.shows("result");
        const result = host.table.result!;
        expect(result.ending).toBe(Ending.KING_CAPTURED);
        const winner = players.find((tv) => tv.view.seats.includes(result.winner))!;
        await expect(winner.find("title")).toContainText("You win");
        const final = await winner.drawn();
        expect(final.filter((label) => label.endsWith(" king"))).toHaveLength(1);
        await expectDrawn(tvs, final);
      });
    });
  });
}
