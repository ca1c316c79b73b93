// Bundles the browser build into the server, which embeds it. The same sources give the same bytes.
import console from "node:console";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { browserOptions } from "./browserOptions.js";

const MAX_GZIPPED_BYTES = 200_000;
const here = import.meta.dirname;
const dist = path.join(here, "../../server/internal/api/web/dist");

await rm(dist, { recursive: true, force: true });
const shared = { ...browserOptions, outdir: path.join(dist, "assets"), entryNames: "[name]-[hash]", metafile: true };
const app = await build({
  ...shared,
  entryPoints: [
    { in: "src/web/main.tsx", out: "app" },
    { in: "src/embed/main.tsx", out: "embed" },
    "public/embed.css",
    "public/page.css",
    "public/icon.svg",
    "public/icon-*.png",
  ],
  loader: { ".woff2": "file", ".svg": "copy", ".png": "copy" },
});
const plain = await build({ ...shared, entryPoints: ["public/plain.js"], target: "es5", inject: [] });
const assets = Object.keys({ ...app.metafile.outputs, ...plain.metafile.outputs }).map((file) => path.basename(file));

// With no script to choose a language, the page speaks them all.
const wordings = JSON.parse(await readFile(path.join(here, "public/plain.json"), "utf8"));
const unloaded = Object.entries(wordings).map(([language, { unloaded }]) => `<p lang="${language}">${unloaded}</p>`);

async function writePage(page, assetsPath) {
  let text = await readFile(path.join(here, "public", page), "utf8");
  for (const name of assets) text = text.replace(`"${name.replace(/-\w+\./, ".")}"`, `"${assetsPath}/${name}"`);
  await writeFile(path.join(dist, page), text.replace("<!-- in every language -->", unloaded.join("")));
}

const pages = ["index.html", "manifest.webmanifest"];
for (const page of pages) await writePage(page, "assets");
await writePage("embed.html", "../assets");

let gzipped = 0;
// The PNG icons are for installing, and the embed is a page of its own; the page loads neither.
for (const file of [
  ...pages,
  ...assets.filter((name) => !/^embed-|\.png$/.test(name)).map((name) => `assets/${name}`),
]) {
  gzipped += gzipSync(await readFile(path.join(dist, file))).length;
}
console.log(`The page is ${gzipped} bytes gzipped, with its fonts.`);

const licences = { Outfit: "@fontsource/outfit", Preact: "preact", "React Native for Web": "react-native-web" };
const notices = [await readFile(path.join(here, "public/credits.txt"), "utf8")];
for (const [title, name] of Object.entries(licences)) {
  notices.push(`== ${title} ==\n\n${await readFile(path.join(here, "../node_modules", name, "LICENSE"), "utf8")}`);
}
await writeFile(path.join(dist, "credits.txt"), notices.join("\n"));

if (gzipped > MAX_GZIPPED_BYTES) {
  throw new Error(`The page is over the limit of ${MAX_GZIPPED_BYTES} bytes gzipped.`);
}
