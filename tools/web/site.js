// Builds the static site: node tools/web/site.js [folder]
// It needs Node.js and Rust with the target wasm32-unknown-unknown, and no npm packages.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const TARGET = join(ROOT, "target/wasm");
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "base-uri 'none'; form-action 'none'";
/** What runs in a worker, and so is no use to the page itself. */
const WORKER_FILES = ["offline.js", "engine/worker.js", "engine/wasm.js"];

const site = resolve(process.argv[2] ?? join(ROOT, "target/site"));

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`site.js: ${message}`);
  process.exit(1);
}

/** @param {Buffer[]} contents */
const digest = (contents) => createHash("sha256").update(Buffer.concat(contents)).digest("hex").slice(0, 12);

/** @param {string} name @param {string} old @param {string} text */
function fillIn(name, old, text) {
  const source = readFileSync(join(site, name), "utf8");
  if (!source.includes(old)) fail(`${name} has no '${old}' to fill in`);
  writeFileSync(join(site, name), source.replace(old, text));
}

if (existsSync(site) && readdirSync(site).length > 0 && !existsSync(join(site, "engine/fourfall.wasm"))) {
  fail(`${site} holds something other than this site; name a new or empty folder`);
}
const cargo = spawnSync("cargo", ["build", "--release", "--target-dir", TARGET], {
  cwd: join(ROOT, "tools/wasm"),
  stdio: "inherit",
});
if (cargo.status !== 0)
  fail("the engine was not built; if its target is missing, run: rustup target add wasm32-unknown-unknown");

rmSync(join(site, "engine"), { recursive: true, force: true });
const page = join(ROOT, "tools/web/page");
cpSync(page, site, { recursive: true });
cpSync(join(TARGET, "wasm32-unknown-unknown/release/fourfall_wasm.wasm"), join(site, "engine/fourfall.wasm"));
const files = readdirSync(page, { recursive: true, encoding: "utf8" })
  .filter((name) => statSync(join(page, name)).isFile())
  .map((name) => name.replaceAll("\\", "/"))
  .concat("engine/fourfall.wasm")
  .sort();

const book = readFileSync(join(ROOT, "src/book/classic-7x6-deep.book"));
const bookName = `engine/deep-${digest([book])}.book`;
writeFileSync(join(site, bookName), book);

const title = "<title>";
const head = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
  `<meta name="fourfall-book" content="${bookName}" />`,
  // Otherwise each level of imports would cost a round trip.
  ...files
    .filter((name) => name.endsWith(".js") && !WORKER_FILES.includes(name))
    .map((name) => `<link rel="modulepreload" href="${name}" />`),
];
fillIn("index.html", title, [...head, title].join("\n    "));

const version = digest(files.map((name) => readFileSync(join(site, name))));
const stored = files
  .filter((name) => name !== "offline.js")
  .map((name) => (name === "index.html" ? "./" : name));
fillIn("offline.js", 'VERSION = ""', `VERSION = "${version}"`);
fillIn("offline.js", "FILES = []", `FILES = ${JSON.stringify(stored)}`);
console.log(site);
