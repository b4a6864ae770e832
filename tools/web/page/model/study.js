// A game, and the other lines that were tried from its start. Every change gives a new study.

/** @import { Game, Move, Variant } from "./game.js" */

/** @typedef {{ moves: Move[], kept: boolean }} Line One that is kept was played or pasted, and analysis never alters it. */
/** @typedef {{ line: number, ply: number }} Place */

/**
 * @typedef {object} Study
 * @property {Variant} variant
 * @property {string} start
 * @property {Line[]} lines
 * @property {Place} played Where play goes on.
 * @property {Place} shown Where analysis and review look.
 */

const MOST_LINES = 24;

/** @param {Game} game @returns {Study} */
export function studyOf({ variant, start, moves }, ply = moves.length) {
  const place = { line: 0, ply };
  return { variant, start, lines: [{ moves, kept: moves.length > 0 }], played: place, shown: place };
}

/** @param {Study} study @param {number} line @returns {Game} */
export const gameOf = ({ variant, start, lines }, line) => ({ variant, start, moves: lines[line].moves });

/** @param {Study} study @param {Place} place */
export const movesTo = (study, { line, ply }) => study.lines[line].moves.slice(0, ply);

/** How many moves two lines start with alike. @param {Move[]} first @param {Move[]} second */
export function sharedPlies(first, second) {
  const index = first.findIndex((move, ply) => move !== second[ply]);
  return index < 0 ? first.length : index;
}

/** @param {Move[]} moves @param {Move[]} start */
const startsWith = (moves, start) => sharedPlies(start, moves) === start.length;

/** Shows another ply of a line, or the nearest that it has. @param {Study} study @param {number} ply @returns {Study} */
export function show(study, ply, line = study.shown.line) {
  return { ...study, shown: { line, ply: Math.max(0, Math.min(ply, study.lines[line].moves.length)) } };
}

/** Undo and redo. @param {Study} study @param {number} ply @returns {Study} */
export function resumeAt(study, ply) {
  const next = show(study, ply, study.played.line);
  return { ...next, played: next.shown };
}

/** Plays a move of the game, in place of any that were undone. @param {Study} study @param {Move} move */
export function play(study, move) {
  const { line, ply } = study.played;
  const old = study.lines[line];
  const lines = study.lines.with(line, { moves: [...movesTo(study, study.played), move], kept: true });
  const next = resumeAt({ ...study, lines }, ply + 1);
  const holdsAnalysis = !old.kept && !startsWith(lines[line].moves, old.moves);
  return holdsAnalysis ? add(next, old) : next;
}

/** Shows these moves, in a line that has them already or else in a variation. @param {Study} study @param {Move[]} moves */
export function explore(study, moves, ply = moves.length) {
  const order = [study.shown.line, ...study.lines.keys()];
  const known = order.find((line) => startsWith(study.lines[line].moves, moves));
  if (known !== undefined) return show(study, ply, known);
  const line = { moves, kept: false };
  const shorter = order.find((each) => !study.lines[each].kept && startsWith(moves, study.lines[each].moves));
  if (shorter !== undefined) return show({ ...study, lines: study.lines.with(shorter, line) }, ply, shorter);
  const next = add(study, line);
  return show(next, ply, next.lines.length - 1);
}

/** Lets play go on from a place, in a new line if moves follow it. @param {Study} study @param {Place} place */
export function playFrom(study, place) {
  const line = { moves: movesTo(study, place), kept: true };
  if (place.ply >= study.lines[place.line].moves.length) {
    return resumeAt({ ...study, lines: study.lines.with(place.line, line), played: place }, place.ply);
  }
  const next = add(study, line);
  return resumeAt({ ...next, played: { ...place, line: next.lines.length - 1 } }, place.ply);
}

/** Adds a last line. When there are too many, the oldest variation goes. @param {Study} study @param {Line} line @returns {Study} */
function add(study, line) {
  const lines = [...study.lines, line];
  const { played, shown } = study;
  const spare = study.lines.findIndex(
    ({ kept }, index) => !kept && ![0, played.line, shown.line].includes(index),
  );
  if (lines.length <= MOST_LINES || spare < 0) return { ...study, lines };
  /** @param {Place} place */
  const moved = (place) => ({ ...place, line: place.line - Number(place.line > spare) });
  return { ...study, lines: lines.toSpliced(spare, 1), played: moved(played), shown: moved(shown) };
}
