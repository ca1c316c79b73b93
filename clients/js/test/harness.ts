import { create, fromBinary, toBinary } from "@bufbuild/protobuf";
import { Client, ClientMessageSchema, Layout, ServerMessageSchema } from "../src";

class FakeSocket extends EventTarget {
  sent = [];
  closed = false;

  send(data) {
    this.sent.push(fromBinary(ClientMessageSchema, data).kind);
  }
  close() {
    this.closed = true;
  }
  emit(type, fields = {}) {
    this.dispatchEvent(Object.assign(new Event(type), fields));
  }
  deliver(message) {
    this.emit("message", { data: toBinary(ServerMessageSchema, create(ServerMessageSchema, message)) });
  }
  show(view = {}, message = {}) {
    const value = { screen: { id: 7 }, focus: { revision: { position: 1 } }, bookmark: Uint8Array.of(9), ...view };
    this.deliver({ kind: { case: "view", value }, ...message });
  }
  /** Opens, welcomes and sends a first view. */
  accept(view = {}) {
    this.emit("open");
    this.deliver({ kind: { case: "welcome", value: { token: this.hello.token ? "" : "minted" } } });
    this.show(view);
  }
  all(kind) {
    return this.sent.filter((message) => message.case === kind).map(({ value }) => value);
  }
  get hello() {
    return this.all("hello")[0];
  }
}

/** A fake clock, and a WebSocket class whose server the test plays. */
export function fakeNetwork(t) {
  t.mock.timers.enable({ apis: ["setTimeout", "Date"] });
  const sockets = [];
  const socket = () => sockets.at(-1);
  return {
    sockets,
    socket,
    tick: (ms) => t.mock.timers.tick(ms),
    drop: (code = 1006, reason = "") => socket().emit("close", { code, reason }),
    WebSocket: class extends FakeSocket {
      constructor(url) {
        super();
        this.url = url;
        sockets.push(this);
      }
    },
  };
}

/** A client that is connecting over a fake network. */
export function start(t, options = {}) {
  const network = fakeNetwork(t);
  const stored = { token: "" };
  const tokens = { load: () => stored.token, save: (token) => (stored.token = token) };
  const client = new Client({ url: "ws://127.0.0.1/ws", WebSocket: network.WebSocket, tokens, ...options });
  client.connect();
  return { ...network, client, stored };
}

/** As start, and with the first view received. */
export function online(t, options = {}) {
  const harness = start(t, options);
  harness.socket().accept();
  return harness;
}

/** A view in which Left and Right walk along four squares. */
export const BOARD = {
  screen: { id: 7, layout: Layout.BOARD },
  table: {},
  focus: { cursor: "a1" },
  choices: ["a1", "b1", "c1", "d1"].map((square, n) => {
    const targets = [n, n, Math.max(n - 1, 0), Math.min(n + 1, 3)];
    return { square, press: targets, repeat: targets };
  }),
};

/** Returns a source of whole numbers below a limit, the same for the same seed. */
export function seeded(seed) {
  return (limit) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * limit);
  };
}
