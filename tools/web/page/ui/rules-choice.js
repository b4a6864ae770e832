// Choosing the variant, the size and the length of a line.

import { choice, row, valueOf } from "./controls.js";
import { h } from "./dom.js";
import { lengthName, unwinnable } from "./words.js";

/** @import { Rules, Variant } from "../model/game.js" */

/** The engine's limits, from protocol.md. */
const MOST_COLUMNS = 12;
/** @param {number} columns */
const mostRows = (columns) => Math.min(13, Math.floor(128 / columns) - 1);

/** @type {[Variant, string][]} */
const VARIANTS = [
  ["classic", "Classic"],
  ["popout", "PopOut"],
];

/** @type {[number, string][]} */
const LENGTHS = [3, 4, 5, 6].map((length) => [length, `${length}`]);

/** @param {number} connect */
const aboutPopOut = (connect) =>
  "Drop a disc, or pop one of yours out of the bottom row so that its column sinks. " +
  `If a pop gives both sides ${lengthName(connect)}, the popper wins.`;

/** @param {Rules} rules @param {(rules: Rules) => void} choose */
export function rulesChoice(rules, choose) {
  /** @param {number} columns */
  const widen = (columns) => choose({ ...rules, columns, rows: Math.min(rules.rows, mostRows(columns)) });
  return h(
    "div.rules",
    null,
    choice("Rules", VARIANTS, rules.variant, (variant) => choose({ ...rules, variant })),
    rules.variant === "popout" && h("p.note", null, aboutPopOut(rules.connect)),
    row(
      "Board",
      h(
        "div.size",
        null,
        select("Columns", "wide", MOST_COLUMNS, rules.columns, widen),
        select("Rows", "high", mostRows(rules.columns), rules.rows, (rows) => choose({ ...rules, rows })),
      ),
    ),
    choice("In a row", LENGTHS, rules.connect, (connect) => choose({ ...rules, connect })),
    h("div.verdict", { role: "status" }, unwinnable(rules) && h("p.fault", null, unwinnable(rules))),
  );
}

/** @param {string} label @param {string} unit @param {number} most @param {number} chosen @param {(count: number) => void} choose */
function select(label, unit, most, chosen, choose) {
  const options = Array.from({ length: most - 3 }, (_, index) =>
    h("option", { value: `${index + 4}` }, `${index + 4} ${unit}`),
  );
  /** @param {Event} event */
  const onchange = (event) => choose(Number(valueOf(event)));
  return h("select", { "aria-label": label, value: `${chosen}`, onchange }, options);
}
