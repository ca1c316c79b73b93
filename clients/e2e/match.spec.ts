import { Ending, type Focus, Mode, Side } from "@rollroom/client";
import { expect, test } from "./support/fixtures";
import { invitationCode, playUntil } from "./support/play";
import { requestAsNewDevice } from "./support/request";
import type { Tv } from "./support/tv";

/** White's roll is given. Black has one piece of each kind, and all attack the king, so any roll of Black's wins. */
const dfen = "4q3/7b/5n2/3p4/r3K3/5k2/PP6/1N6 w - - 0 1 PPN";

async function expectFocus(tvs: Tv[], { cursor, inHand }: Pick<Focus, "cursor" | "inHand">) {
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
      const token = await requestAsNewDevice(server, {
        case: "create",
        value: { mode: Mode.ONLINE, side: Side.WHITE, dfen },
      });
      const tvs = [await open("/", { token }), await open(), await open()];
      const [host, guest, spectator] = tvs;
      const players = [host, guest];

      await test.step("meet by code", async () => {
        const code = await invitationCode(host);
        await guest.choose("home.friend", "friend.join");
        await guest.typeCode(code);
        await spectator.choose("home.watch", "watch.code");
        await spectator.typeCode(code);
        for (const tv of tvs) await expect(tv.find("audience")).toContainText("1 watching");
      });

      await host.play("a2a3");

      await test.step("all see the mover's cursor and piece in hand", async () => {
        await host.steerTo("b1");
        await host.ok();
        await host.steerTo("c3");
        await expectFocus(tvs, host.focus);
      });

      await test.step("all return after a kill in mid-turn", async () => {
        const before = await host.drawn();
        expect(before.filter((label) => label.endsWith(", spent"))).not.toEqual([]);
        await expectDrawn(tvs, before);
        await server.kill();
        for (const tv of tvs) await expect(tv.find("reconnecting")).toBeVisible();
        await host.page.keyboard.press("Enter");
        await server.start();
        for (const tv of tvs) await expect(tv.find("reconnecting")).toBeHidden();
        for (const tv of tvs) await expect(tv.find("paused")).toBeHidden({ timeout: 30_000 });
        await expectDrawn(tvs, before);
      });

      await test.step("play to the end", async () => {
        await expectFocus(tvs, { cursor: "c3", inHand: "b1" });
        await host.ok();
        await host.play("b2b3");
        await playUntil(players, () => false);
        for (const tv of tvs) await tv.shows("result");
        const result = host.table.result!;
        expect(result.ending).toBe(Ending.KING_CAPTURED);
        await expect(guest.find("title")).toContainText("You win");
        const final = await guest.drawn();
        expect(final.filter((label) => label.endsWith(" king"))).toHaveLength(1);
        await expectDrawn(tvs, final);
      });
    });
  });
}
