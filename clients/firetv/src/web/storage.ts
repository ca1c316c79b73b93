/** Servers under different paths of one origin share its storage, so a path is part of each key. */
export const PATH = new URL(".", document.baseURI).pathname.slice(0, -1);

interface Slot {
  /** Returns "" when it is empty. */
  load(): string;
  save(value: string): void;
}

/** A value that lasts as long as the tab, or the browser's data. Where that is blocked or full, it lasts as long as the page. */
export function slot(storage: "sessionStorage" | "localStorage", name: string): Slot {
  const key = `rollroom.${name}${PATH}`;
  let value = "";
  try {
    value = window[storage].getItem(key) ?? "";
  } catch {
    // It starts empty.
  }
  return {
    load: () => value,
    save(next) {
      if (next === value) return;
      value = next;
      try {
        window[storage].setItem(key, value);
      } catch {
        // The page still has it.
      }
    },
  };
}
