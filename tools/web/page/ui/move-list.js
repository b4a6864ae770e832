// The moves of a line, the other lines, and the buttons that step through them.

import { token } from "../board/disc.js";
import { gameOf, sharedPlies, show } from "../model/study.js";
import { button, card } from "./controls.js";
import { h } from "./dom.js";
import { counted, lastMoveName } from "./words.js";

/** @import { App } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Child } from "./dom.js" */

/** The usual number of a move, which is that of a pair of plies. @param {number} ply */
export const moveNumber = (ply) => Math.ceil(ply / 2);

/** @param {Frame} frame After the move. @param {boolean} isCurrent @param {string} label @param {() => void} go @param {Child} [remark] */
export function moveButton(frame, isCurrent, label, go, remark) {
  const colour = frame.action?.colour ?? frame.position.turn;
  return h(
    "button.move",
    { type: "button", "aria-current": isCurrent && "step", onclick: go },
    token(colour),
    h("span.unseen", null, `${label}, ${colour}: `),
    lastMoveName(frame),
    remark,
  );
}

/** @param {App} app @param {Frame[]} frames @param {(frame: Frame) => Child} [remarkOn] */
export function moveList(app, frames, remarkOn) {
  const { study } = app.state;
  /** @param {number} ply */
  const entry = (ply) =>
    frames[ply] &&
    moveButton(
      frames[ply],
      ply === study.shown.ply,
      `Move ${moveNumber(ply)}`,
      () => app.update({ study: show(app.state.study, ply) }),
      remarkOn?.(frames[ply]),
    );
  const pairs = Array.from({ length: moveNumber(frames.length - 1) }, (_, index) =>
    h(
      "li",
      null,
      h("span.number", { "aria-hidden": true }, index + 1),
      entry(2 * index + 1),
      entry(2 * index + 2),
    ),
  );
  return card(
    "Moves",
    pairs.length > 0
      ? h("ol.moves", null, pairs)
      : h("p.note", null, "Make a move on the board, for either side."),
    study.lines.length > 1 &&
      h(
        "ul.lines",
        { "aria-label": "Lines" },
        study.lines.map((_, line) => h("li", null, lineButton(app, line))),
      ),
  );
}

/** @param {App} app @param {number} line */
function lineButton(app, line) {
  const { study } = app.state;
  const { moves, kept } = study.lines[line];
  const fork = sharedPlies(moves, study.lines[line === 0 ? study.shown.line : 0].moves);
  const own = app.frames.known(gameOf(study, line)).slice(fork + 1);
  const start = own.slice(0, 4).map(lastMoveName).join(", ") + (own.length > 4 ? " …" : "");
  const name = line === 0 ? (kept ? "The game" : "Main line") : kept ? "Played again" : "Variation";
  const summary = `from move ${moveNumber(fork + 1)}${start && `: ${start}`}`;
  return h(
    "button",
    {
      type: "button",
      "aria-pressed": line === study.shown.line,
      onclick: () => app.update({ study: show(app.state.study, line === 0 ? fork : fork + 1, line) }),
    },
    h("strong", null, name),
    " ",
    h("span", null, line === 0 ? counted(moveNumber(moves.length), "move") : summary),
  );
}

/** @param {App} app @param {number} plies */
export function step(app, plies) {
  const { study } = app.state;
  app.update({ study: show(study, study.shown.ply + plies) });
}

/** @param {App} app */
export function steppers(app) {
  const { lines, shown } = app.state.study;
  const [hasPast, hasFuture] = [shown.ply > 0, shown.ply < lines[shown.line].moves.length];
  return [
    button("First position", hasPast && (() => step(app, -Infinity)), { icon: "first", look: "bare" }),
    button("Previous move", hasPast && (() => step(app, -1)), { icon: "back", look: "bare" }),
    button("Next move", hasFuture && (() => step(app, 1)), { icon: "forward", look: "bare" }),
    button("Last position", hasFuture && (() => step(app, Infinity)), { icon: "last", look: "bare" }),
  ];
}
