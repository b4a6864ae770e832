// Messages that come and go, and what screen readers are told.

import { button } from "./controls.js";
import { byId, h, render } from "./dom.js";

const BRIEF_MS = 6000;

let timer = 0;

/** It stays for as long as the engine is away. @param {string | null} reason */
export function showTrouble(reason) {
  render(byId("trouble"), [
    reason && h("p", null, h("strong", null, reason), " Your games are safe, and the page keeps trying."),
  ]);
}

/**
 * @param {string} text
 * @param {{ stays?: boolean, undo?: () => void, undoName?: string }} [options] One that stays must be dismissed.
 */
export function notify(text, { stays = false, undo, undoName = "Bring it back" } = {}) {
  const takeBack = () => {
    dismiss();
    undo?.();
  };
  render(byId("notice"), [
    h(
      "div.toast",
      { key: {} },
      h("p", null, text),
      undo && button(undoName, takeBack),
      button("Dismiss", dismiss, { icon: "cross", look: "bare" }),
    ),
  ]);
  clearTimeout(timer);
  if (!stays) timer = setTimeout(fade, undo ? 2 * BRIEF_MS : BRIEF_MS);
}

function fade() {
  if (byId("notice").matches(":hover, :focus-within")) timer = setTimeout(fade, BRIEF_MS);
  else dismiss();
}

function dismiss() {
  render(byId("notice"), []);
}

/** Each message is a new line of a log, so that a quick reply does not cut off the move before it. @param {string} text */
export function announce(text) {
  const log = byId("announcements");
  log.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (log.childElementCount > 6) log.firstElementChild?.remove();
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
