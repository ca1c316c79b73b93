import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { browserOptions } from "../browserOptions.js";
import { newCalls, newCss, newStyles } from "../tools/tooNew";

const ASSETS = path.join(import.meta.dirname, "../../../server/internal/api/web/dist/assets");

/** What Chromium 68 lacks and the page may still use. Read each use before adding to this. */
const ALLOWED = {
  "supplied by src/web/old/calls.ts": [".at()", ".flat()", ".flatMap()", "Object.fromEntries", "queueMicrotask"],
  "looked for before use": ["Intl.Locale", ".moveBefore()"],
  "not missed where it is absent": ["text-wrap"],
  "a name of our own or a library's": [".bytes()", ".drop()", ".take()", "page", "rotate", "scale", "size"],
};

function built(pattern: RegExp): string[] {
  const names = readdirSync(ASSETS).filter((name) => pattern.test(name));
  assert.ok(names.length > 0);
  return names.map((name) => readFileSync(path.join(ASSETS, name), "utf8"));
}

const forbidden = (found: string[]) => found.filter((name) => !Object.values(ALLOWED).flat().includes(name));

test("the built app and embed have only the syntax and calls of Chromium 68", () => {
  assert.deepEqual(forbidden(built(/^(app|embed)-.*\.js$/).flatMap((script) => newCalls(script))), []);
});

test("so has the script of the TVs' packages", () => {
  const { outputFiles } = buildSync({ ...browserOptions, entryPoints: ["src/web/packaged/main.tsx"], write: false });
  assert.deepEqual(forbidden(newCalls(outputFiles[0].text)), []);
});

test("the plain message's script is ES5", () => {
  assert.deepEqual(newCalls(built(/^plain-.*\.js$/)[0], 5), []);
});

test("the style sheets and the components have only the CSS of Chromium 68", () => {
  // Libraries are left out, since they list every property that there is.
  const { outputFiles } = buildSync({
    absWorkingDir: path.join(import.meta.dirname, ".."),
    entryPoints: ["src/web/main.tsx", "src/web/packaged/main.tsx", "src/embed/main.tsx"],
    external: ["react", "react-dom", "react-native", "@bufbuild/*"],
    bundle: true,
    write: false,
    outdir: "unwritten",
  });
  const found = [...built(/\.css$/).flatMap(newCss), ...outputFiles.flatMap(({ text }) => newStyles(text))];
  assert.deepEqual(forbidden(found), []);
});

test("each kind of novelty is found", () => {
  assert.throws(() => newCalls("a?.b"), SyntaxError);
  assert.throws(() => newCalls("let a", 5), SyntaxError);
  const script = "structuredClone(a.replaceAll(Object.hasOwn, b.replaceChildren()).map(window.WeakRef))";
  assert.deepEqual(newCalls(script), [
    ".replaceAll()",
    ".replaceChildren()",
    "Object.hasOwn",
    "WeakRef",
    "structuredClone",
  ]);
  assert.deepEqual(newStyles("a = { aspectRatio: 1, inset: 0, width: 'min(1px, 2%)', top: 0 }"), [
    "aspect-ratio",
    "inset",
    "min(",
  ]);
  assert.deepEqual(newCss("a:has(b){gap:1px;height:1dvh;top:0}@layer c;"), ["1dvh", "gap", "has", "layer"]);
});
