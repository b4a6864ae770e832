// The engine as a wasm module. `tools/wasm` is the other side.

/**
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} input
 * @property {() => void} run
 * @property {() => number} load_book
 * @property {() => void} bench
 */

/** @param {BufferSource} code @param {(line: string) => void} onLine */
export async function startEngine(code, onLine) {
  const decoder = new TextDecoder();
  const host = {
    now: () => performance.timeOrigin + performance.now(),
    /** @param {number} start @param {number} length */
    output: (start, length) => onLine(decoder.decode(memoryAt(start, length))),
  };
  const { instance } = await WebAssembly.instantiate(code, { host });
  const engine = /** @type {Exports} */ (instance.exports);
  /** An address arrives as a signed number. @param {number} start @param {number} length */
  const memoryAt = (start, length) => new Uint8Array(engine.memory.buffer, start >>> 0, length);
  /** @param {Uint8Array} bytes */
  const write = (bytes) => memoryAt(engine.input(bytes.length), bytes.length).set(bytes);
  return {
    /** @param {string} commands */
    run(commands) {
      write(new TextEncoder().encode(commands));
      engine.run();
    },
    /** @param {ArrayBuffer} file @returns {boolean} Whether it is a sound book. */
    loadBook(file) {
      write(new Uint8Array(file));
      return engine.load_book() !== 0;
    },
    bench: engine.bench,
  };
}
