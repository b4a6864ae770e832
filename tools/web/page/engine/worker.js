// A Web Worker that holds one engine. Text sent to it is commands, and bytes are a book.

import { startEngine } from "./wasm.js";

/** @typedef {{ kind: "ready" | "line" | "book" | "failed", text: string }} Report */

/** Unlike a process, wasm pays for the whole table at once, and it may be on a phone. */
const SETTINGS = "setoption name Hash value 64; setoption name ShowWDL value true";

/** @param {Report["kind"]} kind */
const report = (kind, text = "") => postMessage({ kind, text });

/** @param {unknown} error */
const fail = (error) => report("failed", error instanceof Error ? error.message : String(error));

async function start() {
  const response = await fetch(new URL("fourfall.wasm", import.meta.url));
  if (!response.ok) throw new Error(`its download got status ${response.status}`);
  const engine = await startEngine(await response.arrayBuffer(), (line) => report("line", line));
  engine.run(SETTINGS);
  addEventListener("message", ({ data }) => {
    try {
      if (typeof data === "string") engine.run(data);
      else report("book", engine.loadBook(data) ? "loaded" : "damaged");
    } catch (error) {
      fail(error);
    }
  });
  report("ready");
}

start().catch(fail);
