// The deep book and the further networks, each read when it is first needed.

import { FILES } from "./assets.js";

/** @import { EngineOptions } from "./index.js" */

export class Files {
  /** @type {Map<string, Promise<Uint8Array | null>>} */
  #loads = new Map();
  /** @type {Set<string>} */
  #warnedOf = new Set();
  #load;
  #warn;

  /** @param {Required<EngineOptions>["load"]} load @param {(message: string) => void} warn */
  constructor(load, warn) {
    this.#load = load;
    this.#warn = warn;
  }

  /** After `null`, the next call tries again. @param {string} name */
  get(name) {
    if (!this.#loads.has(name)) this.#loads.set(name, this.#read(name));
    return /** @type {Promise<Uint8Array | null>} */ (this.#loads.get(name));
  }

  /** @param {string} name @param {string} reason */
  discard(name, reason) {
    this.#loads.delete(name);
    if (this.#warnedOf.has(name)) return;
    this.#warnedOf.add(name);
    const loss = name.endsWith(".book") ? "openings take longer" : "the engine plays less well";
    this.#warn(`${name} could not be loaded (${reason}); without it ${loss}`);
  }

  /** @param {string} name */
  async #read(name) {
    try {
      // Even a `load` that throws does so only once `get` has stored this promise.
      const bytes = await Promise.resolve().then(() => this.#load(name, FILES[name]));
      if (bytes) return new Uint8Array(bytes);
      this.#loads.delete(name);
    } catch (error) {
      this.discard(name, error instanceof Error ? error.message : `${error}`);
    }
    return null;
  }
}
