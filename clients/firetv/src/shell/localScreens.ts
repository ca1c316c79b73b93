import { create } from "@bufbuild/protobuf";
import { Layout, type Screen, ScreenSchema, type Status } from "@rollroom/client";
import type { Labels, Pair } from "../labels/en";
import { backHint, okHint } from "../screens/hints";

export type LocalRow = keyof Labels["rows"];

/** The statuses in which the server has no screen to send, and what each offers. */
const OFFERED = {
  connecting: [],
  "token-in-use": ["local.continue", "local.guest"],
  "taken-over": ["local.continue", "local.guest"],
  "unsupported-version": ["local.reload"],
  "device-away": ["local.unpair"],
  "not-paired": ["local.unpair"],
  "credential-expired": ["local.retry", "local.sign_out"],
  "credential-refused": ["local.retry", "local.sign_out"],
  refused: ["local.retry"],
} satisfies Partial<Record<Status, LocalRow[]>>;

const hasScreen = (status: Status): status is keyof typeof OFFERED => status in OFFERED;

/** The client's own screen for a status, if it has one, named after that status. */
export function localScreen(
  labels: Labels,
  status: Status,
  turnedAway: string | undefined,
  isRemote: boolean,
): Screen | undefined {
  if (!hasScreen(status)) return undefined;
  const words = status === "connecting" && turnedAway ? labels.turnedAway(turnedAway) : labels.troubles[status];
  // A remote has no identity of its own to swap for a guest's.
  const rows = OFFERED[status].map((row) => (isRemote && row === "local.guest" ? "local.unpair" : row));
  return screenOf(labels, { name: status, words, rows, back: labels.effects.leave });
}

/** The question before Back leaves a name that has been typed. */
export function unsavedNameScreen(labels: Labels, name: string): Screen {
  return screenOf(labels, {
    name: "unsaved-name",
    words: [labels.saveName, name],
    rows: ["local.edit", "local.save", "local.discard"],
    back: labels.effects.keepTyping,
  });
}

interface Outline {
  name: string;
  /** The title and the body. */
  words: Pair;
  rows: LocalRow[];
  /** What Back does. */
  back: string;
}

function screenOf(labels: Labels, { name, words: [title, body], rows, back }: Outline): Screen {
  const hasRows = rows.length > 0;
  return create(ScreenSchema, {
    name,
    layout: Layout.PAGE,
    title: { text: title },
    body: [{ text: body }],
    rows: rows.map((id) => ({ label: { id, text: labels.rows[id][0] }, detail: { text: labels.rows[id][1] } })),
    focusedRow: hasRows ? 0 : undefined,
    hints: [...(hasRows ? [okHint(labels.effects.choose)] : []), backHint(labels, back)],
  });
}
