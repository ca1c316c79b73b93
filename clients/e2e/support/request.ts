import { expect } from "@playwright/test";
import { Client, type Options, type Request } from "@rollroom/client";
import { WebSocket } from "ws";
import type { Server } from "./server";

/** Sends a request from a new device with no browser, and returns its token, with which a page can carry on. */
export async function requestAsNewDevice(server: Server, request: Request): Promise<string> {
  let token = "";
  const client = new Client({
    url: `ws://${server.address}/ws`,
    WebSocket: WebSocket as unknown as Options["WebSocket"],
    tokens: { load: () => token, save: (value) => (token = value) },
  });
  try {
    client.connect();
    await expect.poll(() => client.snapshot().status, { intervals: [20] }).toBe("online");
    expect((await client.request(request)).refusal).toBeUndefined();
  } finally {
    client.close();
  }
  return token;
}
