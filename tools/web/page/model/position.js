// Discs on a board, to and from a FEN.

import { columnOf, isPop, other, startKey } from "./game.js";

/** @import { Cell, Colour, Game, Rules, Start } from "./game.js" */

/**
 * @typedef {object} Position
 * @property {(Colour | null)[][]} stacks Each is a column, from the bottom to its top disc. Only one that is being set up has gaps.
 * @property {number} rows
 * @property {Colour} turn
 */

const DIRECTIONS = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
];

/** @param {string} fen @returns {Position} */
export function readFen(fen) {
  const [grid, side] = fen.split(" ");
  const rows = grid
    .split("/")
    .map((row) => row.replace(/\d+/g, (run) => ".".repeat(Number(run))))
    .reverse();
  const stacks = [...rows[0]].map((_, column) => {
    const cells = rows.map((row) => (row[column] === "." ? null : colourOf(row[column])));
    return cells.slice(0, cells.findLastIndex(Boolean) + 1);
  });
  return { stacks, rows: rows.length, turn: colourOf(side) };
}

/** @param {string} letter @returns {Colour} */
const colourOf = (letter) => (letter === "r" ? "red" : "black");

/** @param {Position} position */
export function writeFen({ stacks, rows, turn }) {
  const lines = Array.from({ length: rows }, (_, row) =>
    stacks
      .map((stack) => stack[row]?.[0] ?? ".")
      .join("")
      .replace(/\.+/g, (run) => `${run.length}`),
  );
  return `${lines.reverse().join("/")} ${turn[0]}`;
}

/** It is the same for games that have come to one position, by whatever moves. @param {Game} game Its moves are known to be legal. */
export function positionKey(game) {
  const position = readFen(game.start);
  for (const move of game.moves.filter((each) => each !== "draw")) {
    const stack = position.stacks[columnOf(move)];
    if (isPop(move)) stack?.shift();
    else stack?.push(position.turn);
    position.turn = other(position.turn);
  }
  return startKey({ ...game, start: writeFen(position) });
}

/** The unbroken lines among some cells that are long enough to win, each from end to end. @param {Cell[]} cells @param {number} connect */
export function runsIn(cells, connect) {
  /** @param {Cell} cell @param {number} across @param {number} up */
  const beside = ({ column, row }, across, up) =>
    cells.find((each) => each.column === column + across && each.row === row + up);
  /** @param {Cell | undefined} cell @param {number} across @param {number} up @returns {Cell[]} */
  const from = (cell, across, up) => (cell ? [cell, ...from(beside(cell, across, up), across, up)] : []);
  return cells
    .flatMap((cell) =>
      DIRECTIONS.map(([across, up]) => (beside(cell, -across, -up) ? [] : from(cell, across, up))),
    )
    .filter((run) => run.length >= connect);
}

/** @param {string} fen */
export const isEmptyBoard = (fen) => !/[rb].* /.test(fen);

/** @param {Rules} rules @returns {Start} */
export function emptyStart({ variant, connect, columns, rows }) {
  const stacks = Array.from({ length: columns }, () => []);
  return { variant, connect, start: writeFen({ stacks, rows, turn: "red" }) };
}

/** @param {Start} game @returns {Rules} */
export function rulesOf({ variant, connect, start }) {
  const { stacks, rows } = readFen(start);
  return { variant, connect, columns: stacks.length, rows };
}
