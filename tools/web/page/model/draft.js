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

/** Whose move it is in a game is nobody's choice, and lasts until the first edit. @param {Start} game @param {string} [id] @returns {Draft} */
export const draftOf = (game, id) => ({ ...refTo(game, id), chosenTurn: null });

/** The side to move, where only a person's choice can explain it. @param {string} fen */
export function unusualTurn(fen) {
  const { stacks, turn } = readFen(fen);
  return turn === (behind(stacks) ?? "red") ? null : turn;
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

/** Fills a cell for the side to move, or empties it. In PopOut the discs need not be even, so the turn itself passes. @param {Draft} draft @param {Cell} cell @returns {Draft} */
export function withCellInTurn(draft, cell) {
  const { stacks, turn } = readFen(draft.start);
  const isEmpty = !stacks[cell.column][cell.row];
  const changed = withCell(draft, cell, isEmpty ? turn : null);
  if (draft.variant === "classic" || !(isEmpty || draft.chosenTurn)) return changed;
  return { ...withTurn(changed, other(turn)), chosenTurn: draft.chosenTurn && other(turn) };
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
