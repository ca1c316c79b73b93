import { execFile } from "node:child_process";
import path from "node:path";
import process from "node:process";
import { promisify } from "node:util";

export const ROOT = path.join(import.meta.dirname, "../../..");

/** Runs a program to its end, and returns what it printed. A failure's message holds all of that. */
export async function run(command: string, args: string[], cwd = ROOT, variables = {}): Promise<string> {
  // npm's own variables would tie a new project to this workspace.
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(ROLLROOM_|npm_(package|config_(local|workspace)))/.test(name),
  );
  const options = {
    cwd,
    env: { ...Object.fromEntries(inherited), ...variables },
    timeout: 150_000,
    maxBuffer: 64 << 20,
  };
  const { stdout } = await promisify(execFile)(command, args, options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout.slice(-3000)}`);
  });
  return stdout;
}

export const conform = (command: string, cwd = ROOT, variables = {}): Promise<string> =>
  run(process.env.E2E_SERVER!, ["conform", "--run", command], cwd, variables);
