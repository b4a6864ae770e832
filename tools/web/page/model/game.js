// The words that all modules share. Nothing here, or anywhere in the page, knows the rules.

/** @typedef {"red" | "black"} Colour */
/** @typedef {"classic" | "popout"} Variant */
/** @typedef {string} Move As the protocol writes it: `4`, `p4` or `draw`. */
/** @typedef {{ column: number, row: number }} Cell Both count from 0, and rows from the bottom. */
/** @typedef {{ variant: Variant, columns: number, rows: number }} Rules */
/** @typedef {{ variant: Variant, start: string, moves: Move[] }} Game `start` is a FEN. */
/** @typedef {{ kind: "drop" | "pop", colour: Colour, cell: Cell }} Action */

/**
 * @typedef {{ kind: "turn" } | { kind: "won", winner: Colour, cells: Cell[] } | { kind: "draw", reason: string }} Status
 */

/**
 * What a move is worth to the side that makes it. Only an estimate is not proved.
 * @typedef {{ kind: "win" | "loss", plies: number | null } | { kind: "draw" } | { kind: "estimate", cp: number }} Value
 */

/** @param {Colour} colour @returns {Colour} */
export const other = (colour) => (colour === "red" ? "black" : "red");

/** @param {number} column */
export const columnName = (column) => String.fromCharCode(97 + column);

/** @param {Cell} cell */
export const cellName = ({ column, row }) => `${columnName(column)}${row + 1}`;

/** @param {number} column */
export const dropIn = (column) => `${column + 1}`;

/** @param {number} column */
export const popOf = (column) => `p${column + 1}`;

/** @param {Move} move A drop or a pop. */
export const columnOf = (move) => Number(move.replace("p", "")) - 1;

/** @param {Move} move */
export const isPop = (move) => move.startsWith("p");

/** The commands that set a game up, whatever came before. @param {Game} game */
export const commandsFor = ({ variant, start, moves }) =>
  `newgame ${variant}; position fen ${start} moves ${moves.join(" ")}`;

/** @param {Rules} rules */
export const commandForEmpty = ({ variant, columns, rows }) => `newgame ${variant} ${columns}x${rows}`;
