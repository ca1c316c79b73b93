import { create } from "@bufbuild/protobuf";
import { Layout, type Screen, ScreenSchema, type Status } from "@rollroom/client";
import { backHint, okHint } from "../screens/hints";

const ROWS = {
  "local.continue": { label: "Continue here", detail: "Bring your game to this screen" },
  "local.guest": { label: "Play as a guest", detail: "Be a second player, or watch" },
  "local.reload": { label: "Reload", detail: "Fetch the newest version" },
  "local.retry": { label: "Try again", detail: "Connect once more" },
  "local.unpair": { label: "Carry on without it", detail: "Leave this pairing behind" },
  "local.sign_out": { label: "Play without signing in", detail: "Your account is kept as it is" },
  "local.save": { label: "Save it", detail: "Other players will see it" },
  "local.edit": { label: "Keep typing", detail: "Return to the name" },
  "local.discard": { label: "Discard it", detail: "Keep the name that you have" },
};

export type LocalRow = keyof typeof ROWS;

interface Wording {
  title: string;
  body: string;
  rows: LocalRow[];
}

const SCREENS: Partial<Record<Status, Wording>> = {
  connecting: { title: "Connecting…", body: "Looking for the server. This carries on by itself.", rows: [] },
  "token-in-use": {
    title: "Already open",
    body: "Rollroom is open as you in another tab or window.",
    rows: ["local.continue", "local.guest"],
  },
  "taken-over": {
    title: "Continued elsewhere",
    body: "Another tab or window has taken over. Your game is safe.",
    rows: ["local.continue", "local.guest"],
  },
  "unsupported-version": {
    title: "Time to update",
    body: "The server is newer than this app.",
    rows: ["local.reload"],
  },
  "device-away": {
    title: "Waiting for the TV",
    body: "Open Rollroom on the TV. This remote carries on by itself.",
    rows: ["local.unpair"],
  },
  "not-paired": {
    title: "Not paired",
    body: "That code no longer works. Scan a new one on the TV.",
    rows: ["local.unpair"],
  },
  "credential-expired": {
    title: "Sign in again",
    body: "Your sign-in has expired. Open Rollroom again from where you signed in.",
    rows: ["local.retry", "local.sign_out"],
  },
  "credential-refused": {
    title: "Not signed in",
    body: "The server does not accept this sign-in.",
    rows: ["local.retry", "local.sign_out"],
  },
  refused: { title: "Not connected", body: "The server turned this connection down.", rows: ["local.retry"] },
};

/** For a server that is there, but has no place for us yet. */
export function waitingWording(reason: string): { title: string; body: string } {
  return { title: "Waiting to get in", body: `The server says: ${reason}. This carries on by itself.` };
}

/** The screen for a status in which the server has none to send, named after that status. */
export function localScreen(status: Status, turnedAway: string | undefined, isRemote: boolean): Screen | undefined {
  const wording = status === "connecting" && turnedAway ? { ...waitingWording(turnedAway), rows: [] } : SCREENS[status];
  if (!wording) return undefined;
  // A remote has no identity of its own to swap for a guest's.
  const rows = wording.rows.map((row) => (isRemote && row === "local.guest" ? "local.unpair" : row));
  return screenOf(status, { ...wording, rows }, "leave");
}

/** The question before Back leaves a name that has been typed. */
export function unsavedNameScreen(name: string): Screen {
  const rows: LocalRow[] = ["local.edit", "local.save", "local.discard"];
  return screenOf("unsaved-name", { title: "Save this name?", body: name, rows }, "keep typing");
}

function screenOf(name: string, wording: Wording, back: string): Screen {
  const hasRows = wording.rows.length > 0;
  return create(ScreenSchema, {
    name,
    layout: Layout.PAGE,
    title: { text: wording.title },
    body: [{ text: wording.body }],
    rows: wording.rows.map((id) => ({ label: { id, text: ROWS[id].label }, detail: { text: ROWS[id].detail } })),
    focusedRow: hasRows ? 0 : undefined,
    hints: [...(hasRows ? [okHint("choose")] : []), backHint(back)],
  });
}
