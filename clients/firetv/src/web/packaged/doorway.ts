import { Button, KeyPhase } from "@rollroom/client";
import type { Launcher } from "../../launcher/launcher";
import type { Remote } from "../../shell/platform";

export const WAYS = ["stay", "server", "leave"] as const;
export type Way = (typeof WAYS)[number];

/**
 * The question that Back raises when the app has no other use for it. Most remotes have no Menu key, so this is also
 * the way to another server. One more Back leaves.
 */
export class Doorway implements Remote {
  private focused: Way | undefined;
  private readonly listeners = new Set<() => void>();
  /** Keys that went down on the question. Their repeats and releases go nowhere else. */
  private readonly held = new Set<Button>();

  constructor(
    private readonly launcher: Launcher,
    private readonly exit: () => void,
  ) {}

  /** The answer in focus, while the question is open. */
  readonly snapshot = (): Way | undefined => this.focused;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  key(button: Button, phase: KeyPhase): boolean {
    const begins = phase === KeyPhase.DOWN || phase === KeyPhase.PRESS;
    if (begins && this.focused) this.held.add(button);
    else if (begins) this.held.delete(button);

    if (this.held.has(button)) {
      if (begins && this.focused) this.answer(button, this.focused);
    } else if (!this.launcher.key(button, phase) && begins) {
      if (this.launcher.snapshot().shell) this.focus("stay");
      else this.exit();
    }
    return true;
  }

  setBlurred(blurred: boolean): void {
    this.launcher.setBlurred(blurred);
  }

  readonly choose = (way: Way): void => {
    this.focus(undefined);
    if (way === "server") this.launcher.askForAddress();
    if (way === "leave") this.exit();
  };

  private answer(button: Button, focused: Way): void {
    const index = WAYS.indexOf(focused);
    if (button === Button.OK) this.choose(focused);
    if (button === Button.BACK) this.choose("leave");
    if (button === Button.UP) this.focus(WAYS[index - 1] ?? focused);
    if (button === Button.DOWN) this.focus(WAYS[index + 1] ?? focused);
  }

  private focus(way: Way | undefined): void {
    if (way === this.focused) return;
    this.focused = way;
    for (const listener of this.listeners) listener();
  }
}
