// A plan in words. Its rules are named as in Victor Allis's thesis of 1988.

import { cellName, columnName, other } from "../model/game.js";
import { claimedBy, lineOf, pairsOf } from "../model/plan.js";
import { capital, listed } from "./words.js";

/** @import { Cell, Colour } from "../model/game.js" */
/** @import { PlanPart } from "../model/plan.js" */

/** @param {Cell[][]} groups */
const named = (groups) => listed(groups.map((cells) => cells.map(cellName).join("–")));

/** @param {PlanPart[]} plan @returns {{ colour: Colour, text: string }[]} */
export function planSentences(plan) {
  if (plan.length === 0) return [];
  const { colour } = plan[0];
  const side = capital(colour);
  const columns = [...new Set(plan.flatMap(claimedBy).map(({ column }) => columnName(column)))].sort();
  const pairs = plan.filter((part) => claimedBy(part).length === 0).flatMap(pairsOf);
  const lines = plan.map(lineOf).filter((cells) => cells.length > 0);
  const texts = [
    columns.length > 0 &&
      `${side} answers on top in ${columns.length > 1 ? "columns" : "column"} ${listed(columns)}, and so gets the cells with a small disc.`,
    pairs.length > 0 &&
      `${side} answers one linked cell with the other, and so gets at least one of each pair: ${named(pairs)}.`,
    ...lines.map(
      (cells) =>
        `${side} completes the ringed line ${named([cells])} before ${other(colour)} can get all the cells above its gaps.`,
    ),
  ];
  return texts.flatMap((text) => (text ? [{ colour, text }] : []));
}
