import { Ending, Mode, OfferKind, type Player, Side, type Table } from "@rollroom/client";
import { kindName } from "../art/names";

const ROLLS = 216;

const DEFEATS: Partial<Record<Ending, string>> = {
  [Ending.KING_CAPTURED]: "King captured",
  [Ending.CHECKMATE]: "Checkmated",
  [Ending.NO_MOVES]: "No move left",
  [Ending.RESIGNED]: "Resigned",
  [Ending.TIMEOUT]: "Out of time",
  [Ending.DOUBLE_DECLINED]: "Declined the double",
  [Ending.ABANDONED]: "Left the game",
};

const OFFERS: Partial<Record<OfferKind, string>> = {
  [OfferKind.DRAW]: "Offers a draw",
  [OfferKind.DOUBLE]: "Offers a double",
  [OfferKind.REMATCH]: "Offers a rematch",
};

export const sideName = (side: Side): string => (side === Side.BLACK ? "Black" : "White");

/** The piece's letter in that side's case. */
export const letterFor = (side: Side, piece: string): string => (side === Side.BLACK ? piece.toLowerCase() : piece);

const listed = (parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" · ");

/** Such as "4:05" or "1:30:00". It rounds up, so "0:00" means that no time is left. */
export function clockText(leftMs: number): string {
  const seconds = Math.ceil(leftMs / 1000);
  const minutes = Math.floor(seconds / 60);
  const pad = (count: number): string => String(count % 60).padStart(2, "0");
  return `${minutes >= 60 ? `${Math.floor(minutes / 60)}:${pad(minutes)}` : minutes}:${pad(seconds)}`;
}

/** Such as "123 456". */
export const codeText = (code: string): string => code.replace(/(\d{3})(?=\d)/g, "$1 ");

/** Who sits in a seat, such as "You · White · 1520?". */
export function seatText(table: Table, player: Player, side: Side, seats: Side[]): string {
  return listed([
    seats.length === 1 && seats[0] === side && (table.mode === Mode.REVIEW ? "Studying" : "You"),
    player.bot && "Bot",
    player.name !== sideName(side) && sideName(side),
    player.rating > 0 && `${player.rating}${player.provisional ? "?" : ""}`,
  ]);
}

/** The most pressing news of a seat, if there is any. */
export function seatNews(table: Table, player: Player, side: Side, claimInMs: number): string | undefined {
  const { offer, result } = table;
  if (offer?.by === side) return OFFERS[offer.kind];
  if (result?.winner === side) return "Winner";
  if (result?.winner) return DEFEATS[result.ending];
  if (result) return result.ending === Ending.ABORTED ? "Game aborted" : "Draw";
  if (player.claimInMs !== undefined)
    return claimInMs > 0 ? `Away · ${clockText(claimInMs)} to return` : "Away too long";
  return player.name && !player.connected && !player.bot ? "Away" : undefined;
}

export const dangerText = (rolls: number): string => `King risk ${Math.max(1, Math.round((100 * rolls) / ROLLS))}%`;

/** The terms of a game, such as "Rated · 5+3 · Turn 12". While a rematch is on offer, they are the rematch's. */
export function termsText({ rated, timeControl, turn, offer }: Table): string {
  const rematch = offer?.kind === OfferKind.REMATCH;
  const initial = timeControl?.initialSeconds ?? 0;
  return listed([
    rematch ? "Unrated rematch" : rated && "Rated",
    timeControl && `${initial % 60 ? clockText(initial * 1000) : initial / 60}+${timeControl.incrementSeconds}`,
    !rematch && turn > 0 && `Turn ${turn}`,
  ]);
}

/** Such as "White rolled knight, bishop, queen". */
export function rollText({ dice, diceSide }: Table): string | undefined {
  if (dice.length === 0) return undefined;
  return `${sideName(diceSide)} rolled ${dice.map(({ piece }) => kindName(piece)).join(", ")}`;
}

/** The start of the hash that fixed the dice, to compare with the game's record afterwards. */
export const commitmentText = ({ commitment }: Table): string =>
  commitment && `Dice commitment ${commitment.slice(0, 20)}…`;

/** How to watch, and how many do. */
export function audienceText({ code, audience }: Table): string {
  return listed([code && `Code ${codeText(code)}`, audience > 0 && `${audience} watching`]);
}

/** Such as "White lion passes". */
export function lastActionText({ lastActions }: Table): string {
  return lastActions.at(-1)?.spoken?.text.replace(/^./, (first) => first.toUpperCase()) ?? "";
}
