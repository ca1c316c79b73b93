import { showsPlay } from "./awake";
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

type Watched = Pick<Shell, "subscribe" | "snapshot" | "name">;

/** Restarts the app when the server has another release, at a moment when that interrupts nothing. */
export function renewBetweenGames(shell: Watched, releases: Releases): void {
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
    place = restingPlace(shell);
    if (place !== before) wait();
  });
}

/** Changes when a key does anything. It is undefined where a restart would hide or lose something. */
function restingPlace({ snapshot, name }: Watched): string | undefined {
  const { status, view } = snapshot();
  if (status === "unsupported-version") return status;
  const screen = view?.screen;
  if (status !== "online" || !screen || view.table || showsPlay(snapshot())) return undefined;
  if (name.text !== "" || screen.typed?.text || screen.invitation) return undefined;
  return [screen.name, screen.focusedRow, screen.page?.number].join();
}

async function downloadNew(releases: Releases): Promise<boolean> {
  const release = await releases.served();
  if (release === "" || release === releases.running) return false;
  for (let answers = 1; answers < ANSWERS; answers++) if ((await releases.served()) !== release) return false;
  await releases.download(release);
  return true;
}
