// The parts of a plan, as `why` gives them. A rule that is not known here is left out of words and drawings.

/** @import { Cell, Colour } from "./game.js" */

/** @typedef {{ colour: Colour, rule: string, cells: Cell[] }} PlanPart */

/** Their cells come in pairs, lower and upper, and the upper one is won. */
const CLAIMS = ["claimeven", "claimodd"];
/** Their cells come in pairs too, and one of each is won. */
const PAIRINGS = ["vertical", "baseinverse", "lowinverse"];
/** Their cells are a line of the plan's own side. */
const LINES = ["aftereven", "before"];

/** The cells that answer each other. @param {PlanPart} part */
export const pairsOf = ({ rule, cells }) =>
  [...CLAIMS, ...PAIRINGS].includes(rule)
    ? cells.flatMap((cell, index) => (index % 2 === 1 ? [[cells[index - 1], cell]] : []))
    : [];

/** The cells that it makes sure of. @param {PlanPart} part */
export const claimedBy = (part) =>
  CLAIMS.includes(part.rule) ? pairsOf(part).map(([, upper]) => upper) : [];

/** @param {PlanPart} part */
export const lineOf = ({ rule, cells }) => (LINES.includes(rule) ? cells : []);
