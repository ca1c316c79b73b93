import { Mark } from "@rollroom/client";
import { isWhite, kindName, type Names } from "../art/names";

const MARKS: Partial<Record<Mark, string>> = {
  [Mark.PIECE]: "can move",
  [Mark.MOVE]: "move here",
  [Mark.CAPTURE]: "capture",
  [Mark.CASTLING]: "castle",
  [Mark.FIRST_MOVE]: "first move",
  [Mark.STEP]: "on the way",
};

/** Such as "e4", "e2, white pawn; can move" or "d5, black pawn; capture". */
export function squareText(name: string, piece: string | undefined, mark: Mark | undefined, names?: Names): string {
  const square = piece ? `${name}, ${isWhite(piece) ? "white" : "black"} ${kindName(piece, names)}` : name;
  const choice = mark && MARKS[mark];
  return choice ? `${square}; ${choice}` : square;
}
