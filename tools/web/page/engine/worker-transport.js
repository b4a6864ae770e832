// The way to an engine in a Web Worker.

/** @import { OpenTransport } from "./channel.js" */

/**
 * A worker hears nothing while it searches, since shared memory would need special headers. Most searches are this
 * short, so a young one is left to end. After that the worker is replaced.
 */
const SHORT_SEARCH_MS = 450;

/** @param {Promise<ArrayBuffer | null>} [book] @param {(verdict: string) => void} [onBook] @returns {OpenTransport} */
export const openWorker = (book, onBook) => (events) => {
  const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  let sentAt = 0;
  let deadline = 0;
  worker.onerror = () => events.lost("The engine could not be loaded.");
  /** @param {MessageEvent<import("./worker.js").Report>} event */
  worker.onmessage = ({ data }) => {
    if (data.kind === "line") events.line(data.text);
    else if (data.kind === "failed") events.lost(`The engine has stopped (${data.text}).`);
    else if (data.kind === "book") onBook?.(data.text);
    else {
      book?.then((bytes) => bytes && worker.postMessage(bytes));
      // After the book, if that is here already.
      queueMicrotask(events.ready);
    }
    if (data.text.startsWith("response ")) clearTimeout(deadline);
  };
  return {
    send(text) {
      sentAt = performance.now();
      worker.postMessage(text);
    },
    stop() {
      deadline = setTimeout(events.stuck, sentAt + SHORT_SEARCH_MS - performance.now());
    },
    close() {
      clearTimeout(deadline);
      worker.terminate();
    },
  };
};
