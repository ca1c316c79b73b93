// A remote for the command line: type up, down, left, right, ok, back or menu. "+ok" is the key going down, "=ok" a
// repeat and "-ok" its release. It needs the packages @rollroom/client and ws.
import { log } from "node:console";
import process from "node:process";
import { createInterface } from "node:readline";
import { Button, Client, KeyPhase } from "@rollroom/client";
import { WebSocket } from "ws";

let token = "";
const client = new Client({
  url: process.argv[2] ?? process.env.ROLLROOM_URL ?? "ws://localhost:8080/ws",
  WebSocket,
  tokens: { load: () => token, save: (value) => (token = value) },
});

let shown = "";
client.subscribe(() => {
  const { status, turnedAway, view, focus } = client.snapshot();
  const { title, rows = [], focusedRow } = view?.screen ?? {};
  const lines = [
    `== ${status === "online" ? title?.text : (turnedAway ?? status)} ${focus?.cursor ?? ""}`,
    ...(view?.table?.board?.rows ?? []),
    ...rows.map(({ label }, index) => `${index === focusedRow ? ">" : " "} ${label?.text}`),
  ];
  if (lines.join("\n") !== shown) log((shown = lines.join("\n")));
});
client.connect();

const PHASES = { "+": KeyPhase.DOWN, "=": KeyPhase.REPEAT, "-": KeyPhase.UP };
for await (const line of createInterface({ input: process.stdin })) {
  const button = Button[line.replace(/\W/g, "").toUpperCase()];
  if (typeof button === "number") client.key(button, PHASES[line[0]] ?? KeyPhase.PRESS);
  else log("That is not a key.");
}
client.close();
