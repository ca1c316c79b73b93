import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { Connection } from "./connection";
import { after, AT_REST, corrections } from "./controls";
import { Entropy, newRun } from "./entropy";
import { Gap } from "./gap";
import { type Answer, Reason, type ServerMessage, type Welcome } from "./gen/rollroom/v1/envelope_pb";
import { type Button, type Input, InputSchema, type KeyPhase, type Point } from "./gen/rollroom/v1/input_pb";
import type { View } from "./gen/rollroom/v1/view_pb";
import { gapOf, hasView, type Link, outageAfter, statusOf } from "./link";
import type { Options } from "./options";
import { Outbox } from "./outbox";
import { predictArmed, predictCursor, sceneOf, type Unanswered } from "./prediction";
import { ConnectionError, Requests } from "./requests";
import { reuse } from "./reuse";
import { BLANK, placeOf, type Snapshot } from "./snapshot";
import { backOffMs, finalStatus, turnedAway } from "./status";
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
  private state: Omit<Snapshot, "status"> = BLANK;
  /** The same, with the unanswered inputs foreseen. */
  private shown = BLANK;
  private readonly listeners = new Set<() => void>();
  private readonly requests = new Requests();
  private readonly retry = new Timer();
  private readonly entropy: Entropy;
  private connection: Connection | undefined;
  private link: Link = { phase: "stopped", status: "closed" };
  private outbox = new Outbox();
  private controls = AT_REST;
  private run = 0;
  private secret = "";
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
    this.run = newRun();
    this.outbox = new Outbox();
    this.reset({ phase: "dialling", takeOver });
    this.dial();
  }

  close(): void {
    this.reset({ phase: "stopped", status: "closed" });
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
    if (this.link.phase === "live") this.catchUp();
    else gapOf(this.link)?.spoil();
    this.notify();
  }

  /** Resolves with the acceptance or the refusal. Rejects with a ConnectionError if offline or left unanswered. */
  request(request: Request): Promise<Answer> {
    if (this.shown.status !== "online") return Promise.reject(new ConnectionError("The client is not online."));
    return this.requests.expect(this.input(request));
  }

  private input(kind: InputKind): Input {
    const made = this.make(kind);
    this.controls = after(this.controls, made.input.kind);
    if (this.link.phase === "live") this.send(made);
    else gapOf(this.link)?.add(made);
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
      opened: (credential) => this.greet(credential),
      received: (message) => this.receive(message),
      lost: (code, reason) => this.recover(code, reason),
    });
  }

  private greet(credential: string): void {
    const { view, focus, okArmed } = this.state;
    const { outbox, link } = this;
    const gap = gapOf(link);
    const { pairing } = this.options;
    // The keys of a gap are yet to be sent, so the greeting speaks of the moment before them.
    const controls = !view || pairing ? AT_REST : gap ? outbox.told : this.controls;
    if (!outbox.resume(this.now(), controls, !pairing)) gap?.spoil();
    this.requests.abandon([...outbox.pending, ...(gap?.inputs ?? [])]);
    const resume = view && {
      answered: outbox.answered,
      // With 0 the server would cancel an armed OK.
      resendThrough: outbox.pending.at(-1)?.input.seq ?? (gap && !gap.spoilt ? outbox.answered : 0),
      bookmark: view.bookmark,
      focus,
      held: [...outbox.settled.held],
      okArmed,
      blurred: outbox.settled.blurred,
    };
    const onlyIfFree = this.options.onlyIfFree && !(link.phase === "dialling" && link.takeOver);
    const identity = pairing ? { pairing: this.secret } : { token: this.secret, credential };
    const hello = {
      ...identity,
      run: this.run,
      client: this.options.name,
      locale: this.options.locale,
      onlyIfFree,
      resume: resume ?? this.lastRun(),
    };
    this.connection?.send({ case: "hello", value: hello });
    for (const { input } of outbox.pending) this.connection?.send({ case: "input", value: input });
  }

  /** Where an earlier run left off, if the app keeps that. */
  private lastRun(): { bookmark: Uint8Array } | undefined {
    const bookmark = this.options.bookmarks?.load();
    return bookmark?.length ? { bookmark } : undefined;
  }

  private receive({ kind, answered, answers, okArmed }: ServerMessage): void {
    if (kind.case === "welcome") {
      this.welcome(kind.value);
      return;
    }
    this.outbox.acknowledge(answered);
    for (const answer of answers) this.requests.settle(answer);
    this.state = { ...this.state, okArmed };
    if (kind.case === "view") this.show(reuse(this.state.view, kind.value));
    if (kind.case === "focus") this.state = { ...this.state, focus: kind.value };
    if (answers.some(({ refusal }) => refusal?.reason === Reason.DROPPED)) gapOf(this.link)?.spoil();
    if (this.link.phase === "dialling" && kind.case === "view") this.goLive([]);
    if (this.link.phase === "resending" && !this.outbox.resending) this.goLive(this.link.gap.close());
    this.notify();
  }

  private welcome({ token, pairing }: Welcome): void {
    if (this.link.phase === "dialling") this.link = { ...this.link, takeOver: false };
    const secret = this.options.pairing ? pairing : token;
    if (!secret) return;
    this.secret = secret;
    (this.options.pairing ?? this.options.tokens).save(secret);
  }

  private show(view: View): void {
    const before = this.state;
    this.state = {
      ...before,
      turnedAway: undefined,
      view,
      focus: view.focus,
      tableReadAt: this.now() - view.tableAgeMs,
    };
    if (this.link.phase === "bridging") {
      const { gap } = this.link;
      // Inputs that are sent again may move the place. The server answers them as dropped if it has lost theirs.
      if (!this.outbox.resending && placeOf(before) !== placeOf(this.state)) gap.spoil();
      this.link = { phase: "resending", gap };
    }
    this.options.bookmarks?.save(view.bookmark);
    if (view.wantsSeed && view.table && !this.options.pairing) this.sendSeed(view.table.commitment);
  }

  /** Sends the inputs that were kept through a break, and from now on each as it is made. */
  private goLive(kept: Unanswered[]): void {
    this.link = { phase: "live" };
    for (const made of kept) this.send(made);
    this.requests.abandon(this.outbox.pending);
    this.catchUp();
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
    // The device goes on elsewhere, and leaves this screen behind.
    if (final === "taken-over") this.options.bookmarks?.save(new Uint8Array());
    if (final) {
      this.reset({ phase: "stopped", status: final });
      return;
    }
    this.state = { ...this.state, turnedAway: turnedAway(code, reason) };
    const { link } = this;
    const outage = outageAfter(link, code, this.now());
    this.retry.start(backOffMs(code, outage.failures - 1, this.now() - outage.since), () => this.dial());
    const gap = link.phase === "live" ? new Gap(() => this.endGrace()) : gapOf(link);
    if (gap) this.link = { phase: "bridging", outage, gap };
    else this.showOutage({ ...link, phase: "dialling", outage });
  }

  /** The break is too long to hide, and its inputs too old to send. */
  private endGrace(): void {
    if (this.link.phase === "bridging") {
      this.showOutage({ phase: "dialling", outage: this.link.outage });
      return;
    }
    this.goLive([]);
    this.notify();
  }

  private showOutage(link: Link): void {
    this.link = link;
    this.requests.abandon(this.outbox.pending);
    this.notify();
  }

  private reset(link: Link): void {
    this.retry.stop();
    gapOf(this.link)?.close();
    this.connection?.close();
    this.requests.abandon();
    this.link = link;
    this.state = BLANK;
    this.notify();
  }

  private foresee(): Snapshot {
    const { shown, outbox, link } = this;
    const state = { ...this.state, status: statusOf(link, this.state.view !== undefined) };
    const { view, focus } = state;
    if (!view || !focus) return state;
    const gap = gapOf(link);
    const inputs = gap && !gap.spoilt ? [...outbox.pending, ...gap.inputs] : outbox.pending;
    // Predicting inputs that were sent again could count them twice, so the frame waits where it is.
    const waits = hasView(link) && outbox.resending && sceneOf(view) === sceneOf(shown.view);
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
