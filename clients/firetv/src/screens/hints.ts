import type { Text } from "@rollroom/client";

/** What one key does. Without a key, it is a remark. */
export interface Hint {
  key: string | undefined;
  effect: string;
}

/** Splits a prompt such as "OK: roll · Back: menu". Beside a key that says Back, "go back" becomes "return". */
export function hintsOf(prompt: Text | undefined): Hint[] {
  return (prompt?.text.split(" · ") ?? []).map((hint) => {
    const [, key, effect = hint] = /^([^:]{1,18}): (.+)$/.exec(hint) ?? [];
    return { key, effect: effect === "go back" ? "return" : effect };
  });
}
