import { Phase, Side, type Table } from "@rollroom/client";
import { OK_GUARD_MS, type Tv } from "./tv";

const at = (square: string) => [square.charCodeAt(0) - 97, Number(square.slice(1)) - 1];

/** How near a square is to the mover's prey, the other king: 0 on it. */
function distanceToKing({ board, mover }: Table, square: string): number {
  const { rows, files, ranks } = board!;
  const index = rows.join("").indexOf(mover === Side.WHITE ? "k" : "K");
  const [file, rank] = at(square);
  return Math.hypot((index % files) - file, ranks - 1 - Math.floor(index / files) - rank);
}

function nearestKingFirst({ table, view: { choices } }: Tv): string[] {
  return choices.map(({ square }) => square).sort((a, b) => distanceToKing(table, a) - distanceToKing(table, b));
}

/** Always taking this choice ends a game in a few dozen actions. */
const greediest = (tv: Tv): string => nearestKingFirst(tv)[0];

/** Always taking this one keeps a game from ending under a test. */
const meekest = (tv: Tv): string => nearestKingFirst(tv).at(-1)!;

export const isOver = (tv: Tv): boolean => tv.view.table?.phase === Phase.OVER;

/** Whether the table waits for this TV. */
function isOnTurn({ view: { table, seats, choices }, screen }: Tv): boolean {
  if (!table || !seats.includes(table.mover)) return false;
  return table.phase === Phase.MOVE ? choices.length + screen.rows.length > 0 : table.phase === Phase.ROLL;
}

/** Does the next thing: a roll, a handoff, a pick-up, an action or a promotion. */
async function step(tv: Tv, choice: (tv: Tv) => string): Promise<void> {
  if (tv.view.choices.length > 0 && tv.screen.rows.length === 0) await tv.steerTo(choice(tv));
  await tv.ok();
}

/** Has the players of an online game play, until the condition holds for the one on turn. Returns that one. */
export async function playUntil(players: Tv[], condition: (mover: Tv) => unknown): Promise<Tv> {
  for (;;) {
    const mover = await nextMover(players);
    if (isOver(mover) || condition(mover)) return mover;
    await step(mover, greediest);
  }
}

async function nextMover(players: Tv[]): Promise<Tv> {
  const ready = (tv: Tv) => isOver(tv) || isOnTurn(tv);
  let wake = () => {};
  const listener = () => wake();
  for (const tv of players) tv.frames.on("frame", listener);
  while (!players.some(ready)) await new Promise<void>((resolve) => (wake = resolve));
  for (const tv of players) tv.frames.off("frame", listener);
  return players.find(ready)!;
}

/** In a game with no second device, plays and presses OK through the handoffs until the condition holds. */
export async function playAloneUntil(tv: Tv, condition: () => unknown): Promise<void> {
  const waitsForOk = () => [Phase.HANDOFF, Phase.BLOCKED].includes(tv.table.phase);
  for (;;) {
    await tv.until(() => condition() || isOver(tv) || isOnTurn(tv) || waitsForOk());
    if (condition() || isOver(tv)) return;
    if (tv.table.phase === Phase.BLOCKED) await tv.page.waitForTimeout(OK_GUARD_MS);
    await step(tv, meekest);
  }
}

/** Creates a game for a friend from the home screen, with these option rows switched on, and returns the code as it is drawn. */
export async function invite(tv: Tv, ...options: string[]): Promise<string> {
  await tv.choose("home.friend", "friend.create", ...options, "new_game.start");
  return invitationCode(tv);
}

export async function invitationCode(tv: Tv): Promise<string> {
  return (await tv.find("invitation-code").innerText()).replace(" ", "");
}

export async function resign(tv: Tv): Promise<void> {
  await tv.back();
  await tv.choose("menu.resign", "confirm.yes");
}
