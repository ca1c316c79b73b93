import type { Table } from "@rollroom/client";
import { createContext, type ReactNode, useContext, useMemo } from "react";

/** Lower-case names by upper-case letter. */
export type Names = Partial<Record<string, string>>;

const USUAL: Names = { P: "pawn", N: "knight", B: "bishop", R: "rook", Q: "queen", K: "king" };

const NamesContext = createContext(USUAL);
const AlteredContext = createContext("");

/** Says what the letters inside it stand for. */
export function PieceNames({ table, children }: { table: Table; children: ReactNode }): ReactNode {
  // As text, they are the same from one view to the next, and no piece is drawn again.
  const listed = JSON.stringify(table.board?.pieces.map(({ letter, name }) => [letter, name.toLowerCase()]) ?? []);
  const names = useMemo(
    () => (listed === "[]" ? USUAL : Object.fromEntries(JSON.parse(listed) as [string, string][])),
    [listed],
  );
  const altered = table.board?.pieces.map((piece) => (piece.altered ? piece.letter : "")).join("") ?? "";
  return (
    <NamesContext value={names}>
      <AlteredContext value={altered}>{children}</AlteredContext>
    </NamesContext>
  );
}

export const useNames = (): Names => useContext(NamesContext);

/** The letters of the pieces that have a chess piece's name and other moves. */
export const useAltered = (): string => useContext(AlteredContext);

export const isWhite = (letter: string): boolean => letter === letter.toUpperCase();

/** Such as "knight", in no language but the rules' own. A piece with no name goes by its letter. */
export function kindName(letter: string, names = USUAL): string {
  return names[letter.toUpperCase()] ?? letter.toUpperCase();
}
