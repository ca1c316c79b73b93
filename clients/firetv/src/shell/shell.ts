import { Button, Client, KeyPhase, type Screen, type Snapshot, type Target } from "@rollroom/client";
import { labelsFor, languageOf } from "../labels/language";
import { type LocalRow, localScreen, unsavedNameScreen } from "./localScreens";
import { NameDraft } from "./nameDraft";
import type { Platform, Remote } from "./platform";

/** Who has a press of Back. The shell's opens or closes a question of its own. */
type BackOwner = "platform" | "server" | "shell";

/** Stands between the remote and the client: it runs the screens that no server sends, and follows a link. */
export class Shell implements Remote {
  readonly client: Client;
  readonly hasKeyboard: boolean;
  readonly name: NameDraft;
  /** The platform will play no sound until a key of its own is pressed. */
  soundBlocked = false;
  /** Covers the server's view while set. */
  local: Screen | undefined;
  /** The last view's, as a BCP 47 tag. Before the first it is the platform's, if the client has words in that. */
  language: string;
  private readonly listeners = new Set<() => void>();
  private link: Platform["link"];
  private backOwner: BackOwner = "platform";
  private okArmed = false;
  private shown: Snapshot;

  constructor(private readonly platform: Platform) {
    this.link = platform.link;
    this.language = languageOf(platform.locale);
    this.hasKeyboard = platform.hasKeyboard ?? false;
    this.client = new Client({ ...platform, onlyIfFree: true });
    this.name = new NameDraft(this.client, () => this.notify());
    this.shown = this.client.snapshot();
    this.client.subscribe(() => this.follow(this.client.snapshot()));
    this.client.connect();
  }

  /** The client's, except that a local screen hides the view and has an OK of its own. */
  readonly snapshot = (): Snapshot => this.shown;

  /** Hears of each change to the public fields or to the snapshot. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  key(button: Button, phase: KeyPhase): boolean {
    if (button === Button.BACK) return this.back(phase);
    // A release always goes, or the server would take the key to be held still.
    if (!this.asking || phase === KeyPhase.UP) this.client.key(button, phase);
    if (this.local) this.localKey(this.local, button, phase);
    return true;
  }

  point(target: Target): void {
    if (this.local && target.case === "row") this.choose(this.local, target.value);
    else this.client.point(target);
  }

  setBlurred(blurred: boolean): void {
    if (blurred) this.okArmed = false;
    this.client.setBlurred(blurred);
  }

  readonly setSoundBlocked = (blocked: boolean): void => {
    if (blocked === this.soundBlocked) return;
    this.soundBlocked = blocked;
    this.notify();
  };

  /** A question of the shell's covers a view that is still live. */
  private get asking(): boolean {
    return this.local !== undefined && this.shown.status === "online";
  }

  /** Its owner is decided as the key goes down, so that the Back which leads home does not also leave the app. */
  private back(phase: KeyPhase): boolean {
    if (phase === KeyPhase.DOWN || phase === KeyPhase.PRESS) {
      this.backOwner = this.ownerOfBack();
      if (this.backOwner === "shell")
        this.cover(this.asking ? undefined : unsavedNameScreen(labelsFor(this.language), this.name.text));
    }
    if (this.backOwner === "server") this.client.key(Button.BACK, phase);
    return this.backOwner !== "platform";
  }

  private ownerOfBack(): BackOwner {
    const { status, view } = this.client.snapshot();
    if (this.asking) return "shell";
    if (status !== "online" || view?.screen?.backExits) return "platform";
    return view?.screen?.name === "name" && this.name.text !== "" ? "shell" : "server";
  }

  private cover(screen: Screen | undefined): void {
    this.local = screen;
    this.okArmed = false;
    this.notify();
  }

  private localKey(screen: Screen, button: Button, phase: KeyPhase): void {
    const row = screen.focusedRow;
    if (row === undefined) return;
    if (button === Button.OK) {
      const fires = phase === KeyPhase.PRESS || (phase === KeyPhase.UP && this.okArmed);
      if (phase !== KeyPhase.REPEAT) this.okArmed = phase === KeyPhase.DOWN;
      if (fires) this.choose(screen, row);
    } else if (phase !== KeyPhase.UP && (button === Button.UP || button === Button.DOWN)) {
      const next = row + (button === Button.UP ? -1 : 1);
      if (screen.rows[next]) this.local = { ...screen, focusedRow: next };
    }
    this.notify();
  }

  private choose(screen: Screen, row: number): void {
    const id = screen.rows[row]?.label?.id as LocalRow;
    if (this.asking) {
      void this.answer(id);
      return;
    }
    if (id === "local.guest") this.platform.tokens.becomeGuest();
    if (id === "local.sign_out") this.platform.signOut?.();
    if (id === "local.unpair") this.platform.pairing?.forget();
    if (id === "local.reload" || id === "local.unpair") this.platform.reload();
    else this.client.connect({ takeOver: id === "local.continue" });
  }

  /** Settles an unsaved name, and then delivers the Back that was held up for it. */
  private async answer(id: LocalRow): Promise<void> {
    this.cover(undefined);
    if (id === "local.discard") this.name.set("");
    const leaves = id === "local.discard" || (id === "local.save" && (await this.name.save()));
    if (leaves && this.shown.view?.screen?.name === "name") this.client.key(Button.BACK, KeyPhase.PRESS);
  }

  private follow({ status, turnedAway, view }: Snapshot): void {
    if (view) this.language = view.language || "en";
    if (status !== this.shown.status || turnedAway !== this.shown.turnedAway) {
      this.cover(localScreen(labelsFor(this.language), status, turnedAway, this.platform.pairing !== undefined));
      if (status === "not-paired") this.platform.pairing?.forget();
    }
    // A paired phone has moved the device on.
    if (this.asking && view?.screen?.name !== "name") this.cover(undefined);
    if (status === "online" && this.link) {
      const { link } = this;
      this.link = undefined;
      // The views that follow tell the outcome, a refusal included.
      this.client.request(link).catch(() => undefined);
    }
    this.notify();
  }

  private notify(): void {
    const snapshot = this.client.snapshot();
    this.shown = this.local ? { ...snapshot, view: undefined, focus: undefined, okArmed: this.okArmed } : snapshot;
    for (const listener of this.listeners) listener();
  }
}
