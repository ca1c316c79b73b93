// Writes dist/ for `npm pack`. Our own apps read src/ itself, through the paths in tsconfig.base.json.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
const common = { entryPoints: ["src/index.ts"], bundle: true, format: "esm", target: "es2022", logLevel: "warning" };
await build({ ...common, packages: "external", outfile: "dist/index.js" });
await build({ ...common, minify: true, outfile: "dist/browser.js" });

execSync("tsc --noEmit false --declaration --emitDeclarationOnly --outDir dist", { stdio: "inherit" });
// Node resolves no import without its extension, and the native app's bundler none with one.
for (const name of readdirSync("dist", { recursive: true }).filter((file) => file.endsWith(".d.ts"))) {
  const types = readFileSync(`dist/${name}`, "utf8");
  writeFileSync(`dist/${name}`, types.replace(/(from |import\()"(\.[^"]+)"/g, '$1"$2.js"'));
}
