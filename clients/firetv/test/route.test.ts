import assert from "node:assert/strict";
import { test } from "node:test";
import { routeOf } from "../src/board/route";

const geometry = { files: 8, ranks: 8, flipped: false, side: 10 };

test("a route has a stop on each square of the path", () => {
  assert.deepEqual(routeOf(geometry, "d4", ["d5", "e6"]), [
    [-10, 20, 1],
    [-10, 10, 1],
    [0, 0, 1],
  ]);
});

test("a piece that goes round the edge is not seen crossing the board", () => {
  assert.deepEqual(routeOf(geometry, "a4", ["h4"]), [
    [-70, 0, 1],
    [-75, 0, 0],
    [5, 0, 0],
    [0, 0, 1],
  ]);
});
