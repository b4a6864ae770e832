// The tests need the programs in target/debug and the static site in target/site. `.ci/web` makes sure of both.

import { defineConfig } from "@playwright/test";
import { LAUNCH } from "./measure/host.js";

const isLong = Boolean(process.env.FOURFALL_LONG);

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
  use: {
    actionTimeout: 60_000,
    launchOptions: LAUNCH,
    reducedMotion: "reduce",
    viewport: { width: 1280, height: 800 },
  },
  // What does not depend on the engine's kind runs with one of them, and with the other under `.ci/web --long`.
  projects: [
    // The longest test starts first, so that it does not end alone.
    { name: "native, two tabs", testMatch: "tabs.spec.js" },
    { name: "native", testIgnore: ["site.spec.js", "tabs.spec.js", ...(isLong ? [] : ["*.long.spec.js"])] },
    {
      name: "wasm",
      testMatch: [
        "site",
        "why",
        ...(isLong ? ["access", "analyse", "play", "review", "practice", "setup"] : []),
      ].map((name) => `${name}.spec.js`),
    },
  ],
});
