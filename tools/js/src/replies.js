// The protocol's replies as data.

/** @import { Explanation, Move, MoveReview, Player, Solution, Value, Variant } from "./index.js" */

/** @typedef {{ variant: Variant, columns: number, rows: number, connect: number }} Rules */

export class EngineError extends Error {
  name = "EngineError";

  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** After `no-memory` the command goes on, with a smaller table. @param {string} line */
export const isError = (line) => /^error (?!no-memory)/.test(line);

/** The words after `start`, on each line that begins with it. @param {string[]} lines @param {string} start */
export const allAfter = (lines, start) =>
  lines.filter((line) => line.startsWith(`${start} `)).map((line) => line.slice(start.length + 1).split(" "));

/** The same for the last such line. @param {string[]} lines @param {string} start */
export const after = (lines, start) => allAfter(lines, start).at(-1) ?? [];

/** @param {string[]} words @param {string} name */
const field = (words, name) => (words.includes(name) ? words[words.indexOf(name) + 1] : undefined);

/** @param {string[]} words @param {string} name */
const numberField = (words, name) => (words.includes(name) ? Number(field(words, name)) : null);

/** @param {string} text @returns {Move} */
export const readMove = (text) => (/^\d+$/.test(text) ? Number(text) - 1 : text);

/** @param {string[]} lines The replies to `export` and `fen`. */
export function readGame(lines) {
  const exported = after(lines, "ok export");
  const rows = after(lines, "ok fen")[0].split("/");
  /** @type {Rules} */
  const rules = {
    variant: /** @type {Variant} */ (exported[1]),
    columns: rows[0].replace(/\d+/g, (empty) => ".".repeat(Number(empty))).length,
    rows: rows.length,
    connect: numberField(exported, "connect") ?? 4,
  };
  return { rules, discs: rows.join("").replace(/\d/g, "").length, commands: exported.join(" ") };
}

/** @param {string[]} words @returns {Value} */
function readValue(words) {
  const outcome = /** @type {Value["outcome"]} */ (words[0]);
  const plies = numberField(words, "plies");
  // The protocol gives no score in PopOut, where it is the signed plies.
  const signedPlies = outcome === "draw" ? 0 : plies && (outcome === "win" ? plies : -plies);
  const score = numberField(words, "score") ?? signedPlies;
  return { outcome, plies, score, estimate: numberField(words, "cp") };
}

/** @param {Value} value @returns {[number, number]} */
function rank({ outcome, plies, estimate }) {
  const length = plies ?? Number.MAX_SAFE_INTEGER;
  if (outcome === "win") return [1, -length];
  if (outcome === "loss") return [-1, length];
  return [0, outcome === "draw" ? -0.5 : (estimate ?? 0)];
}

/** @param {Value} a @param {Value} b */
export function compareValues(a, b) {
  const [first, second] = [rank(a), rank(b)];
  return first[0] - second[0] || first[1] - second[1];
}

/** @param {string[]} lines @returns {Solution} */
export function readSolution(lines) {
  const words = after(lines, "ok solve");
  const move = field(words, "move");
  return { ...readValue(words), move: move === undefined ? null : readMove(move) };
}

/** @param {string[]} lines @returns {[Move, Value][]} */
const readMoveValues = (lines) =>
  allAfter(lines, "info move").map(([move, ...words]) => [readMove(move), readValue(words)]);

/** The last lines have each move once, in the order of `legal`. @param {string[]} lines */
export function readAnalysis(lines) {
  const values = readMoveValues(lines);
  return new Map(values.slice(-new Map(values).size));
}

/** @param {string[]} lines @returns {Explanation} */
export function readExplanation(lines) {
  const [[move, value], [best, bestValue] = [move, value]] = readMoveValues(lines);
  const [, reason, ...words] = after(lines, "ok why");
  return {
    move,
    value,
    best,
    bestValue,
    reason,
    sentence: words.join(" "),
    line: after(lines, "info line").map(readMove),
    threats: allAfter(lines, "info threat").map(([player, place]) => [/** @type {Player} */ (player), place]),
    plan: allAfter(lines, "info plan").map(([player, rule, cells]) => ({
      player: /** @type {Player} */ (player),
      rule,
      cells: cells.split(","),
    })),
  };
}

/** @param {string[]} lines The replies to `review`, and to `fen` at the game's start. @returns {MoveReview[]} */
export function readReview(lines) {
  const redStarts = after(lines, "ok fen")[1] === "r";
  return allAfter(lines, "info review").map((words) => {
    const [ply, move, grade, , best] = words;
    const middle = words.indexOf("after");
    return {
      ply: Number(ply),
      player: (Number(ply) % 2 === 1) === redStarts ? "red" : "black",
      move: readMove(move),
      grade: /** @type {MoveReview["grade"]} */ (grade.replace("?", "")),
      isProved: !grade.endsWith("?"),
      best: best.split(",").map(readMove),
      before: readValue(words.slice(words.indexOf("before") + 1, middle)),
      after: readValue(words.slice(middle + 1)),
    };
  });
}
