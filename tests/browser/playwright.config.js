import { defineConfig } from "@playwright/test";
import { launchOptions } from "./host.js";

export default defineConfig({
  outputDir: "results",
  reporter: "list",
  forbidOnly: Boolean(process.env.CI),
  fullyParallel: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, serviceWorkers: "block", viewport: { width: 1280, height: 900 }, screenshot: "only-on-failure" },
});
