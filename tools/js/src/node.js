// The package in Node.js.

import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { creator } from "./engine.js";

export { EngineError, compareValues } from "./replies.js";

export const createEngine = creator({
  hears: "polling",
  read: readFile,
  spawn(onReport) {
    // A worker refuses some of the flags that a process takes, such as --input-type.
    const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
    worker.on("message", onReport).on("error", ({ message }) => onReport({ kind: "failed", text: message }));
    return {
      post: (order) => worker.postMessage(order),
      hold: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      end: () => worker.terminate(),
    };
  },
});
