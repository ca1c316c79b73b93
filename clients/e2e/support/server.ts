import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { expect } from "@playwright/test";

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await new Promise((resolve) => listener.close(resolve));
  return port;
}

export async function kill(child?: ChildProcess): Promise<void> {
  if (child?.kill("SIGKILL")) await once(child, "exit");
}

export type Store = "file" | "redis";

/** A real server on loopback, with a store of its own. */
export class Server {
  log = "";
  address = "";
  url = "";
  private readonly folder = mkdtempSync(path.join(tmpdir(), "rollroom-data-"));
  private storeFlags: string[] = [];
  private process?: ChildProcess;
  private redis?: ChildProcess;

  async open(store: Store): Promise<void> {
    this.storeFlags = store === "redis" ? ["--redis", await this.startRedis()] : ["--data", this.folder];
    this.address = `127.0.0.1:${await freePort()}`;
    this.url = `http://${this.address}`;
    await this.start();
  }

  async start(...flags: string[]): Promise<void> {
    const args = ["serve", "--listen", this.address, ...this.storeFlags, ...flags];
    this.process = await this.run(process.env.E2E_SERVER!, args);
    const ready = () =>
      fetch(`${this.url}/readyz`).then(
        ({ ok }) => ok,
        () => false,
      );
    await expect.poll(ready, { message: "the server is ready", intervals: [50] }).toBe(true);
  }

  /** With SIGKILL. */
  kill(): Promise<void> {
    return kill(this.process);
  }

  async close(): Promise<void> {
    await this.kill();
    await kill(this.redis);
    rmSync(this.folder, { recursive: true });
  }

  private async startRedis(): Promise<string> {
    const port = await freePort();
    this.redis = await this.run("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--dir", this.folder]);
    await expect.poll(() => this.log, { intervals: [50] }).toContain("Ready to accept connections");
    return `redis://127.0.0.1:${port}`;
  }

  private async run(command: string, args: string[]): Promise<ChildProcess> {
    // A developer's own settings must not point a test at a real store.
    const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("ROLLROOM_")));
    const child = spawn(command, args, { env });
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (this.log += text));
    await once(child, "spawn");
    return child;
  }
}
