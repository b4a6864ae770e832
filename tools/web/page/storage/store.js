// Values in the browser's `localStorage`, which several tabs change safely.
//
// A tab never writes back a copy that it read earlier. It hands over a change, which is applied to what is stored at that
// moment. Two tabs can still write in the same instant, so a value notes each writer's latest change, and a tab that finds
// its own missing applies it again. A change that the browser refuses waits in the same way, and counts in this tab meanwhile.

import { newId } from "../model/record.js";

/** @import { Check } from "./shapes.js" */

/** A change of shape needs a new version, and a migration from the old one. */
export const VERSION = 2;
/** A write that nothing has undone after this long is safe. */
const RACE_MS = 5000;
const MOST_WRITERS = 8;

/** @template T @typedef {{ number: number, apply: (old: T | null) => T | null, writtenAt?: number }} Change */
/** @template T @typedef {{ text: string | null, value: T | null, writers: Record<string, number> }} Stored */
/** @typedef {"full" | "forbidden"} StorageFault */

/** A browser may forbid storage or have it full, and the page must still work. @template T @param {() => T} use */
export function attempt(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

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
  #check;

  /** @param {string} prefix @param {Check} check @param {() => void} onNews Hears of the changes of other tabs. */
  constructor(prefix, check, onNews) {
    this.#prefix = prefix;
    this.#check = check;
    addEventListener("storage", ({ key }) => {
      if (key !== null && !key.startsWith(prefix)) return;
      this.flush();
      onNews();
    });
  }

  get names() {
    const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) =>
      key.startsWith(this.#prefix),
    );
    return [...new Set([...keys.map((key) => key.slice(this.#prefix.length)), ...this.#changes.keys()])];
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
    this.#changes.set(name, [...(this.#changes.get(name) ?? []), { number: ++this.#count, apply }]);
    this.flush();
  }

  /** Writes the changes that storage lacks. */
  flush() {
    this.fault = null;
    for (const [name, changes] of this.#changes) {
      const live = changes.filter(({ writtenAt }) => !writtenAt || Date.now() - writtenAt < RACE_MS);
      if (live.length > 0) this.#changes.set(name, live);
      else this.#changes.delete(name);
      try {
        this.#write(name);
      } catch (error) {
        this.fault =
          error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "forbidden";
      }
    }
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
    const { version, writers, value } = attempt(() => JSON.parse(text ?? "")) ?? {};
    const isSound = version === VERSION && this.#check(value);
    const stored = { text, value: isSound ? value : null, writers: (isSound && writers) || {} };
    this.#parsed.set(name, stored);
    return stored;
  }
}
