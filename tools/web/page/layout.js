// Puts a view's scene on the page, under the header that all views share.

import { token } from "./board/disc.js";
import { gameOf } from "./model/game.js";
import { linkTo } from "./model/link.js";
import { switchTheme } from "./theme.js";
import { button } from "./ui/controls.js";
import { byId, h, render } from "./ui/dom.js";
import { keyGuide } from "./ui/keys.js";
import { notify } from "./ui/notices.js";
import { revealChanges } from "./ui/reveal.js";
import { saveAll } from "./views/files.js";

/** @import { App, Scene } from "./app.js" */
/** @import { ViewName } from "./model/state.js" */
/** @import { StorageFault } from "./storage/store.js" */

/** @param {StorageFault} fault */
function storageWarning({ cause, survivesReload }) {
  const end = survivesReload ? "this tab closes" : "a reload";
  return cause === "full"
    ? `The browser's storage is full, so your latest changes last only until ${end}. Erase some deleted games to make room.`
    : `This browser does not let the page store anything, so your games last only until ${end}.`;
}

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
  const current = (app.state.view === "plan" && app.state.rehearsal?.from) || app.state.view;
  const tabs = titles.map(([view, title]) =>
    h(
      "button",
      { type: "button", "aria-current": view === current && "page", onclick: () => app.open(view) },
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
        storageWarning(fault),
        button("Save them to a file", () => saveAll(app)),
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
  revealChanges(app.state.view, app.state.game.id);
}

/** @param {App} app */
async function share(app) {
  const { view, record } = app;
  const subject = (await view?.linked?.()) ??
    view?.subject() ?? { game: gameOf(record, record.main), ply: Infinity };
  if (typeof subject === "string") return notify(`No link was copied. ${subject}`);
  const link = linkTo(subject.game, subject.ply);
  try {
    await navigator.clipboard.writeText(link);
    notify("The link to this game is copied.");
  } catch {
    notify(`Copy this link: ${link}`, { stays: true });
  }
}
