// Line drawings on a grid of 24.

import { h } from "./dom.js";

export const PATHS = {
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  redo: "m15 14 5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6.5a6 6 0 0 1 12 0C18 12 15 13 15 15z",
  first: "m17 6-6 6 6 6M7 6v12",
  back: "m14.5 6-6 6 6 6",
  forward: "m9.5 6 6 6-6 6",
  last: "m7 6 6 6-6 6M17 6v12",
  down: "m6 9.5 6 6 6-6",
  pop: "M12 5v13m-5.5-5.5L12 18l5.5-5.5",
  again: "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5",
  link: "M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7L12 6.3M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7l1.5-1.5",
  theme: "M20 14.5A8.2 8.2 0 0 1 9.5 4 8.4 8.4 0 1 0 20 14.5z",
  tick: "m5.5 12.5 4.5 4.5 8.5-9.5",
  cross: "m6.5 6.5 11 11m0-11-11 11",
  chart: "M5 20v-7m7 7V4m7 16V9",
  play: "M8 5v14l11-7z",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM20 20l-4.8-4.8",
  plus: "M12 5v14M5 12h14",
  name: "M4 20h4L19 9l-4-4L4 16zM13 7l4 4",
  save: "M12 4v11m-4.5-4.5L12 15l4.5-4.5M5 20h14",
  load: "M12 15V4M7.5 8.5 12 4l4.5 4.5M5 20h14",
  question: "M8.5 9a3.5 3.5 0 1 1 5.2 3.1c-1.1.6-1.7 1.2-1.7 2.4M12 18.5v.1",
  clear: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
