// Opening a game from text, in any form that the engine reads.

import { rulesOf } from "../model/position.js";
import { studyOf } from "../model/study.js";
import { button, card, valueOf } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { messageOf } from "../ui/notices.js";
import { sentence } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Rules } from "../model/game.js" */
/** @import { ViewName } from "../model/state.js" */

/**
 * Gives what is wrong with the text, if anything is, and then changes nothing.
 * @param {App} app @param {string} text @param {ViewName} view @param {Rules} [rules] For text that does not say.
 */
export async function openText(app, text, view, rules) {
  try {
    const { state } = app;
    const present = rulesOf(state.view === "setup" && state.draft ? state.draft : state.study);
    const { game, ply, turn, warnings } = await app.engine.load(text, rules ?? present);
    app.replaceGame({ view, study: studyOf(game, ply), side: turn }, warnings.map(sentence).join(" "));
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
      button("Open", open),
    );
}
