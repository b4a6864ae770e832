// All that is kept of one game. Every change gives a new record, and none drops a move.

import { isSameLine, withLine, withMain } from "./tree.js";

/** @import { Colour, Move, Start } from "./game.js" */
/** @import { Place, Tree } from "./tree.js" */

/** @typedef {{ opponent: "computer" | "friend", level: number, side: Colour }} Players `side` plays against the computer. */
/** @typedef {Start & { id: string }} GameRef Enough to show a game that has no record yet. */

/**
 * Only the view that made the main line may change it, so a pasted game stays as it came. A draft is still being set up.
 * @typedef {"play" | "analysis" | "text" | "puzzle" | "setup" | "draft"} Origin
 */

/**
 * @typedef {object} Mistake
 * @property {Move[]} moves The last is the mistake.
 * @property {Colour} colour
 * @property {"win" | "draw"} goal What it threw away.
 * @property {Move[]} best
 * @property {number} tried When it was last practised, or 0.
 * @property {boolean} isSolved
 */

/**
 * @typedef {object} Details
 * @property {string} name Empty until a person gives one.
 * @property {Origin} origin
 * @property {Players} players
 * @property {Colour | "both" | "neither"} own Whose mistakes come back as puzzles.
 * @property {Mistake[]} mistakes
 * @property {number} changed
 * @property {boolean} isDeleted
 */

/** @typedef {GameRef & Tree & Details} GameRecord */

/** @type {Players} */
export const USUAL_PLAYERS = { opponent: "computer", level: 3, side: "red" };

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** @param {Start} game @returns {GameRef} */
export const refTo = ({ variant, connect, start }, id = newId()) => ({ id, variant, connect, start });

/** @param {GameRef} ref @param {Partial<GameRecord>} [fields] @returns {GameRecord} */
export const newRecord = (ref, fields) => ({
  ...refTo(ref, ref.id),
  main: [],
  variations: [],
  name: "",
  origin: "play",
  players: USUAL_PLAYERS,
  own: "both",
  mistakes: [],
  changed: 0,
  isDeleted: false,
  ...fields,
});

/** @param {GameRecord} record @param {Origin} view */
const isMadeBy = (record, view) => record.origin === view || record.main.length === 0;

/** A move in Play. Undone moves that it replaces become a variation. @param {GameRecord} record @param {Place} from @param {Move} move @param {Players} players @returns {GameRecord} */
export function afterPlaying(record, from, move, players) {
  const moves = [...from.moves.slice(0, from.ply), move];
  if (!isMadeBy(record, "play") || !isSameLine(from.moves, record.main)) return withLine(record, moves);
  const own = players.opponent === "computer" ? players.side : "both";
  return { ...withMain(record, moves), origin: "play", players, own };
}

/** A move in Analyse, after `past`. @param {GameRecord} record @param {Move[]} past @param {Move} move @returns {GameRecord} */
export const afterAnalysing = (record, past, move) =>
  isMadeBy(record, "analysis") && isSameLine(past, record.main)
    ? { ...withMain(record, [...past, move]), origin: "analysis" }
    : withLine(record, [...past, move]);

/** Adds those that it lacks. @param {GameRecord} record @param {Mistake[]} mistakes @returns {GameRecord} */
export function withMistakes(record, mistakes) {
  const fresh = mistakes.filter(({ moves }) => !record.mistakes.some((old) => isSameLine(old.moves, moves)));
  return fresh.length > 0 ? { ...record, mistakes: [...record.mistakes, ...fresh] } : record;
}

/** @param {GameRecord} record */
export const ownMistakes = ({ mistakes, own }) =>
  mistakes.filter(({ colour }) => own === "both" || own === colour);

/** Two copies of one game, as one that has the lines of both. @param {GameRecord} first @param {GameRecord} second */
export function merged(first, second) {
  const [older, newer] = first.changed < second.changed ? [first, second] : [second, first];
  const lines = [older.main, ...older.variations];
  return withMistakes(lines.reduce(withLine, newer), older.mistakes);
}
