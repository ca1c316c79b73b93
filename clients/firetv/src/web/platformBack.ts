import { Button, KeyPhase } from "@rollroom/client";
import type { Shell } from "../shell/shell";

/** The state of the one history entry that the app adds, above the entry that it was opened at. */
const INSIDE = "rollroom.inside";

/**
 * Makes going back in history a press of Back, which is how Fire OS and phones deliver it. The app stands on an entry
 * of its own only while it has a use for Back; otherwise the platform's Back leaves, as it would any page.
 */
export function listenToHistory(shell: Shell): void {
  let added = history.state === INSIDE;
  let travelling = false;

  const settle = (): void => {
    const { status, view } = shell.client.snapshot();
    const wanted = status === "online" && !view?.screen?.backExits;
    if (travelling || status === "connecting" || wanted === (history.state === INSIDE)) return;
    // The entry is added once and then revisited: Chromium's Back skips entries that are added with no key pressed.
    travelling = added;
    if (added) history.go(wanted ? 1 : -1);
    else history.pushState(INSIDE, "");
    added = true;
  };

  window.addEventListener("popstate", () => {
    const pressed = !travelling && history.state !== INSIDE;
    travelling = false;
    if (pressed && !shell.key(Button.BACK, KeyPhase.PRESS)) history.back();
    else settle();
  });
  // A visit to another page may have replaced the entry.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (persisted) [added, travelling] = [history.state === INSIDE, false];
  });
  shell.subscribe(settle);
}
