// The state in the browser's storage. A tab reads back its own, and a new tab the latest of any.

import { FIRST_STATE, VIEWS } from "./state.js";

/** @import { State } from "./state.js" */

/** A change of shape needs a new version, and `restore` must go on reading the old ones. */
const VERSION = 1;
const KEY = "fourfall";
const UNREAD_KEY = "fourfall.unread";

/** @typedef {(value: any) => boolean} Check */

/** @param {Record<string, Check>} fields @returns {Check} */
const record = (fields) => (value) => Object.entries(fields).every(([name, check]) => check(value?.[name]));
/** @param {Check} check @returns {Check} */
const list = (check) => (value) => Array.isArray(value) && value.every(check);
/** @param {Check} check @returns {Check} */
const orNull = (check) => (value) => value === null || check(value);
/** @param {readonly unknown[]} choices @returns {Check} */
const oneOf = (choices) => (value) => choices.includes(value);
/** @param {RegExp} pattern @returns {Check} */
const text = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @param {number} least @returns {Check} */
const whole =
  (least, most = Infinity) =>
  (value) =>
    Number.isInteger(value) && value >= least && value <= most;

const flag = oneOf([true, false]);
const variant = oneOf(["classic", "popout"]);
const start = text(/^(([rb]|1[0-2]|[1-9](?!\d)){1,12}[/ ]){4,13}[rb]$/);
const moves = list(text(/^(p?\d\d?|draw)$/));

const isState = record({
  view: oneOf(VIEWS),
  study: (study) =>
    record({ variant, start, lines: list(record({ moves, kept: flag })) })(study) &&
    [study.played, study.shown].every(
      (place) =>
        whole(0, study.lines.length - 1)(place?.line) &&
        whole(0, study.lines[place.line].moves.length)(place.ply),
    ),
  opponent: oneOf(["computer", "friend"]),
  level: whole(1, 10),
  side: oneOf(["red", "black"]),
  showsThreats: flag,
  draft: orNull(record({ variant, start, from: text(/./) })),
  practice: record({
    rules: record({ variant, columns: whole(4, 12), rows: whole(4, 13) }),
    plies: whole(1),
    solved: whole(0),
    streak: whole(0),
  }),
  puzzle: orNull(
    record({
      game: record({ variant, start, moves }),
      plies: whole(1),
      tried: moves,
      missed: flag,
      helped: flag,
      counted: flag,
    }),
  ),
});

/** A browser may forbid storage or have it full, and the page must still work. @template T @param {() => T} use */
export function tryStorage(use) {
  try {
    return use();
  } catch {
    return null;
  }
}

/** @param {State} state @returns {boolean} Whether the browser took it. */
export function save(state) {
  const saved = JSON.stringify({ version: VERSION, ...state });
  tryStorage(() => localStorage.setItem(KEY, saved));
  return tryStorage(() => sessionStorage.setItem(KEY, saved)) !== null;
}

const read = () => tryStorage(() => sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY));

/** Keeps a copy of what is stored, which this page cannot use and is about to replace. */
export function setAside() {
  tryStorage(() => localStorage.setItem(UNREAD_KEY, read() ?? ""));
}

/** @returns {{ state: State, problem?: string }} */
export function restore() {
  const saved = read();
  if (!saved) return { state: FIRST_STATE };
  const { version, ...state } = tryStorage(() => JSON.parse(saved)) ?? {};
  if (version === VERSION && isState(state)) return { state };
  setAside();
  const cause = version > VERSION ? "is from a newer version of this page" : "is damaged";
  return { state: FIRST_STATE, problem: `The saved game ${cause}, so it was set aside.` };
}
