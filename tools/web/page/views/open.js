// Opening a game. The one that was open stays in the list as it is.

import { draftOf } from "../model/draft.js";
import { USUAL_RULES, startKey } from "../model/game.js";
import { isLink } from "../model/link.js";
import { isEmptyBoard, readFen, rulesOf } from "../model/position.js";
import { newRecord, refTo } from "../model/record.js";
import { openAt, openAtEnd } from "../model/state.js";
import { isSameLine } from "../model/tree.js";
import { isGamesFile } from "../storage/file.js";
import { button, card, valueOf } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { messageOf, notify } from "../ui/notices.js";
import { rulesChoice } from "../ui/rules-choice.js";
import { rulesName, sentence, unwinnable } from "../ui/words.js";
import { loadGames } from "./files.js";

/** @import { App } from "../app.js" */
/** @import { Colour, Game, Rules } from "../model/game.js" */
/** @import { GameRecord, Origin } from "../model/record.js" */
/** @import { ViewName } from "../model/state.js" */

/** @param {App} app @param {GameRecord} record @param {ViewName} view */
export function openRecord(app, record, view) {
  if (record.origin === "draft")
    app.update({ view: "setup", draft: { ...draftOf(record, record.id), chosenTurn: record.chosenTurn } });
  else app.update({ view, ...openAtEnd(record) });
}

/** The list's record of the same game, come by in the same way. @param {App} app @param {Game} game @param {Origin} origin */
export const twinOf = (app, game, origin) =>
  app.library.games.find(
    (each) =>
      each.origin === origin && startKey(each) === startKey(game) && isSameLine(each.main, game.moves),
  );

/**
 * Gives a game a record, unless the list has it already, and opens it.
 * @param {App} app @param {Game} game
 * @param {{ origin: Origin, view: ViewName, ply?: number, turn?: Colour }} how `turn` is the side to move at that ply, which a person then plays.
 */
export function openGame(app, game, { origin, view, ply, turn = readFen(game.start).turn }) {
  const twin = twinOf(app, game, origin);
  const players = { ...(twin ?? app.state).players, side: turn };
  const ref = twin ?? refTo(game);
  if (twin) app.library.edit(twin, (old) => old);
  else if (game.moves.length > 0 || !isEmptyBoard(game.start))
    app.library.edit(ref, () => newRecord(ref, { main: game.moves, origin, players }));
  const guests = app.library.find(ref.id)?.players.side === turn ? null : players;
  app.update({ view, ...openAt(ref, game.moves, ply), guests });
}

/**
 * Takes any form that the engine reads. Gives what is wrong with the text, if anything is, and then changes nothing.
 * @param {App} app @param {string} text @param {ViewName} view @param {Rules} [rules] For text that names none.
 */
export async function openText(app, text, view, rules = isLink(text) ? USUAL_RULES : app.state.pasteRules) {
  if (isGamesFile(text)) return loadGames(app, text);
  try {
    const { game, ply, turn, warnings } = await app.engine.load(text, rules);
    openGame(app, game, { origin: "text", view, ply, turn });
    const name = rulesName(rulesOf(game));
    const remarks = [...warnings.map(sentence), unwinnable(rulesOf(game))].filter(Boolean);
    if (remarks.length > 0) notify(remarks.join(" "), { stays: true });
    else if (name !== rulesName(USUAL_RULES) && !isLink(text)) notify(`Opened as ${name}.`);
    return null;
  } catch (error) {
    return sentence(messageOf(error));
  }
}

/** A box for such text. What it returns describes it. @param {App} app @param {string} title @param {ViewName} view */
export function pasteCard(app, title, view) {
  let text = "";
  /** @type {string | null} */
  let fault = null;

  async function open() {
    fault = text.trim() ? await openText(app, text, view) : "There is nothing in the box yet.";
    if (!fault) text = "";
    app.redraw();
  }

  const chooseRules = () =>
    openDialog({
      title: "Rules for pasted moves",
      value: app.state.pasteRules,
      fields: (rules, set) => [
        h("p.note", null, "A link brings its own rules, and a picture or a FEN its own size."),
        rulesChoice(rules, set),
      ],
      action: "Use these rules",
      accept: (pasteRules) => app.update({ pasteRules }),
    });

  /** @param {Event} event */
  const oninput = (event) => (text = valueOf(event));

  return () =>
    card(
      title,
      h("textarea", {
        "aria-label": title,
        "aria-invalid": Boolean(fault),
        placeholder: "Moves such as 4453, a link, a FEN, a grid or an array",
        rows: 3,
        spellcheck: "false",
        autocapitalize: "off",
        value: text,
        oninput,
      }),
      fault && h("p.fault", { role: "alert" }, fault),
      h(
        "p.note",
        null,
        `Moves are read as ${rulesName(app.state.pasteRules)}. `,
        button("Change", chooseRules, { look: "link" }),
      ),
      button("Open", open),
    );
}
