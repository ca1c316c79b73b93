// Bundles the browser build into the server, which embeds it. The same sources give the same bytes.
import console from "node:console";
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";

const MAX_GZIPPED_BYTES = 200_000;
const here = import.meta.dirname;
const dist = path.join(here, "../../server/internal/api/web/dist");

/** React Native's Animated object holds lists and images, which the app never draws: they are a tenth of the page. */
const withoutAnimatedLists = {
  name: "without-animated-lists",
  setup({ onLoad }) {
    onLoad({ filter: /components[\\/]Animated(FlatList|SectionList|Image)\.js$/ }, () => ({
      contents: "export default null",
    }));
  },
};

await rm(dist, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "src/web/main.tsx", out: "app" },
    { in: "src/embed/main.tsx", out: "embed" },
    "public/embed.css",
    "public/page.css",
    "public/icon.svg",
    "public/icon-*.png",
  ],
  outdir: path.join(dist, "assets"),
  entryNames: "[name]-[hash]",
  loader: { ".woff2": "file", ".svg": "copy", ".png": "copy" },
  alias: { "react-native": "react-native-web" },
  define: { "process.env.NODE_ENV": '"production"', global: "globalThis" },
  target: "chrome108",
  plugins: [withoutAnimatedLists],
  bundle: true,
  minify: true,
  charset: "utf8",
  metafile: true,
});

const assets = Object.keys(metafile.outputs).map((output) => path.basename(output));
const pages = ["index.html", "manifest.webmanifest"];
for (const page of pages) {
  let text = await readFile(path.join(here, "public", page), "utf8");
  for (const name of assets) text = text.replace(`"${name.replace(/-\w+\./, ".")}"`, `"assets/${name}"`);
  await writeFile(path.join(dist, page), text);
}

let embed = await readFile(path.join(here, "public/embed.html"), "utf8");
for (const name of assets) embed = embed.replace(`"${name.replace(/-\w+\./, ".")}"`, `"../assets/${name}"`);
await writeFile(path.join(dist, "embed.html"), embed);

let gzipped = 0;
// The PNG icons are for installing, and the embed is a page of its own; the page loads neither.
for (const file of [
  ...pages,
  ...assets.filter((name) => !/^embed-|\.png$/.test(name)).map((name) => `assets/${name}`),
]) {
  gzipped += gzipSync(await readFile(path.join(dist, file))).length;
}
console.log(`The page is ${gzipped} bytes gzipped, with its fonts.`);

const licences = { Outfit: "@fontsource/outfit", React: "react", "React Native for Web": "react-native-web" };
const notices = [await readFile(path.join(here, "public/credits.txt"), "utf8")];
for (const [title, name] of Object.entries(licences)) {
  notices.push(`== ${title} ==\n\n${await readFile(path.join(here, "../node_modules", name, "LICENSE"), "utf8")}`);
}
await writeFile(path.join(dist, "credits.txt"), notices.join("\n"));

if (gzipped > MAX_GZIPPED_BYTES) {
  throw new Error(`The page is over the limit of ${MAX_GZIPPED_BYTES} bytes gzipped.`);
}
