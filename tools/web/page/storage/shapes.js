// Checks that what comes from storage or a file has the shape that the page expects, and fills in the fields that
// are younger than its version.

import { unusualTurn } from "../model/draft.js";
import { NO_PROGRESS } from "../model/progress.js";
import { ownerOf } from "../model/record.js";
import { PRACTICE_VIEWS, VIEWS } from "../model/state.js";

/** @import { Progress } from "../model/progress.js" */
/** @import { GameRecord } from "../model/record.js" */
/** @import { State } from "../model/state.js" */

/** @typedef {(value: any) => boolean} Check */

/** @param {Record<string, Check>} fields @returns {Check} */
export const object = (fields) => (value) =>
  Object.entries(fields).every(([name, check]) => check(value?.[name]));
/** @param {Check} check @returns {Check} */
export const list = (check) => (value) => Array.isArray(value) && value.every(check);
/** @param {Check} check @returns {Check} */
export const orNull = (check) => (value) => value === null || check(value);
/** @param {readonly unknown[]} choices @returns {Check} */
export const oneOf = (choices) => (value) => choices.includes(value);
/** @param {RegExp} pattern @returns {Check} */
export const text = (pattern) => (value) => typeof value === "string" && pattern.test(value);
/** @param {number} least @returns {Check} */
export const whole =
  (least, most = Infinity) =>
  (value) =>
    Number.isInteger(value) && value >= least && value <= most;

export const flag = oneOf([true, false]);
export const colour = oneOf(["red", "black"]);
export const variant = oneOf(["classic", "popout"]);
export const start = text(/^(([rb]|1[0-2]|[1-9](?!\d)){1,12}[/ ]){4,13}[rb]$/);
const move = text(/^(p?\d\d?|draw)$/);
export const moves = list(move);
export const SIZE = { columns: whole(4, 12), rows: whole(4, 13) };
export const PLAYERS = { opponent: oneOf(["computer", "friend"]), level: whole(1, 10), side: colour };
export const PUZZLE = { plies: whole(1), tried: moves, missed: flag, helped: flag, counted: flag };

const connect = whole(3, 6);
const rules = object({ variant, connect, ...SIZE });
const place = object({ moves, ply: whole(0) });
const game = object({ variant, connect, start, moves });
const id = text(/^[\w-]{1,40}$/);
const REF = { id, variant, connect, start };
/** @type {Check} */
const counts = (value) => value instanceof Object && Object.values(value).every(whole(0));
const plan = object({
  colour,
  goal: oneOf(["win", "draw"]),
  parts: list(object({ colour, rule: text(/./), cells: list(object({ column: whole(0), row: whole(0) })) })),
});

const isGameRecord = object({
  ...REF,
  main: moves,
  variations: list(moves),
  name: text(/^/),
  origin: oneOf(["play", "analysis", "text", "puzzle", "setup", "draft"]),
  players: object(PLAYERS),
  own: oneOf(["red", "black", "both", "neither"]),
  mistakes: list(
    object({ moves, colour, goal: oneOf(["win", "draw"]), best: moves, tried: whole(0), isSolved: flag }),
  ),
  changed: whole(0, 8e15),
  isDeleted: flag,
});

/** @param {any} value @returns {GameRecord | null} */
export function asGameRecord(value) {
  if (!isGameRecord(value)) return null;
  const { name, own, origin, changed } = value;
  // Without stamps, a name or a side is known to be a person's choice only if it is not the usual one.
  const isOwnChosen =
    own !== ownerOf({ ...value, origin: origin === "puzzle" ? "text" : origin, stamps: {} });
  const record = {
    chosenTurn: origin === "draft" ? unusualTurn(value.start) : null,
    computerMoves: [],
    stamps: { main: changed, players: changed, name: name ? 1 : 0, own: isOwnChosen ? 1 : 0 },
    ...value,
  };
  return object({ chosenTurn: orNull(colour), computerMoves: list(id), stamps: counts })(record)
    ? record
    : null;
}

/** @param {any} value @returns {Progress | null} */
export function asProgress(value) {
  const progress = { ...NO_PROGRESS, ...value };
  const isSound =
    object({ solved: whole(0), streak: whole(0), learned: list(text(/^[rb,]+$/)) })(value) &&
    object({ id: text(/^\w*$/), elsewhere: counts, revealed: list(text(/./)), stamps: counts })(progress);
  return isSound ? progress : null;
}

const isState = object({
  view: oneOf(VIEWS),
  game: object(REF),
  played: place,
  analysed: place,
  reviewed: place,
  players: object(PLAYERS),
  guests: orNull(object(PLAYERS)),
  showsThreats: flag,
  draft: orNull(object({ ...REF, chosenTurn: orNull(colour) })),
  pasteRules: rules,
  practice: oneOf(PRACTICE_VIEWS),
  puzzleKind: object({ rules, plies: whole(1) }),
  puzzle: orNull(object({ game, ...PUZZLE, refutation: orNull(move) })),
  opening: moves,
  asked: orNull(text(/./)),
  rehearsal: orNull(object({ game, plan, tried: moves, from: oneOf(VIEWS) })),
});

/** @param {any} value @returns {State | null} */
export function asState(value) {
  const puzzle = value.puzzle && { refutation: null, ...value.puzzle };
  const state = { guests: value.players, asked: null, rehearsal: null, ...value, puzzle };
  return isState(state) ? state : null;
}
