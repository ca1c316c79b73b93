// The key lasts as long as the tab. Where a browser forbids storage, it lasts until a reload.

const NAME = "rollroom.api-key";

export function loadKey(): string {
  try {
    return sessionStorage.getItem(NAME) ?? "";
  } catch {
    return "";
  }
}

/** An empty key forgets the one that is kept. */
export function keepKey(key: string): void {
  try {
    if (key) sessionStorage.setItem(NAME, key);
    else sessionStorage.removeItem(NAME);
  } catch {
    // The page still has it in memory.
  }
}
