// Usage: tsx stage.js FOLDER [SERVER]
// Lays out the files of the webOS, Tizen and Android packages, each in a folder of that name under FOLDER.
import console from "node:console";
import { cp, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import process from "node:process";
import { build } from "esbuild";
import { browserOptions } from "../browserOptions.js";
import { MAX_LENGTH, socketUrl } from "../src/launcher/address";

const here = import.meta.dirname;
/** The page that the server embeds, whose styles, fonts and credits the packages share. */
const SERVED = path.join(here, "../../../server/internal/api/web/dist");
const ONLY_SERVED = /^(app|embed|icon|manifest)\b/;

/** Where in its package each system wants the page, and what it adds to the page's head. */
const SYSTEMS = {
  webos: { page: ".", head: [] },
  tizen: { page: ".", head: ['<script src="$WEBAPIS/webapis/webapis.js"></script>'] },
  android: { page: "assets", head: [] },
};

const [folder, given = ""] = process.argv.slice(2);
const server = given.trim();
if (!folder) fail("Name the folder to write to.");
// An address that passes has no character that means something in HTML.
if (server && (!socketUrl(server) || server.length > MAX_LENGTH)) {
  fail(
    `SERVER: "${server}" is not an address. Give one such as 192.168.1.20 or chess.example.org, of at most ${MAX_LENGTH} characters.`,
  );
}

const { outputFiles } = await build({ ...browserOptions, entryPoints: ["src/web/packaged/main.tsx"], write: false });
const servedPage = await readFile(path.join(SERVED, "index.html"), "utf8");

for (const [system, { page, head }] of Object.entries(SYSTEMS)) {
  const root = path.join(folder, system);
  const inPage = (name) => path.join(root, page, name);
  await rm(root, { recursive: true, force: true });
  await cp(path.join(here, system), root, { recursive: true });
  await cp(SERVED, inPage("."), { recursive: true, filter: (file) => !ONLY_SERVED.test(path.basename(file)) });
  await writeFile(inPage("assets/app.js"), outputFiles[0].contents);
  await writeFile(inPage("index.html"), packagedPage([`<meta name="rollroom-server" content="${server}" />`, ...head]));
}
console.log(server ? `The apps connect to ${socketUrl(server)}.` : "The apps ask for their server.");

/** The server's page with the packages' script, more in its head, and no links for a browser's tabs and installer. */
function packagedPage(head) {
  return servedPage
    .replace(/app-\w+\.js/, "app.js")
    .replace(/ *<link rel="(icon|apple-touch-icon|manifest)".*\n/g, "")
    .replace("</title>", (end) => [end, ...head].join("\n    "));
}

function fail(message) {
  console.error(message);
  process.exit(2);
}
