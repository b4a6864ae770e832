// What several views have in common.

import { playingBoard } from "../board/board.js";
import { runsIn } from "../model/position.js";
import { endOf, withLine } from "../model/tree.js";
import { button } from "../ui/controls.js";

/** @import { App, Shown } from "../app.js" */
/** @import { Drawing } from "../board/picture.js" */
/** @import { Move, Value } from "../model/game.js" */
/** @import { Players } from "../model/record.js" */

/** How long the computer waits, so that one disc lands before the next falls. */
const PAUSE_MS = 500;
/** The most that the computer thinks, however slow the machine. */
const THINKING_MS = 2000;
export const FULL_STRENGTH = 10;

/** The words of `go` for the computer. @param {number} level */
export const atLevel = (level) => `level ${level} movetime ${THINKING_MS}`;

/**
 * @param {App} app @param {Pick<Shown, "game" | "frame" | "motion">} shown
 * @param {Drawing & { isOpen?: boolean, values?: Map<Move, Value> }} extras The coach draws over them.
 */
export function boardOf(app, { game, frame, motion }, { isOpen = true, values, ...drawing }) {
  const { position, status, action, legal } = frame;
  const winning = status.kind === "won" ? runsIn(status.cells, frame.connect) : [];
  return playingBoard(
    { position, last: action, winning, motion, ...drawing, ...app.coach.drawingOn(frame) },
    { variant: game.variant, moves: isOpen ? legal : [], onMove: (move) => app.move(move), values },
  );
}

/** The one move that has no place on the board. @param {App} app @param {Shown} shown */
export const drawButton = (app, { frame }) =>
  frame.legal.includes("draw") && button("End the game in a draw", () => app.move("draw"));

/** Plays on after some moves of the open game. Any that followed stay as they are. @param {App} app @param {Move[]} moves @param {Partial<Players>} players */
export function playOn(app, moves, players) {
  if (moves.length > 0) app.library.edit(app.state.game, (old) => withLine(old, moves));
  app.update({ view: "play", played: endOf(moves), guests: { ...app.players, ...players } });
}

/** Gives an answer no sooner than a person can follow. @template T @param {Promise<T>} answer @param {AbortSignal} signal */
export async function unhurried(answer, signal) {
  const pause = matchMedia("(prefers-reduced-motion: reduce)").matches ? PAUSE_MS / 4 : PAUSE_MS;
  const [result] = await Promise.all([answer, new Promise((resolve) => setTimeout(resolve, pause))]);
  signal.throwIfAborted();
  return result;
}
