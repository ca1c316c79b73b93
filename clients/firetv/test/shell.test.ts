import assert from "node:assert/strict";
import { test } from "node:test";
import { Button, CloseCode, KeyPhase } from "@rollroom/client";
import { fakeNetwork } from "../../js/test/harness";
import { Shell } from "../src/shell/shell";

function start(t, platform = {}) {
  const network = fakeNetwork(t);
  let token = "shared";
  const tokens = { load: () => token, save: (value) => (token = value), becomeGuest: () => (token = "") };
  return { ...network, shell: new Shell({ WebSocket: network.WebSocket, tokens, ...platform }) };
}

test("the Back that leads home is kept to its release, and the next leaves the app", (t) => {
  const { shell, socket } = start(t);
  assert.equal(shell.key(Button.BACK, KeyPhase.PRESS), false, "while connecting");
  socket().accept();
  assert.equal(shell.key(Button.BACK, KeyPhase.DOWN), true);
  socket().show({ screen: { backExits: true } });
  assert.equal(shell.key(Button.BACK, KeyPhase.UP), true);
  assert.equal(shell.key(Button.BACK, KeyPhase.PRESS), false);
  assert.equal(socket().all("input").length, 2);
});

test("an OK that was already down does not take the seat back", (t) => {
  const { shell, socket, drop } = start(t);
  socket().accept();
  shell.key(Button.OK, KeyPhase.DOWN);
  drop(CloseCode.TAKEN_OVER);
  shell.key(Button.OK, KeyPhase.REPEAT);
  shell.key(Button.OK, KeyPhase.UP);
  assert.equal(shell.local.name, "taken-over");
  shell.key(Button.OK, KeyPhase.PRESS);
  socket().accept();
  assert.deepEqual([socket().hello.token, socket().hello.onlyIfFree, shell.local], ["shared", false, undefined]);
});

test("a link waits for the guest's own identity, and is sent once", (t) => {
  const { shell, sockets, socket, drop, tick } = start(t, { link: { case: "join", value: { code: "123456" } } });
  drop(CloseCode.TOKEN_IN_USE);
  shell.key(Button.DOWN, KeyPhase.PRESS);
  shell.key(Button.OK, KeyPhase.PRESS);
  socket().accept();
  assert.equal(socket().hello.token, "");
  socket().show({}, { answered: 1, answers: [{ seq: 1 }] });
  drop();
  tick(250);
  socket().accept();
  assert.deepEqual(
    sockets.map((each) => each.all("input").length),
    [0, 1, 0],
  );
});

test("Back stays in the app through a short gap, and leaves it once the trouble shows", (t) => {
  const { shell, socket, drop, tick } = start(t);
  socket().accept();
  drop(CloseCode.RESTARTING);
  assert.equal(shell.key(Button.BACK, KeyPhase.PRESS), true);
  tick(500);
  assert.equal(shell.key(Button.BACK, KeyPhase.PRESS), false);
  for (const code of [4105, 4000, 4001, 4002, 4003, 4004]) {
    shell.client.connect();
    drop(code);
    assert.deepEqual([shell.local.name, shell.key(Button.BACK, KeyPhase.PRESS)], [shell.snapshot().status, false]);
  }
});

test("a limit's reason takes the place of looking for the server", (t) => {
  const { shell, socket, drop, tick } = start(t);
  drop(CloseCode.OVER_LIMIT, "too many connections from this address");
  assert.match(shell.local.body[0].text, /too many connections from this address/);
  tick(500);
  drop();
  assert.match(shell.local.body[0].text, /Looking for the server/);
  tick(500);
  socket().accept();
  assert.equal(shell.local, undefined);
});
