// Moves as buttons that show their positions.

import { token } from "../board/disc.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { lastMoveName, moveNumber } from "./words.js";

/** @import { Frame } from "../engine/frames.js" */
/** @import { Child } from "./dom.js" */

/** @param {Frame[]} frames @param {number} ply @param {Frame} current @param {(ply: number) => void} go @param {Child} [remark] */
function moveButton(frames, ply, current, go, remark) {
  const frame = frames[ply];
  const colour = frame.action?.colour ?? frame.position.turn;
  return h(
    "button.move",
    { type: "button", "aria-current": frame === current && "step", onclick: () => go(ply) },
    token(colour),
    h("span.unseen", null, `Move ${moveNumber(ply)}, ${colour}: `),
    lastMoveName(frame),
    remark,
  );
}

/** A whole line, in numbered pairs. @param {Frame[]} frames @param {Frame} current @param {(ply: number) => void} go @param {(frame: Frame) => Child} [remarkOn] */
export function moveTable(frames, current, go, remarkOn) {
  /** @param {number} ply */
  const entry = (ply) => frames[ply] && moveButton(frames, ply, current, go, remarkOn?.(frames[ply]));
  const pairs = Array.from({ length: moveNumber(frames.length - 1) }, (_, index) =>
    h(
      "li",
      null,
      h("span.number", { "aria-hidden": true }, index + 1),
      entry(2 * index + 1),
      entry(2 * index + 2),
    ),
  );
  return h("ol.moves", null, pairs);
}

/** The moves after ply `from`, side by side. @param {string} label @param {Frame[]} frames @param {number} from @param {Frame} current @param {(ply: number) => void} go */
export const moveRow = (label, frames, from, current, go) =>
  h(
    "ol.line",
    { "aria-label": label },
    frames
      .slice(from + 1)
      .map((_, index) => h("li", null, moveButton(frames, from + 1 + index, current, go))),
  );

/** @param {boolean} hasPast @param {boolean} hasFuture @param {(plies: number) => void} step */
export const steppers = (hasPast, hasFuture, step) => [
  button("First position", hasPast && (() => step(-Infinity)), { icon: "first", look: "bare" }),
  button("Previous move", hasPast && (() => step(-1)), { icon: "back", look: "bare", repeats: true }),
  button("Next move", hasFuture && (() => step(1)), { icon: "forward", look: "bare", repeats: true }),
  button("Last position", hasFuture && (() => step(Infinity)), { icon: "last", look: "bare" }),
];
