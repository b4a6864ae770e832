// All that the page remembers.

import { emptyGame } from "./position.js";
import { studyOf } from "./study.js";

/** @import { Colour, Game, Move, Rules, Variant } from "./game.js" */
/** @import { Study } from "./study.js" */

export const VIEWS = /** @type {const} */ (["play", "analyse", "review", "setup", "puzzles"]);

/** @typedef {typeof VIEWS[number]} ViewName */

/**
 * @typedef {object} Puzzle
 * @property {Game} game It ends where the puzzle starts.
 * @property {number} plies
 * @property {Move[]} tried The moves of both sides since then.
 * @property {boolean} missed Whether the last of the solver's moves let the win go.
 * @property {boolean} helped Whether there has been a miss or a hint.
 * @property {boolean} counted Whether it is in the score.
 */

/**
 * @typedef {object} State
 * @property {ViewName} view
 * @property {Study} study
 * @property {"computer" | "friend"} opponent
 * @property {number} level
 * @property {Colour} side The one that plays against the computer.
 * @property {boolean} showsThreats
 * @property {{ variant: Variant, start: string, from: string } | null} draft The position being set up, and what it began as.
 * @property {{ rules: Rules, plies: number, solved: number, streak: number }} practice
 * @property {Puzzle | null} puzzle
 */

/** @type {Rules} */
export const USUAL_RULES = { variant: "classic", columns: 7, rows: 6 };

/** @type {State} */
export const FIRST_STATE = {
  view: "play",
  study: studyOf(emptyGame(USUAL_RULES)),
  opponent: "computer",
  level: 3,
  side: "red",
  showsThreats: true,
  draft: null,
  practice: { rules: USUAL_RULES, plies: 3, solved: 0, streak: 0 },
  puzzle: null,
};
