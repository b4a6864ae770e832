// A caller's arguments as words of the protocol. Nothing that passes here can be taken for another command.

/** @import { Position, Question } from "./index.js" */

const MOST_COLUMNS = 12;
const ONE_MOVE = /^(draw|p?([a-l]\d{0,2}|[1-9]|1[0-2]))$/i;

/** @param {unknown} value */
const shown = (value) => (typeof value === "string" ? `'${value}'` : String(value)).slice(0, 40);

/** A misspelt option would otherwise be passed over. @param {unknown} options @param {string[]} names */
export function checkOptions(options, names) {
  if (typeof options !== "object" || options === null) {
    throw new TypeError(`${shown(options)} is no object of options; give one with ${names.join(", ")}`);
  }
  const unknown = Object.keys(options).find((name) => !names.includes(name));
  if (unknown) throw new TypeError(`${shown(unknown)} is not an option here; use ${names.join(", ")}`);
  if ("signal" in options && options.signal instanceof AbortController) {
    throw new TypeError("signal is an AbortController; give its .signal");
  }
}

/** @param {string} name @param {unknown} number */
export function count(name, number, least = 1, most = Number.MAX_SAFE_INTEGER) {
  if (typeof number !== "number") throw new TypeError(`${name} is ${shown(number)}; give a number`);
  if (Number.isInteger(number) && least <= number && number <= most) return number;
  const range = most === Number.MAX_SAFE_INTEGER ? `of ${least} or more` : `from ${least} to ${most}`;
  throw new RangeError(`${name} is ${number}; give a whole number ${range}`);
}

/** @param {string} name @param {unknown} text @param {string[]} choices */
export function oneOf(name, text, choices) {
  if (typeof text === "string" && choices.includes(text.toLowerCase())) return text;
  throw new RangeError(`${name} is ${shown(text)}; give ${choices.join(" or ")}`);
}

/** @param {unknown} move @param {number} columns */
export function moveText(move, columns) {
  if (typeof move === "number") return `${count("a column", move, 0, columns - 1) + 1}`;
  if (typeof move === "string" && ONE_MOVE.test(move)) return move;
  throw new TypeError(`${shown(move)} is not a move; give a column from 0, or text such as 'p4'`);
}

/** The commands that set a position up. @param {Position} position @param {Question} rules */
export function commandsFor(position, { variant, size, connect }) {
  const shape = /^(\d{1,2})x(\d{1,2})$/i.exec(size ?? "7x6");
  if (!shape) throw new RangeError(`size is ${shown(size)}; write columns x rows, as in '8x7'`);
  const [columns, rows] = [Number(shape[1]), Number(shape[2])];
  const name = oneOf("variant", variant ?? "classic", ["classic", "popout"]);
  const start = `newgame ${name} ${columns}x${rows} connect ${count("connect", connect ?? 4, 0)}`;
  return [start, setUp(position, columns, rows)];
}

/** @param {unknown} position @param {number} columns @param {number} rows */
function setUp(position, columns, rows) {
  if (typeof position === "string") return position.trim() ? load(position) : "";
  if (typeof position !== "object" || position === null) {
    throw new TypeError(`${shown(position)} is no position; give text such as '4453', or an array of moves`);
  }
  const items = listed(position);
  if (!Array.isArray(items)) {
    const { moves } = /** @type {{ moves?: unknown }} */ (position);
    const list = listed(moves);
    const texts = Array.isArray(list) ? list.map((move) => moveText(move, MOST_COLUMNS)) : moves;
    return load(json({ ...position, moves: texts }));
  }
  if (items.some((item) => isRow(item))) return load(json(items));
  const couldBeCells = items.every((item) => [-1, 0, 1, 2].includes(item));
  if (couldBeCells && items.length === columns * rows) return load(json(items));
  if (couldBeCells && items.length > 3 * rows) {
    throw new RangeError(
      `${items.length} cells are not a ${columns}x${rows} board; give its size, as in '8x7'`,
    );
  }
  return items.length > 0 ? `move ${Array.from(items, (move) => moveText(move, columns)).join(" ")}` : "";
}

/** @param {unknown} item */
const isRow = (item) => Array.isArray(listed(item)) || (typeof item === "string" && !ONE_MOVE.test(item));

/** A typed array as a plain one, and anything else as it is. @param {unknown} value */
const listed = (value) => (ArrayBuffer.isView(value) ? Array.from(/** @type {Int8Array} */ (value)) : value);

/** @param {unknown} value */
const json = (value) => JSON.stringify(value, (_, each) => listed(each));

/** As a JSON string in plain ASCII, with no `;` or `#`. @param {string} text */
function load(text) {
  /** @param {string} character */
  const escape = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `load ${JSON.stringify(text.toWellFormed()).replace(/[^ -~]|[;#]/g, escape)}`;
}
