// A plan as marks on the board. A mark goes once play has made it void.

import {
  claimsOf,
  isEmptyCell,
  lowinversesOf,
  pairingsOf,
  ringedLinesOf,
  unknownPartsOf,
} from "../model/plan.js";
import { h } from "../ui/dom.js";
import { PATHS } from "../ui/icons.js";
import { disc } from "./disc.js";

/** @import { Cell } from "../model/game.js" */
/** @import { Plan } from "../model/plan.js" */
/** @import { Position } from "../model/position.js" */
/** @import { Child } from "../ui/dom.js" */

/** @param {string} name A class. @param {string} path On the icons' grid. */
const sign = (name, path) =>
  h(
    `g.sign.${name}`,
    null,
    h("circle", { r: 22 }),
    h("path", { d: path, transform: "scale(1.6) translate(-12 -12)" }),
  );

/** @param {Plan} plan @param {Position} position @param {(cell: Cell) => number[]} centre */
export function planMarks(plan, position, centre) {
  /** @param {Cell} cell */
  const isEmpty = (cell) => isEmptyCell(position, cell);
  /** @param {Cell[]} cells @param {Child} mark */
  const on = (cells, mark) =>
    cells.filter(isEmpty).map((cell) => h("g", { transform: `translate(${centre(cell)})` }, mark));
  /** @param {Cell[]} pair */
  const isOpen = (pair) =>
    pair.some(isEmpty) && pair.every(({ column, row }) => position.stacks[column][row] !== plan.colour);
  /** It bends where it has to pass other columns. @param {string} name @param {Cell[]} pair */
  function link(name, pair) {
    const [[fromX, fromY], [x, y]] = pair.map(centre);
    const bend = Math.abs(x - fromX) > 100 ? 90 : 0;
    return h(`path.${name}`, {
      d: `M${fromX} ${fromY}Q${(fromX + x) / 2} ${(fromY + y) / 2 - bend} ${x} ${y}`,
    });
  }

  const [claims, pairings] = [claimsOf(plan).filter(isOpen), pairingsOf(plan).filter(isOpen)];
  const barred = lowinversesOf(plan)
    .map(({ lower }) => lower)
    .filter((cells) => cells.every(isEmpty));
  return [
    ...ringedLinesOf(plan)
      .flat()
      .map(centre)
      .map(([cx, cy]) => h("circle.halo", { cx, cy, r: 41 })),
    ...barred.map((cells) => link("bond", cells)),
    ...[...claims, ...pairings].map((pair) => link("pairing", pair)),
    ...on(pairings.flat(), h("circle.dot", { r: 10 })),
    ...on(
      claims.map(([, upper]) => upper),
      h("g.claim", { transform: "scale(.56)" }, disc(plan.colour)),
    ),
    ...on(
      claims.map(([lower]) => lower),
      sign("cross", PATHS.cross),
    ),
    ...on(barred.flat(), sign("bars", "M9 7v10M15 7v10")),
    ...on(
      unknownPartsOf(plan).flatMap(({ cells }) => cells),
      sign("unknown", PATHS.question),
    ),
  ];
}
