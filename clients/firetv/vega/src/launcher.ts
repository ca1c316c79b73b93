import { Button, KeyPhase } from "@rollroom/client";
import type { Remote } from "../../src/shell/platform";
import type { Shell } from "../../src/shell/shell";
import { playSounds } from "../../src/sound/cues";
import { socketUrl } from "./address";
import { type Keypad, press } from "./keypad";
import { VegaSpeaker } from "./speaker";
import { loadAddress, saveAddress } from "./storage";

export interface LauncherState {
  address: string;
  /** Absent until there is a server to connect to. */
  shell?: Shell;
  /** Set while the address is being entered. */
  keypad?: Keypad;
}

/** Menu changes the server only on the home screen, and when there is nothing from the server to show. */
export function offersAddress({ client }: Shell): boolean {
  const screen = client.snapshot().view?.screen;
  return !screen || screen.backExits;
}

/** Chooses the server, and gives each key to the address keypad or to that server's shell. */
export class Launcher implements Remote {
  private state: LauncherState = { address: loadAddress() };
  private readonly listeners = new Set<() => void>();
  private readonly speaker = new VegaSpeaker();
  /** A key that is held as the keypad opens or closes stays with whichever it began on. */
  private readonly shellKeys = new Set<Button>();

  constructor(private readonly connect: (url: string) => Shell) {
    this.open(this.state.address);
  }

  readonly snapshot = (): LauncherState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  key(button: Button, phase: KeyPhase): boolean {
    const { address, shell, keypad } = this.state;
    const begins = phase === KeyPhase.DOWN || phase === KeyPhase.PRESS;
    if (begins && !keypad && button === Button.MENU && shell && offersAddress(shell)) {
      this.set({ address, shell, keypad: { text: address, line: 0, column: 0 } });
    }
    if (begins && this.state.keypad) this.shellKeys.delete(button);
    else if (begins) this.shellKeys.add(button);

    if (shell && this.shellKeys.has(button)) return shell.key(button, phase);
    if (!keypad || phase === KeyPhase.UP) return true;
    if (button === Button.BACK) {
      if (shell) this.set({ address, shell });
      return shell !== undefined;
    }
    if (begins || button !== Button.OK) this.type(press(keypad, button));
    return true;
  }

  setBlurred(blurred: boolean): void {
    this.speaker.silent = blurred;
    this.state.shell?.setBlurred(blurred);
  }

  close(): void {
    this.state.shell?.client.close();
  }

  private type(keypad: Keypad): void {
    if (keypad.done) {
      saveAddress(keypad.text);
      this.open(keypad.text);
    } else {
      this.set({ ...this.state, keypad });
    }
  }

  private open(address: string): void {
    this.close();
    const url = socketUrl(address);
    if (!url) {
      this.set({ address, keypad: { text: address, line: 0, column: 0, refused: address !== "" } });
      return;
    }
    const shell = this.connect(url);
    playSounds(shell.client, this.speaker);
    this.set({ address, shell });
  }

  private set(state: LauncherState): void {
    this.state = state;
    for (const listener of this.listeners) listener();
  }
}
