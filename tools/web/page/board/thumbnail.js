// A position, small enough for a list.

import { h } from "../ui/dom.js";

/** @import { Position } from "../model/position.js" */

/** @param {Position} position */
export function thumbnail({ stacks, rows }) {
  const [width, height] = [stacks.length * 10 + 4, rows * 10 + 4];
  const cells = stacks.flatMap((stack, column) =>
    Array.from({ length: rows }, (_, row) => ({
      colour: stack[row] ?? "empty",
      circle: `M${10 * column + 3} ${height - 7 - 10 * row}a4 4 0 1 0 8 0a4 4 0 1 0-8 0`,
    })),
  );
  const layers = ["empty", "red", "black"].map((colour) =>
    h(`path.${colour}`, { d: cells.flatMap((cell) => (cell.colour === colour ? cell.circle : [])).join("") }),
  );
  return h(
    "svg.thumbnail",
    { viewBox: `0 0 ${width} ${height}`, "aria-hidden": true },
    h("rect", { width, height, rx: 5 }),
    layers,
  );
}
