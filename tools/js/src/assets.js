// The package's binary files. Each address is written out in full, which is how bundlers find them.

export const WASM = new URL("../assets/fourfall.wasm", import.meta.url);

/** What the wasm module leaves out, to stay small. @type {Record<string, URL>} */
export const FILES = {
  "deep.book": new URL("../assets/deep.book", import.meta.url),
  "classic-5.net": new URL("../assets/classic-5.net", import.meta.url),
  "classic-6.net": new URL("../assets/classic-6.net", import.meta.url),
  "popout-4.net": new URL("../assets/popout-4.net", import.meta.url),
  "popout-5.net": new URL("../assets/popout-5.net", import.meta.url),
  "popout-6.net": new URL("../assets/popout-6.net", import.meta.url),
};
