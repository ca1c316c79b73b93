import { Phase, type Snapshot } from "@rollroom/client";
import { isWall } from "../screens/isWall";
import type { Shell } from "./shell";

/** Tells the platform whether to hold off its screen saver. It is called on each change, and first with true. */
export type KeepAwake = (awake: boolean) => void;

/** Long enough to read a result, to wait for a channel's next game, or to reconnect. */
export const LINGER_MS = 60_000;

/** Whether there is play to look at: a game that has begun and is not over, or a wall of games. */
export function showsPlay({ view }: Snapshot): boolean {
  if (view?.table) return ![Phase.WAITING, Phase.OVER].includes(view.table.phase);
  return view?.screen !== undefined && isWall(view.screen);
}

/** Keeps the screen on while there is play to look at. A menu lets it go at once, a result or an outage a little later. */
export function stayAwakeForPlay(shell: Pick<Shell, "subscribe" | "snapshot">, keepAwake: KeepAwake): void {
  let awake = false;
  let lingering: ReturnType<typeof setTimeout> | undefined;
  const set = (wanted: boolean): void => {
    clearTimeout(lingering);
    lingering = undefined;
    if (wanted !== awake) keepAwake(wanted);
    awake = wanted;
  };
  shell.subscribe(() => {
    const snapshot = shell.snapshot();
    if (snapshot.status === "online" && showsPlay(snapshot)) set(true);
    else if (snapshot.status === "online" && !snapshot.view?.table) set(false);
    else if (awake) lingering ??= setTimeout(() => set(false), LINGER_MS);
  });
}
