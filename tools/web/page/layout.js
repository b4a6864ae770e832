// Puts a view's scene on the page, under the header that all views share.

import { token } from "./board/disc.js";
import { linkTo } from "./model/link.js";
import { VIEWS } from "./model/state.js";
import { switchTheme } from "./theme.js";
import { button } from "./ui/controls.js";
import { byId, h, render } from "./ui/dom.js";
import { keyGuide } from "./ui/keys.js";
import { notify } from "./ui/notices.js";

/** @import { App, Scene } from "./app.js" */

const TITLES = { play: "Play", analyse: "Analyse", review: "Review", setup: "Set up", puzzles: "Puzzles" };

/** @type {Element[]} */
let current = [];
let drawnView = "";

/** @param {App} app */
export function drawHeader(app) {
  const tabs = VIEWS.map((view) =>
    h(
      "button",
      { type: "button", "aria-current": view === app.state.view && "page", onclick: () => app.open(view) },
      TITLES[view],
    ),
  );
  render(byId("views"), tabs);
  render(byId("extras"), [
    button("Copy link", () => share(app), { icon: "link" }),
    button("Switch between light and dark", switchTheme, { icon: "theme", look: "bare" }),
  ]);
}

/** @param {App} app @param {Scene} scene */
export function drawScene(app, { headline, board, tools, panel }) {
  const hadFocus = byId("main").contains(document.activeElement);
  drawHeader(app);
  render(byId("main"), [
    h(
      "div.headline",
      null,
      headline.colour ? token(headline.colour) : h("span.pair", null, token("red"), token("black")),
      h("div", null, h("h1", null, headline.title), h("p", null, headline.detail)),
    ),
    h("div.stage", null, board, h("div.tools", { key: app.state.view }, tools)),
    h("div.panel", { key: app.state.view }, panel, keyGuide(app)),
  ]);
  // A button that has gone must not leave the keyboard at the top of the page.
  if (hadFocus && document.activeElement === document.body) byId("main").focus({ preventScroll: true });
  if (drawnView && drawnView !== app.state.view) scrollTo(0, 0);
  drawnView = app.state.view;
  revealCurrentMoves();
}

/** Scrolls each list of moves alone, and never the page. */
function revealCurrentMoves() {
  const moves = [...document.querySelectorAll("ol [aria-current=step]")];
  for (const move of moves.filter((each) => !current.includes(each))) {
    const list = move.closest("ol");
    if (list && move instanceof HTMLElement) {
      list.scrollTop = move.offsetTop - (list.clientHeight - move.offsetHeight) / 2;
    }
  }
  current = moves;
}

/** @param {App} app */
async function share(app) {
  const { game, ply } = app.view.linked?.() ?? app.view.subject();
  const link = linkTo(game, ply);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link to this game is copied.");
  } catch {
    notify(`Copy this link: ${link}`, { stays: true });
  }
}
