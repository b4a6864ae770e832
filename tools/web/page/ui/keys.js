// The keyboard. A column's letter or number drops a disc there, and pops with Shift. Arrows step through the game.

import { columnName, dropIn, popOf } from "../model/game.js";
import { rulesOf } from "../model/position.js";
import { h } from "./dom.js";

/** @import { App } from "../app.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, dialog[open], dialog[open] *");

/** @param {App} app @param {KeyboardEvent} event */
export function onKey(app, event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
  const column = columnOfKey(event);
  if (column !== null) {
    if (!event.repeat) app.move(event.shiftKey ? popOf(column) : dropIn(column));
  } else if (
    event.key in STEPS &&
    !(event.target instanceof HTMLInputElement) &&
    (app.view?.step || app.coach.isStepping)
  ) {
    event.preventDefault();
    app.step(STEPS[event.key]);
  }
}

/** @param {KeyboardEvent} event */
function columnOfKey({ key, code }) {
  if (/^[a-l]$/i.test(key)) return key.toLowerCase().charCodeAt(0) - 97;
  const digit = /^[1-9]$/.test(key) ? key : /^Digit([1-9])$/.exec(code)?.[1];
  return digit ? Number(digit) - 1 : null;
}

/** A reminder of the keys that work in the present view. @param {App} app */
export function keyGuide({ view }) {
  if (!view?.move) return null;
  const { variant, columns } = rulesOf(view.subject().game);
  /** @param {string} name */
  const key = (name) => h("kbd", null, name);
  return h(
    "p.keys",
    null,
    h("span", null, key("a"), "–", key(columnName(columns - 1)), " drop"),
    variant === "popout" && h("span", null, "with ", key("Shift"), " pop"),
    view.step && h("span", null, key("←"), key("→"), " step"),
  );
}
