import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, CloseCode, KeyPhase } from "../src";
import { start } from "./harness";

function paired(t) {
  const kept = { pairing: "from-link" };
  const harness = start(t, { pairing: { load: () => kept.pairing, save: (value) => (kept.pairing = value) } });
  harness.socket().emit("open");
  harness.socket().deliver({ kind: { case: "welcome", value: { pairing: "lasting" } } });
  harness.socket().show({ wantsSeed: true, table: { commitment: "c" } });
  return { ...harness, kept };
}

test("a remote greets with its pairing, keeps the new one, and sends no seed and nothing twice", (t) => {
  const { client, socket, drop, tick, kept, stored } = paired(t);
  assert.deepEqual([socket().hello.pairing, kept.pairing, socket().all("seed")], ["from-link", "lasting", []]);
  client.key(Button.OK, KeyPhase.PRESS);
  drop();
  tick(250);
  socket().accept();
  const { pairing, token, resume } = socket().hello;
  assert.deepEqual([pairing, token, resume.resendThrough, socket().all("input")], ["lasting", "", 0, []]);
  assert.equal(stored.token, "");
});

test("a remote waits for a device that is away, and stops once it is not paired", (t) => {
  const { client, sockets, drop, tick } = paired(t);
  drop(CloseCode.DEVICE_AWAY);
  tick(500);
  assert.equal(client.snapshot().status, "device-away");
  drop(CloseCode.NOT_PAIRED);
  tick(60_000);
  assert.deepEqual([client.snapshot().status, sockets.length], ["not-paired", 2]);
});
