import type { Screen } from "@rollroom/client";

/** Whether the rows are a grid of games, each with its board. */
export function isWall(screen: Screen): boolean {
  return screen.columns > 1 && screen.rows.some((row) => row.board);
}
