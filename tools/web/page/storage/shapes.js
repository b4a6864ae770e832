// Checks that what comes from storage or a file has the shape that the page expects.

import { PRACTICE_VIEWS, VIEWS } from "../model/state.js";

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
export const moves = list(text(/^(p?\d\d?|draw)$/));
export const SIZE = { columns: whole(4, 12), rows: whole(4, 13) };
export const PLAYERS = { opponent: oneOf(["computer", "friend"]), level: whole(1, 10), side: colour };
export const PUZZLE = { plies: whole(1), tried: moves, missed: flag, helped: flag, counted: flag };

const connect = whole(3, 6);
const rules = object({ variant, connect, ...SIZE });
const place = object({ moves, ply: whole(0) });
const REF = { id: text(/^[\w-]{1,40}$/), variant, connect, start };

export const isGameRecord = object({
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

export const isProgress = object({ solved: whole(0), streak: whole(0), learned: list(text(/^[rb,]+$/)) });

export const isState = object({
  view: oneOf(VIEWS),
  game: object(REF),
  played: place,
  analysed: place,
  reviewed: place,
  players: object(PLAYERS),
  showsThreats: flag,
  draft: orNull(object({ ...REF, chosenTurn: orNull(colour) })),
  pasteRules: rules,
  practice: oneOf(PRACTICE_VIEWS),
  puzzleKind: object({ rules, plies: whole(1) }),
  puzzle: orNull(object({ game: object({ variant, connect, start, moves }), ...PUZZLE })),
  opening: moves,
});
