import { create, fromBinary, type MessageInitShape, toBinary } from "@bufbuild/protobuf";
import { socketUrl } from "./address";
import { ClientMessageSchema, type ServerMessage, ServerMessageSchema } from "./gen/rollroom/v1/envelope_pb";
import type { Options, Socket } from "./options";
import { Timer } from "./timer";

const SUBPROTOCOL = "rollroom.v1";
const SILENCE_MS = 15_000;
/** WebSocket's code for a connection that ended with no close frame. */
const ABNORMAL_CLOSURE = 1006;

interface Listener {
  opened(credential: string): void;
  /** Gets every message but heartbeats. */
  received(message: ServerMessage): void;
  /** Called once at most, and never after close(). */
  lost(code: number, reason?: string): void;
}

/** One socket: framing, heartbeats and the check for a dead peer. */
export class Connection {
  private readonly socket: Socket;
  private readonly silence = new Timer();
  private listener: Listener | undefined;

  constructor(options: Options, listener: Listener) {
    this.listener = listener;
    this.socket = new options.WebSocket(socketUrl(options.url), SUBPROTOCOL);
    this.socket.binaryType = "arraybuffer";
    this.socket.addEventListener("open", () => void this.open(options));
    this.socket.addEventListener("message", ({ data }) => this.receive(data));
    this.socket.addEventListener("close", ({ code, reason }) => this.drop(code, reason));
    // A close follows. Node's ws would throw an error that had no listener.
    this.socket.addEventListener("error", () => undefined);
    this.watchSilence();
  }

  send(kind: MessageInitShape<typeof ClientMessageSchema>["kind"]): void {
    this.socket.send(toBinary(ClientMessageSchema, create(ClientMessageSchema, { kind })));
  }

  close(): void {
    this.listener = undefined;
    this.silence.stop();
    this.socket.close();
  }

  /** A remote plays as its device does, and needs no credential. */
  private async open({ credential, pairing }: Options): Promise<void> {
    let given = "";
    try {
      if (credential && !pairing) given = await credential();
    } catch {
      this.drop(ABNORMAL_CLOSURE);
    }
    this.listener?.opened(given);
  }

  private receive(data: ArrayBuffer): void {
    if (!this.listener) return;
    let message: ServerMessage;
    try {
      message = fromBinary(ServerMessageSchema, new Uint8Array(data));
    } catch {
      // It may have held an answer or a view. A new connection brings both again.
      this.drop(ABNORMAL_CLOSURE);
      return;
    }
    this.watchSilence();
    if (message.kind.case === "heartbeat") this.send(message.kind);
    else this.listener.received(message);
  }

  private watchSilence(): void {
    this.silence.start(SILENCE_MS, () => this.drop(ABNORMAL_CLOSURE));
  }

  /** Does not wait for the close event, which on a dead link can take minutes. */
  private drop(code: number, reason?: string): void {
    const listener = this.listener;
    this.close();
    listener?.lost(code, reason);
  }
}
