// Who was winning after each move: a bar up for red and down for black, solid where that is proved.

import { movesToEnd } from "../model/values.js";
import { h } from "./dom.js";

/** @import { Colour, Value } from "../model/game.js" */

/** @typedef {{ mover: Colour, value: Value | undefined, isError: boolean, label: string }} Point */

/** From -1 to 1 for the mover. A proof is always taller than an estimate, and grows as the end nears. @param {Value} value */
function height(value) {
  if (value.kind === "draw") return 0;
  if (value.kind === "estimate")
    return 0.45 * (value.chances === null ? Math.tanh(value.cp / 250) : 2 * value.chances - 1);
  const nearness = 1 - Math.min(movesToEnd(value) ?? 22, 22) / 22;
  return (value.kind === "win" ? 1 : -1) * (0.5 + 0.5 * nearness);
}

/** @param {Point[]} points One for each ply from 1. @param {number} current @param {string} summary @param {(ply: number) => void} go */
export function graph(points, current, summary, go) {
  const bars = points.map(({ mover, value, isError, label }, index) => {
    const forRed = value ? height(value) * (mover === "red" ? 1 : -1) : 0;
    const side = forRed > 0 ? "red" : forRed < 0 ? "black" : "level";
    return h(
      "div.slot",
      { class: index + 1 === current && "current", title: label, onclick: () => go(index + 1) },
      value && h("div.bar", { class: `${side} ${value.kind}`, style: { "--height": Math.abs(forRed) } }),
      isError && h("div.flag"),
    );
  });
  return h(
    "div.graph",
    { role: "img", "aria-label": summary },
    h("span.side", null, "Red is winning"),
    h("div.bars", null, bars),
    h("span.side", null, "Black is winning"),
  );
}
