import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { expect, test } from "./support/fixtures";
import { conform, ROOT, run } from "./support/run";

const ALL_PASSED = /passed (\d+) of \1 scenarios/;

test("the manual's smallest client plays a move", async ({ page, server }, testInfo) => {
  const [, html] = /```html\n(.*?)```/s.exec(readFileSync(path.join(ROOT, "docs/protocol.md"), "utf8"))!;
  const file = testInfo.outputPath("smallest.html");
  writeFileSync(file, html.replace("localhost:8080", server.address));
  await page.goto(pathToFileURL(file).href);
  const out = page.locator("pre");
  await expect(out).toContainText("> Quick match");
  const steps = [
    ["ArrowUp", "> You and settings"],
    ["ArrowUp", "> Learn and explore"],
    ["Enter", "> Tutorial"],
    ["Enter", "> 1. Three moves"],
    ["Enter", "holding nothing"],
    ["Enter", /holding [a-h]2/],
    ["Enter", /PPP*\.P/],
  ] as const;
  for (const [key, shows] of steps) {
    await page.keyboard.press(key);
    await expect(out).toContainText(shows);
  }
});

test("the packed SDK type-checks, conforms in Node, and runs in a browser", async ({ page, server }) => {
  const project = mkdtempSync(path.join(tmpdir(), "rollroom-project-"));
  try {
    await run("npm", ["pack", "--pack-destination", project], path.join(ROOT, "clients/js"));
    const [packed] = readdirSync(project);
    writeFileSync(path.join(project, "package.json"), '{ "type": "module" }');
    await run("npm", ["install", "--prefer-offline", "--no-audit", `./${packed}`, "ws@8"], project);
    copyFileSync(path.join(ROOT, "clients/examples/node/remote.mjs"), path.join(project, "remote.mjs"));
    const conforming = conform("node remote.mjs", project);

    const [, example] = /```ts\n([^`]*)/.exec(readFileSync(path.join(ROOT, "docs/clients.md"), "utf8"))!;
    writeFileSync(path.join(project, "example.ts"), example);
    const tsc = path.join(ROOT, "clients/node_modules/.bin/tsc");
    await run(tsc, ["--strict", "--noEmit", "--module", "nodenext", "--target", "es2022", "example.ts"], project);

    const bundle = readFileSync(path.join(project, "node_modules/@rollroom/client/dist/browser.js"), "utf8");
    const script = example
      .split("// Once")[0]
      .replace("@rollroom/client", `data:text/javascript;base64,${btoa(bundle)}`);
    writeFileSync(
      path.join(project, "page.html"),
      `<script type="module">${script.replace("127.0.0.1:8080", server.address)}</script>`,
    );
    const online = page.waitForEvent("console", (message) => message.text() === "online Dice Chess");
    await page.goto(pathToFileURL(path.join(project, "page.html")).href);
    await online;
    expect(await conforming).toMatch(ALL_PASSED);
  } finally {
    rmSync(project, { recursive: true });
  }
});

test("the Python example plays a whole game, and conforms", async ({ server }, testInfo) => {
  const schema = testInfo.outputPath("schema");
  mkdirSync(schema);
  await run("sh", ["-c", 'protoc -I proto --python_out "$0" proto/rollroom/v1/*.proto', schema]);
  const client = "clients/examples/python/client.py";
  const [played, verdict] = await Promise.all([
    run(client, ["--auto"], ROOT, { PYTHONPATH: schema, ROLLROOM_URL: `ws://${server.address}/ws` }),
    conform(client, ROOT, { PYTHONPATH: schema }),
  ]);
  expect(played.split("\n== ").at(-1)).toMatch(/king was captured|making progress/);
  expect(verdict).toMatch(ALL_PASSED);
});

test("the TV app conforms, worked as a person would", async ({ page }) => {
  const stage = spawn(process.env.E2E_SERVER!, ["conform", "--listen", "127.0.0.1:0"]);
  let verdict = "";
  stage.stdout.on("data", (text) => (verdict += text));
  const ended = once(stage, "close");
  try {
    for await (const task of createInterface({ input: stage.stderr })) {
      const [, address] = /ws:\/\/(.*)\/ws/.exec(task) ?? [];
      const [, verb, button] = /^(Press|Hold|Keep|Release) (\w+)/.exec(task) ?? [];
      const key = button === "OK" ? "Enter" : `Arrow${button}`;
      if (address) await page.goto(`http://${address}/`);
      for (let downs = { Press: 1, Hold: 3, Keep: 1 }[verb] ?? 0; downs > 0; downs--) await page.keyboard.down(key);
      if (verb && verb !== "Keep") await page.keyboard.up(key);
    }
    await ended;
  } finally {
    stage.kill();
  }
  expect(verdict).toMatch(ALL_PASSED);
  expect(verdict).not.toContain("Optional");
});
