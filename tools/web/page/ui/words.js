// Moves, values and results in plain words.

import { cellName, columnName, columnOf, isPop, other } from "../model/game.js";
import { runsIn } from "../model/position.js";
import { bestOf, isDecided, isExact, movesToEnd } from "../model/values.js";

/** @import { Frame } from "../engine/frames.js" */
/** @import { Cell, Colour, Estimate, Move, Rules, Value } from "../model/game.js" */
/** @import { GameRecord } from "../model/record.js" */
/** @import { Position } from "../model/position.js" */

/** @typedef {{ title: string, detail: string, colour: Colour | null }} Headline */

/** An estimate nearer to 0 than this looks even. */
const EVEN_CP = 60;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} text The engine's messages have no capital or full stop. */
export const sentence = (text) => capital(text) + (/[.?!]$/.test(text) ? "" : ".");

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {Rules} rules */
export const rulesName = ({ variant, connect, columns, rows }) =>
  `${variant === "popout" ? "PopOut" : "Classic"} ${columns}×${rows}${connect === 4 ? "" : `, ${lengthName(connect)} in a row`}`;

/** @param {number} connect */
export const lengthName = (connect) =>
  "three four five six seven eight nine ten eleven twelve thirteen".split(" ")[connect - 3];

/** A warning, if no line fits on the board. @param {Rules} rules */
export const unwinnable = ({ connect, columns, rows }) =>
  connect > Math.max(columns, rows) &&
  `No line of ${lengthName(connect)} fits on ${columns}×${rows}, so nobody can win.`;

/** As in "a, b and c". @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/** As in "a, b or c". @param {string[]} items */
export const eitherOf = (items) => new Intl.ListFormat("en-GB", { type: "disjunction" }).format(items);

/** @param {GameRecord} record */
export const titleOf = ({ name, origin, players }) =>
  name ||
  {
    play: players.opponent === "friend" ? "Two players" : `You against level ${players.level}`,
    analysis: "Analysis",
    text: "Pasted game",
    puzzle: "Puzzle",
    setup: "Set-up position",
    draft: "Unfinished set-up",
  }[origin];

/** The usual number of a move, which is that of a pair of plies. @param {number} ply */
export const moveNumber = (ply) => Math.ceil(ply / 2);

/** As in "3. d1", or "3… d2" for the second of the pair. @param {number} ply @param {Frame} frame The one that the move led to. */
export const numberedMove = (ply, frame) =>
  `${moveNumber(ply)}${ply % 2 === 1 ? "." : "…"} ${lastMoveName(frame)}`;

/** Where a drop or a pop takes place. @param {Position} position @param {Move} move @returns {Cell} */
export function cellOf({ stacks }, move) {
  const column = columnOf(move);
  return { column, row: isPop(move) ? 0 : stacks[column].length };
}

/** A move that is yet to be made. @param {Position} position @param {Move} move */
export function moveName(position, move) {
  if (move === "draw") return move;
  return isPop(move) ? `pop ${columnName(columnOf(move))}` : cellName(cellOf(position, move));
}

/** The move that led to a frame. @param {Frame} frame */
export function lastMoveName({ action }) {
  if (!action) return "draw";
  return action.kind === "pop" ? `pop ${columnName(action.cell.column)}` : cellName(action.cell);
}

/** @param {Frame} frame */
export function lastMoveSentence({ action, parent }) {
  if (!action) return parent ? `${capital(parent.position.turn)} ends the game.` : "";
  return `${capital(action.colour)} ${action.kind === "pop" ? "pops" : "drops at"} ${cellName(action.cell)}.`;
}

/** Only a proof is certain, so it is never 0 or 100. @param {number} chances */
const percent = (chances) => `${Math.min(99, Math.max(1, Math.round(100 * chances)))}%`;

/** @param {Estimate} estimate */
const impression = ({ cp }) => (cp >= EVEN_CP ? "Good" : cp <= -EVEN_CP ? "Poor" : "Even");

/** The two short lines on a column. @param {Value} value */
export function valueLabel(value) {
  if (value.kind === "estimate") {
    return { word: value.chances === null ? impression(value) : percent(value.chances), note: "?" };
  }
  const moves = movesToEnd(value);
  return { word: capital(value.kind), note: moves ? `in ${moves}` : "" };
}

/** The same words, and what they leave to the eye. @param {Value} value */
export function spokenLabel(value) {
  const { word } = valueLabel(value);
  const moves = movesToEnd(value);
  return value.kind === "estimate"
    ? `${word}? Not proved`
    : moves
      ? `${word} in ${counted(moves, "move")}`
      : word;
}

/** @param {Value} value */
export function valuePhrase(value) {
  if (value.kind === "estimate") {
    const guess =
      value.chances === null
        ? `looks ${impression(value).toLowerCase()}`
        : `has chances of about ${percent(value.chances)}`;
    return `${guess}, not proved`;
  }
  const moves = movesToEnd(value);
  return (
    { win: "wins", loss: "loses", draw: "draws" }[value.kind] + (moves ? ` in ${counted(moves, "move")}` : "")
  );
}

/** Whose turn it is, or how the game ended. @param {Frame} frame @returns {Headline} */
export function statusHeadline({ status, position, connect }) {
  if (status.kind === "turn")
    return { title: `${capital(position.turn)} to move`, detail: "", colour: position.turn };
  if (status.kind === "draw") {
    const detail = status.reason === "full" ? "The board is full." : "The same position came up three times.";
    return { title: "Draw", detail, colour: null };
  }
  const runs = runsIn(status.cells, connect);
  /** @param {Cell[]} run */
  const span = (run) =>
    `${lengthName(run.length)} from ${cellName(run[0])} to ${cellName(run[run.length - 1])}`;
  const detail =
    runs.length === 1
      ? `${capital(lengthName(runs[0].length))} in a row: ${runs[0].map(cellName).join(", ")}.`
      : `${runs.length} lines at once: ${listed(runs.map(span))}.`;
  return { title: `${capital(status.winner)} wins`, detail, colour: status.winner };
}

/** What the values of all moves say about a position. @param {Colour} turn @param {Map<Move, Value>} values */
export function outlook(turn, values) {
  const best = bestOf(values);
  if (!isDecided(values) || best.kind === "estimate") {
    if ([...values.values()].some(({ kind }) => kind === "draw"))
      return `${capital(turn)} has at least a draw.`;
    if (best.kind === "estimate" && best.chances !== null)
      return `${capital(turn)}'s chances look about ${percent(best.chances)}, but that is not proved.`;
    const cp = best.kind === "estimate" ? best.cp : 0;
    const leader = capital(cp > 0 ? turn : other(turn));
    return `${Math.abs(cp) < EVEN_CP ? "It looks even" : `${leader} looks better`}, but that is not proved.`;
  }
  if (best.kind === "draw") return "With best play it is a draw.";
  const winner = best.kind === "win" ? turn : other(turn);
  const isWhole = [...values.values()].every(isExact);
  const moves = isWhole || best.kind === "win" ? movesToEnd(best) : null;
  return `With best play ${winner} wins${moves ? ` ${isWhole ? "in" : "within"} ${counted(moves, "move")}` : ""}.`;
}
