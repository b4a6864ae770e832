// The package in a browser.

import { creator } from "./engine.js";

export { EngineError, compareValues } from "./replies.js";

export const createEngine = creator({
  // Shared memory would need special headers of the host.
  hears: "Suspending" in WebAssembly ? "suspending" : null,
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`${url} has status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  },
  spawn(onReport) {
    const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => onReport(data);
    worker.onerror = ({ message }) =>
      onReport({ kind: "failed", text: message ?? "its worker did not load" });
    return { post: (order) => worker.postMessage(order), hold() {}, end: () => worker.terminate() };
  },
});
