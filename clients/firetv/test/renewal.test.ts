import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { Phase } from "@rollroom/client";
import { LOOK_EVERY_MS, REST_MS, renewBetweenGames } from "../src/shell/renewal";

const HOME = { screen: { name: "home", focusedRow: 0, backExits: true } };

function start(t, served: (asked: number) => string, download = async () => {}) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const counts = { asked: 0, restarts: 0 };
  let snapshot, changed;
  const shell = { subscribe: (listener) => (changed = listener), snapshot: () => snapshot };
  renewBetweenGames(shell, {
    running: "old",
    served: async () => served(counts.asked++),
    download,
    restart: () => counts.restarts++,
  });
  const show = (view, status = "online") => {
    snapshot = { status, view };
    changed();
  };
  const pass = (ms) => {
    t.mock.timers.tick(ms);
    return settle();
  };
  return { counts, show, pass };
}

test("a new release waits for the home screen to be left alone", async (t) => {
  const { counts, show, pass } = start(t, () => "new");
  const busy = [
    { ...HOME, table: { phase: Phase.MOVE } },
    { ...HOME, table: { phase: Phase.OVER } },
    { screen: { name: "seeking" } },
  ];
  for (const view of busy) {
    show(view);
    await pass(LOOK_EVERY_MS);
  }
  show(HOME, "reconnecting");
  await pass(LOOK_EVERY_MS);
  for (const focusedRow of [0, 1, 2]) {
    show({ screen: { ...HOME.screen, focusedRow } });
    await pass(REST_MS - 1);
  }
  assert.deepEqual(counts, { asked: 0, restarts: 0 });
  await pass(1);
  assert.equal(counts.restarts, 1);
});

test("an app that the server finds too old restarts", async (t) => {
  const { counts, show, pass } = start(t, () => "new");
  show(undefined, "unsupported-version");
  await pass(REST_MS);
  assert.equal(counts.restarts, 1);
});

test("a game that starts during the download is not interrupted", async (t) => {
  const startGame = async () => show({ ...HOME, table: { phase: Phase.ROLL } });
  const { counts, show, pass } = start(t, () => "new", startGame);
  show(HOME);
  await pass(REST_MS);
  assert.deepEqual(counts, { asked: 3, restarts: 0 });
});

for (const [name, served, download] of [
  ["the same release", () => "old"],
  ["two releases in turn", (asked) => (asked % 2 ? "old" : "new")],
  ["a proxy's own page", () => ""],
  ["a failed download", () => "new", () => Promise.reject(new Error("404"))],
]) {
  test(`${name} restarts nothing, and the looks go on`, async (t) => {
    const { counts, show, pass } = start(t, served, download);
    show(HOME);
    for (let look = 0; look < 5; look++) {
      const { asked } = counts;
      await pass(look === 0 ? REST_MS : 1);
      assert.ok(counts.asked > asked);
      const looked = counts.asked;
      await pass(LOOK_EVERY_MS - 1);
      assert.deepEqual(counts, { asked: looked, restarts: 0 });
    }
  });
}
