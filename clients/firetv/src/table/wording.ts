import { Ending, Mode, OfferKind, type Player, Side, type Table } from "@rollroom/client";
import { dieText } from "../board/spoken";
import type { Labels } from "../labels/en";

const ROLLS = 216;

type SeatLabel = Exclude<keyof Labels["seat"], "awayFor" | "kingRisk">;

const DEFEATS: Partial<Record<Ending, SeatLabel>> = {
  [Ending.KING_CAPTURED]: "kingCaptured",
  [Ending.CHECKMATE]: "checkmated",
  [Ending.NO_MOVES]: "noMoves",
  [Ending.RESIGNED]: "resigned",
  [Ending.TIMEOUT]: "timeout",
  [Ending.DOUBLE_DECLINED]: "declined",
  [Ending.ABANDONED]: "left",
};

const OFFERS: Partial<Record<OfferKind, SeatLabel>> = {
  [OfferKind.DRAW]: "offersDraw",
  [OfferKind.DOUBLE]: "offersDouble",
  [OfferKind.REMATCH]: "offersRematch",
};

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
export function seatText(labels: Labels, table: Table, player: Player, side: Side, seats: Side[]): string {
  const sideName = side === Side.BLACK ? labels.black : labels.white;
  return listed([
    seats.length === 1 && seats[0] === side && (table.mode === Mode.REVIEW ? labels.seat.studying : labels.seat.you),
    player.bot && labels.seat.bot,
    player.name !== sideName && sideName,
    player.rating > 0 && `${player.rating}${player.provisional ? "?" : ""}`,
  ]);
}

/** The most pressing news of a seat, if there is any. */
export function seatNews(
  labels: Labels,
  table: Table,
  player: Player,
  side: Side,
  claimInMs: number,
): string | undefined {
  const { offer, result } = table;
  const say = (label: SeatLabel | undefined): string | undefined => label && labels.seat[label];
  if (offer?.by === side) return say(OFFERS[offer.kind]);
  if (result?.winner === side) return labels.seat.winner;
  if (result?.winner) return say(DEFEATS[result.ending]);
  if (result) return result.ending === Ending.ABORTED ? labels.seat.aborted : labels.seat.draw;
  if (player.claimInMs !== undefined)
    return claimInMs > 0 ? labels.seat.awayFor(clockText(claimInMs)) : labels.seat.awayTooLong;
  return player.name && !player.connected && !player.bot ? labels.seat.away : undefined;
}

export const dangerText = (labels: Labels, rolls: number): string =>
  labels.seat.kingRisk(Math.max(1, Math.round((100 * rolls) / ROLLS)));

/** The terms of a game, such as "Rated · 5+3 · Turn 12". While a rematch is on offer, they are the rematch's. */
export function termsText(labels: Labels, { rated, timeControl, turn, offer }: Table): string {
  const rematch = offer?.kind === OfferKind.REMATCH;
  const initial = timeControl?.initialSeconds ?? 0;
  return listed([
    rematch ? labels.unratedRematch : rated && labels.rated,
    timeControl && `${initial % 60 ? clockText(initial * 1000) : initial / 60}+${timeControl.incrementSeconds}`,
    !rematch && turn > 0 && labels.turn(turn),
  ]);
}

/** Such as "White rolled knight, bishop, queen". */
export function rollText(labels: Labels, { dice, diceSide }: Table): string | undefined {
  if (dice.length === 0) return undefined;
  const rolled = diceSide === Side.BLACK ? labels.blackRolled : labels.whiteRolled;
  return rolled(dice.map(({ piece }) => dieText(labels, piece)).join(", "));
}

/** The start of the hash that fixed the dice, to compare with the game's record afterwards. */
export const commitmentText = (labels: Labels, { commitment }: Table): string =>
  commitment && labels.commitment(commitment.slice(0, 20));

/** How to watch, and how many do. */
export function audienceText(labels: Labels, { code, audience }: Table): string {
  return listed([code && labels.code(codeText(code)), audience > 0 && labels.watching(audience)]);
}

/** Such as "White lion passes". */
export function lastActionText({ lastActions }: Table): string {
  return lastActions.at(-1)?.spoken?.text.replace(/^./, (first) => first.toUpperCase()) ?? "";
}
