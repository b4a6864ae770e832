// A plan in words: the steps that follow it, what they bring, and why a move leaves it.

import { token } from "../board/disc.js";
import { cellName, isSameCell, other } from "../model/game.js";
import { adviceOf, cellsWith, claimsOf, lowinversesOf, pairingsOf, unknownPartsOf } from "../model/plan.js";
import { h } from "./dom.js";
import { capital, eitherOf, lengthName, listed } from "./words.js";

/** @import { Frame } from "../engine/frames.js" */
/** @import { Cell } from "../model/game.js" */
/** @import { Plan } from "../model/plan.js" */

/** The word joiners keep it on one line. @param {Cell[]} cells */
const joined = (cells) => cells.map(cellName).join("\u2060–\u2060");
/** @param {Cell[]} cells */
const anyOf = (cells) => eitherOf(cells.map(cellName));
/** @param {Cell[]} cells */
const allOf = (cells) => listed(cells.map(cellName));
/** @param {Cell[]} a @param {Cell[]} b */
const byCell = ([a], [b]) => a.column - b.column || a.row - b.row;

/** @param {Plan} plan @param {number} connect */
function steps(plan, connect) {
  const claims = claimsOf(plan).sort(byCell);
  const pairs = [...claims, ...pairingsOf(plan)].sort(byCell);
  const bans = [
    claims.length > 0 && `never on a cross (${anyOf(claims.map(([lower]) => lower))})`,
    ...lowinversesOf(plan).map(({ lower }) => `not on the bars at ${anyOf(lower)} while both are empty`),
  ].filter(Boolean);
  return [
    `Complete ${lengthName(connect)} in a row.`,
    pairs.length > 0 &&
      `If ${other(plan.colour)} has just dropped in one cell of a pair and the other is empty, take it. The pairs are ${listed(pairs.map(joined))}.`,
    `Drop anywhere${bans.length > 0 ? `, but ${bans.join(", and ")}` : ""}.`,
  ].filter(Boolean);
}

/** @param {Plan} plan */
function gains(plan) {
  const [side, opponent] = [capital(plan.colour), other(plan.colour)];
  return [
    claimsOf(plan).length > 0 && `${side} gets the cell above each cross, if the game lasts.`,
    pairingsOf(plan).length > 0 && `${side} gets at least one cell of each pair with two dots.`,
    ...lowinversesOf(plan).map(({ upper }) => `${side} also gets ${anyOf(upper)}.`),
    ...cellsWith(plan, "aftereven").map(
      (line) =>
        `${side} gets all of the ringed line ${joined(line)}, so a line of ${opponent}'s that needs a cell above each of its gaps comes too late.`,
    ),
    ...cellsWith(plan, "before").map(
      (line) =>
        `${side} completes the ringed line ${joined(line)} before ${opponent} can have all the cells right above its gaps.`,
    ),
  ].filter(Boolean);
}

/** @param {Plan} plan @param {number} connect */
export function planWords(plan, connect) {
  const result = plan.goal === "win" ? "wins" : "gets at least a draw";
  const unknown = unknownPartsOf(plan).map(({ rule, cells }) => `“${rule}” on ${allOf(cells)}`);
  const why = gains(plan).join(" ");
  return h(
    "div.details.plan-words",
    null,
    unknown.length > 0 &&
      h(
        "p.fault",
        null,
        `This page does not know the plan's ${listed(unknown)}, so the steps below are not enough.`,
      ),
    h(
      "p.fact",
      null,
      token(plan.colour),
      `${capital(plan.colour)} ${result} by doing, at each turn, the first of these that it can:`,
    ),
    h(
      "ol.steps",
      null,
      steps(plan, connect).map((step) => h("li", null, step)),
    ),
    why && h("p.note", null, why),
  );
}

/** Why a plan does not allow a drop. @param {Plan} plan @param {Frame} frame The one before it. @param {Cell} cell */
export function departure(plan, frame, cell) {
  const { step, cells } = adviceOf(plan, frame);
  const opponent = other(plan.colour);
  if (step === "complete") return `${anyOf(cells)} would have completed ${lengthName(frame.connect)}.`;
  if (step === "answer" && frame.action)
    return `${capital(opponent)} has just taken ${cellName(frame.action.cell)}, so the plan takes the other cell of that pair, ${anyOf(cells)}.`;
  const barred = lowinversesOf(plan).find(({ lower }) => lower.some((each) => isSameCell(each, cell)));
  return barred
    ? `While ${allOf(barred.lower)} are both empty the plan takes neither, or ${opponent} could get both ${allOf(barred.upper)}.`
    : `${cellName(cell)} lets ${opponent} take ${cellName({ ...cell, row: cell.row + 1 })}, which the plan counts on.`;
}
