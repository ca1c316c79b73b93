import { Button } from "@rollroom/client";
import { MAX_LENGTH, socketUrl } from "./address";

export const KEYS = [
  ...["1234567890", ".:/-abcdef", "ghijklmnop", "qrstuvwxyz"].map((line) => line.split("")),
  ["Delete", "Clear", "Connect"],
];
const COLUMNS = 10;

/** The state of the screen on which an address is entered. */
export interface Keypad {
  text: string;
  line: number;
  /** From 0 to 9 on every line, so that a wide key does not lose the column. */
  column: number;
  /** Connect was chosen for a text that is no address. */
  refused?: boolean;
  done?: boolean;
}

export function focusedKey({ line, column }: Keypad): string {
  const keys = KEYS[line] ?? [];
  return keys[Math.floor(((column + 0.5) * keys.length) / COLUMNS)] ?? "";
}

/** The keypad after a button. The arrows wrap round. */
export function press(keypad: Keypad, button: Button): Keypad {
  if (button >= Button.DIGIT_0 && button <= Button.DIGIT_9) return choose(keypad, String(button - Button.DIGIT_0));
  switch (button) {
    case Button.UP:
      return { ...keypad, line: (keypad.line + KEYS.length - 1) % KEYS.length };
    case Button.DOWN:
      return { ...keypad, line: (keypad.line + 1) % KEYS.length };
    case Button.LEFT:
      return sideways(keypad, -1);
    case Button.RIGHT:
      return sideways(keypad, 1);
    case Button.OK:
      return choose(keypad, focusedKey(keypad));
    case Button.REWIND:
      return choose(keypad, "Delete");
    case Button.PLAY_PAUSE:
      return choose(keypad, "Connect");
    default:
      return keypad;
  }
}

function sideways(keypad: Keypad, step: number): Keypad {
  const next = { ...keypad };
  while (focusedKey(next) === focusedKey(keypad)) next.column = (next.column + step + COLUMNS) % COLUMNS;
  return next;
}

/** The keypad after one of its KEYS. */
export function choose(keypad: Keypad, key: string): Keypad {
  const { text } = keypad;
  if (key === "Connect") return socketUrl(text) ? { ...keypad, done: true } : { ...keypad, refused: true };
  const edited = key === "Delete" ? text.slice(0, -1) : key === "Clear" ? "" : text + key;
  return { ...keypad, text: edited.slice(0, MAX_LENGTH), refused: false };
}
