import type { Focus, View } from "./gen/rollroom/v1/view_pb";
import { sceneOf } from "./prediction";
import type { Status } from "./status";

/** All that there is to draw. It is replaced, never changed, and a cursor move keeps the same `view`. */
export interface Snapshot {
  readonly status: Status;
  /** Why the server has no place for the client just now, in its words, such as a limit. The client keeps trying. */
  readonly turnedAway?: string;
  /** The last view, which stays while reconnecting. Its unchanged parts are the same objects as in the one before. */
  readonly view?: View;
  /** Newer than `view.focus`. Its cursor has already made the arrows that the server has yet to answer. */
  readonly focus?: Focus;
  /** When the table's times were read, on the clock of `Client.now`. */
  readonly tableReadAt: number;
  /** Draw OK pressed. It follows the key at once, and then the server. */
  readonly okArmed: boolean;
}

export const BLANK: Snapshot = { status: "closed", tableReadAt: 0, okArmed: false };

/** Two snapshots in the same place give a key the same meaning. */
export function placeOf({ view, focus }: Pick<Snapshot, "view" | "focus">): string {
  return [sceneOf(view), view?.screen?.focusedRow, focus?.cursor, focus?.inHand].join();
}
