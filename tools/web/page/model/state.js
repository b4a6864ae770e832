// What one tab remembers. Games and progress are shared between tabs, and are not here.

import { USUAL_RULES, other } from "./game.js";
import { emptyStart, readFen } from "./position.js";
import { USUAL_PLAYERS, refTo } from "./record.js";
import { placeAt } from "./tree.js";

/** @import { Colour, Game, Move, Rules } from "./game.js" */
/** @import { Plan } from "./plan.js" */
/** @import { GameRecord, GameRef, Players } from "./record.js" */
/** @import { Place } from "./tree.js" */

export const PRACTICE_VIEWS = /** @type {const} */ (["puzzles", "mistakes", "opening"]);
export const VIEWS = /** @type {const} */ ([
  "play",
  "analyse",
  "review",
  "setup",
  ...PRACTICE_VIEWS,
  "plan",
  "games",
]);

/** @typedef {typeof VIEWS[number]} ViewName */

/**
 * @typedef {object} Puzzle
 * @property {Game} game It ends where the puzzle starts.
 * @property {number} plies
 * @property {Move[]} tried The moves of both sides since then.
 * @property {boolean} missed Whether the last of the solver's moves let the win go.
 * @property {Move | null} refutation The defence that then shows why.
 * @property {boolean} helped Whether there has been a miss or a hint.
 * @property {boolean} counted Whether it is in the score.
 */

/** @typedef {GameRef & { chosenTurn: Colour | null }} Draft A position being set up, and the side to move if a person has said. */

/**
 * @typedef {object} Rehearsal A plan that is played out, apart from the game that it came from.
 * @property {Game} game It ends where the plan starts.
 * @property {Plan} plan
 * @property {Move[]} tried The moves of both sides since then.
 * @property {ViewName} from
 */

/**
 * @typedef {object} State
 * @property {ViewName} view
 * @property {GameRef} game The one that is open in Play, Analyse and Review. Each has its own place in it.
 * @property {Place} played
 * @property {Place} analysed
 * @property {Place} reviewed
 * @property {Players} players As they were last chosen, for the next game.
 * @property {Players | null} guests Who plays the open game in this tab, if not its own players.
 * @property {boolean} showsThreats
 * @property {Draft | null} draft
 * @property {Rules} pasteRules For pasted text that names none.
 * @property {typeof PRACTICE_VIEWS[number]} practice The kind that was open last.
 * @property {{ rules: Rules, plies: number }} puzzleKind
 * @property {Puzzle | null} puzzle
 * @property {Move[]} opening The moves of the trainer's present round.
 * @property {string | null} asked The key of the position that practice has asked about, until it is answered.
 * @property {Rehearsal | null} rehearsal
 */

/** What changes when a game is opened. @param {GameRef} game @param {Move[]} moves */
export function openAt(game, moves, ply = moves.length) {
  const place = placeAt(moves, ply);
  return { game: refTo(game, game.id), played: place, analysed: place, reviewed: place, guests: null };
}

/** In a game that came from elsewhere a person has the next move, so that the computer adds none unasked. @param {GameRecord} record */
export function openAtEnd(record) {
  const { turn } = readFen(record.start);
  const side = record.main.length % 2 === 0 ? turn : other(turn);
  return {
    ...openAt(record, record.main),
    guests: record.origin === "play" ? null : { ...record.players, side },
  };
}

/** @returns {State} */
export const firstState = () => ({
  view: "play",
  ...openAt(refTo(emptyStart(USUAL_RULES)), []),
  players: USUAL_PLAYERS,
  showsThreats: true,
  draft: null,
  pasteRules: USUAL_RULES,
  practice: "puzzles",
  puzzleKind: { rules: USUAL_RULES, plies: 3 },
  puzzle: null,
  opening: [],
  asked: null,
  rehearsal: null,
});
