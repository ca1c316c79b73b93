import { type Client, Phase, type View } from "@rollroom/client";
import { type Cue, SOUNDS, type Tone } from "./tones";

/** What a platform supplies to be heard. It stays silent while the app is in the background. */
export interface Speaker {
  play(tones: readonly Tone[]): void;
}

/** The sound of what happened between two views of one game: the weightiest thing, if there were several. */
export function cueBetween(before: View | undefined, after: View): Cue | undefined {
  const [was, now] = [before?.table, after.table];
  if (!was || was.game !== now?.game || after.style?.muted) return undefined;
  if (now.result && !was.result) {
    const { winner } = now.result;
    if (!winner) return "draw";
    return after.seats.length === 1 && after.seats[0] !== winner ? "loss" : "win";
  }
  if (now.turn > was.turn && !now.variant) return now.phase === Phase.BLOCKED ? "emptyRoll" : "roll";
  if (now.actionCount > was.actionCount) return now.lastActions.at(-1)?.captures.length ? "capture" : "move";
  const mine = after.seats.length === 1 ? after.seats[0] : undefined;
  if (now.offer && !was.offer && mine && now.offer.by !== mine) return "call";
  if (was.phase === Phase.WAITING && now.phase !== Phase.WAITING) return "call";
  return now.mover === mine && was.mover !== mine ? "call" : undefined;
}

/** Plays the sounds of a client's games from now on. */
export function playSounds(client: Client, speaker: Speaker): void {
  let last: View | undefined;
  client.subscribe(() => {
    const { view } = client.snapshot();
    const cue = view && view !== last && cueBetween(last, view);
    last = view;
    if (cue) speaker.play(SOUNDS[cue]);
  });
}
