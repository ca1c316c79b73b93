import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Connection } from "./connection";
import { after, AT_REST, corrections } from "./controls";
import { Entropy, newRun } from "./entropy";
import { Gap } from "./gap";
import { type Answer, CloseCode, Reason, type ServerMessage, type Welcome } from "./gen/rollroom/v1/envelope_pb";
import { type Button, type Input, InputSchema, type KeyPhase, type Point } from "./gen/rollroom/v1/input_pb";
import type { View } from "./gen/rollroom/v1/view_pb";
import type { Options } from "./options";
import { Outbox } from "./outbox";
import { predictArmed, predictCursor, sceneOf, type Unanswered } from "./prediction";
import { ConnectionError, Requests } from "./requests";
import { BLANK, placeOf, type Snapshot } from "./snapshot";
import { backOffMs, finalStatus, type Status, turnedAway } from "./status";
import { Timer } from "./timer";

type InputKind = NonNullable<MessageInitShape<typeof InputSchema>["kind"]>;

/** An input that gets an answer, such as `{ case: "join", value: { code: "123456" } }`. */
export type Request = Exclude<InputKind, { case: "key" | "blurred" | "point" | undefined }>;

/** What was clicked: a square or a row. */
export type Target = Point["target"];

/** One device's link to a server. It reconnects and resumes by itself. */
export class Client {
  readonly now: () => number;
  /** As the server last told it. */
  private state = BLANK;
  /** The same, with the unanswered inputs foreseen. */
  private shown = BLANK;
  private readonly listeners = new Set<() => void>();
  private readonly requests = new Requests();
  private readonly retry = new Timer();
  private readonly gap = new Gap();
  private readonly entropy: Entropy;
  private connection: Connection | undefined;
  /** The connection has brought a view. */
  private live = false;
  private outbox = new Outbox();
  private controls = AT_REST;
  private run = 0;
  private secret = "";
  private takingOver = false;
  private outage = { failures: 0, since: 0, code: 0 };
  private seed = { commitment: "", text: "" };

  constructor(private readonly options: Options) {
    this.now = options.now ?? Date.now;
    this.entropy = new Entropy(options.crypto);
  }

  readonly snapshot = (): Snapshot => this.shown;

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
    this.reset("connecting");
    this.dial();
  }

  close(): void {
    this.reset("closed");
  }

  /** Sends a key. Unless the status is "online" it is only noted as held or released, and is never sent later. */
  key(button: Button, phase: KeyPhase): void {
    this.entropy.stir(this.now());
    this.input({ case: "key", value: { button, phase } });
  }

  point(target: Target): void {
    this.input({ case: "point", value: { target } });
  }

  setBlurred(blurred: boolean): void {
    if (blurred === this.controls.blurred) return;
    this.controls = after(this.controls, { case: "blurred", value: blurred });
    if (this.gap.isOpen) this.gap.spoilt = true;
    else if (this.live) this.catchUp();
    this.notify();
  }

  /** Resolves with the acceptance or the refusal. Rejects with a ConnectionError if offline or left unanswered. */
  request(request: Request): Promise<Answer> {
    if (this.state.status !== "online") return Promise.reject(new ConnectionError("The client is not online."));
    return this.requests.expect(this.input(request));
  }

  private input(kind: InputKind): Input {
    const made = this.make(kind);
    this.controls = after(this.controls, made.input.kind);
    if (this.gap.isOpen) this.gap.add(made);
    else if (this.live) this.send(made);
    this.notify();
    return made.input;
  }

  private make(kind: InputKind): Unanswered {
    const { view, focus } = this.state;
    return {
      input: create(InputSchema, { screen: view?.screen?.id, revision: focus?.revision, kind }),
      scene: sceneOf(view),
    };
  }

  private send(made: Unanswered): void {
    this.outbox.add(made, this.now());
    this.connection?.send({ case: "input", value: made.input });
  }

  private dial(): void {
    this.connection = new Connection(this.options, {
      opened: () => this.greet(),
      received: (message) => this.receive(message),
      lost: (code, reason) => this.recover(code, reason),
    });
  }

  private greet(): void {
    const { view, focus, okArmed } = this.state;
    const { outbox, gap } = this;
    const { pairing } = this.options;
    // The keys of a gap are yet to be sent, so the greeting speaks of the moment before them.
    const controls = !view || pairing ? AT_REST : gap.isOpen ? outbox.told : this.controls;
    if (!outbox.resume(this.now(), controls, !pairing) && gap.isOpen) gap.spoilt = true;
    this.requests.abandon([...outbox.pending, ...gap.inputs]);
    const resume = view && {
      answered: outbox.answered,
      // With 0 the server would cancel an armed OK.
      resendThrough: outbox.pending.at(-1)?.input.seq ?? (gap.isOpen && !gap.spoilt ? outbox.answered : 0),
      bookmark: view.bookmark,
      focus,
      held: [...outbox.settled.held],
      okArmed,
      blurred: outbox.settled.blurred,
    };
    const onlyIfFree = this.options.onlyIfFree && !this.takingOver;
    const identity = pairing ? { pairing: this.secret } : { token: this.secret };
    const hello = { ...identity, run: this.run, client: this.options.name, onlyIfFree, resume };
    this.connection?.send({ case: "hello", value: hello });
    for (const { input } of outbox.pending) this.connection?.send({ case: "input", value: input });
  }

  private receive({ kind, answered, answers, okArmed }: ServerMessage): void {
    if (kind.case === "welcome") {
      this.welcome(kind.value);
      return;
    }
    const wasLive = this.live;
    this.outbox.acknowledge(answered);
    for (const answer of answers) this.requests.settle(answer);
    this.state = { ...this.state, okArmed };
    if (kind.case === "view") this.show(kind.value);
    if (kind.case === "focus") this.state = { ...this.state, focus: kind.value };
    if (this.gap.isOpen && answers.some(({ refusal }) => refusal?.reason === Reason.DROPPED)) this.gap.spoilt = true;
    if (this.live && (this.gap.isOpen ? !this.outbox.resending : !wasLive)) this.leaveGap(true);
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
    const before = this.state;
    this.state = {
      ...before,
      status: "online",
      turnedAway: undefined,
      view,
      focus: view.focus,
      tableReadAt: this.now() - view.tableAgeMs,
    };
    // Inputs that are sent again may move the place. The server answers them as dropped if it has lost theirs.
    if (this.gap.isOpen && !this.live && !this.outbox.resending)
      this.gap.spoilt ||= placeOf(before) !== placeOf(this.state);
    this.live = true;
    this.outage.failures = 0;
    if (view.wantsSeed && view.table && !this.options.pairing) this.sendSeed(view.table.commitment);
  }

  /** Delivers the inputs of a gap, if there was one, or discards them. */
  private leaveGap(deliver: boolean): void {
    const inputs = this.gap.close();
    if (deliver) for (const made of inputs) this.send(made);
    this.requests.abandon(this.outbox.pending);
    if (this.live) this.catchUp();
  }

  /** Reports the releases and the blur that the server has missed, or it would go on believing what it was told. */
  private catchUp(): void {
    for (const kind of corrections(this.outbox.told, this.controls)) this.send(this.make(kind));
  }

  /** A game gets one text however often it asks, so that the server has none to choose from. */
  private sendSeed(commitment: string): void {
    if (!this.seed.text || this.seed.commitment !== commitment) this.seed = { commitment, text: this.entropy.seed() };
    this.connection?.send({ case: "seed", value: this.seed });
  }

  private recover(code: number, reason?: string): void {
    const final = finalStatus(code);
    if (final) {
      this.reset(final);
      return;
    }
    this.state = { ...this.state, turnedAway: turnedAway(code, reason) };
    const { failures } = this.outage;
    const since = failures === 0 ? this.now() : this.outage.since;
    this.outage = { failures: failures + 1, since, code };
    this.retry.start(backOffMs(code, failures, this.now() - since), () => this.dial());
    if (this.live && !this.gap.isOpen) this.gap.open(() => this.endGrace());
    this.live = false;
    if (!this.gap.isOpen) this.endGrace();
  }

  /** The break is too long to hide, and its inputs too old to send. */
  private endGrace(): void {
    this.leaveGap(false);
    const trying = this.state.view ? "reconnecting" : "connecting";
    const away = this.outage.code === (CloseCode.DEVICE_AWAY as number);
    if (!this.live) this.state = { ...this.state, status: away ? "device-away" : trying };
    this.notify();
  }

  private reset(status: Status): void {
    this.retry.stop();
    this.gap.close();
    this.connection?.close();
    this.requests.abandon();
    this.live = false;
    this.outage.failures = 0;
    this.state = { ...BLANK, status };
    this.notify();
  }

  private foresee(): Snapshot {
    const { state, shown, outbox, gap } = this;
    const { view, focus } = state;
    if (!view || !focus) return state;
    const inputs = gap.spoilt ? outbox.pending : [...outbox.pending, ...gap.inputs];
    // Predicting inputs that were sent again could count them twice, so the frame waits where it is.
    const waits = this.live && outbox.resending && sceneOf(view) === sceneOf(shown.view);
    const cursor =
      waits && shown.focus ? shown.focus.cursor : predictCursor(view, focus.cursor, outbox.settled, inputs);
    const okArmed = state.status === "online" && predictArmed(state.okArmed, outbox.settled, inputs);
    return { ...state, focus: cursor === focus.cursor ? focus : { ...focus, cursor }, okArmed };
  }

  private notify(): void {
    this.shown = this.foresee();
    for (const listener of [...this.listeners]) listener();
  }
}
