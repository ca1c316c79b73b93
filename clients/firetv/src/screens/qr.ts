import type { Bitmap } from "@rollroom/client";

/** The dark cells of a bitmap as one SVG path, a unit to a cell. */
export function darkCells({ size, bits }: Bitmap): string {
  let path = "";
  for (let cell = 0; cell < size * size; cell++) {
    if ((bits[cell >> 3] ?? 0) & (0x80 >> (cell & 7))) path += `M${cell % size} ${Math.floor(cell / size)}h1v1h-1z`;
  }
  return path;
}
