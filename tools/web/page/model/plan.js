// A plan as `why` gives it, and the moves that it allows. "Plans" in protocol.md has the rules.

import { isSameCell } from "./game.js";

/** @import { Frame } from "../engine/frames.js" */
/** @import { Explanation } from "../engine/replies.js" */
/** @import { Cell, Colour } from "./game.js" */
/** @import { Position } from "./position.js" */

/** @typedef {{ colour: Colour, rule: string, cells: Cell[] }} PlanPart */
/** @typedef {{ colour: Colour, goal: "win" | "draw", parts: PlanPart[] }} Plan With the goal of a draw it may still win. */

/**
 * What a plan asks for at one turn: the first of its three steps that applies, and the cells that this allows.
 * @typedef {{ step: "complete" | "answer" | "wait", cells: Cell[] }} Advice
 */

/** Their cells are a lower and an upper one, and the upper one is won. */
const CLAIMS = ["claimeven", "claimodd"];
/** Their cells come in pairs too, and one of each is won. */
const PAIRINGS = ["vertical", "baseinverse", "lowinverse"];
/** Their cells are a line of the plan's own side. */
const LINES = ["aftereven", "before"];

/** A plan is the winner's, or in a draw that of the side with something to prove. @param {Explanation} explanation @returns {Plan | undefined} */
export const planOf = ({ plan: parts, value }) =>
  parts[0] && { colour: parts[0].colour, goal: value.kind === "draw" ? "draw" : "win", parts };

/** @param {Plan} plan @param {string[]} rules */
export const cellsWith = ({ parts }, ...rules) =>
  parts.filter(({ rule }) => rules.includes(rule)).map(({ cells }) => cells);

/** Each has its lower and its upper cell. @param {Plan} plan */
export const claimsOf = (plan) => cellsWith(plan, ...CLAIMS);

/** The pairs that claim nothing. @param {Plan} plan */
export const pairingsOf = (plan) =>
  cellsWith(plan, ...PAIRINGS).flatMap((cells) =>
    cells.flatMap((cell, index) => (index % 2 === 1 ? [[cells[index - 1], cell]] : [])),
  );

/** The two lower and the two upper cells of each Lowinverse. @param {Plan} plan */
export const lowinversesOf = (plan) =>
  cellsWith(plan, "lowinverse").map(([a, b, c, d]) => ({ lower: [a, c], upper: [b, d] }));

/** @param {Plan} plan */
export const ringedLinesOf = (plan) => cellsWith(plan, ...LINES);

/** A later engine may have more rules. A plan with one of them cannot be followed from this page, which must say so. @param {Plan} plan */
export const unknownPartsOf = ({ parts }) =>
  parts.filter(({ rule }) => ![...CLAIMS, ...PAIRINGS, ...LINES].includes(rule));

/** @param {Position} position @param {Cell} cell */
export const isEmptyCell = ({ stacks }, { column, row }) => !stacks[column][row];

/** The cells that the third step rules out now. @param {Plan} plan @param {Position} position */
export const forbiddenCells = (plan, position) =>
  [...claimsOf(plan).map(([lower]) => [lower]), ...lowinversesOf(plan).map(({ lower }) => lower)]
    .filter((cells) => cells.every((cell) => isEmptyCell(position, cell)))
    .flat();

/** @param {Plan} plan @param {Frame} frame The plan's side is to move. @returns {Advice} */
export function adviceOf(plan, { position, threats, action }) {
  const playable = position.stacks
    .map((stack, column) => ({ column, row: stack.length }))
    .filter(({ row }) => row < position.rows);
  /** @param {Cell[]} cells */
  const among = (cells) => (/** @type {Cell} */ cell) => cells.some((each) => isSameCell(each, cell));

  const wins = playable.filter(
    among(threats.filter(({ colour }) => colour === plan.colour).map(({ cell }) => cell)),
  );
  if (wins.length > 0) return { step: "complete", cells: wins };
  const touched = [...claimsOf(plan), ...pairingsOf(plan)].find((pair) => action && among(pair)(action.cell));
  const answers = playable.filter(among(touched ?? []));
  if (answers.length > 0) return { step: "answer", cells: answers };
  const isForbidden = among(forbiddenCells(plan, position));
  return { step: "wait", cells: playable.filter((cell) => !isForbidden(cell)) };
}
