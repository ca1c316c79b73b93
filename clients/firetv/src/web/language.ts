import type { Shell } from "../shell/shell";

/** Keeps `<html lang>` current. It chooses a screen reader's voice, and the Japanese forms of Han characters. */
export function declareLanguage(shell: Shell): void {
  const html = document.documentElement;
  const declare = (): void => {
    if (html.lang !== shell.language) html.lang = shell.language;
  };
  shell.subscribe(declare);
  declare();
}
