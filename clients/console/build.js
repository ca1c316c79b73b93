// Bundles the console into the server, which embeds it. The same sources give the same bytes.
import { readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { build } from "esbuild";

const here = import.meta.dirname;
const dist = path.join(here, "../../server/internal/api/console/dist");

await rm(dist, { recursive: true, force: true });
await build({
  absWorkingDir: here,
  entryPoints: [
    { in: "src/main.tsx", out: "app" },
    "public/page.css",
    "public/index.html",
    "../firetv/public/icon.svg",
  ],
  outdir: dist,
  entryNames: "[name]",
  assetNames: "[name]",
  loader: { ".woff2": "file", ".svg": "copy", ".html": "copy" },
  define: { "process.env.NODE_ENV": '"production"' },
  target: "chrome108",
  bundle: true,
  minify: true,
});

const notices = [];
for (const [title, name] of Object.entries({ Outfit: "@fontsource/outfit", React: "react" })) {
  notices.push(`== ${title} ==\n\n${await readFile(path.join(here, "../node_modules", name, "LICENSE"), "utf8")}`);
}
await writeFile(path.join(dist, "credits.txt"), notices.join("\n"));
