import { Mark } from "@rollroom/client";
import { isWhite, kindName, type Names } from "../art/names";
import type { Labels, PieceWords } from "../labels/en";

const MARKS: Partial<Record<Mark, keyof Labels["marks"]>> = {
  [Mark.PIECE]: "piece",
  [Mark.MOVE]: "move",
  [Mark.CAPTURE]: "capture",
  [Mark.CASTLING]: "castling",
  [Mark.FIRST_MOVE]: "firstMove",
  [Mark.STEP]: "step",
};

/** A piece that chess lacks keeps the name that its designer gave it. */
function wordsFor(labels: Labels, name: string): PieceWords {
  const known = Object.entries(labels.pieces).find(([kind]) => kind === name);
  return known?.[1] ?? [name, labels.whitePiece(name), labels.blackPiece(name)];
}

/** Such as "knight". */
export const dieText = (labels: Labels, letter: string): string => wordsFor(labels, kindName(letter))[0];

/** Such as "e4", "e2, white pawn; can move" or "d5, black pawn; capture". */
export function squareText(labels: Labels, names: Names, { name, piece, mark }: Content): string {
  const square = piece ? `${name}, ${wordsFor(labels, kindName(piece, names))[isWhite(piece) ? 1 : 2]}` : name;
  const choice = mark && MARKS[mark];
  return choice ? `${square}; ${labels.marks[choice]}` : square;
}

interface Content {
  name: string;
  piece: string | undefined;
  mark: Mark | undefined;
}
