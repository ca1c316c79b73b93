import { execSync } from "node:child_process";
import process from "node:process";
import { defineConfig } from "@playwright/test";

// The headless shell opens a page in half the time.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];
const chromium =
  process.env.CHROMIUM ??
  execSync(NAMES.map((name) => `command -v ${name} || `).join("") + "true")
    .toString()
    .trim();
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
