// Games in a file: JSON Lines, a game on each. `fourfall review` reads the rules and the main line, and skips the rest.

import { isGameRecord } from "./shapes.js";
import { attempt } from "./store.js";

/** @import { GameRecord } from "../model/record.js" */

const FORMAT = "fourfall-games";
const VERSION = 1;

/** @param {GameRecord[]} records */
export function writeGames(records) {
  const lines = records.map((record) => {
    const { variant, connect, start, main, ...details } = record;
    const moves = `position fen ${start}${main.length > 0 ? ` moves ${main.join(" ")}` : ""}`;
    return JSON.stringify({
      format: FORMAT,
      version: VERSION,
      variant,
      connect,
      moves,
      details,
    });
  });
  return `${lines.join("\n")}\n`;
}

/** @param {string} text */
export const isGamesFile = (text) => text.includes(`"${FORMAT}"`);

/** Each line's game, or else what is wrong with it. @param {string} text @returns {{ line: number, game: GameRecord | string }[]} */
export const readGames = (text) =>
  text
    .split(/\r\n?|\n/)
    .flatMap((each, index) => (each.trim() ? [{ line: index + 1, game: readGame(each) }] : []));

/** @param {string} line @returns {GameRecord | string} */
function readGame(line) {
  const { format, version, variant, connect, moves, details } = attempt(() => JSON.parse(line.trim())) ?? {};
  if (format !== FORMAT) return "it is no whole saved game";
  if (version > VERSION) return "it is from a newer version of this page";
  const [, start, main] = /^position fen (\S+ \S)(?: moves (.+))?$/.exec(`${moves}`) ?? [];
  const record = { ...details, variant, connect, start, main: main?.split(" ") ?? [] };
  return version === VERSION && isGameRecord(record) ? record : "it is damaged";
}
