import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, CloseCode } from "../src";
import { fakeNetwork, online, start } from "./harness";

test("stores a new token and greets with it in the same run", (t) => {
  const { socket, stored, drop, tick } = online(t);
  const first = socket().hello;
  assert.equal(first.resume, undefined);
  assert.notEqual(first.run, 0);
  assert.equal(stored.token, "minted");
  drop();
  tick(250);
  socket().accept();
  assert.deepEqual([socket().hello.token, socket().hello.run], ["minted", first.run]);
});

test("echoes a heartbeat, which leaves an armed OK alone", (t) => {
  const { client, socket } = online(t);
  socket().deliver({ okArmed: true });
  socket().deliver({ kind: { case: "heartbeat", value: { echo: 42 } } });
  assert.equal(socket().all("heartbeat")[0].echo, 42);
  assert.equal(client.snapshot().okArmed, true);
});

test("drops a peer that is silent for 15 s, and ignores it afterwards", (t) => {
  const { client, socket, tick } = online(t);
  const dead = socket();
  tick(10_000);
  dead.deliver({ kind: { case: "heartbeat", value: {} } });
  tick(14_999);
  assert.equal(client.snapshot().status, "online");
  tick(1);
  assert.equal(dead.closed, true);
  dead.show();
  tick(500);
  assert.equal(client.snapshot().status, "reconnecting");
  assert.ok(client.snapshot().view);
});

test("reconnects after a frame that it cannot read", (t) => {
  const { sockets, socket, tick } = online(t);
  socket().emit("message", { data: Uint8Array.of(0xff) });
  tick(50);
  assert.equal(sockets.length, 2);
});

for (const random of [0, 0.999]) {
  test(`moves at once after a restart, is eager for 3 s, and then backs off (chance ${random})`, (t) => {
    const { sockets, drop, tick } = online(t);
    t.mock.method(Math, "random", () => random);
    const waits = [];
    while (Date.now() < 30_000) {
      const [from, tried] = [Date.now(), sockets.length];
      drop(CloseCode.RESTARTING);
      while (sockets.length === tried) tick(1);
      waits.push({ from, ms: Date.now() - from });
    }
    assert.ok(waits[0].ms <= 30);
    assert.ok(waits.slice(1).every(({ from, ms }) => ms >= 50 && ms <= (from < 3000 ? 500 : 5000)));
    assert.ok(Math.abs(waits.at(-1).ms - 2500 * (1 + random)) <= 1);
  });
}

for (const [code, status] of [
  [CloseCode.TAKEN_OVER, "taken-over"],
  [CloseCode.TOKEN_IN_USE, "token-in-use"],
  [CloseCode.UNSUPPORTED_VERSION, "unsupported-version"],
  [4099, "refused"],
]) {
  test(`stays ${status} after close code ${code}`, (t) => {
    const { client, sockets, drop, tick } = online(t);
    drop(code);
    tick(60_000);
    assert.deepEqual([client.snapshot().status, sockets.length], [status, 1]);
  });
}

test("takes over once, and then asks again whether the token is free", (t) => {
  const { client, sockets, socket, drop, tick } = online(t, { onlyIfFree: true });
  client.connect({ takeOver: true });
  socket().accept();
  drop();
  tick(250);
  socket().accept();
  assert.deepEqual(
    sockets.map(({ hello }) => hello.onlyIfFree),
    [true, false, true],
  );
});

test("a cursor move keeps the view, and times date from the server's reading", (t) => {
  const { client, socket, tick } = online(t);
  tick(1000);
  socket().show({ tableAgeMs: 300 });
  const { view } = client.snapshot();
  const listener = t.mock.fn();
  client.subscribe(listener);
  socket().deliver({ kind: { case: "focus", value: { cursor: "e4" } } });
  assert.equal(listener.mock.callCount(), 1);
  assert.equal(client.snapshot().view, view);
  assert.deepEqual([client.snapshot().focus.cursor, client.snapshot().tableReadAt], ["e4", 700]);
});

test("takes the address that a TV opens, or the socket's own", (t) => {
  const { WebSocket, socket } = fakeNetwork(t);
  for (const [url, wanted] of [
    ["http://192.168.1.5:8080", "ws://192.168.1.5:8080/ws"],
    ["https://example.com/chess", "wss://example.com/chess/ws"],
    ["HTTPS://example.com/chess/#top", "wss://example.com/chess/ws"],
    ["https://example.com/chess/ws", "wss://example.com/chess/ws"],
    ["ws://[::1]:8080", "ws://[::1]:8080/ws"],
    ["wss://example.com/socket?node=two", "wss://example.com/socket?node=two"],
  ]) {
    new Client({ url, WebSocket, tokens: { load: () => "" } }).connect();
    assert.equal(socket().url, wanted);
  }
});

test("says why the server turns it away, for as long as it does", (t) => {
  const { client, socket, drop, tick } = start(t);
  const state = () => [client.snapshot().status, client.snapshot().turnedAway];
  drop(CloseCode.OVER_LIMIT, "too many");
  assert.deepEqual(state(), ["connecting", "too many"]);
  tick(500);
  drop();
  assert.deepEqual(state(), ["connecting", undefined]);
  tick(500);
  drop(CloseCode.UNAVAILABLE, "not now");
  assert.deepEqual(state(), ["connecting", "not now"]);
  tick(500);
  socket().accept();
  assert.deepEqual(state(), ["online", undefined]);
  drop(CloseCode.OVER_LIMIT, "too many");
  tick(500);
  assert.deepEqual(state(), ["reconnecting", "too many"]);
});
