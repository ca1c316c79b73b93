import assert from "node:assert/strict";
import { test } from "node:test";
import { OfferKind } from "@rollroom/client";
import { changesBy } from "../src/board/changes";
import { boxOf, pieceOn } from "../src/board/geometry";
import { en } from "../src/labels/en";
import { darkCells } from "../src/screens/qr";
import { clockText, termsText } from "../src/table/wording";

test("squares lie by the board's size and orientation", () => {
  const place = (flipped, square) => boxOf({ files: 12, ranks: 10, side: 10, flipped }, square);
  assert.deepEqual(place(false, "a1"), { left: 0, top: 90, width: 10, height: 10 });
  assert.deepEqual(place(true, "l10"), place(false, "a1"));
  assert.deepEqual(place(true, "a1"), { left: 110, top: 0, width: 10, height: 10 });
});

test("the last rank is the first row", () => {
  const pieces = ["a2", "b1", "a1", "c9"].map((square) => pieceOn(["k.", ".Q"], square));
  assert.deepEqual(pieces, ["k", "Q", undefined, undefined]);
});

test("a piece that acts twice slides from where it set out", () => {
  const { origins, taken } = changesBy([
    {
      slides: [
        { from: "e1", to: "g1" },
        { from: "h1", to: "f1" },
      ],
      captures: [],
    },
    { slides: [{ from: "f1", to: "f7" }], captures: [{ square: "f7", piece: "p" }] },
  ]);
  assert.deepEqual(Object.fromEntries(origins), { g1: "e1", f7: "h1" });
  assert.deepEqual(Object.fromEntries(taken), { f7: "p" });
});

test("a bitmap is unpadded, with the highest bit first", () => {
  const path = darkCells({ size: 3, bits: Uint8Array.of(0b100_001_00, 0b1000_0000) });
  assert.equal(path, "M0 0h1v1h-1zM2 1h1v1h-1zM2 2h1v1h-1z");
});

test("clocks round up", () => {
  assert.deepEqual([0, 1, 59_001, 3_600_000].map(clockText), ["0:00", "0:01", "1:00", "1:00:00"]);
});

test("a rematch on offer is not called rated", () => {
  const table = { rated: true, timeControl: { initialSeconds: 300, incrementSeconds: 3 }, turn: 12 };
  assert.equal(termsText(en, table), "Rated · 5+3 · Turn 12");
  assert.equal(termsText(en, { ...table, offer: { kind: OfferKind.REMATCH } }), "Unrated rematch · 5+3");
});
