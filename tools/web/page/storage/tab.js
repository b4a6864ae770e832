// A tab's own state in the browser's storage. A tab reads back its own, and a new tab the latest of any. It only points at
// games, so nothing is lost when it is replaced.

import { firstState } from "../model/state.js";
import { migrate } from "./migration.js";
import { asState } from "./shapes.js";
import { VERSION, attempt } from "./store.js";

/** @import { State } from "../model/state.js" */
/** @import { Library } from "./library.js" */

const KEY = "fourfall.tab";

/** @param {State} state */
export function saveTab(state) {
  const saved = JSON.stringify({ version: VERSION, ...state });
  attempt(() => localStorage.setItem(KEY, saved));
  attempt(() => sessionStorage.setItem(KEY, saved));
}

/** @param {() => Storage} storage @returns {State | null} */
function read(storage) {
  const { version, ...state } = attempt(() => JSON.parse(storage().getItem(KEY) ?? "")) ?? {};
  return version === VERSION ? asState(state) : null;
}

/** @param {Library} library @returns {{ state: State, problem?: string }} */
export function restoreTab(library) {
  const latest = migrate(() => localStorage, library);
  const own = migrate(() => sessionStorage, library);
  const state =
    own.state ?? read(() => sessionStorage) ?? latest.state ?? read(() => localStorage) ?? firstState();
  saveTab(state);
  return { state, problem: own.problem ?? latest.problem };
}
