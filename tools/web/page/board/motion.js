// Which disc moves when one position follows another.

/** @import { Frame } from "../engine/frames.js" */
/** @import { Action } from "../model/game.js" */

/** @typedef {{ action: Action, isUndo: boolean }} Motion A new object starts a new animation. */

/** @param {Frame} frame @param {{ frame: Frame, motion: Motion | null } | null} before @returns {Motion | null} */
export function motionTo(frame, before) {
  if (!before) return null;
  if (before.frame === frame) return before.motion;
  if (frame.parent === before.frame && frame.action) return { action: frame.action, isUndo: false };
  if (before.frame.parent === frame && before.frame.action)
    return { action: before.frame.action, isUndo: true };
  return null;
}
