// Runs Jest, with the arguments given, against a real server whose address is in TEST_SERVER.
import { spawn } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import build from "../../../e2e/support/build";
import { Server } from "../../../e2e/support/server";

const removeBuild = build();
const server = new Server();
try {
  await server.open("file");
  const env = { ...process.env, TEST_SERVER: server.address };
  const [status] = await once(
    spawn("jest", ["--runInBand", "--forceExit", ...process.argv.slice(2)], { env, stdio: "inherit" }),
    "exit",
  );
  process.exitCode = status ?? 1;
} finally {
  await server.close();
  removeBuild?.();
}
