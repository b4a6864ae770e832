// Checks the built site's size and its engine's bench signature: node tools/web/measure/check.js

import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { FILES } from "../../js/src/assets.js";
import { instantiate } from "../../js/src/wasm.js";
import { ROOT, SITE } from "./host.js";

const MOST_BYTES = 1_500_000;

const bytes = readdirSync(SITE, { recursive: true, encoding: "utf8" })
  .map((name) => join(SITE, name))
  .filter((path) => statSync(path).isFile() && !/\.(book|net)$/.test(path))
  .reduce((sum, path) => sum + gzipSync(readFileSync(path)).length, 0);
console.log(
  `all but the deep book and the further networks: ${bytes} bytes with gzip, of at most ${MOST_BYTES}`,
);

let last = "";
const code = await WebAssembly.compile(readFileSync(join(SITE, "engine/fourfall/assets/fourfall.wasm")));
const engine = await instantiate(code, (line) => void (last = line));
engine.load("network", readFileSync(FILES["popout-4.net"]));
const started = performance.now();
engine.bench();
const seconds = (performance.now() - started) / 1000;
const native = `${readFileSync(join(ROOT, ".ci/bench-nodes"), "utf8").trim()} nodes`;
console.log(`bench: ${last} in ${seconds.toFixed(1)} s; the native signature is ${native}`);

process.exitCode = bytes <= MOST_BYTES && last === native ? 0 : 1;
