import { Button, Client, KeyPhase, type Screen, type Status, type Target } from "@rollroom/client";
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

  constructor(private readonly platform: Platform) {
    this.link = platform.link;
    this.hasKeyboard = platform.hasKeyboard ?? false;
    this.client = new Client({ ...platform, onlyIfFree: true });
    this.client.subscribe(() => this.follow(this.client.snapshot().status));
    this.client.connect();
  }

  /** Hears of each change to `local` or to the client's snapshot. */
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
      if (phase === KeyPhase.DOWN) this.okArmed = true;
      if (phase === KeyPhase.PRESS || (phase === KeyPhase.UP && this.okArmed)) this.choose(screen, row);
    } else if (phase !== KeyPhase.UP && (button === Button.UP || button === Button.DOWN)) {
      const next = row + (button === Button.UP ? -1 : 1);
      if (screen.rows[next]) this.local = { ...screen, focusedRow: next };
      this.notify();
    }
  }

  private choose(screen: Screen, row: number): void {
    const id = screen.rows[row]?.label?.id as LocalRow;
    if (id === "local.guest") this.platform.tokens.becomeGuest();
    if (id === "local.reload") this.platform.reload();
    else this.client.connect({ takeOver: id === "local.continue" });
  }

  private follow(status: Status): void {
    if (status !== this.status) {
      this.status = status;
      this.local = localScreen(status);
      this.okArmed = false;
    }
    if (status === "online" && this.link) {
      // The views that follow tell the outcome, a refusal included.
      this.client.request(this.link).catch(() => undefined);
      this.link = undefined;
    }
    this.notify();
  }

  private notify(): void {
    for (const listener of this.listeners) listener();
  }
}
