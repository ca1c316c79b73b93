import assert from "node:assert/strict";
import { test } from "node:test";
import { Phase } from "@rollroom/client";
import { LINGER_MS, stayAwakeForPlay } from "../src/shell/awake";

function start(t) {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const calls: boolean[] = [];
  let snapshot, changed;
  stayAwakeForPlay({ subscribe: (listener) => (changed = listener), snapshot: () => snapshot }, (on) => calls.push(on));
  const show = (view, status = "online") => {
    snapshot = { status, view };
    changed();
  };
  return { calls, show };
}

const at = (phase) => ({ table: { phase } });
const MENU = { screen: { columns: 0, rows: [{ board: {} }] } };
const WALL = { screen: { columns: 2, rows: [{ board: {} }, {}] } };

test("a game and a wall keep the screen on, and a menu or an open seat does not", (t) => {
  const { calls, show } = start(t);
  for (const view of [MENU, at(Phase.WAITING)]) show(view);
  assert.deepEqual(calls, []);
  for (const view of [at(Phase.ROLL), at(Phase.MOVE), MENU, WALL]) show(view);
  assert.deepEqual(calls, [true, false, true]);
});

for (const [name, view, status] of [
  ["a result", at(Phase.OVER), "online"],
  ["an outage", at(Phase.MOVE), "reconnecting"],
]) {
  test(`${name} lets the screen go after a minute, unless play goes on`, (t) => {
    const { calls, show } = start(t);
    show(at(Phase.MOVE));
    show(view, status);
    show(at(Phase.MOVE));
    t.mock.timers.tick(LINGER_MS);
    show(view, status);
    t.mock.timers.tick(LINGER_MS - 1);
    show(view, status);
    assert.deepEqual(calls, [true]);
    t.mock.timers.tick(1);
    assert.deepEqual(calls, [true, false]);
  });
}
