import { execSync } from "node:child_process";
import process from "node:process";
import { defineConfig } from "@playwright/test";

const chromium =
  process.env.CHROMIUM ??
  execSync("command -v chromium || command -v chromium-browser || command -v google-chrome || true").toString().trim();
if (!chromium) throw new Error("Chromium was not found. Put it on PATH, or name it in CHROMIUM.");

export default defineConfig({
  globalSetup: "./support/build.ts",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  timeout: 180_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 960, height: 540 },
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
});
