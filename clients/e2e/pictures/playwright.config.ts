import { defineConfig } from "@playwright/test";
import base from "../playwright.config";

export default defineConfig(base, { globalSetup: "../support/build.ts", testMatch: "take.ts" });
