import { Button, Client, KeyPhase, type Screen, type Snapshot, type Status, type Target } from "@rollroom/client";
import { type LocalRow, localScreen } from "./localScreens";
import type { Platform, Remote } from "./platform";

/** Stands between the remote and the client: it runs the screens shown without a server, and follows a link. */
export class Shell implements Remote {
  readonly client: Client;
  readonly hasKeyboard: boolean;
  /** Covers the server's view while set. */
  local: Screen | undefined;
  private readonly listeners = new Set<() => void>();
  private status: Status = "closed";
  private link: Platform["link"];
  private backTaken = false;
  private okArmed = false;
  private shown: Snapshot;

  constructor(private readonly platform: Platform) {
    this.link = platform.link;
    this.hasKeyboard = platform.hasKeyboard ?? false;
    this.client = new Client({ ...platform, onlyIfFree: true });
    this.shown = this.client.snapshot();
    this.client.subscribe(() => this.follow(this.client.snapshot()));
    this.client.connect();
  }

  /** The client's, except that a local screen hides the view and has an OK of its own. */
  readonly snapshot = (): Snapshot => this.shown;

  /** Hears of each change to `local` or to the snapshot. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  key(button: Button, phase: KeyPhase): boolean {
    if (button === Button.BACK && !this.takesBack(phase)) return false;
    this.client.key(button, phase);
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

  /** Decided as the key goes down, so that the Back which leads home does not also leave the app. */
  private takesBack(phase: KeyPhase): boolean {
    if (phase === KeyPhase.DOWN || phase === KeyPhase.PRESS) {
      this.backTaken = this.status === "online" && !this.client.snapshot().view?.screen?.backExits;
    }
    return this.backTaken;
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
    if (id === "local.guest") this.platform.tokens.becomeGuest();
    if (id === "local.reload") this.platform.reload();
    else this.client.connect({ takeOver: id === "local.continue" });
  }

  private follow({ status, turnedAway }: Snapshot): void {
    if (status !== this.status || turnedAway !== this.shown.turnedAway) {
      this.status = status;
      this.local = localScreen(status, turnedAway);
      this.okArmed = false;
    }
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
