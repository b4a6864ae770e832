// What all tabs share: the games, a record for each, and the progress of practice.
//
// Key                     Holds
// fourfall.game.<id>      A game. One that is damaged or of a later version is left alone, and the list says so.
// fourfall.progress       The progress
// fourfall.tab            The latest tab's state. Each tab has its own in `sessionStorage`.
// fourfall.waiting.<key>  In `sessionStorage`, a value that `localStorage` has refused
// fourfall.unread[.<key>] A copy of a value that could not be read and had to be replaced
// fourfall                Version 1, until it is converted

import { NO_PROGRESS, mergedProgress } from "../model/progress.js";
import { merged, newId, newRecord, withFacts } from "../model/record.js";
import { asGameRecord, asProgress } from "./shapes.js";
import { Store } from "./store.js";

/** @import { Progress } from "../model/progress.js" */
/** @import { GameRecord, GameRef } from "../model/record.js" */

export class Library {
  /** Whether the browser has promised not to clear the games to make room. */
  isPersistent = false;
  #hasAskedToPersist = false;
  /** For progress that has no id yet. */
  #spareId = newId();
  #onNews;
  /** @type {Store<GameRecord>} */
  #games;
  /** @type {Store<Progress>} */
  #progress;

  /** @param {() => void} onNews Hears of the changes of other tabs, and of the browser's promise. */
  constructor(onNews) {
    this.#onNews = onNews;
    this.#games = new Store("fourfall.game.", { read: asGameRecord, merge: merged }, onNews);
    this.#progress = new Store("fourfall.progress", { read: asProgress, merge: mergedProgress }, onNews);
    navigator.storage?.persisted?.().then(this.#notePersistence, () => {});
  }

  /** @param {boolean} isPersistent */
  #notePersistence = (isPersistent) => {
    if (isPersistent === this.isPersistent) return;
    this.isPersistent = isPersistent;
    this.#onNews();
  };

  /** The worse one. */
  get fault() {
    const [games, progress] = [this.#games.fault, this.#progress.fault];
    return progress && games?.survivesReload !== false ? progress : games;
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
    this.put(ref.id, (old) => {
      const record = { ...apply(old ?? newRecord(ref)), changed };
      return record.isDeleted ? withFacts(record, { isDeleted: false }) : record;
    });
  }

  /** A change that leaves the game where it is in the list. @param {string} id @param {(record: GameRecord) => GameRecord} apply */
  annotate(id, apply) {
    this.#games.change(id, (old) => old && apply(old));
  }

  /** @param {string} id @param {(old: GameRecord | null) => GameRecord} apply */
  put(id, apply) {
    this.#games.change(id, apply);
    this.#askToPersist();
  }

  #askToPersist() {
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

  /** @param {(progress: Progress) => Progress} apply */
  advance(apply) {
    this.#progress.change("", (old) => apply({ ...(old ?? NO_PROGRESS), id: old?.id || this.#spareId }));
    this.#askToPersist();
  }
}
