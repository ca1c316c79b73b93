// Stands in for the native modules of a Vega device, under the names and signatures that Amazon's JavaScript calls.
import { EventEmitter } from "node:events";
import NodeSocket from "ws";

type Listener = (event: unknown) => void;

export const device = {
  /** Native events: "key", "BACK", those of the app's state and those of sockets. */
  events: new EventEmitter().setMaxListeners(0),
  storage: new Map<string, string>(),
  sockets: new Map<number, NodeSocket>(),
  sent: [] as Buffer[],
  sounds: [] as Int16Array[],
  exits: 0,
  locale: "en-US",
};

function listen(name: string, listener: Listener): { remove(): void } {
  device.events.on(name, listener);
  return { remove: () => device.events.off(name, listener) };
}

export const nativeModules: Record<string, object> = {
  UserInputManager: {
    addTvEventListener: (_root: number, listener: Listener) => listen("key", listener),
    addUserInputListenerV2: (_root: number, name: string, listener: Listener) => listen(name, listener),
    postResponse: () => undefined,
  },
  DeviceEventManager: { invokeDefaultBackPressHandlerByRootTag: () => device.exits++ },
  I18nManager: { getConstants: () => ({}), getSystemLocale: () => device.locale },
  KeplerAppState: {
    getCurrentState: () => "unknown",
    addEventListener: (_root: number, name: string, listener: Listener) => listen(name, listener),
  },
  AudioPlaybackStreamTurboModule: {
    buildAudioPlaybackStreamAsync: async () => 1,
    startAsync: async () => 0,
    writeAsync: async (_id: number, samples: ArrayBuffer) => device.sounds.push(new Int16Array(samples)),
  },
  MmkvPlatformContext: { getBaseDirectory: () => "/data" },
  MmkvCxx: {
    initialize: () => true,
    createMMKV: () => true,
    keplerHasStringWithId: (_id: string, key: string) => device.storage.has(key),
    keplerGetStringWithId: (_id: string, key: string) => device.storage.get(key),
    keplerSetStringWithId: (_id: string, key: string, value: string) => device.storage.set(key, value),
  },
  WebSocketModule: {
    addListener: listen,
    connect(url: string, protocols: string[], _options: object, id: number) {
      if (!url.startsWith("ws://127.0.0.1:")) throw new Error(`A test may not connect to ${url}.`);
      const socket = new NodeSocket(url, protocols);
      const emit = (name: string, event: object) => device.events.emit(name, { id, ...event });
      device.sockets.set(id, socket);
      socket.on("open", () => emit("websocketOpen", { protocol: socket.protocol }));
      socket.on("message", (data: Buffer) => {
        emit("websocketMessage", { type: "binary", data: data.toString("base64") });
      });
      socket.on("error", ({ message }) => emit("websocketFailed", { message }));
      socket.on("close", (code) => {
        device.sockets.delete(id);
        emit("websocketClosed", { code, reason: "" });
      });
    },
    sendBinary(base64: string, id: number) {
      const data = Buffer.from(base64, "base64");
      device.sent.push(data);
      device.sockets.get(id)?.send(data);
    },
    close: (code: number, reason: string, id: number) => device.sockets.get(id)?.close(code, reason),
  },
};
