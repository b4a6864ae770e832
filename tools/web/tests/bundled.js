// Builds a page with Vite in a folder where the npm package is installed, and runs it in Chromium: node bundled.js FOLDER

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chromium } from "@playwright/test";
import { build } from "vite";
import { LAUNCH, hostSite } from "../measure/host.js";

const root = resolve(process.argv[2]);
const script = 'import { createEngine } from "fourfall"; window.createEngine = createEngine;';
writeFileSync(join(root, "index.html"), `<!doctype html><script type="module">${script}</script>`);
await build({ root, base: "./", configFile: false, logLevel: "warn" });

/** Runs in the page. */
async function use() {
  const warnings = [];
  const engine = await window.createEngine({ onWarning: (message) => warnings.push(message) });
  const { score } = await engine.solve("4444445671", { nodes: 1000 });
  const move = await engine.bestMove("17273747", { connect: 5, heuristic: "net", depth: 2 });
  const aborted = await engine
    .solve("", { size: "12x9", signal: AbortSignal.timeout(50) })
    .catch(({ name }) => name);

  let favourite;
  const onLine = (line) => {
    favourite = / pv (\d+)/.exec(line)?.[1] ?? favourite;
    if (line.startsWith("info depth 3 ")) engine.send("stop");
  };
  await engine.send("newgame 12x9; move 6; play movetime 1000000", { onLine });
  const [history] = await engine.send("history");
  const next = (await engine.solve("4453")).score;
  return { score, move, aborted, playsFavourite: history === `ok history 6 ${favourite}`, next, warnings };
}

const site = await hostSite(undefined, join(root, "dist"));
const browser = await chromium.launch(LAUNCH);
try {
  for (const suspends of [true, false]) {
    const page = await browser.newPage();
    // As in a browser whose wasm cannot wait for a promise, where `stop` costs the worker.
    if (!suspends) await page.addInitScript(() => delete WebAssembly.Suspending);
    await page.goto(site.url);
    const expected = {
      score: 1,
      move: 4,
      aborted: "TimeoutError",
      playsFavourite: true,
      next: -2,
      warnings: [],
    };
    assert.deepEqual(await page.evaluate(use), expected);
  }
  console.log("the page that Vite built works in Chromium");
} finally {
  await browser.close();
  site.stop();
}
