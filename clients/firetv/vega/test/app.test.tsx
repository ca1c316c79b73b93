import { sent, SERVER, Tv, until } from "./tv";
import { Button, KeyPhase, Phase } from "@rollroom/client";
import { readFileSync } from "node:fs";
import { AppRegistry } from "react-native";
import app from "../app.json";
import { KEYS } from "../../src/launcher/keypad";
import { device } from "./native";

let tv: Tv;

async function launch(screen: string, address?: string): Promise<void> {
  if (address) device.storage.set("address", address);
  tv = new Tv();
  await tv.start(screen);
}

/** Types with the arrows and OK alone. */
async function type(keys: string[]): Promise<void> {
  const focused = (): string => tv.find("focused-key")!.children;
  const line = (key: string): number => KEYS.findIndex((keys) => keys.includes(key));
  for (const key of keys) {
    while (focused() !== key) {
      const before = focused();
      await tv.press(line(before) === line(key) ? "right" : "down");
      await until(() => focused() !== before);
    }
    await tv.press("select");
  }
}

const inputs = () => sent().flatMap((kind) => (kind.case === "input" ? [kind.value.kind] : []));
const phasesOf = (button: Button) =>
  inputs().flatMap((kind) => (kind.case === "key" && kind.value.button === button ? [kind.value.phase] : []));
const tokens = () => sent().flatMap((kind) => (kind.case === "hello" ? [kind.value.token] : []));

describe("on a device", () => {
  afterEach(async () => {
    await tv.quit();
    device.storage.clear();
    Object.assign(device, { sent: [], sounds: [], exits: 0, locale: "en-US" });
  });

  test("the system's language is the keypad's, and goes to the server", async () => {
    device.locale = "de_DE";
    await launch("address");
    expect(tv.find("hint")!.children).toMatch(/^Eine Adresse/);
    await tv.quit();
    await launch("home", SERVER);
    expect(sent().flatMap((kind) => (kind.case === "hello" ? [kind.value.locale] : []))).toEqual(["de-DE"]);
  });

  test("the address is entered with the remote, and is kept with the token", async () => {
    await launch("address");
    await type(["1", ".", "Connect"]);
    await until(() => /not an address/.test(tv.find("hint")!.children));
    await type(["Clear", ...SERVER, "x", "Delete", "Connect"]);
    await tv.shows("home");
    expect(inputs()).toEqual([]);

    await tv.quit();
    await launch("home");
    expect(tokens()).toEqual(["", device.storage.get(`token ws://${SERVER}/ws`)]);
  });

  test("a turn is played, and survives a lost connection", async () => {
    await launch("home", SERVER);
    await tv.choose("home.hot_seat");
    await tv.shows("board");
    let actions = 0;
    while (actions === 0 || tv.view.table!.phase === Phase.MOVE) {
      if (tv.view.choices.length === 0) {
        await tv.press("enter");
        continue;
      }
      await tv.nudge();
      const from = tv.focus.cursor;
      const piece = /(white|black) \w+/i.exec(tv.find(`square-${from}`)!["aria-label"])![0];
      await tv.press("select");
      await tv.nudge();
      const to = tv.focus.cursor;
      await tv.press("kpenter");
      await until(() => tv.find(`square-${to}`)!["aria-label"].includes(piece));
      expect(tv.find(`square-${from}`)!["aria-label"]).not.toContain(piece);
      actions++;
    }
    expect(device.sounds.length).toBeGreaterThan(actions);
    for (const sound of device.sounds) expect(Math.max(...sound)).toBeGreaterThan(1000);
    const { game, board } = tv.view.table!;

    const greetings = tokens().length;
    for (const socket of device.sockets.values()) socket.terminate();
    const before = tv.view;
    await until(() => tv.view !== before);
    expect(tokens()).toHaveLength(greetings + 1);
    expect(tv.view.table).toMatchObject({ game, board: { rows: board!.rows } });
    expect(Buffer.concat(device.sent).includes("aa:bb")).toBe(false);
  });

  test("Back closes the top layer, and then the app", async () => {
    await launch("home", SERVER);
    await tv.choose("home.more");
    await tv.shows("more");
    await tv.press("back");
    await tv.shows("home");
    expect(device.exits).toBe(0);
    await tv.press("back");
    expect(device.exits).toBe(1);
    expect(phasesOf(Button.BACK)).toEqual([KeyPhase.PRESS]);
  });

  test("more downs are repeats, until the key is released by going to the background", async () => {
    await launch("home", SERVER);
    tv.down("down");
    tv.down("down");
    device.events.emit("change", "background");
    device.events.emit("focus");
    await tv.press("down");
    expect(phasesOf(Button.DOWN)).toEqual([KeyPhase.DOWN, KeyPhase.REPEAT, KeyPhase.UP, KeyPhase.DOWN, KeyPhase.UP]);
    expect(inputs().flatMap((kind) => (kind.case === "blurred" ? [kind.value] : []))).toEqual([true, false]);
  });

  test("nothing sounds in the background", async () => {
    await launch("home", SERVER);
    await tv.choose("home.hot_seat");
    await tv.shows("board");
    const { turn } = tv.view.table!;
    device.sounds = [];
    tv.down("select");
    tv.up("select");
    device.events.emit("blur");
    await until(() => tv.view.table!.turn > turn);
    expect(device.sounds).toEqual([]);
  });

  test("Menu mends a wrong address, and Back leaves the keypad", async () => {
    await launch("connecting", `${SERVER}/x`);
    expect(tv.find("server-hint")!.children).toContain(`${SERVER}/x`);
    await tv.press("menu", "rewind", "rewind", "playpause");
    await tv.shows("home");
    await tv.press("menu", "num_7");
    await until(() => tv.find("address")?.children === `${SERVER}7`);
    await tv.press("back");
    await tv.shows("home");
    expect([device.exits, device.storage.get("address"), inputs()]).toEqual([0, SERVER, []]);
  });

  test("a build's own address needs no typing", async () => {
    const built = jest.replaceProperty(app, "server", `http://${SERVER}/`);
    await launch("home");
    built.restore();
    expect(tokens()).toEqual([""]);
  });
});

test("the manifest gives its versions of the OS, and needs the module of the oldest", () => {
  const manifest = readFileSync("manifest.toml", "utf8");
  const [, major, minor] = /^\[os\.version]\nmin = "(\d+)\.(\d+)"\ntarget = "\d+\.\d+"$/m.exec(manifest) ?? [];
  expect(manifest).toContain(`[[needs.module]]\nid = "/com.amazon.vega.os@IVega_${major}_${minor}"`);
});

test("the manifest names the registered component and a 512-pixel icon", () => {
  const manifest = readFileSync("manifest.toml", "utf8");
  expect(AppRegistry.getAppKeys()).toContain(/interactive]]\s+id = "(.+)"/.exec(manifest)![1]);
  const icon = readFileSync(`assets/${/icon = "@(.+)"/.exec(manifest)![1]}`);
  expect([icon.toString("latin1", 1, 4), icon.readUInt32BE(16), icon.readUInt32BE(20)]).toEqual(["PNG", 512, 512]);
});
