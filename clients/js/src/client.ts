import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Connection } from "./connection";
import { after, AT_REST, released } from "./controls";
import { Entropy, newRun } from "./entropy";
import { type Answer, CloseCode, type ServerMessage, type Welcome } from "./gen/rollroom/v1/envelope_pb";
import { type Button, InputSchema, KeyPhase, type Point } from "./gen/rollroom/v1/input_pb";
import type { Focus, View } from "./gen/rollroom/v1/view_pb";
import type { Options } from "./options";
import { Outbox } from "./outbox";
import { ConnectionError, Requests } from "./requests";
import { backOffMs, finalStatus, type Status } from "./status";
import { Timer } from "./timer";

type InputKind = NonNullable<MessageInitShape<typeof InputSchema>["kind"]>;

/** An input that gets an answer, such as `{ case: "join", value: { code: "123456" } }`. */
export type Request = Exclude<InputKind, { case: "key" | "blurred" | "point" | undefined }>;

/** What was clicked: a square or a row. */
export type Target = Point["target"];

/** All that there is to draw. It is replaced, never changed, and a cursor move keeps the same `view`. */
export interface Snapshot {
  readonly status: Status;
  /** The last view, which stays while reconnecting. */
  readonly view?: View;
  /** Newer than `view.focus`. */
  readonly focus?: Focus;
  /** When the table's times were read, on the clock of `Client.now`. */
  readonly tableReadAt: number;
  readonly okArmed: boolean;
}

const BLANK: Snapshot = { status: "closed", tableReadAt: 0, okArmed: false };

/** One device's link to a server. It reconnects and resumes by itself. */
export class Client {
  readonly now: () => number;
  private state = BLANK;
  private readonly listeners = new Set<() => void>();
  private readonly requests = new Requests();
  private readonly retry = new Timer();
  private readonly entropy: Entropy;
  private connection: Connection | undefined;
  private outbox = new Outbox();
  private controls = AT_REST;
  private run = 0;
  private secret = "";
  private takingOver = false;
  private failures = 0;
  private seed = { commitment: "", text: "" };

  constructor(private readonly options: Options) {
    this.now = options.now ?? Date.now;
    this.entropy = new Entropy(options.crypto);
  }

  readonly snapshot = (): Snapshot => this.state;

  /** Calls the listener after each new snapshot, until the returned function is called. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  /** Starts a new run with the stored token. `takeOver` overrides `onlyIfFree` until the server has accepted it. */
  connect({ takeOver = false }: { takeOver?: boolean } = {}): void {
    this.secret = (this.options.pairing ?? this.options.tokens).load();
    this.takingOver = takeOver;
    this.run = newRun();
    this.outbox = new Outbox();
    this.failures = 0;
    this.reset("connecting");
    this.dial();
  }

  close(): void {
    this.reset("closed");
  }

  /** Sends a key. Offline it is only noted as held or released, and is never sent later. */
  key(button: Button, phase: KeyPhase): void {
    this.entropy.stir(this.now());
    this.input({ case: "key", value: { button, phase } });
  }

  point(target: Target): void {
    this.input({ case: "point", value: { target } });
  }

  setBlurred(blurred: boolean): void {
    if (blurred !== this.controls.blurred) this.input({ case: "blurred", value: blurred });
  }

  /** Resolves with the acceptance or the refusal. Rejects with a ConnectionError if offline or left unanswered. */
  request(request: Request): Promise<Answer> {
    const seq = this.input(request);
    return seq ? this.requests.expect(seq) : Promise.reject(new ConnectionError("The client is not online."));
  }

  /** Returns the sequence number, or 0 if the input was not sent. */
  private input(kind: InputKind): number {
    const { status, view, focus } = this.state;
    const input = create(InputSchema, { screen: view?.screen?.id, revision: focus?.revision, kind });
    this.controls = after(this.controls, input.kind);
    if (status !== "online") return 0;
    this.outbox.add(input, this.now());
    this.connection?.send({ case: "input", value: input });
    return input.seq;
  }

  private dial(): void {
    this.connection = new Connection(this.options, {
      opened: () => this.greet(),
      received: (message) => this.receive(message),
      lost: (code) => this.recover(code),
    });
  }

  private greet(): void {
    const { view, focus, okArmed } = this.state;
    const { pairing } = this.options;
    if (pairing) this.outbox.giveUp(AT_REST);
    const { resend, controls } = this.outbox.resume(this.now(), view && !pairing ? this.controls : AT_REST);
    this.requests.abandon(resend.map(({ seq }) => seq));
    const resume = view && {
      answered: this.outbox.answered,
      resendThrough: resend.at(-1)?.seq,
      bookmark: view.bookmark,
      focus,
      held: [...controls.held],
      okArmed,
      blurred: controls.blurred,
    };
    const onlyIfFree = this.options.onlyIfFree && !this.takingOver;
    const identity = pairing ? { pairing: this.secret } : { token: this.secret };
    const hello = { ...identity, run: this.run, client: this.options.name, onlyIfFree, resume };
    this.connection?.send({ case: "hello", value: hello });
    for (const input of resend) this.connection?.send({ case: "input", value: input });
  }

  private receive({ kind, answered, answers, okArmed }: ServerMessage): void {
    this.outbox.acknowledge(answered);
    for (const answer of answers) this.requests.settle(answer);
    this.state = { ...this.state, okArmed };
    if (kind.case === "welcome") this.welcome(kind.value);
    if (kind.case === "view") this.show(kind.value);
    if (kind.case === "focus") this.state = { ...this.state, focus: kind.value };
    this.notify();
  }

  private welcome({ token, pairing }: Welcome): void {
    this.takingOver = false;
    const secret = this.options.pairing ? pairing : token;
    if (!secret) return;
    this.secret = secret;
    (this.options.pairing ?? this.options.tokens).save(secret);
  }

  private show(view: View): void {
    const wasOnline = this.state.status === "online";
    const tableReadAt = this.now() - view.tableAgeMs;
    this.state = { ...this.state, status: "online", view, focus: view.focus, tableReadAt };
    this.failures = 0;
    if (!wasOnline) this.catchUp();
    if (view.wantsSeed && view.table && !this.options.pairing) this.sendSeed(view.table.commitment);
  }

  /** Reports the releases and the blur that came after the greeting, or the server would go on believing it. */
  private catchUp(): void {
    const told = this.outbox.told;
    if (told.blurred !== this.controls.blurred) this.input({ case: "blurred", value: this.controls.blurred });
    for (const button of released(this.outbox.told, this.controls)) this.key(button, KeyPhase.UP);
  }

  /** A game gets one text however often it asks, so that the server has none to choose from. */
  private sendSeed(commitment: string): void {
    if (!this.seed.text || this.seed.commitment !== commitment) this.seed = { commitment, text: this.entropy.seed() };
    this.connection?.send({ case: "seed", value: this.seed });
  }

  private recover(code: number): void {
    const final = finalStatus(code);
    if (final) {
      this.reset(final);
      return;
    }
    this.retry.start(backOffMs(this.failures++), () => this.dial());
    const trying = this.state.view ? "reconnecting" : "connecting";
    this.state = { ...this.state, status: code === (CloseCode.DEVICE_AWAY as number) ? "device-away" : trying };
    this.notify();
  }

  private reset(status: Status): void {
    this.retry.stop();
    this.connection?.close();
    this.requests.abandon();
    this.state = { ...BLANK, status };
    this.notify();
  }

  private notify(): void {
    for (const listener of [...this.listeners]) listener();
  }
}
