// Values in the browser's `localStorage`, which several tabs change safely.
//
// A tab never writes back a copy that it read earlier. It hands over a change, which is applied to what is stored at that
// moment. Two tabs can still write in the same instant, so a value notes each writer's latest change, and a tab that finds
// its own missing applies it again. A change that the browser refuses waits in the same way, and counts in this tab meanwhile.
// Its result is also put in `sessionStorage`, which has room of its own, and is merged back in after a reload.

import { newId } from "../model/record.js";

/** A field may be added if it has a default. Any other change of shape needs a new version, and a migration. */
export const VERSION = 2;
/** A write that nothing has undone after this long is safe. */
const RACE_MS = 5000;
const MOST_WRITERS = 8;
const WAITING = "fourfall.waiting.";

/** @template T @typedef {{ number: number, apply: (old: T | null) => T | null, writtenAt?: number }} Change */
/** @template T @typedef {{ text: string | null, value: T | null, writers: Record<string, number> }} Stored */
/** @template T @typedef {{ read(value: unknown): T | null, merge(stored: T, waiting: T): T }} Kind */
/** @typedef {{ cause: "full" | "forbidden", survivesReload: boolean }} StorageFault */

/** A browser may forbid storage or have it full, and the page must still work. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** The rest of each key that starts in this way. @param {() => Storage} storage @param {string} prefix */
const namesIn = (storage, prefix) =>
  (attempt(() => Object.keys(storage())) ?? [])
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));

/** The values whose keys start alike. @template T */
export class Store {
  /** Why some changes are not stored. @type {StorageFault | null} */
  fault = null;
  #writer = newId();
  #count = 0;
  /** @type {Map<string, Change<T>[]>} */
  #changes = new Map();
  /** @type {Map<string, Stored<T>>} */
  #parsed = new Map();
  #prefix;
  #kind;

  /** @param {string} prefix @param {Kind<T>} kind @param {() => void} onNews Hears of the changes of other tabs. */
  constructor(prefix, kind, onNews) {
    this.#prefix = prefix;
    this.#kind = kind;
    for (const name of namesIn(() => sessionStorage, WAITING + prefix)) {
      const { value } = this.#parse(sessionStorage.getItem(WAITING + prefix + name));
      if (value) this.#add(name, (old) => (old ? kind.merge(old, value) : value));
    }
    this.flush();
    addEventListener("storage", ({ key }) => {
      if (key !== null && !key.startsWith(prefix)) return;
      this.flush();
      onNews();
    });
  }

  get names() {
    return [...new Set([...namesIn(() => localStorage, this.#prefix), ...this.#changes.keys()])];
  }

  /** How many values are damaged, or from a later version. They are left as they are. */
  get unreadable() {
    return this.names.map((name) => this.#stored(name)).filter(({ text, value }) => text && !value).length;
  }

  /** @param {string} name */
  read(name) {
    return this.#missing(name).reduce((value, { apply }) => apply(value), this.#stored(name).value);
  }

  /** @param {string} name @param {Change<T>["apply"]} apply It may run more than once, and removes the value by giving `null`. */
  change(name, apply) {
    this.#add(name, apply);
    this.flush();
  }

  /** @param {string} name @param {Change<T>["apply"]} apply */
  #add(name, apply) {
    this.#changes.set(name, [...(this.#changes.get(name) ?? []), { number: ++this.#count, apply }]);
  }

  /** Writes the changes that storage lacks. */
  flush() {
    /** @type {StorageFault | null} */
    let fault = null;
    let survivesReload = true;
    for (const [name, changes] of this.#changes) {
      const live = changes.filter(({ writtenAt }) => !writtenAt || Date.now() - writtenAt < RACE_MS);
      if (live.length > 0) this.#changes.set(name, live);
      else this.#changes.delete(name);
      const key = WAITING + this.#prefix + name;
      try {
        this.#write(name);
        attempt(() => sessionStorage.removeItem(key));
      } catch (error) {
        const text = JSON.stringify({ version: VERSION, value: this.read(name) });
        if (!attempt(() => (sessionStorage.setItem(key, text), true))) survivesReload = false;
        const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
        fault = { cause: isFull ? "full" : "forbidden", survivesReload };
      }
    }
    this.fault = fault;
  }

  /** @param {string} name */
  #write(name) {
    const missing = this.#missing(name);
    if (missing.length === 0) return;
    const [key, old, value] = [this.#prefix + name, this.#stored(name), this.read(name)];
    if (old.text && !old.value) localStorage.setItem(`fourfall.unread.${key}`, old.text);
    const others = Object.entries(old.writers).filter(([writer]) => writer !== this.#writer);
    const writers = Object.fromEntries([...others, [this.#writer, this.#count]].slice(-MOST_WRITERS));
    if (value) localStorage.setItem(key, JSON.stringify({ version: VERSION, writers, value }));
    else {
      localStorage.removeItem(key);
      this.#changes.delete(name);
    }
    for (const change of missing) change.writtenAt = Date.now();
  }

  /** This tab's changes that the stored value lacks. One that has been removed since a change stays removed. @param {string} name */
  #missing(name) {
    const { text, writers } = this.#stored(name);
    return (this.#changes.get(name) ?? []).filter(
      ({ number, writtenAt }) =>
        !writtenAt ||
        (text !== null && Date.now() - writtenAt < RACE_MS && number > (writers[this.#writer] ?? 0)),
    );
  }

  /** @param {string} name @returns {Stored<T>} */
  #stored(name) {
    const text = attempt(() => localStorage.getItem(this.#prefix + name));
    const known = this.#parsed.get(name);
    if (known?.text === text) return known;
    const stored = this.#parse(text);
    this.#parsed.set(name, stored);
    return stored;
  }

  /** @param {string | null} text @returns {Stored<T>} */
  #parse(text) {
    const { version, writers, value } = attempt(() => JSON.parse(text ?? "")) ?? {};
    const sound = version === VERSION ? this.#kind.read(value) : null;
    return { text, value: sound, writers: (sound && writers) || {} };
  }
}
