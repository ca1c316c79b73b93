import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { expect } from "@playwright/test";

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await new Promise((resolve) => listener.close(resolve));
  return port;
}

async function kill(child) {
  if (child?.kill("SIGKILL")) await once(child, "exit");
}

/** A real server on loopback, with a store of its own: "file" or "redis". */
export class Server {
  log = "";
  folder = mkdtempSync(path.join(tmpdir(), "rollroom-data-"));

  async open(store) {
    this.storeFlags = store === "redis" ? ["--redis", await this.startRedis()] : ["--data", this.folder];
    this.address = `127.0.0.1:${await freePort()}`;
    this.url = `http://${this.address}`;
    await this.start();
  }

  async start() {
    this.process = await this.run(process.env.E2E_SERVER, ["serve", "--listen", this.address, ...this.storeFlags]);
    const ready = () =>
      fetch(`${this.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      );
    await expect.poll(ready, { message: "the server is ready", intervals: [50] }).toBe(true);
  }

  /** With SIGKILL. */
  kill() {
    return kill(this.process);
  }

  async close() {
    await this.kill();
    await kill(this.redis);
    rmSync(this.folder, { recursive: true });
  }

  async startRedis() {
    const port = await freePort();
    this.redis = await this.run("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", this.folder]);
    await expect.poll(() => this.log, { intervals: [50] }).toContain("Ready to accept connections");
    return `redis://127.0.0.1:${port}`;
  }

  async run(command, args) {
    // A developer's own settings must not point a test at a real store.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("ROLLROOM_")));
    const child = spawn(command, args, { env });
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.log += text));
    await once(child, "spawn");
    return child;
  }
}
