import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { CloseCode } from "../src";
import { start } from "./harness";

test("each connection asks for a credential, and none greets without one", async (t) => {
  const answers = ["first", undefined, "renewed"];
  const credential = () => {
    const answer = answers.shift();
    return answer ? Promise.resolve(answer) : Promise.reject(new Error("the sign-in service is down"));
  };
  const { sockets, socket, drop, tick } = start(t, { credential });
  for (let attempt = 0; attempt < 3; attempt++) {
    socket().emit("open");
    await setImmediate();
    drop();
    tick(500);
  }
  assert.deepEqual(
    sockets.slice(0, 3).map(({ hello }) => hello?.credential),
    ["first", undefined, "renewed"],
  );
});

test("a bad credential stops the client, whose status says whether it has expired", (t) => {
  const { client, sockets, drop, tick } = start(t);
  drop(CloseCode.CREDENTIAL_EXPIRED);
  assert.equal(client.snapshot().status, "credential-expired");
  client.connect();
  drop(CloseCode.CREDENTIAL_MISADDRESSED);
  tick(60_000);
  assert.deepEqual([client.snapshot().status, sockets.length], ["credential-refused", 2]);
});
