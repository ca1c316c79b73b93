import type { PieceName } from "@rollroom/client";
import { createContext, type ReactNode, useContext, useState } from "react";

/** Lower-case names by upper-case letter. */
export type Names = Partial<Record<string, string>>;

const USUAL: Names = { P: "pawn", N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king" };

const NamesContext = createContext(USUAL);

/** Says what the letters inside it stand for. They last as long as it does, as a game's do. */
export function PieceNames({ pieces, children }: { pieces: PieceName[]; children: ReactNode }): ReactNode {
  const [names] = useState(() =>
    pieces.length > 0 ? Object.fromEntries(pieces.map(({ letter, name }) => [letter, name.toLowerCase()])) : USUAL,
  );
  return <NamesContext value={names}>{children}</NamesContext>;
}

export const useNames = (): Names => useContext(NamesContext);

export const isWhite = (letter: string): boolean => letter === letter.toUpperCase();

/** Such as "knight". */
export function kindName(letter: string, names = USUAL): string {
  return names[letter.toUpperCase()] ?? `piece ${letter.toUpperCase()}`;
}
