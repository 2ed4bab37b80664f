import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 15_000 },
  forbidOnly: true,
  reporter: "list",
  // The only snapshots are the pictures that the page shows while it loads.
  snapshotPathTemplate: "www/start/{arg}{ext}",
  // Only the tests of offline use want a copy of the whole site.
  use: {
    launchOptions: launchOptions.chromium,
    serviceWorkers: "block",
    // With room for the editor and nearly every panel. The tests of the layout set their own sizes.
    viewport: { width: 1680, height: 1050 },
    screenshot: "only-on-failure",
    actionTimeout: 45_000,
  },
});
