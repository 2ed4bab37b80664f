import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/chromium.js";

export default defineConfig({
  testDir: "tests/browser",
  // One at a time, since a test has a page and a busy worker, and one of them measures a delay.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  // Only the tests of offline use want a copy of the whole site.
  use: {
    launchOptions,
    serviceWorkers: "block",
    viewport: { width: 1366, height: 768 },
    screenshot: "only-on-failure",
  },
});
