// What several views have in common.

import { playingBoard } from "../board/board.js";
import { gameOf, playFrom } from "../model/study.js";
import { button } from "../ui/controls.js";

/** @import { App, Shown, Subject } from "../app.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Action, Colour, Move, Value } from "../model/game.js" */

/** How long the computer waits, so that one disc lands before the next falls. */
const PAUSE_MS = 500;

/**
 * @param {App} app @param {Shown} shown
 * @param {{ isOpen?: boolean, marks?: Mark[], threats?: Action[], values?: Map<Move, Value> }} extras
 */
export function boardOf(app, { game, frame, motion }, { isOpen = true, marks, threats, values }) {
  const { position, status, action, legal } = frame;
  const winning = status.kind === "won" ? status.cells : [];
  return playingBoard(
    { position, last: action, winning, motion, marks, threats },
    { variant: game.variant, moves: isOpen ? legal : [], onMove: (move) => app.move(move), values },
  );
}

/** The one move that has no place on the board. @param {App} app @param {Shown} shown */
export const drawButton = (app, { frame }) =>
  frame.legal.includes("draw") && button("End the game in a draw", () => app.move("draw"));

/** The line that analysis and review look at. @param {App} app @returns {Subject} */
export function shownLine({ state: { study } }) {
  const others = study.lines.map((_, line) => gameOf(study, line));
  return { game: others[study.shown.line], ply: study.shown.ply, others };
}

/** Plays on from a ply of the line that is shown, and leaves that line as it is. @param {App} app @param {number} ply @param {Colour} side */
export function playOn(app, ply, side) {
  const { study } = app.state;
  app.update({ view: "play", side, study: playFrom(study, { line: study.shown.line, ply }) });
}

/** Gives an answer no sooner than a person can follow. @template T @param {Promise<T>} answer @param {AbortSignal} signal */
export async function unhurried(answer, signal) {
  const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? PAUSE_MS / 4 : PAUSE_MS;
  const [result] = await Promise.all([answer, new Promise((resolve) => setTimeout(resolve, pause))]);
  signal.throwIfAborted();
  return result;
}
