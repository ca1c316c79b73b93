import { Phase, Side } from "@rollroom/client";
import { OK_GUARD_MS } from "./tv";

const at = (square) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];

/** How near a square is to the mover's prey, the other king: 0 on it. */
function distanceToKing({ board, mover }, square) {
  const index = board.rows.join("").indexOf(mover === Side.WHITE ? "k" : "K");
  const [file, rank] = at(square);
  return Math.hypot((index % board.files) - file, board.ranks - 1 - Math.floor(index / board.files) - rank);
}

/** The choice nearest the other king. Always taking it ends a game in a few dozen actions. */
function greediest({ table, choices }) {
  return choices.map(({ square }) => square).sort((a, b) => distanceToKing(table, a) - distanceToKing(table, b))[0];
}

export const isOver = (tv) => tv.view.table?.phase === Phase.OVER;

/** Whether the table waits for this TV. */
export function isOnTurn({ view: { table, seats, choices, screen } }) {
  if (!table || !seats.includes(table.mover)) return false;
  return table.phase === Phase.MOVE ? choices.length + screen.rows.length > 0 : table.phase === Phase.ROLL;
}

/** With a roll on the table, picks up a piece and leaves the cursor on a square that it can go to. */
export async function pickUp(tv) {
  await tv.steerTo(greediest(tv.view));
  await tv.ok();
  await tv.steerTo(greediest(tv.view));
}

/** Does the next thing: a roll, a handoff, a pick-up, an action or a promotion. */
export async function step(tv) {
  if (tv.view.choices.length > 0 && tv.view.screen.rows.length === 0) await tv.steerTo(greediest(tv.view));
  await tv.ok();
}

/** Has the players of an online game play, until the condition holds for the one on turn. Returns that one. */
export async function playUntil(players, condition) {
  for (;;) {
    const mover = await nextMover(players);
    if (isOver(mover) || condition(mover)) return mover;
    await step(mover);
  }
}

async function nextMover(players) {
  const ready = (tv) => isOver(tv) || isOnTurn(tv);
  let wake;
  const listener = () => wake();
  for (const tv of players) tv.frames.on("frame", listener);
  while (!players.some(ready)) await new Promise((resolve) => (wake = resolve));
  for (const tv of players) tv.frames.off("frame", listener);
  return players.find(ready);
}

/** In a game with no second device, plays and presses OK through the handoffs until the condition holds. */
export async function playAloneUntil(tv, condition) {
  const waitsForOk = () => [Phase.HANDOFF, Phase.BLOCKED].includes(tv.view.table.phase);
  for (;;) {
    await tv.until(() => condition() || isOver(tv) || isOnTurn(tv) || waitsForOk());
    if (condition() || isOver(tv)) return;
    if (tv.view.table.phase === Phase.BLOCKED) await tv.page.waitForTimeout(OK_GUARD_MS);
    await step(tv);
  }
}

/** Creates a game for a friend from the home screen, and returns the code as it is drawn. */
export async function invite(tv) {
  await tv.choose("home.friend", "friend.create", "new_game.start");
  return (await tv.find("invitation-code").innerText()).replace(" ", "");
}
