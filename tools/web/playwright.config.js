// The tests need target/debug/fourfall-web and the static site in target/site. `.ci/web` makes sure of both.

import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./measure/host.js";

export default defineConfig({
  testDir: "tests",
  outputDir: "../../target/playwright",
  fullyParallel: true,
  workers: 2,
  forbidOnly: true,
  reporter: "list",
  // Only a failing test waits this long.
  timeout: 120_000,
  expect: { timeout: 40_000 },
  use: { launchOptions: LAUNCH, reducedMotion: "reduce", viewport: { width: 1280, height: 800 } },
  projects: [
    { name: "native", testIgnore: "site.spec.js" },
    { name: "wasm", testIgnore: ["server.spec.js", "storage.spec.js"] },
  ],
});
