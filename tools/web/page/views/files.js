// Saving games to a file, and taking them back in.

import { Refusal } from "../engine/channel.js";
import { gameOf, startKey } from "../model/game.js";
import { merged, newId } from "../model/record.js";
import { linesOf } from "../model/tree.js";
import { readGames, writeGames } from "../storage/file.js";
import { notify } from "../ui/notices.js";
import { counted, sentence } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { GameRecord } from "../model/record.js" */

const FAULTS_NAMED = 3;

/** @param {GameRecord[]} records */
export function saveGames(records, name = "fourfall-games") {
  const href = URL.createObjectURL(new Blob([writeGames(records)], { type: "application/jsonl" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.jsonl` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Why the engine cannot replay a game, if it cannot. A draft may be impossible. @param {App} app @param {GameRecord} record */
async function faultOf(app, record) {
  try {
    if (record.origin !== "draft")
      await Promise.all(linesOf(record).map((line) => app.engine.ask(gameOf(record, line), "status")));
    return null;
  } catch (error) {
    if (error instanceof Refusal) return error.message;
    throw error;
  }
}

/**
 * Adds the games of a saved file to the list. One that is there already gets the lines of both copies.
 * Gives what is wrong, if no game could be read.
 * @param {App} app @param {string} text
 */
export async function loadGames(app, text) {
  const entries = readGames(text);
  const faults = [];
  for (const { line, game } of entries) {
    const fault = typeof game === "string" ? game : await faultOf(app, game);
    if (fault) faults.push(sentence(`line ${line} was left out: ${fault}`));
    else if (typeof game !== "string") {
      const namesake = app.library.find(game.id);
      const id = namesake && startKey(namesake) !== startKey(game) ? newId() : game.id;
      app.library.put(id, (old) => ({ ...(old ? merged(old, game) : game), id, isDeleted: false }));
    }
  }
  const more = faults.length > FAULTS_NAMED ? [`So were ${faults.length - FAULTS_NAMED} more.`] : [];
  const report = [...faults.slice(0, FAULTS_NAMED), ...more].join(" ");
  if (faults.length === entries.length) return report;
  app.update({ view: "games" });
  notify(`Loaded ${counted(entries.length - faults.length, "game")}. ${report}`.trim(), {
    stays: faults.length > 0,
  });
  return null;
}
