// Editing a position by hand, and whose move it then is.

import { other } from "./game.js";
import { readFen, writeFen } from "./position.js";
import { refTo } from "./record.js";

/** @import { Cell, Colour, Start } from "./game.js" */
/** @import { Position } from "./position.js" */
/** @import { Draft } from "./state.js" */

/** The side with fewer discs, if there is one. @param {Position["stacks"]} stacks @returns {Colour | null} */
function behind(stacks) {
  const lead = stacks.flat().reduce((sum, disc) => sum + (disc === "red" ? 1 : disc ? -1 : 0), 0);
  return lead > 0 ? "black" : lead < 0 ? "red" : null;
}

/** @param {Start} game @param {string} [id] @returns {Draft} */
export function draftOf(game, id) {
  const { stacks, turn } = readFen(game.start);
  const fewer = behind(stacks);
  const starter = fewer ? other(fewer) : turn;
  const isUsual = game.variant === "classic" ? starter === "red" : turn === (fewer ?? "red");
  return { ...refTo(game, id), chosenTurn: isUsual ? null : game.variant === "classic" ? starter : turn };
}

/**
 * The side to move follows from the discs alone, never from the order of the clicks: it is the one with fewer, or else red.
 * A person's choice counts in PopOut, and in classic where both have as many.
 * @param {Draft} draft @param {Position["stacks"]} stacks @param {number} rows @returns {Draft}
 */
export function withDiscs(draft, stacks, rows) {
  const [fewer, { chosenTurn }] = [behind(stacks), draft];
  const turn = (draft.variant === "classic" ? (fewer ?? chosenTurn) : (chosenTurn ?? fewer)) ?? "red";
  return { ...draft, start: writeFen({ stacks, rows, turn }) };
}

/** Any cell may be filled or emptied, so that a picture can be copied in any order. @param {Draft} draft @param {Cell} cell @param {Colour | null} colour */
export function withCell(draft, { column, row }, colour) {
  const { stacks, rows } = readFen(draft.start);
  const stack = Array.from({ length: rows }, (_, each) =>
    each === row ? colour : (stacks[column][each] ?? null),
  );
  return withDiscs(draft, stacks.with(column, stack), rows);
}

/** @param {Draft} draft @param {Colour} turn @returns {Draft} */
export const withTurn = (draft, turn) => ({
  ...draft,
  chosenTurn: turn,
  start: writeFen({ ...readFen(draft.start), turn }),
});

/** The empty cells that have a disc above them. @param {Position} position @returns {Cell[]} */
export const gapsIn = ({ stacks }) =>
  stacks.flatMap((stack, column) => stack.flatMap((disc, row) => (disc ? [] : [{ column, row }])));
