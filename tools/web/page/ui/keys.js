// The keyboard. A column's letter or number drops a disc there, and pops with Shift. Arrows step through the game.
// A control that has the focus keeps the keys that it uses, until Escape.

import { columnName, dropIn, popOf } from "../model/game.js";
import { rulesOf } from "../model/position.js";
import { byId, h } from "./dom.js";

/** @import { App } from "../app.js" */

/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** @param {Event} event */
export const isTyping = ({ target }) =>
  target instanceof Element && target.matches("textarea, select, dialog[open], dialog[open] *");

/** @param {App} app @param {KeyboardEvent} event */
export function onKey(app, event) {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) {
    byId("main").focus({ preventScroll: true });
    app.coach.leave();
  }
  if (isTyping(event)) return;
  const column = columnOfKey(event);
  if (column !== null) {
    if (!event.repeat) app.move(event.shiftKey ? popOf(column) : dropIn(column));
  } else if (
    event.key in STEPS &&
    !(event.target instanceof Element && event.target.matches("[type=radio]")) &&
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

/** Who picks a setting with a mouse does not expect the next key to change it again. A screen reader's click has no pressure. */
export function giveKeysBack() {
  let isPointing = false;
  addEventListener(
    "pointerdown",
    ({ pointerType, pressure }) => (isPointing = pointerType === "mouse" && pressure > 0),
    true,
  );
  addEventListener("keydown", () => (isPointing = false), true);
  addEventListener("change", ({ target }) => {
    if (isPointing && target instanceof Element && target.matches("main :is(input, select)"))
      byId("main").focus({ preventScroll: true });
  });
}

/** A reminder of the keys that work in the present view. The style sheet hides those that a control has taken. @param {App} app */
export function keyGuide({ view, coach }) {
  if (!view?.move) return null;
  const { variant, columns } = rulesOf(view.subject().game);
  const { isStepping } = coach;
  /** @param {string} name */
  const key = (name) => h("kbd", null, name);
  return h(
    "p.keys",
    null,
    !isStepping && h("span.letters-key", null, key("a"), "–", key(columnName(columns - 1)), " drop"),
    !isStepping && variant === "popout" && h("span.letters-key", null, "with ", key("Shift"), " pop"),
    (view.step || isStepping) && h("span.arrows-key", null, key("←"), key("→"), " step"),
    h(
      "span",
      { class: !isStepping && "escape-key" },
      key("Esc"),
      isStepping ? " back to the game" : " keys back to the game",
    ),
  );
}
