/** How a board lies on the screen. */
export interface Geometry {
  files: number;
  ranks: number;
  flipped: boolean;
  /** The side of one square. */
  side: number;
}

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

const FILES = "abcdefghijkl";

/** Files and ranks count from 0. */
export function squareName(file: number, rank: number): string {
  return `${FILES.charAt(file)}${rank + 1}`;
}

function coordinates(square: string): { file: number; rank: number } {
  return { file: FILES.indexOf(square.charAt(0)), rank: Number(square.slice(1)) - 1 };
}

export function boxOf({ files, ranks, flipped, side }: Geometry, square: string): Box {
  const { file, rank } = coordinates(square);
  const column = flipped ? files - 1 - file : file;
  const row = flipped ? rank : ranks - 1 - rank;
  return { left: column * side, top: row * side, width: side, height: side };
}

/** The letter on a square of Board.rows, or undefined when it is empty. */
export function pieceOn(rows: readonly string[], square: string): string | undefined {
  const { file, rank } = coordinates(square);
  const letter = rows[rows.length - 1 - rank]?.[file];
  return letter === "." ? undefined : letter;
}

/** The numbers of the squares whose bits are set, as in SmallBoard.occupied. */
export function cellsOf(bits: Uint8Array, count: number): number[] {
  return Array.from({ length: count }, (_, at) => at).filter((at) => (bits[at >> 3] ?? 0) & (0x80 >> (at & 7)));
}

/** A path, in squares, along every line that parts some squares from the others. */
export function edgesOf(cells: number[], { files, ranks }: Geometry): string {
  const inside = new Set(cells);
  let path = "";
  for (let at = 0; at < files * ranks; at++) {
    const [x, y] = [at % files, Math.floor(at / files)];
    if (x > 0 && inside.has(at) !== inside.has(at - 1)) path += `M${x} ${y}v1`;
    if (y > 0 && inside.has(at) !== inside.has(at - files)) path += `M${x} ${y}h1`;
  }
  return path;
}
