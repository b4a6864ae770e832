// Comparing values.

/** @import { Move, Value } from "./game.js" */

const PROVED = 1e6;
const UNKNOWN_LENGTH = 1e3;

/** Higher is better for the side that moves. @param {Value} value */
export function rank(value) {
  if (value.kind === "draw") return 0;
  if (value.kind === "estimate") return value.cp;
  return (value.kind === "win" ? 1 : -1) * (PROVED - (value.plies ?? UNKNOWN_LENGTH));
}

/** 1, 0 or -1, for a proved value. @param {Value} value */
export const outcomeOf = (value) => Math.sign(rank(value));

/** Whether there is nothing more to learn. @param {Value} value */
export const isExact = (value) =>
  value.kind === "draw" || (value.kind !== "estimate" && value.plies !== null);

/** A later, shorter search must not take back what an earlier one proved. @param {Value | undefined} old @param {Value} found */
export const merge = (old, found) =>
  old && (isExact(old) || (old.kind !== "estimate" && found.kind === "estimate")) ? old : found;

/** The winner's own moves, which is how people count. @param {Value} value */
export function movesToEnd(value) {
  if (value.kind === "draw" || value.kind === "estimate" || value.plies === null) return null;
  return value.kind === "win" ? Math.ceil(value.plies / 2) : Math.max(1, Math.floor(value.plies / 2));
}

/** @param {Map<Move, Value>} values It is not empty. */
export const bestOf = (values) => [...values.values()].reduce((a, b) => (rank(b) > rank(a) ? b : a));

/** Whether the values prove the position's own result. @param {Map<Move, Value>} values */
export const isDecided = (values) =>
  bestOf(values).kind === "win" || [...values.values()].every((value) => value.kind !== "estimate");
