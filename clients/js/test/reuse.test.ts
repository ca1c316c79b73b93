import assert from "node:assert/strict";
import { test } from "node:test";
import { reuse } from "../src/reuse";
import { BOARD, online, seeded } from "./harness";

test("a new view keeps the objects of the parts that have not changed", (t) => {
  const { client, socket } = online(t);
  const show = (focusedRow, second) => {
    socket().show({ ...BOARD, screen: { focusedRow, rows: [{ label: { text: "a" } }, { label: { text: second } }] } });
    return client.snapshot().view;
  };
  const [first, moved, changed] = [show(0, "b"), show(1, "b"), show(1, "c")];
  assert.equal(moved.choices, first.choices);
  assert.equal(moved.screen.rows, first.screen.rows);
  assert.equal(changed.screen.rows[0], first.screen.rows[0]);
  assert.deepEqual([first.screen.focusedRow, moved.screen.focusedRow], [0, 1]);
  assert.deepEqual([moved.screen.rows[1].label.text, changed.screen.rows[1].label.text], ["b", "c"]);
});

test("whatever was known, the result equals the fresh message and the known one is unchanged", () => {
  const random = seeded(19);
  const message = (depth) => {
    const fields = {};
    for (const key of ["a", "b"]) if (random(2)) fields[key] = [0, 1, undefined][random(3)];
    if (random(4) === 0) fields.bytes = Uint8Array.of(random(2));
    if (depth > 0 && random(2)) fields.inner = message(depth - 1);
    if (depth > 0) fields.list = Array.from({ length: random(3) }, () => message(depth - 1));
    return fields;
  };
  for (let round = 0; round < 2000; round++) {
    const pair = [message(2), message(2)];
    const [known, fresh] = structuredClone(pair);
    assert.deepEqual([known, reuse(known, fresh)], pair);
  }
});
