import { Button, KeyPhase } from "@rollroom/client";
import type { Remote } from "../shell/platform";
import type { Shell } from "../shell/shell";
import { socketUrl } from "./address";
import { choose, type Keypad, press } from "./keypad";
import type { Memory } from "./memory";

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
  private state: LauncherState = { address: "" };
  private readonly listeners = new Set<() => void>();
  /** A key that is held as the keypad opens or closes stays with whichever it began on. */
  private readonly shellKeys = new Set<Button>();

  constructor(
    private readonly memory: Memory,
    private readonly connect: (url: string) => Shell,
  ) {
    this.open(memory.loadAddress());
  }

  readonly snapshot = (): LauncherState => this.state;

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  key(button: Button, phase: KeyPhase): boolean {
    const { address, shell, keypad } = this.state;
    const begins = phase === KeyPhase.DOWN || phase === KeyPhase.PRESS;
    if (begins && !keypad && button === Button.MENU && shell && offersAddress(shell)) this.askForAddress();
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

  askForAddress(): void {
    this.set({ ...this.state, keypad: { text: this.state.address, line: 0, column: 0 } });
  }

  /** Works a key of the keypad that was pointed at. */
  readonly point = (key: string): void => {
    if (this.state.keypad) this.type(choose(this.state.keypad, key));
  };

  setBlurred(blurred: boolean): void {
    this.state.shell?.setBlurred(blurred);
  }

  close(): void {
    this.state.shell?.client.close();
  }

  private type(keypad: Keypad): void {
    if (keypad.done) {
      this.memory.saveAddress(keypad.text);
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
    this.set({ address, shell: this.connect(url) });
  }

  private set(state: LauncherState): void {
    this.state = state;
    for (const listener of this.listeners) listener();
  }
}
