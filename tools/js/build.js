// Fills assets/ with the wasm module, the deep book and the networks: node tools/js/build.js
// It needs Rust with the target wasm32-unknown-unknown, and no npm packages. `npm pack` runs it.

import { spawnSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { FILES, WASM } from "./src/assets.js";

/** @param {string} path */
const here = (path) => fileURLToPath(new URL(path, import.meta.url));

const target = here("../../target/wasm");
const cargo = spawnSync("cargo", ["build", "--release", "--target-dir", target], {
  cwd: here("wasm"),
  stdio: "inherit",
});
if (cargo.status !== 0) {
  console.error("The engine was not built. It needs Rust, and: rustup target add wasm32-unknown-unknown");
  process.exit(1);
}

rmSync(here("assets"), { recursive: true, force: true });
cpSync(`${target}/wasm32-unknown-unknown/release/fourfall_wasm.wasm`, fileURLToPath(WASM));
for (const [name, url] of Object.entries(FILES)) {
  const source = name.endsWith(".net") ? `eval/net/${name}` : "book/classic-7x6-deep.book";
  cpSync(here(`../../src/${source}`), fileURLToPath(url));
}
cpSync(here("../../LICENSE"), here("LICENSE"));
