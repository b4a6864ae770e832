// The words that all modules share. Nothing here, or anywhere in the page, decides what is legal or who has won.

/** @typedef {"red" | "black"} Colour */
/** @typedef {"classic" | "popout"} Variant */
/** @typedef {string} Move As the protocol writes it: `4`, `p4` or `draw`. */
/** @typedef {{ column: number, row: number }} Cell Both count from 0, and rows from the bottom. */
/** @typedef {{ variant: Variant, connect: number, columns: number, rows: number }} Rules `connect` is the length of a line. */
/** @typedef {{ variant: Variant, connect: number, start: string }} Start How a game begins. `start` is a FEN. */
/** @typedef {Start & { moves: Move[] }} Game */
/** @typedef {{ kind: "drop" | "pop", colour: Colour, cell: Cell }} Action */

/**
 * @typedef {{ kind: "turn" } | { kind: "won", winner: Colour, cells: Cell[] } | { kind: "draw", reason: string }} Status
 */

/** @typedef {{ kind: "estimate", cp: number, chances: number | null, line: Move[] }} Estimate `chances` is from 0 to 1, with a draw as half a win. Only an analysis gives a `line`. */

/**
 * What a move is worth to the side that makes it. Only an estimate is not proved.
 * @typedef {{ kind: "win" | "loss", plies: number | null } | { kind: "draw" } | Estimate} Value
 */

/** @type {Rules} */
export const USUAL_RULES = { variant: "classic", connect: 4, columns: 7, rows: 6 };

/** The five-in-a-row edition of the shops, whose two outer columns come filled. @type {Start} */
export const RETAIL_START = { variant: "classic", connect: 5, start: "b7r/r7b/b7r/r7b/b7r/r7b r" };

/** @param {Start} game @param {Move[]} [moves] @returns {Game} */
export const gameOf = ({ variant, connect, start }, moves = []) => ({ variant, connect, start, moves });

/** It is the same for games that begin alike. @param {Start} game */
export const startKey = ({ variant, connect, start }) => `${variant} ${connect} ${start}`;

/** @param {Colour} colour @returns {Colour} */
export const other = (colour) => (colour === "red" ? "black" : "red");

/** @param {number} column */
export const columnName = (column) => String.fromCharCode(97 + column);

/** @param {Cell} cell */
export const cellName = ({ column, row }) => `${columnName(column)}${row + 1}`;

/** @param {Cell} a @param {Cell} b */
export const isSameCell = (a, b) => a.column === b.column && a.row === b.row;

/** @param {number} column */
export const dropIn = (column) => `${column + 1}`;

/** @param {number} column */
export const popOf = (column) => `p${column + 1}`;

/** @param {Move} move A drop or a pop. */
export const columnOf = (move) => Number(move.replace("p", "")) - 1;

/** @param {Move} move */
export const isPop = (move) => move.startsWith("p");

/** A `newgame` that names a variant and no length means four. @param {number} connect */
const lengthWords = (connect) => (connect === 4 ? "" : ` connect ${connect}`);

/** The commands that set a game up, whatever came before. @param {Game} game */
export const commandsFor = ({ variant, connect, start, moves }) =>
  `newgame ${variant}${lengthWords(connect)}; position fen ${start} moves ${moves.join(" ")}`;

/** @param {Rules} rules */
export const commandForEmpty = ({ variant, connect, columns, rows }) =>
  `newgame ${variant} ${columns}x${rows}${lengthWords(connect)}`;
