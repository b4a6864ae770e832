// A question that must be answered or cancelled before anything else.

import { button } from "./controls.js";
import { byId, h, render } from "./dom.js";

/** @import { Child } from "./dom.js" */

/**
 * @template T
 * @typedef {object} Form
 * @property {string} title
 * @property {T} value What is filled in at first.
 * @property {(value: T, set: (value: T) => void) => Child[]} fields
 * @property {string} action The name of the button that accepts.
 * @property {(value: T) => Promise<string | null> | void} accept It may give what is wrong, and then the dialog stays.
 */

/** @template T @param {Form<T>} form */
export function openDialog({ title, value, fields, action, accept }) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
  const key = {};

  /** @param {T} value @param {string} [fault] */
  function draw(value, fault) {
    /** @param {Event} event */
    async function onsubmit(event) {
      event.preventDefault();
      const fault = await accept(value);
      if (fault) draw(value, fault);
      else dialog.close();
    }
    render(dialog, [
      h(
        "form",
        { key, onsubmit },
        h("h2", { id: "dialog-title" }, title),
        fields(value, draw),
        fault && h("p.fault", { role: "alert" }, fault),
        h(
          "div.actions",
          null,
          button("Cancel", () => dialog.close()),
          h("button.button.primary", { type: "submit" }, action),
        ),
      ),
    ]);
  }
  draw(value);
  dialog.showModal();
}
