import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { test as base, expect } from "./fixtures";
import { freePort, kill } from "./server";

const config = (address: string, location: string) => `
  daemon off; master_process off; pid nginx.pid;
  events {}
  http {
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    server {
      listen ${address};
      proxy_http_version 1.1;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection "upgrade";
      proxy_set_header Host $host;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      location / { return 404; }
      ${location}
    }
  }`;

/**
 * `behindNginx` moves the server under /chess of a real nginx with this location block, in which SERVER stands for the
 * server's address. From then on `server.url` is the public one.
 */
export const test = base.extend<{ behindNginx(location: string): Promise<void> }>({
  behindNginx: async ({ server }, use) => {
    const folder = mkdtempSync(path.join(tmpdir(), "rollroom-nginx-"));
    let nginx: ChildProcess | undefined;
    await use(async (location) => {
      const address = `127.0.0.1:${await freePort()}`;
      writeFileSync(path.join(folder, "nginx.conf"), config(address, location.replace("SERVER", server.address)));
      // Debian's users do not have nginx on PATH.
      const env = { PATH: `${process.env.PATH}:/usr/sbin` };
      nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], { env });
      nginx.stderr?.on("data", (text) => (server.log += text));
      await once(nginx, "spawn");
      await server.kill();
      server.url = `http://${address}/chess`;
      await server.start("--public-url", `${server.url}/`, "--trusted-proxy", "127.0.0.1");
    });
    await kill(nginx);
    rmSync(folder, { recursive: true });
  },
});

export { expect };
