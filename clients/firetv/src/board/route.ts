import { boxOf, type Geometry } from "./geometry";

/** A place on a piece's way, relative to where it ends. */
export type Stop = [x: number, y: number, opacity: number];

/** The stops from an origin along a path. Where the path goes round the board's edge, the piece fades out and in. */
export function routeOf(geometry: Geometry, origin: string, path: string[]): Stop[] {
  const boxes = [origin, ...path].map((square) => boxOf(geometry, square));
  const end = boxOf(geometry, path[path.length - 1] ?? origin);
  const width = geometry.files * geometry.side;
  return boxes.flatMap(({ left, top }, index): Stop[] => {
    const stop: Stop = [left - end.left, top - end.top, 1];
    const before = boxes[index - 1];
    if (!before || Math.abs(left - before.left) <= width / 2) return [stop];
    const round = Math.sign(left - before.left) * width;
    const x = (before.left + left - round) / 2 - end.left;
    const y = (before.top + top) / 2 - end.top;
    return [[x, y, 0], [x + round, y, 0], stop];
  });
}
