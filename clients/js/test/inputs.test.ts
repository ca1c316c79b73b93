import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, ConnectionError, KeyPhase, Reason } from "../src";
import { online, start } from "./harness";

const JOIN = { case: "join", value: { code: "123456" } };
const seqs = (socket) => socket.all("input").map(({ seq }) => seq);

test("inputs quote the screen and the newest revision", (t) => {
  const { client, socket } = online(t);
  client.key(Button.UP, KeyPhase.PRESS);
  socket().deliver({ kind: { case: "focus", value: { revision: { position: 1, focus: 5 } } } });
  client.point({ case: "square", value: "e4" });
  const quoted = socket()
    .all("input")
    .map(({ seq, screen, revision }) => [seq, screen, revision.focus]);
  assert.deepEqual(quoted, [
    [1, 7, 0],
    [2, 7, 5],
  ]);
});

test("resends fresh inputs, with the controls as of the last answer", async (t) => {
  const { client, socket, drop, tick } = online(t);
  client.key(Button.OK, KeyPhase.DOWN);
  socket().deliver({ answered: 1, okArmed: true });
  client.key(Button.OK, KeyPhase.UP);
  const answer = client.request(JOIN);
  drop();
  tick(2999);
  socket().accept();
  const { answered, resendThrough, held, okArmed, bookmark, focus } = socket().hello.resume;
  assert.deepEqual([answered, resendThrough, held, okArmed], [1, 3, [Button.OK], true]);
  assert.deepEqual([[...bookmark], focus.revision.position], [[9], 1]);
  assert.deepEqual(seqs(socket()), [2, 3]);
  socket().deliver({ answered: 3, answers: [{ seq: 3, refusal: { reason: Reason.ROOM_FULL } }] });
  assert.equal((await answer).refusal.reason, Reason.ROOM_FULL);
});

test("resends nothing once the oldest input is 3 s old, and reuses no number", async (t) => {
  const { client, socket, drop, tick } = online(t);
  const answer = client.request(JOIN);
  tick(2000);
  client.key(Button.LEFT, KeyPhase.DOWN);
  drop();
  tick(1000);
  socket().accept();
  assert.deepEqual([socket().hello.resume.resendThrough, socket().hello.resume.held], [0, [Button.LEFT]]);
  await assert.rejects(answer, ConnectionError);
  client.key(Button.LEFT, KeyPhase.UP);
  assert.deepEqual(seqs(socket()), [3]);
});

test("keys pressed offline are only tracked as held", async (t) => {
  const { client, socket, drop, tick } = online(t);
  client.key(Button.OK, KeyPhase.DOWN);
  drop();
  tick(500);
  client.key(Button.OK, KeyPhase.UP);
  client.key(Button.UP, KeyPhase.PRESS);
  client.key(Button.DOWN, KeyPhase.DOWN);
  await assert.rejects(client.request(JOIN), ConnectionError);
  tick(250);
  socket().accept();
  assert.deepEqual([socket().hello.resume.held, seqs(socket())], [[Button.DOWN], []]);
});

test("a release between the greeting and the view is reported", (t) => {
  const { client, socket, drop, tick } = online(t);
  drop();
  tick(500);
  client.key(Button.DOWN, KeyPhase.DOWN);
  socket().emit("open");
  client.key(Button.DOWN, KeyPhase.UP);
  socket().show();
  assert.deepEqual(
    socket()
      .all("input")
      .map(({ kind }) => kind.value.phase),
    [KeyPhase.UP],
  );
});

test("a blur before the first view is reported, and lets go of the keys", (t) => {
  const { client, socket, drop, tick } = start(t);
  client.key(Button.OK, KeyPhase.DOWN);
  client.setBlurred(true);
  socket().accept();
  assert.deepEqual(
    socket()
      .all("input")
      .map(({ kind }) => kind),
    [{ case: "blurred", value: true }],
  );
  drop();
  tick(3000);
  socket().accept();
  assert.deepEqual([socket().hello.resume.blurred, socket().hello.resume.held], [true, []]);
});

test("closing rejects the requests that wait", async (t) => {
  const { client } = online(t);
  const answer = client.request(JOIN);
  client.close();
  await assert.rejects(answer, ConnectionError);
});

test("seeds come from the platform's source, one for each commitment", (t) => {
  let draws = 0;
  const { socket } = online(t, { crypto: { getRandomValues: (words) => words.fill(++draws) } });
  for (const commitment of ["a", "a", "b"]) socket().show({ wantsSeed: true, table: { commitment } });
  const seeds = socket()
    .all("seed")
    .map(({ commitment, text }) => `${commitment} ${text.slice(-8)}`);
  assert.deepEqual(seeds, ["a 00000001", "a 00000001", "b 00000002"]);
});

test("without such a source, the timing of keys changes the seed", (t) => {
  const { client, socket, tick } = online(t);
  socket().show({ wantsSeed: true, table: { commitment: "a" } });
  tick(137);
  client.key(Button.OK, KeyPhase.PRESS);
  socket().show({ wantsSeed: true, table: { commitment: "b" } });
  const [first, second] = socket().all("seed");
  assert.match(second.text, /^[0-9a-f]{32}$/);
  assert.notEqual(second.text, first.text);
});
