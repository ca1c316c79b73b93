import assert from "node:assert/strict";
import { test } from "node:test";
import { CloseCode, Mark } from "@rollroom/client";
import { fakeNetwork } from "../../js/test/harness";
import { squareText } from "../src/board/spoken";
import { LABELS, languageOf } from "../src/labels/language";
import { Shell } from "../src/shell/shell";

/** Each text by its path, with 71 and 72 for its arguments. */
function texts(label, path = "") {
  if (typeof label === "string") return [[path, label]];
  if (typeof label === "function") return texts(label(71, 72), path);
  return Object.entries(label).flatMap(([key, inner]) => texts(inner, `${path}/${key}`));
}

test("every language has every label, with every argument", () => {
  const outline = (labels) => texts(labels).map(([path, text]) => [path, text !== "", text.match(/7[12]/g)?.sort()]);
  for (const labels of Object.values(LABELS)) assert.deepEqual(outline(labels), outline(LABELS.en));
});

test("a tag is read by its language, and one that the client lacks is English", () => {
  const tags = ["es-MX", "DE", "ru_RU", "ja", "fr", "constructor", "", undefined];
  assert.deepEqual(tags.map(languageOf), ["es", "de", "ru", "ja", "en", "en", "en", "en"]);
});

test("Russian counts spectators in three forms", () => {
  const forms = { one: "зритель", few: "зрителя", many: "зрителей" };
  const rules = new Intl.PluralRules("ru");
  for (let count = 0; count < 130; count++) {
    assert.equal(LABELS.ru.watching(count), `${count} ${forms[rules.select(count)]}`);
  }
});

test("a piece's colour agrees with it, and a designer's piece keeps its name", () => {
  const names = { Q: "queen", K: "king", L: "lion" };
  const say = (piece) => squareText(LABELS.es, names, { name: "d5", piece, mark: Mark.CAPTURE });
  assert.deepEqual(["Q", "k", "l"].map(say), [
    "d5, dama blanca; capturar",
    "d5, rey negro; capturar",
    "d5, lion de las negras; capturar",
  ]);
});

test("the client's screens are in the platform's language, and then in the last view's", (t) => {
  const { WebSocket, socket, drop } = fakeNetwork(t);
  const shell = new Shell({ WebSocket, tokens: { load: () => "", save: () => undefined }, locale: "de-AT" });
  assert.equal(shell.local.title.text, "Verbinde…");
  socket().accept();
  assert.deepEqual([socket().hello.locale, shell.language], ["de-AT", "en"]);
  socket().show({ language: "ja" });
  drop(CloseCode.TAKEN_OVER);
  assert.equal(shell.local.rows[0].label.text, "ここで続ける");
});
