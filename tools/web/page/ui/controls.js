// Buttons, cards and choices.

import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */
/** @import { IconName } from "./icons.js" */

/**
 * With no action it is disabled, but can keep the focus.
 * @param {string} label @param {(() => unknown) | false} action
 * @param {{ icon?: IconName, look?: "primary" | "bare" | "corner" | "link", repeats?: boolean }} [options]
 *   A bare one shows only its icon, and a corner one sits by its card's title. Only one that repeats takes both halves of a double tap.
 */
export function button(label, action, { icon: name, look, repeats } = {}) {
  const props = {
    type: "button",
    class: look,
    "data-repeats": repeats && label,
    "aria-disabled": !action,
    onclick: action ? () => void action() : null,
  };
  if (look === "bare")
    return h("button.button", { ...props, "aria-label": label, title: label }, name && icon(name));
  return h("button.button", props, name && icon(name), label);
}

/** @param {string} title @param {(Child | Child[])[]} children */
export const card = (title, ...children) =>
  h("section.card", { key: title }, h("h2", null, title), ...children);

/**
 * A row of radio buttons.
 * @template {string | number} T
 * @param {string} label @param {[T, ...Child[]][]} options Each has its value and then what it shows.
 * @param {T} chosen @param {(value: T) => void} choose
 */
export function choice(label, options, chosen, choose) {
  const radios = options.map(([value, ...content]) =>
    h(
      "label",
      null,
      h("input", { type: "radio", name: label, checked: value === chosen, onchange: () => choose(value) }),
      h("span", null, content),
    ),
  );
  return row(label, h("div.choice", { role: "radiogroup", "aria-label": label }, radios));
}

/** @param {string} label @param {Child} control It names itself to screen readers. */
export const row = (label, control) =>
  h("div.row", null, h("span.label", { "aria-hidden": true }, label), control);

/** @param {Event} event */
export const valueOf = (event) => /** @type {HTMLInputElement} */ (event.target).value;
