// The moves that the opening trainer teaches. `tools/web/repertoire.js` works them out.

import { columnOf, dropIn } from "./game.js";

/** @import { Move } from "./game.js" */
/** @import { Position } from "./position.js" */

/** @typedef {Record<string, Move>} Repertoire Red's move, under the key of each position. */

/** How many of red's moves it covers. */
export const OPENING_MOVES = 5;

/** The columns from the bottom, as in `,,,rb,,,`. @param {Position["stacks"]} stacks */
const spell = (stacks) => stacks.map((stack) => stack.map((colour) => colour?.[0]).join("")).join(",");

/** A position and its mirror image have one key. @param {Position["stacks"]} stacks */
export const keyOf = (stacks) => [spell(stacks), spell(stacks.toReversed())].sort()[0];

/** Which of red's moves a position asks for, from 1. @param {string} key */
export const moveNumberOf = (key) => key.split("r").length;

/** Turns a move of a position into that of its key, or back. @param {Position["stacks"]} stacks @param {Move} move */
export const oriented = (stacks, move) =>
  keyOf(stacks) === spell(stacks) ? move : dropIn(stacks.length - 1 - columnOf(move));

/** The move to learn, and its mirror image where the board is symmetric. @param {Repertoire} repertoire @param {Position["stacks"]} stacks */
export function movesToLearn(repertoire, stacks) {
  const move = repertoire[keyOf(stacks)];
  if (!move) return [];
  const isSymmetric = spell(stacks) === spell(stacks.toReversed());
  return [
    ...new Set([
      oriented(stacks, move),
      ...(isSymmetric ? [dropIn(stacks.length - 1 - columnOf(move))] : []),
    ]),
  ];
}
