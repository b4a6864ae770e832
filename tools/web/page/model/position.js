// Discs on a board, to and from a FEN.

/** @import { Colour, Game, Rules } from "./game.js" */

/** @typedef {{ stacks: Colour[][], rows: number, turn: Colour }} Position Each stack is a column, from the bottom. */

/** @param {string} fen @returns {Position} */
export function readFen(fen) {
  const [grid, side] = fen.split(" ");
  const rows = grid
    .split("/")
    .map((row) => row.replace(/\d+/g, (run) => ".".repeat(Number(run))))
    .reverse();
  const stacks = [...rows[0]].map((_, column) =>
    rows.filter((row) => row[column] !== ".").map((row) => colourOf(row[column])),
  );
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

/** @param {Rules} rules @returns {Game} */
export function emptyGame({ variant, columns, rows }) {
  const stacks = Array.from({ length: columns }, () => []);
  return { variant, start: writeFen({ stacks, rows, turn: "red" }), moves: [] };
}

/** @param {Pick<Game, "variant" | "start">} game @returns {Rules} */
export function rulesOf({ variant, start }) {
  const { stacks, rows } = readFen(start);
  return { variant, columns: stacks.length, rows };
}
