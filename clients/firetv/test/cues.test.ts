import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { OfferKind, Phase, Side, ViewSchema } from "@rollroom/client";
import { cueBetween } from "../src/sound/cues";

const { WHITE, BLACK } = Side;
const TABLE = { game: "g", phase: Phase.MOVE, mover: BLACK, turn: 4, actionCount: 9 };
const view = (table = {}, rest = {}) => create(ViewSchema, { table: { ...TABLE, ...table }, seats: [WHITE], ...rest });
const CAPTURE = { actionCount: 10, lastActions: [{ captures: [{ piece: "K", square: "e1" }] }] };

for (const [what, after, cue] of [
  ["a roll", view({ turn: 5 }), "roll"],
  ["an empty roll", view({ turn: 5, phase: Phase.BLOCKED }), "emptyRoll"],
  ["a move", view({ actionCount: 10, lastActions: [{}] }), "move"],
  ["a capture", view(CAPTURE), "capture"],
  ["the turn coming round", view({ mover: WHITE, phase: Phase.ROLL }), "call"],
  ["the opponent's offer", view({ offer: { kind: OfferKind.DRAW, by: BLACK } }), "call"],
  ["one's own offer", view({ offer: { kind: OfferKind.DRAW, by: WHITE } }), undefined],
  ["a win", view({ result: { winner: WHITE } }), "win"],
  ["a loss by capture", view({ ...CAPTURE, result: { winner: BLACK } }), "loss"],
  ["any win on one remote", view({ result: { winner: BLACK } }, { seats: [WHITE, BLACK] }), "win"],
  ["a draw", view({ result: {} }), "draw"],
  ["the same table again", view(), undefined],
  ["another game", view({ game: "h", turn: 30 }), undefined],
  ["a step back in a replay", view({ turn: 3, actionCount: 6 }), undefined],
  ["a muted roll", view({ turn: 5 }, { style: { muted: true } }), undefined],
]) {
  test(`${what} sounds as ${cue ?? "nothing"}`, () => assert.equal(cueBetween(view(), after), cue));
}

test("the first view is silent", () => assert.equal(cueBetween(undefined, view({ result: {} })), undefined));
