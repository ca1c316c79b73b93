import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";

/** Builds the server, with the committed page in it, unless E2E_SERVER names one. */
export default function build(): (() => void) | undefined {
  if (process.env.E2E_SERVER) return;
  const folder = mkdtempSync(path.join(tmpdir(), "rollroom-e2e-"));
  process.env.E2E_SERVER = path.join(folder, "rollroom");
  const cwd = path.join(import.meta.dirname, "../../..");
  execFileSync("go", ["build", "-o", process.env.E2E_SERVER, "./server/cmd/rollroom"], { cwd, stdio: "inherit" });
  return () => rmSync(folder, { recursive: true });
}
