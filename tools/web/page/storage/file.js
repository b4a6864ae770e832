// Games in a file: JSON Lines, a game on each, and on the first also the progress of practice. `fourfall review` reads the
// rules and the main line, and skips the rest.

import { asGameRecord, asProgress } from "./shapes.js";
import { attempt } from "./store.js";

/** @import { Progress } from "../model/progress.js" */
/** @import { GameRecord } from "../model/record.js" */

/** @typedef {{ game?: GameRecord, progress?: Progress, fault?: string }} Entry */

const FORMAT = "fourfall-games";
const VERSION = 1;

/** @param {GameRecord[]} records @param {Progress} [progress] */
export function writeGames(records, progress) {
  const [first, ...rest] = records.map(({ variant, connect, start, main, ...details }) => {
    const moves = `position fen ${start}${main.length > 0 ? ` moves ${main.join(" ")}` : ""}`;
    return { variant, connect, moves, details };
  });
  return [{ ...first, progress }, ...rest]
    .map((fields) => `${JSON.stringify({ format: FORMAT, version: VERSION, ...fields })}\n`)
    .join("");
}

/** @param {string} text */
export const isGamesFile = (text) => text.includes(`"${FORMAT}"`);

/** @param {string} text @returns {(Entry & { line: number })[]} */
export const readGames = (text) =>
  text
    .split(/\r\n?|\n/)
    .flatMap((each, index) => (each.trim() ? [{ line: index + 1, ...readLine(each) }] : []));

/** @param {string} line @returns {Entry} */
function readLine(line) {
  const { format, version, variant, connect, moves, details, progress } =
    attempt(() => JSON.parse(line.trim())) ?? {};
  if (format !== FORMAT) return { fault: "it is no whole saved game" };
  if (version > VERSION) return { fault: "it is from a newer version of this page" };
  const [, start, main] = /^position fen (\S+ \S)(?: moves (.+))?$/.exec(`${moves}`) ?? [];
  const entry = {
    game: asGameRecord({ ...details, variant, connect, start, main: main?.split(" ") ?? [] }) ?? undefined,
    progress: asProgress(progress) ?? undefined,
  };
  const isWhole =
    (progress === undefined || entry.progress) && (entry.game || (progress && moves === undefined));
  return version === VERSION && isWhole ? entry : { fault: "it is damaged" };
}
