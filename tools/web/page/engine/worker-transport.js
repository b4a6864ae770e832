// The way to an engine of the npm package, which the build of the static site puts beside this file.

/** @import { Engine, EngineOptions } from "../../../js/src/index.js" */
/** @import { OpenTransport } from "./channel.js" */

const PACKAGE = "./fourfall/src/browser.js";

/** @param {EngineOptions} [options] */
async function start(options) {
  /** @type {typeof import("../../../js/src/index.js")} */
  const { createEngine } = await import(PACKAGE);
  const engine = await createEngine(options);
  await engine.send("setoption name ShowWDL value true");
  return engine;
}

/** @param {EngineOptions} [options] @returns {OpenTransport} */
export const openWorker = (options) => (events) => {
  /** @type {Engine | undefined} */
  let engine;
  let request = new AbortController();
  /** @param {Error} error */
  const lose = ({ message }) => events.lost(`${message[0].toUpperCase()}${message.slice(1)}.`);
  start(options).then((started) => {
    engine = started;
    events.ready();
  }, lose);
  return {
    send(text) {
      const { signal } = (request = new AbortController());
      // An aborted request gives no more lines, but the channel waits for its last.
      engine?.send(text, { signal, onLine: events.line }).catch((error) => {
        if (signal.aborted) events.line("response none");
        else lose(error);
      });
    },
    stop: () => request.abort(),
    close: () => engine?.close(),
  };
};
