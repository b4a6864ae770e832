// Builds the static site: node tools/web/site.js [folder]
// It needs Node.js and Rust with the target wasm32-unknown-unknown, and no npm packages.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { FILES } from "../js/src/assets.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const PACKAGE = join(ROOT, "tools/js");
const POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; img-src 'self'; connect-src 'self'; " +
  "manifest-src 'self'; base-uri 'none'; form-action 'none'";
/** What runs in a worker, and so is no use to the page itself. */
const WORKER_FILES = /^offline\.js$|fourfall\/src\/(browser-worker|needs|serve|wasm)\.js$/;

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

if (existsSync(site) && readdirSync(site).length > 0 && !existsSync(join(site, "engine/connect.js"))) {
  fail(`${site} holds something other than this site; name a new or empty folder`);
}
if (spawnSync(process.execPath, [join(PACKAGE, "build.js")], { stdio: "inherit" }).status !== 0)
  process.exit(1);

/** Each file of the site, and where it comes from. @type {Map<string, string>} */
const sources = new Map();
const page = join(ROOT, "tools/web/page");
for (const name of readdirSync(page, { recursive: true, encoding: "utf8" })) {
  if (statSync(join(page, name)).isFile()) sources.set(name.replaceAll("\\", "/"), join(page, name));
}
const modules = readdirSync(join(PACKAGE, "src")).filter((name) => /^(?!node).*\.js$/.test(name));
for (const name of [...modules.map((name) => `src/${name}`), "assets/fourfall.wasm"]) {
  sources.set(`engine/fourfall/${name}`, join(PACKAGE, name));
}
rmSync(join(site, "engine"), { recursive: true, force: true });
for (const [name, source] of sources) cpSync(source, join(site, name));
const files = [...sources.keys()].sort();

/** The page keeps these apart from its versions, so their names change when they do. @type {Record<string, string>} */
const downloads = {};
for (const [name, url] of Object.entries(FILES)) {
  const bytes = readFileSync(url);
  downloads[name] = `engine/${name.replace(".", `-${digest([bytes])}.`)}`;
  writeFileSync(join(site, downloads[name]), bytes);
}

const title = "<title>";
const head = [
  `<meta http-equiv="Content-Security-Policy" content="${POLICY}" />`,
  `<meta name="fourfall-files" content='${JSON.stringify(downloads)}' />`,
  // Otherwise each level of imports would cost a round trip.
  ...files
    .filter((name) => name.endsWith(".js") && !WORKER_FILES.test(name))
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
