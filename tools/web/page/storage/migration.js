// Storage version 1 kept one game and all else in one value: each tab's in `sessionStorage`, the latest in `localStorage`.

import { draftOf, unusualTurn } from "../model/draft.js";
import { isEmptyBoard } from "../model/position.js";
import { puzzlesSolved } from "../model/progress.js";
import { digest, newRecord, refTo } from "../model/record.js";
import { firstState } from "../model/state.js";
import { withLine } from "../model/tree.js";
import * as is from "./shapes.js";
import { attempt } from "./store.js";

/** @import { Game, Move, Rules, Variant } from "../model/game.js" */
/** @import { Players } from "../model/record.js" */
/** @import { Puzzle, State } from "../model/state.js" */
/** @import { Library } from "./library.js" */

/** @typedef {{ variant: Variant, start: string }} OldStart */
/** @typedef {{ line: number, ply: number }} OldPlace */

/**
 * @typedef {object} OldFields
 * @property {State["view"]} view
 * @property {OldStart & { lines: { moves: Move[], kept: boolean }[], played: OldPlace, shown: OldPlace }} study
 * @property {boolean} showsThreats
 * @property {OldStart & { from: string } | null} draft
 * @property {{ rules: Omit<Rules, "connect">, plies: number, solved: number, streak: number }} practice
 * @property {Omit<Puzzle, "game" | "refutation"> & { game: Omit<Game, "connect"> } | null} puzzle
 */

const KEY = "fourfall";
const UNREAD_KEY = "fourfall.unread";
const { variant, start, moves } = is;

const isVersion1 = is.object({
  version: is.oneOf([1]),
  view: is.oneOf(["play", "analyse", "review", "setup", "puzzles"]),
  study: (study) =>
    is.object({ variant, start, lines: is.list(is.object({ moves, kept: is.flag })) })(study) &&
    [study.played, study.shown].every(
      (place) =>
        is.whole(0, study.lines.length - 1)(place?.line) &&
        is.whole(0, study.lines[place.line].moves.length)(place.ply),
    ),
  ...is.PLAYERS,
  showsThreats: is.flag,
  draft: is.orNull(is.object({ variant, start, from: is.text(/./) })),
  practice: is.object({
    rules: is.object({ variant, ...is.SIZE }),
    plies: is.whole(1),
    solved: is.whole(0),
    streak: is.whole(0),
  }),
  puzzle: is.orNull(is.object({ game: is.object({ variant, start, moves }), ...is.PUZZLE })),
});

/**
 * Moves what version 1 left in a storage to the library. The old value goes only once the new ones are stored.
 * @param {() => Storage} storage @param {Library} library @returns {{ state?: State, problem?: string }}
 */
export function migrate(storage, library) {
  const text = attempt(() => storage().getItem(KEY));
  if (!text) return {};
  const old = attempt(() => JSON.parse(text));
  if (!isVersion1(old)) {
    attempt(() => (localStorage.setItem(UNREAD_KEY, text), storage().removeItem(KEY)));
    return { problem: "The game that an earlier version saved is damaged, so it was set aside." };
  }
  const state = convert(old, library);
  if (!library.fault) storage().removeItem(KEY);
  return { state };
}

/** @param {OldFields & Players} old @param {Library} library @returns {State} */
function convert({ view, study, opponent, level, side, showsThreats, draft, practice, puzzle }, library) {
  const connect = 4;
  const players = { opponent, level, side };
  // Several tabs may bring the same game, which must make one record.
  const game = refTo({ ...study, connect }, digest([study.variant, study.start, study.lines]));
  const [main, ...others] = study.lines.map(({ moves }) => moves);
  const origin = study.lines[0].kept ? "play" : "analysis";
  const record = others.reduce(withLine, newRecord(game, { main, origin, players, changed: Date.now() }));
  if (main.length + others.length > 0 || !isEmptyBoard(game.start))
    library.put(game.id, (kept) => kept ?? record);

  const drafted = draft && {
    ...draftOf({ ...draft, connect }, digest(draft)),
    chosenTurn: unusualTurn(draft.start),
  };
  if (drafted && draft.from !== `${draft.variant} ${draft.start}`)
    library.put(
      drafted.id,
      (kept) =>
        kept ??
        newRecord(drafted, { origin: "draft", chosenTurn: drafted.chosenTurn, changed: record.changed }),
    );

  const { rules, plies, solved, streak } = practice;
  library.advance((progress) =>
    solved > puzzlesSolved(progress) ? { ...progress, solved, streak } : progress,
  );

  /** @param {OldPlace} place */
  const placeOf = ({ line, ply }) => ({ moves: study.lines[line].moves, ply });
  return {
    ...firstState(),
    view,
    game,
    played: placeOf(study.played),
    analysed: placeOf(study.shown),
    reviewed: placeOf(study.shown),
    players,
    guests: players,
    showsThreats,
    draft: drafted,
    puzzleKind: { rules: { ...rules, connect }, plies },
    puzzle: puzzle && { ...puzzle, refutation: null, game: { ...puzzle.game, connect } },
  };
}
