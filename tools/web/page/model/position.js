// Discs on a board, to and from a FEN.

/** @import { Colour, Rules, Start } from "./game.js" */

/**
 * @typedef {object} Position
 * @property {(Colour | null)[][]} stacks Each is a column, from the bottom to its top disc. Only one that is being set up has gaps.
 * @property {number} rows
 * @property {Colour} turn
 */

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
