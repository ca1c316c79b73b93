import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, CloseCode, ConnectionError, KeyPhase, Reason } from "../src";
import { BOARD, online } from "./harness";

const JOIN = { case: "join", value: { code: "123456" } };

/** A client on a board that has just been told to move, after `before` has used it. */
function moving(t, before = () => {}) {
  const harness = online(t);
  harness.socket().show(BOARD);
  before(harness);
  harness.drop(CloseCode.RESTARTING);
  harness.tick(30);
  const words = ({ kind: { case: kind, value } }) =>
    kind === "key"
      ? `${Button[value.button]} ${KeyPhase[value.phase]}`
      : kind === "blurred"
        ? `blurred ${value}`
        : kind;
  return { ...harness, sent: () => harness.socket().all("input").map(words) };
}

test("a short gap goes unseen, and its inputs are delivered in order", async (t) => {
  const { client, socket, tick, sent } = moving(t);
  client.key(Button.RIGHT, KeyPhase.DOWN);
  socket().emit("open");
  client.key(Button.RIGHT, KeyPhase.UP);
  const answer = client.request(JOIN);
  tick(469);
  assert.deepEqual([client.snapshot().status, client.snapshot().focus.cursor], ["online", "b1"]);
  socket().show(BOARD);
  assert.deepEqual([socket().hello.resume.held, sent()], [[], ["RIGHT DOWN", "RIGHT UP", "join"]]);
  socket().deliver({ answered: 3, answers: [{ seq: 3 }] });
  assert.equal((await answer).seq, 3);
});

test("the inputs of a gap that lasts are never sent", async (t) => {
  const { client, socket, tick, sent } = moving(t);
  client.key(Button.RIGHT, KeyPhase.PRESS);
  client.key(Button.OK, KeyPhase.PRESS);
  const answer = client.request(JOIN);
  tick(470);
  assert.deepEqual([client.snapshot().status, client.snapshot().focus.cursor], ["reconnecting", "a1"]);
  await assert.rejects(answer, ConnectionError);
  socket().accept(BOARD);
  assert.deepEqual(sent(), []);
});

test("nor are they if the cursor comes back elsewhere", (t) => {
  const { client, socket, sent } = moving(t);
  client.key(Button.OK, KeyPhase.PRESS);
  socket().accept({ ...BOARD, focus: { cursor: "c1" } });
  assert.deepEqual(sent(), []);
});

for (const [fate, answers, last] of [
  ["applied", [], "OK PRESS"],
  ["dropped", [{ seq: 1, refusal: { reason: Reason.DROPPED } }], "RIGHT PRESS"],
]) {
  test(`they wait for a resent input, and share its fate: ${fate}`, (t) => {
    const { client, socket, sent } = moving(t, ({ client }) => client.key(Button.RIGHT, KeyPhase.PRESS));
    client.key(Button.OK, KeyPhase.PRESS);
    socket().accept(BOARD);
    assert.deepEqual(sent(), ["RIGHT PRESS"]);
    socket().deliver({ answered: 1, answers });
    assert.equal(sent().at(-1), last);
  });
}

for (const [lateMs, inputs] of [
  [0, ["OK UP"]],
  [500, ["blurred true", "OK UP", "blurred false"]],
]) {
  test(`an OK released in a gap fires only if the gap is short: ${lateMs} ms more`, (t) => {
    const { client, socket, tick, sent } = moving(t, ({ client, socket }) => {
      client.key(Button.OK, KeyPhase.DOWN);
      socket().deliver({ answered: 1, okArmed: true });
    });
    client.key(Button.OK, KeyPhase.UP);
    socket().emit("open");
    tick(lateMs);
    socket().show(BOARD, { answered: 1, okArmed: true });
    const { held, okArmed, resendThrough } = socket().hello.resume;
    assert.deepEqual([held, okArmed, resendThrough, sent()], [[Button.OK], true, 1, inputs]);
  });
}

test("going to the background releases the held keys on the server too", (t) => {
  const { client, socket, sent } = moving(t);
  socket().accept(BOARD);
  client.key(Button.OK, KeyPhase.DOWN);
  client.setBlurred(true);
  assert.deepEqual(sent(), ["OK DOWN", "blurred true", "OK UP"]);
});
