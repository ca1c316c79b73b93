import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, KeyPhase, Layout } from "../src";
import { BOARD, online, seeded } from "./harness";

function onBoard(t) {
  const harness = online(t);
  harness.socket().show(BOARD);
  const cursor = () => harness.client.snapshot().focus.cursor;
  const press = (...buttons) => buttons.forEach((button) => harness.client.key(button, KeyPhase.PRESS));
  const answer = (answered, square) =>
    harness.socket().deliver({ answered, kind: { case: "focus", value: { cursor: square } } });
  return { ...harness, cursor, press, answer };
}

test("whenever the answers come, the frame is where the server will put it", (t) => {
  const { client, socket } = online(t);
  for (let seed = 1; seed <= 100; seed++) {
    const below = seeded(seed);
    const count = 2 + below(12);
    const targets = () => Array.from({ length: 4 }, () => below(count));
    const choices = Array.from({ length: count }, (_, n) => ({ square: `s${n}`, press: targets(), repeat: targets() }));
    client.connect();
    socket().accept({ ...BOARD, choices, focus: { cursor: "s0" } });
    const squares = ["s0"];
    const held = new Set();
    let [at, answered] = [0, 0];
    for (let step = 0; step < 60; step++) {
      if (below(3) === 0) {
        answered += below(squares.length - answered);
        socket().deliver({ answered, kind: { case: "focus", value: { cursor: squares[answered] } } });
      } else {
        const [arrow, phase] = [below(4), 1 + below(4)];
        const again = phase === KeyPhase.REPEAT || held.has(arrow);
        if (phase !== KeyPhase.UP) at = choices[at][again ? "repeat" : "press"][arrow];
        if (phase <= KeyPhase.REPEAT) held.add(arrow);
        else held.delete(arrow);
        squares.push(`s${at}`);
        client.key(Button.UP + arrow, phase);
      }
      assert.equal(client.snapshot().focus.cursor, `s${at}`, `seed ${seed}, step ${step}`);
    }
  }
});

test("an arrow after another input waits for that input's answer", (t) => {
  const { socket, cursor, press } = onBoard(t);
  press(Button.RIGHT, Button.OK, Button.RIGHT);
  assert.equal(cursor(), "b1");
  const choices = ["b3", "b4"].map((square) => ({ square, press: [0, 0, 0, 1] }));
  socket().show({ ...BOARD, choices, focus: { cursor: "b3", inHand: "b1" } }, { answered: 2 });
  assert.equal(cursor(), "b4");
});

test("the server has the last word", (t) => {
  const { cursor, press, answer } = onBoard(t);
  press(Button.RIGHT, Button.RIGHT);
  answer(1, "a1");
  assert.equal(cursor(), "b1");
});

for (const [name, view] of Object.entries({
  "under a dialog": { screen: { id: 7, layout: Layout.DIALOG } },
  "without a table of arrows": { choices: BOARD.choices.map(({ square }) => ({ square })) },
  "once the game has moved on": { table: { actionCount: 1 } },
})) {
  test(`nothing is predicted ${name}`, (t) => {
    const { socket, cursor, press } = onBoard(t);
    press(Button.RIGHT);
    socket().show({ ...BOARD, ...view });
    assert.equal(cursor(), "a1");
  });
}

test("resent arrows that had already applied do not count twice", (t) => {
  const { socket, cursor, press, answer, drop, tick } = onBoard(t);
  press(Button.RIGHT, Button.RIGHT);
  drop();
  tick(50);
  socket().accept({ ...BOARD, focus: { cursor: "b1" } });
  assert.deepEqual([socket().hello.resume.focus.cursor, cursor()], ["a1", "c1"]);
  answer(2, "c1");
  press(Button.RIGHT);
  assert.equal(cursor(), "d1");
});

test("OK looks pressed from its down to its release, unless the server refuses it", (t) => {
  const { client, socket } = onBoard(t);
  const looks = [];
  client.subscribe(() => looks.push(client.snapshot().okArmed));
  client.key(Button.OK, KeyPhase.DOWN);
  client.key(Button.OK, KeyPhase.UP);
  socket().deliver({ answered: 1, okArmed: true });
  client.key(Button.OK, KeyPhase.DOWN);
  socket().deliver({ answered: 3 });
  client.key(Button.OK, KeyPhase.DOWN);
  assert.deepEqual(looks, [true, false, false, true, false, false]);
});
