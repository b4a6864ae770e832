// What all tabs share: the games, a record for each, and the progress of practice.

import { newRecord } from "../model/record.js";
import { isGameRecord, isProgress } from "./shapes.js";
import { Store } from "./store.js";

/** @import { GameRecord, GameRef } from "../model/record.js" */

/** @typedef {{ solved: number, streak: number, learned: string[] }} Progress Of puzzles, and the keys of opening positions. */

/** @type {Progress} */
const NO_PROGRESS = { solved: 0, streak: 0, learned: [] };

export class Library {
  /** Whether the browser has promised not to clear the games to make room. */
  isPersistent = false;
  #hasAskedToPersist = false;
  /** @type {Store<GameRecord>} */
  #games;
  /** @type {Store<Progress>} */
  #progress;

  /** @param {() => void} onNews Hears of the changes of other tabs. */
  constructor(onNews) {
    this.#games = new Store("fourfall.game.", isGameRecord, onNews);
    this.#progress = new Store("fourfall.progress", isProgress, onNews);
    navigator.storage?.persisted?.().then(this.#notePersistence, () => {});
  }

  /** @param {boolean} isPersistent */
  #notePersistence = (isPersistent) => (this.isPersistent = isPersistent);

  get fault() {
    return this.#games.fault ?? this.#progress.fault;
  }

  get unreadable() {
    return this.#games.unreadable;
  }

  /** The latest first, deleted ones too. */
  get games() {
    return this.#games.names
      .flatMap((id) => this.#games.read(id) ?? [])
      .sort((a, b) => b.changed - a.changed);
  }

  /** @param {string} id */
  find(id) {
    return this.#games.read(id);
  }

  /** Work on a game, which makes its record if need be, and brings it back if it was deleted. @param {GameRef} ref @param {(record: GameRecord) => GameRecord} apply */
  edit(ref, apply) {
    const changed = Date.now();
    this.put(ref.id, (old) => ({ ...apply(old ?? newRecord(ref)), changed, isDeleted: false }));
  }

  /** A change that leaves the game where it is in the list. @param {string} id @param {(record: GameRecord) => GameRecord} apply */
  annotate(id, apply) {
    this.#games.change(id, (old) => old && apply(old));
  }

  /** @param {string} id @param {(old: GameRecord | null) => GameRecord} apply */
  put(id, apply) {
    this.#games.change(id, apply);
    if (this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    navigator.storage?.persist?.().then(this.#notePersistence, () => {});
  }

  /** For good. The room that it frees goes to any changes that are waiting. @param {string} id */
  erase(id) {
    this.#games.change(id, () => null);
    this.#games.flush();
    this.#progress.flush();
  }

  get progress() {
    return this.#progress.read("") ?? NO_PROGRESS;
  }

  /** @param {(progress: Progress) => Partial<Progress>} changesTo */
  advance(changesTo) {
    this.#progress.change("", (old) => ({ ...(old ?? NO_PROGRESS), ...changesTo(old ?? NO_PROGRESS) }));
  }
}
