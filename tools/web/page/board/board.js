// The board with its coordinates, and the buttons that lie over it.

import { gapsIn } from "../model/draft.js";
import { cellName, columnName, dropIn, isPop, popOf } from "../model/game.js";
import { bestOf, rank } from "../model/values.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { spokenLabel, valueLabel } from "../ui/words.js";
import { buttonGrid } from "./button-grid.js";
import { token } from "./disc.js";
import { draw } from "./picture.js";

/** @import { Cell, Move, Value, Variant } from "../model/game.js" */
/** @import { Position } from "../model/position.js" */
/** @import { Child } from "../ui/dom.js" */
/** @import { Picture } from "./picture.js" */

/**
 * @typedef {object} Offer
 * @property {Variant} variant
 * @property {Move[]} moves Those that can be made now.
 * @property {(move: Move) => void} onMove
 * @property {Map<Move, Value>} [values] A move that has none yet shows that one is coming.
 */

/** @param {Picture} picture @param {Offer} offer */
export function playingBoard(picture, offer) {
  const { stacks, turn } = picture.position;
  const drops = stacks.map((stack, column) => {
    const label = `Column ${columnName(column)}, ${stack.length > 0 ? `from the bottom ${stack.join(", ")}` : "empty"}`;
    return moveButton(offer, dropIn(column), label, h("span.cue", null, icon("down"), token(turn)));
  });
  const pops = stacks.map((_, column) =>
    moveButton(offer, popOf(column), `Column ${columnName(column)}, pop`, h("span.pill", null, "Pop")),
  );
  return layout(
    picture,
    buttonGrid("drops", "Drop a disc", stacks.length, drops),
    offer.variant === "popout" && buttonGrid("pop-row", "Pop a disc", stacks.length, pops),
  );
}

/** @param {Position} position @param {(cell: Cell) => void} onCell @param {Child} brush Shown above it. */
export function editingBoard(position, onCell, brush) {
  const { stacks, rows } = position;
  const cells = Array.from({ length: rows * stacks.length }, (_, index) => {
    const cell = { column: index % stacks.length, row: rows - 1 - Math.floor(index / stacks.length) };
    const label = `${cellName(cell)}, ${stacks[cell.column][cell.row] ?? "empty"}`;
    return h("button", { type: "button", "aria-label": label, onclick: () => onCell(cell) });
  });
  return layout(
    { position, gaps: gapsIn(position) },
    [h("div.brush.wide", null, brush), buttonGrid("cells", "Cells", stacks.length, cells)],
    null,
  );
}

/** @param {Picture} picture @param {Child | Child[]} over @param {Child} under */
function layout(picture, over, under) {
  const { stacks, rows } = picture.position;
  const numbers = Array.from({ length: rows }, (_, row) => h("span", null, rows - row));
  const letters = stacks.map((_, column) => h("span", null, columnName(column)));
  return h(
    "div.board",
    { class: under && "with-pops", style: { "--columns": stacks.length, "--rows": rows } },
    h("div.field", null, draw(picture), h("div.numbers", { "aria-hidden": true }, numbers), over),
    h("div.letters", { "aria-hidden": true }, letters),
    under,
  );
}

/** @param {Offer} offer @param {Move} move @param {string} label @param {Child} cue What it shows when values are off. */
function moveButton({ moves, onMove, values }, move, label, cue) {
  const isOpen = moves.includes(move);
  const value = values?.get(move);
  const isBest = Boolean(value && values?.size === moves.length && rank(value) === rank(bestOf(values)));
  const worth = value ? `: ${spokenLabel(value)}${isBest ? ", best" : ""}` : "";
  return h(
    "button",
    {
      type: "button",
      "data-move": move,
      "aria-label": label + worth,
      "aria-disabled": !isOpen,
      onclick: () => onMove(move),
    },
    values ? isOpen && chip(value, isBest, isPop(move)) : cue,
  );
}

/** @param {Value | undefined} value @param {boolean} isBest @param {boolean} isOfPop */
function chip(value, isBest, isOfPop) {
  if (!value) return h("span.chip.pending");
  const { word, note } = valueLabel(value);
  return h(
    "span.chip",
    { class: `${value.kind}${isBest ? " best" : ""}` },
    isOfPop && h("small", null, "Pop "),
    h("b", null, word),
    " ",
    note && h("span", null, note),
  );
}
