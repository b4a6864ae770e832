// Buttons that are one stop for Tab, with the arrow keys moving among them.

import { byId, h } from "../ui/dom.js";

/** @import { Piece } from "../ui/dom.js" */

/** Which button of each grid is the stop. @type {Map<string, number>} */
const stops = new Map();

/** @param {string} name A class. @param {string} label @param {number} columns @param {Piece[]} buttons Row by row. */
export function buttonGrid(name, label, columns, buttons) {
  const middle = buttons.length - Math.ceil(columns / 2);
  const stop = Math.min(stops.get(name) ?? middle, buttons.length - 1);
  /** @type {Record<string, number>} */
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns };

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (!(event.key in steps) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const all = [.../** @type {HTMLElement} */ (event.currentTarget).querySelectorAll("button")];
    const from = all.findIndex((each) => each === event.target);
    const to = from + steps[event.key];
    if (!all[to]) return;
    stops.set(name, to);
    all.forEach((each, index) => (each.tabIndex = index === to ? 0 : -1));
    all[to].focus();
  }

  // After a click the keys belong to the game: neither to these buttons, nor to the setting that had them before.
  /** @param {MouseEvent} event */
  function onmousedown(event) {
    event.preventDefault();
    byId("main").focus({ preventScroll: true });
  }
  return h(
    `div.${name}`,
    { key: buttons.length, role: "toolbar", "aria-label": label, onkeydown, onmousedown },
    buttons.map((piece, index) => ({
      ...piece,
      props: { ...piece.props, tabindex: index === stop ? 0 : -1 },
    })),
  );
}
