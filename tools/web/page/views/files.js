// Saving games to a file, and taking them back in.

import { Refusal } from "../engine/channel.js";
import { gameOf, startKey } from "../model/game.js";
import { mergedProgress } from "../model/progress.js";
import { digest, merged, withFacts } from "../model/record.js";
import { linesOf } from "../model/tree.js";
import { readGames, writeGames } from "../storage/file.js";
import { notify } from "../ui/notices.js";
import { counted, listed, sentence } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Progress } from "../model/progress.js" */
/** @import { GameRecord } from "../model/record.js" */

const FAULTS_NAMED = 3;

/** Every game but the deleted ones, and the progress of practice. @param {App} app */
export function saveAll({ library }) {
  // That gives the progress its id, by which the file is known when it comes back.
  library.advance((progress) => progress);
  saveGames(
    library.games.filter(({ isDeleted }) => !isDeleted),
    "fourfall-games",
    { ...library.progress, revealed: [] },
  );
}

/** @param {GameRecord[]} records @param {string} name @param {Progress} [progress] */
export function saveGames(records, name, progress) {
  const href = URL.createObjectURL(new Blob([writeGames(records, progress)], { type: "application/jsonl" }));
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

/** Merges a game with the list's copy, and brings that back if it was deleted. @param {App["library"]} library @param {GameRecord} game @returns {void} */
function takeIn(library, game) {
  const own = library.find(game.id);
  const isDraft = game.origin === "draft";
  /** @param {GameRecord} record */
  const isLike = (record) => startKey(record) === startKey(game) && ["", record.name].includes(game.name);
  if (!own && isDraft && library.games.some((each) => !each.isDeleted && isLike(each))) return;
  if (own && startKey(own) !== startKey(game)) {
    const stage = startKey(merged(own, game)) === startKey(own) ? game : own;
    // An earlier stage of a set-up goes among the deleted games. Any other game only shares its id, and gets another.
    const id = digest([game.id, startKey(stage.origin === "draft" ? stage : game)]);
    if (stage.origin !== "draft") return takeIn(library, { ...game, id });
    library.put(id, (old) => old ?? withFacts({ ...stage, id }, { isDeleted: true }));
  }
  library.put(game.id, (old) => {
    const record = old ? merged(old, game) : game;
    return record.isDeleted ? withFacts(record, { isDeleted: false }) : record;
  });
}

/** Adds what a saved file has to what is here. Gives what is wrong, if nothing could be read. @param {App} app @param {string} text */
export async function loadGames(app, text) {
  const entries = readGames(text);
  const faults = [];
  let [games, hasProgress] = [0, false];
  for (const { line, game, progress, ...entry } of entries) {
    const fault = entry.fault ?? (game && (await faultOf(app, game)));
    if (fault) faults.push(sentence(`line ${line} was left out: ${fault}`));
    else if (game) {
      takeIn(app.library, game);
      games += 1;
    }
    if (progress) app.library.advance((own) => mergedProgress(own, progress));
    hasProgress ||= Boolean(progress);
  }
  const more = faults.length > FAULTS_NAMED ? [`So were ${faults.length - FAULTS_NAMED} more.`] : [];
  const report = [...faults.slice(0, FAULTS_NAMED), ...more].join(" ");
  if (faults.length === entries.length) return report;
  app.update({ view: "games" });
  const loaded = listed([counted(games, "game"), ...(hasProgress ? ["your practice"] : [])]);
  notify(`Loaded ${loaded}. ${report}`.trim(), { stays: faults.length > 0 });
  return null;
}
