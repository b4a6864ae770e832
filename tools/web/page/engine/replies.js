// The protocol's replies as data.

/** @import { Action, Cell, Colour, Move, Status, Value } from "../model/game.js" */
/** @import { PlanPart } from "../model/plan.js" */

/**
 * @typedef {object} Grading
 * @property {number} ply Counted from 1.
 * @property {Move} move
 * @property {string} grade
 * @property {boolean} isProved
 * @property {Move[]} best
 * @property {Value} before
 * @property {Value} after
 */

/**
 * @typedef {object} Explanation
 * @property {Move} move
 * @property {Value} value
 * @property {string} sentence
 * @property {Move[]} line From that move on. The threats and the plan are those at its end.
 * @property {Action[]} threats
 * @property {PlanPart[]} plan
 */

/** The words after `start`, on each line that begins with it. @param {string[]} lines @param {string} start */
export const allAfter = (lines, start) =>
  lines
    .filter((line) => `${line} `.startsWith(`${start} `))
    .map((line) => line.slice(start.length).split(" ").filter(Boolean));

/** The same for the last such line. @param {string[]} lines @param {string} start */
export const after = (lines, start) => allAfter(lines, start).at(-1) ?? [];

/** @param {string[]} words @param {string} name */
export const field = (words, name) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);

/** @param {string} name @returns {Cell} */
const readCell = (name) => ({ column: name.charCodeAt(0) - 97, row: Number(name.slice(1)) - 1 });

/** @param {string[]} words @returns {Status} */
export function readStatus([kind, detail, , cells]) {
  if (kind === "turn") return { kind };
  if (kind === "draw") return { kind, reason: detail };
  return { kind: "won", winner: /** @type {Colour} */ (detail), cells: cells.split(",").map(readCell) };
}

/** @param {string[]} words @returns {Move[] | null} */
export const readLine = (words) => (words.includes("pv") ? words.slice(words.indexOf("pv") + 1) : null);

/** @param {string[]} words @returns {Value} */
export function readValue(words) {
  const [kind] = words;
  if (kind === "win" || kind === "loss") return { kind, plies: Number(field(words, "plies")) || null };
  if (kind === "draw") return { kind };
  const [win, draw] = words.slice(words.indexOf("wdl") + 1).map(Number);
  const chances = words.includes("wdl") ? (win + draw / 2) / 1000 : null;
  return { kind: "estimate", cp: Number(field(words, "cp") ?? 0), chances, line: readLine(words) ?? [] };
}

/** The disc that a move moved, if any. @param {string[]} lines @returns {Action | null} */
export function readAction(lines) {
  for (const kind of /** @type {const} */ (["drop", "pop"])) {
    const [colour, cell] = after(lines, `info ${kind}`);
    if (cell) return { kind, colour: /** @type {Colour} */ (colour), cell: readCell(cell) };
  }
  return null;
}

/** @param {string[]} words @returns {Action} */
export function readThreat([side, place]) {
  const colour = /** @type {Colour} */ (side);
  if (!place.startsWith("p")) return { kind: "drop", colour, cell: readCell(place) };
  return { kind: "pop", colour, cell: { column: Number(place.slice(1)) - 1, row: 0 } };
}

/** @param {string[]} lines The reply to `why`. @returns {Explanation} */
export function readExplanation(lines) {
  const [move, , ...words] = after(lines, "ok why");
  const line = after(lines, "info line");
  return {
    move,
    value: readValue(allAfter(lines, "info move")[0]?.slice(1) ?? []),
    sentence: words.join(" "),
    line: line.length > 0 ? line : [move],
    threats: allAfter(lines, "info threat").map(readThreat),
    plan: allAfter(lines, "info plan").map(([colour, rule, cells]) => ({
      colour: /** @type {Colour} */ (colour),
      rule,
      cells: cells.split(",").map(readCell),
    })),
  };
}

/** @param {string[]} words @returns {Grading} */
export function readGrading(words) {
  const [ply, move, grade, , best] = words;
  const middle = words.indexOf("after");
  return {
    ply: Number(ply),
    move,
    grade: grade.replace("?", ""),
    isProved: !grade.endsWith("?"),
    best: best.split(","),
    before: readValue(words.slice(words.indexOf("before") + 1, middle)),
    after: readValue(words.slice(middle + 1)),
  };
}
