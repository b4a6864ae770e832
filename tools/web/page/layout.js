// Puts a view's scene on the page, under the header that all views share.

import { token } from "./board/disc.js";
import { gameOf } from "./model/game.js";
import { linkTo } from "./model/link.js";
import { switchTheme } from "./theme.js";
import { button } from "./ui/controls.js";
import { byId, h, render } from "./ui/dom.js";
import { keyGuide } from "./ui/keys.js";
import { notify } from "./ui/notices.js";
import { saveGames } from "./views/files.js";

/** @import { App, Scene } from "./app.js" */
/** @import { ViewName } from "./model/state.js" */

const STORAGE_FAULTS = {
  full: "The browser's storage is full, so your latest changes last only until this tab closes. Erase some deleted games to make room.",
  forbidden: "This browser does not let the page store anything, so your games last only until a reload.",
};

/** @type {Element[]} */
let current = [];
let drawnView = "";
let drawnAdvice = "";

/** @param {App} app */
export function drawHeader(app) {
  /** @type {[ViewName, string][]} */
  const titles = [
    ["play", "Play"],
    ["analyse", "Analyse"],
    ["review", "Review"],
    ["setup", "Set up"],
    [app.state.practice, "Practice"],
    ["games", "Games"],
  ];
  const tabs = titles.map(([view, title]) =>
    h(
      "button",
      { type: "button", "aria-current": view === app.state.view && "page", onclick: () => app.open(view) },
      title,
    ),
  );
  render(byId("views"), tabs);
  render(byId("extras"), [
    button("Copy link", () => share(app), { icon: "link" }),
    button("Switch between light and dark", switchTheme, { icon: "theme", look: "bare" }),
  ]);
  const { fault } = app.library;
  render(byId("storage"), [
    fault &&
      h(
        "p",
        null,
        STORAGE_FAULTS[fault],
        button("Save them to a file", () =>
          saveGames(app.library.games.filter(({ isDeleted }) => !isDeleted)),
        ),
      ),
  ]);
}

/** @param {App} app @param {Scene} scene */
export function drawScene(app, { headline, board, tools, panel }) {
  const main = byId("main");
  const hadFocus = main.contains(document.activeElement);
  drawHeader(app);
  main.classList.toggle("boardless", !board);
  render(main, [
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
  if (hadFocus && document.activeElement === document.body) main.focus({ preventScroll: true });
  if (drawnView && drawnView !== app.state.view) scrollTo(0, 0);
  drawnView = app.state.view;
  revealCurrentMoves();
  revealAdvice();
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

/** On a small screen, the answer to a question may land out of sight. */
function revealAdvice() {
  const advice = document.querySelector(".coach .asked");
  const text = advice?.textContent ?? "";
  if (text !== drawnAdvice) advice?.scrollIntoView({ block: "nearest" });
  drawnAdvice = text;
}

/** @param {App} app */
async function share(app) {
  const { view, record } = app;
  const { game, ply } = view?.linked?.() ??
    view?.subject() ?? { game: gameOf(record, record.main), ply: Infinity };
  const link = linkTo(game, ply);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link to this game is copied.");
  } catch {
    notify(`Copy this link: ${link}`, { stays: true });
  }
}
