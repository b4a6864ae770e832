// The board as a drawing: discs behind a frame with holes, and marks in front of it.

import { cellName, isPop, isSameCell } from "../model/game.js";
import { h } from "../ui/dom.js";
import { PATHS } from "../ui/icons.js";
import { disc, emblem } from "./disc.js";
import { planMarks } from "./plan-marks.js";

/** @import { Plan } from "../model/plan.js" */
/** @import { Action, Cell, Move } from "../model/game.js" */
/** @import { Position } from "../model/position.js" */
/** @import { Child, Props } from "../ui/dom.js" */
/** @import { Motion } from "./motion.js" */

/** @typedef {{ move: Move, cell: Cell, kind: "good" | "bad" | "asked" }} Mark */
/** @typedef {{ threats?: Action[], marks?: Mark[], plan?: Plan, gaps?: Cell[] }} Drawing What lies over the discs. */
/** @typedef {Drawing & { position: Position, last?: Action | null, winning?: Cell[][], motion?: Motion | null }} Picture */

/** The frame's margin, in hundredths of a cell. The style sheet has it too. */
const MARGIN = 14;
const HOLE = 41;

/** @param {Picture} picture */
export function draw(picture) {
  const { position, winning = [], motion, threats = [], marks = [], plan, gaps = [] } = picture;
  const { stacks, rows } = position;
  const [width, height] = [stacks.length * 100 + 2 * MARGIN, rows * 100 + 2 * MARGIN];
  const cells = stacks.flatMap((_, column) => Array.from({ length: rows }, (_, row) => ({ column, row })));
  /** @param {Cell} cell */
  const centre = ({ column, row }) => [MARGIN + 50 + 100 * column, height - MARGIN - 50 - 100 * row];
  /** @param {Cell} cell @param {Child} content @param {Props} [props] */
  const at = (cell, content, props) =>
    content && h("g", { transform: `translate(${centre(cell)})`, ...props }, content);
  const holes = cells.map((cell) => hole(centre(cell))).join("");
  const frame = outline(width, height) + holes;

  return h(
    "svg.picture",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    h("rect.back", { x: 8, y: 8, width: width - 16, height: height - 16, rx: 24 }),
    h("path.shade", { d: frame, transform: "translate(0 5)" }),
    h(
      "g",
      null,
      cells.map((cell) => at(cell, discAt(picture, cell), { "data-cell": cellName(cell) })),
    ),
    h("g", null, motion && at(motion.action.cell, leaving(motion, rows))),
    h("path.frame", { d: frame }),
    winning.length > 0 && h("path.halo", { d: winning.map((run) => halo(run.map(centre))).join("") }),
    h("g.plan", { class: plan?.colour }, plan ? planMarks(plan, position, centre) : []),
    h(
      "g",
      null,
      gaps.map((cell) => at(cell, h("circle.gap", { r: 27 }))),
    ),
    h(
      "g",
      null,
      threats.map((threat) => at(threat.cell, threatSign(threat, threats))),
    ),
    h(
      "g",
      null,
      marks.map((mark) => at(mark.cell, markSign(mark))),
    ),
  );
}

/** @param {number} width @param {number} height */
function outline(width, height) {
  const r = 34;
  /** @param {number} x @param {number} y */
  const corner = (x, y) => `a${r} ${r} 0 0 1 ${x * r} ${y * r}`;
  return `M${r} 0H${width - r}${corner(1, 1)}V${height - r}${corner(-1, 1)}H${r}${corner(-1, -1)}V${r}${corner(1, -1)}z`;
}

/** @param {number[]} centre */
const hole = ([x, y]) =>
  `M${x - HOLE} ${y}a${HOLE} ${HOLE} 0 1 0 ${2 * HOLE} 0a${HOLE} ${HOLE} 0 1 0 ${-2 * HOLE} 0z`;

/** A ring around each cell of a line, joined up. @param {number[][]} centres In order. */
function halo(centres) {
  const [[x, y], [nextX, nextY]] = centres;
  const [dx, dy] = [nextX - x, nextY - y];
  const edge = HOLE / Math.hypot(dx, dy);
  const links = centres
    .slice(1)
    .map(([a, b]) => `M${a - edge * dx} ${b - edge * dy}L${a - (1 - edge) * dx} ${b - (1 - edge) * dy}`);
  return [...centres.map(hole), ...links].join("");
}

/** @param {Picture} picture @param {Cell} cell */
function discAt({ position, last, winning = [], motion }, cell) {
  const colour = position.stacks[cell.column][cell.row];
  if (!colour) return null;
  const move = motion && movement(motion, cell);
  const classes = [
    move,
    last?.kind === "drop" && isSameCell(last.cell, cell) && "last",
    winning.flat().some((each) => isSameCell(each, cell)) && "winning",
  ];
  const style = { "--cells": position.rows - cell.row };
  return disc(colour, { key: move ? motion : null, class: classes.filter(Boolean).join(" "), style });
}

/** @param {Motion} motion @param {Cell} cell */
function movement({ action, isUndo }, cell) {
  if (action.kind === "drop") return !isUndo && isSameCell(action.cell, cell) && "falls";
  return action.cell.column === cell.column && (isUndo ? "rises" : "sinks");
}

/** The disc that a move takes off the board. @param {Motion} motion @param {number} rows */
function leaving(motion, rows) {
  const { kind, colour, cell } = motion.action;
  if ((kind === "drop") !== motion.isUndo) return null;
  return disc(colour, {
    key: motion,
    class: kind === "drop" ? "lifts" : "pops",
    style: { "--cells": rows - cell.row },
  });
}

/** @param {Action} threat @param {Action[]} all */
function threatSign({ kind, colour, cell }, all) {
  const isShared = all.some((each) => each.colour !== colour && isSameCell(each.cell, cell));
  const shift = colour === "red" ? -18 : 18;
  const place =
    kind === "pop" ? "translate(28 28) scale(.7)" : isShared ? `translate(${shift} 0) scale(.66)` : null;
  return h(
    `g.threat.${colour}`,
    { transform: place },
    h("circle.ground", { r: 33 }),
    h("circle.edge", { r: 27 }),
    h("g", { transform: "scale(.62)" }, emblem(colour)),
  );
}

/** @param {Mark} mark */
function markSign({ move, kind }) {
  const sign = PATHS[kind === "bad" ? "cross" : kind === "asked" ? "question" : isPop(move) ? "pop" : "tick"];
  return h(
    `g.mark.${kind}`,
    null,
    h("circle", { r: 29 }),
    h("path", { d: sign, transform: "scale(1.7) translate(-12 -12)" }),
  );
}
