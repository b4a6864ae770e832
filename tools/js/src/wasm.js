// The engine as a wasm module. The crate in ../wasm is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} input
 * @property {() => void} run
 * @property {() => number} load_book
 * @property {() => number} load_network
 * @property {() => void} bench
 */

/**
 * JavaScript Promise Integration, with which a wasm function can wait for a promise.
 * @typedef {object} Integration
 * @property {new (imported: Function) => Function} Suspending
 * @property {(exported: () => void) => () => Promise<void>} promising
 */

const integration = /** @type {Integration} */ (/** @type {unknown} */ (WebAssembly));

/**
 * @param {WebAssembly.Module} module
 * @param {(line: string) => boolean | void | Promise<boolean>} onLine Answers true to stop the search.
 * @param {boolean} [suspends] Whether that answer may be a promise.
 */
export async function instantiate(module, onLine, suspends = false) {
  const decoder = new TextDecoder();
  /** @param {number} start @param {number} length */
  const output = (start, length) => onLine(decoder.decode(memoryAt(start, length)));
  const host = {
    now: () => performance.timeOrigin + performance.now(),
    output: suspends ? new integration.Suspending(output) : output,
  };
  const engine = /** @type {Exports} */ ((await WebAssembly.instantiate(module, { host })).exports);
  const run = suspends ? integration.promising(engine.run) : engine.run;
  /** An address arrives as a signed number. @param {number} start @param {number} length */
  const memoryAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  /** @param {Uint8Array} bytes */
  const write = (bytes) => memoryAt(engine.input(bytes.length), bytes.length).set(bytes);
  return {
    /** @param {string} commands */
    run(commands) {
      write(new TextEncoder().encode(commands));
      return run();
    },
    /** @param {"book" | "network"} kind @param {Uint8Array} file @returns {boolean} Whether it is sound. */
    load(kind, file) {
      write(file);
      return engine[`load_${kind}`]() !== 0;
    },
    bench: engine.bench,
  };
}
