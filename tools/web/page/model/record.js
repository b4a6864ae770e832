// All that is kept of one game. Every change gives a new record, and none drops a move.

import { startKey } from "./game.js";
import { greatest, lastToSet, stamped } from "./stamps.js";
import { isSameLine, linesOf, startsWith, withLine, withMain } from "./tree.js";

/** @import { Colour, Move, Start } from "./game.js" */
/** @import { Stamps } from "./stamps.js" */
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
 * @property {Players} players A game that was played here keeps its opponent and its sides.
 * @property {Colour | "both" | "neither"} own Whose mistakes are to be practised. It counts only once a person has set it.
 * @property {Colour | null} chosenTurn A draft's side to move, if a person has said.
 * @property {string[]} computerMoves The digest of the line up to each move that the computer made.
 * @property {Mistake[]} mistakes
 * @property {number} changed
 * @property {boolean} isDeleted
 * @property {Stamps} stamps That of `main` is also for the origin and the start.
 */

/** @typedef {GameRef & Tree & Details} GameRecord */

/** @type {Players} */
export const USUAL_PLAYERS = { opponent: "computer", level: 3, side: "red" };

export const newId = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** A name that is the same in every tab. This is the FNV-1a hash. @param {unknown} content */
export function digest(content) {
  let hash = 0xcbf29ce484222325n;
  for (const letter of JSON.stringify(content))
    hash = BigInt.asUintN(64, (hash ^ BigInt(letter.charCodeAt(0))) * 0x100000001b3n);
  return hash.toString(36);
}

/** Whether the same people play the same sides, at whatever level. @param {Players} first @param {Players} second */
export const isSameSeating = (first, second) =>
  first.opponent === second.opponent && (first.opponent === "friend" || first.side === second.side);

/** @param {Players} first @param {Players} second */
export const isSamePlayers = (first, second) =>
  isSameSeating(first, second) && (first.opponent === "friend" || first.level === second.level);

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
  chosenTurn: null,
  computerMoves: [],
  mistakes: [],
  changed: 0,
  isDeleted: false,
  stamps: {},
  ...fields,
});

/** @param {GameRecord} record @param {Partial<Pick<Details, "name" | "players" | "own" | "isDeleted">>} facts @returns {GameRecord} */
export const withFacts = (record, facts) => ({
  ...record,
  ...facts,
  stamps: stamped(record.stamps, Object.keys(facts)),
});

/** Changes what the game itself is. @param {GameRecord} record @param {Move[]} main @param {Partial<Start & Pick<Details, "origin" | "chosenTurn">>} [basis] @returns {GameRecord} */
export const withGame = (record, main, basis) => ({
  ...withMain(record, main),
  ...basis,
  stamps: stamped(record.stamps, ["main"]),
});

/** Whether a move of this view, in this line, changes the main line. @param {GameRecord} record @param {Origin} view @param {Move[]} moves */
export const isMainLineOf = ({ origin, main }, view, moves) =>
  (origin === view || main.length === 0) && isSameLine(moves, main);

/** A move in Play. Undone moves that it replaces become a variation. @param {GameRecord} record @param {Place} from @param {Move} move @param {Players} players @returns {GameRecord} */
export function afterPlaying(record, from, move, players) {
  const moves = [...from.moves.slice(0, from.ply), move];
  if (!isMainLineOf(record, "play", from.moves)) return withLine(record, moves);
  return withGame(record.main.length === 0 ? withFacts(record, { players }) : record, moves, {
    origin: "play",
  });
}

/** A move in Analyse, after `past`. @param {GameRecord} record @param {Move[]} past @param {Move} move @returns {GameRecord} */
export const afterAnalysing = (record, past, move) =>
  isMainLineOf(record, "analysis", past)
    ? withGame(record, [...past, move], { origin: "analysis" })
    : withLine(record, [...past, move]);

/** @param {GameRecord} record @param {string[]} digests @returns {GameRecord} */
export const withComputerMoves = (record, digests) => ({
  ...record,
  computerMoves: [...new Set([...record.computerMoves, ...digests])],
});

/** Adds those that it lacks, and any practice of the others. @param {GameRecord} record @param {Mistake[]} mistakes @returns {GameRecord} */
export function withMistakes(record, mistakes) {
  const all = new Map(record.mistakes.map((each) => [`${each.moves}`, each]));
  for (const each of mistakes) {
    const old = all.get(`${each.moves}`) ?? each;
    const [tried, isSolved] = [Math.max(old.tried, each.tried), old.isSolved || each.isSolved];
    all.set(`${each.moves}`, { ...old, tried, isSolved });
  }
  return { ...record, mistakes: [...all.values()] };
}

/** Whose mistakes are practised: as a person has chosen, or else as the players suggest. @param {GameRecord} record @returns {GameRecord["own"]} */
export function ownerOf({ own, stamps, origin, players }) {
  if (stamps.own) return own;
  if (origin === "puzzle") return "neither";
  return origin === "play" && players.opponent === "computer" ? players.side : "both";
}

/** Those of a deleted line are only left out, since it may be brought back. @param {GameRecord} record */
export const ownMistakes = (record) =>
  record.mistakes.filter(
    ({ colour, moves }) =>
      ["both", colour].includes(ownerOf(record)) &&
      linesOf(record).some((line) => startsWith(line, moves)) &&
      !record.computerMoves.includes(digest(moves)),
  );

/**
 * Two copies of one game, as one that has the lines of both and each fact as it was set last.
 * Copies of a set-up may differ in their start. Then that of a finished one counts, or else the later.
 * @param {GameRecord} first @param {GameRecord} second @returns {GameRecord}
 */
export function merged(first, second) {
  const finished = [first, second].filter(({ origin }) => origin !== "draft");
  const basis = finished.length === 1 ? finished[0] : lastToSet("main", first, second);
  const other = basis === first ? second : first;
  const record = {
    ...basis,
    name: lastToSet("name", first, second).name,
    players: lastToSet("players", basis, other).players,
    own: lastToSet("own", first, second).own,
    isDeleted: lastToSet("isDeleted", first, second).isDeleted,
    changed: Math.max(first.changed, second.changed),
    stamps: greatest(first.stamps, second.stamps),
  };
  if (startKey(first) !== startKey(second)) return record;
  const whole = withComputerMoves(linesOf(other).reduce(withLine, record), other.computerMoves);
  return withMistakes(whole, other.mistakes);
}
