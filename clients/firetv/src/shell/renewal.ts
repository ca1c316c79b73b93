import type { Snapshot } from "@rollroom/client";
import type { Shell } from "./shell";

/** How an app that its server sends gets a newer self. A release is any name that changes with the app. */
export interface Releases {
  running: string;
  /** The release that the server sends now, or "" if its answer was not the app. */
  served(): Promise<string>;
  download(release: string): Promise<void>;
  restart(): void;
}

/** How long the screen must have been left alone. */
export const REST_MS = 20_000;
/** The least time between looks at a server that has nothing new. */
export const LOOK_EVERY_MS = 300_000;
/** So many answers in a row must name the same release. Until then, an upgrade is still under way. */
const ANSWERS = 3;

/** Restarts the app when the server has another release, at a moment when that interrupts nothing. */
export function renewBetweenGames(shell: Pick<Shell, "subscribe" | "snapshot">, releases: Releases): void {
  let place: string | undefined;
  let lookedAt = -Infinity;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const wait = (): void => {
    clearTimeout(timer);
    const dueMs = Math.min(lookedAt + LOOK_EVERY_MS - Date.now(), LOOK_EVERY_MS);
    timer = place === undefined ? undefined : setTimeout(() => void look(), Math.max(REST_MS, dueMs));
  };
  const look = async (): Promise<void> => {
    const mine = timer;
    lookedAt = Date.now();
    try {
      // Anything that happens meanwhile replaces the timer.
      if ((await downloadNew(releases)) && timer === mine) releases.restart();
    } catch {
      // The running release carries on until the next look.
    }
    wait();
  };
  shell.subscribe(() => {
    const before = place;
    place = restingPlace(shell.snapshot());
    if (place !== before) wait();
  });
}

/**
 * Changes when a key does anything. It is undefined away from the home screen, where a restart could cost a turn, a
 * place in a queue or something half typed.
 */
function restingPlace({ status, view }: Snapshot): string | undefined {
  if (status === "unsupported-version") return status;
  if (status !== "online" || !view?.screen?.backExits || view.table) return undefined;
  return `row ${view.screen.focusedRow ?? 0}`;
}

async function downloadNew(releases: Releases): Promise<boolean> {
  const release = await releases.served();
  if (release === "" || release === releases.running) return false;
  for (let answers = 1; answers < ANSWERS; answers++) if ((await releases.served()) !== release) return false;
  await releases.download(release);
  return true;
}
