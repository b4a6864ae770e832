// The open game's moves, and the tree of its variations.

import { gameOf } from "../model/game.js";
import { withGame } from "../model/record.js";
import {
  branchesOf,
  isSameLine,
  linesOf,
  placeAt,
  sharedPlies,
  startsWith,
  withLine,
  withoutBranch,
} from "../model/tree.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveTable } from "../ui/move-list.js";
import { notify } from "../ui/notices.js";
import { counted, lastMoveName, moveNumber, numberedMove } from "../ui/words.js";

/** @import { App, Subject } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Branch, Place } from "../model/tree.js" */
/** @import { Child } from "../ui/dom.js" */

const MOVES_NAMED = 5;

/** A place in the open game, with all the lines that are listed beside it. @param {App} app @param {Place} place @returns {Subject} */
export function subjectAt({ record }, { moves, ply }) {
  return { game: gameOf(record, moves), ply, others: linesOf(record).map((line) => gameOf(record, line)) };
}

/** @param {App} app @param {Place} place In a line of the tree. @param {Frame} current @param {(place: Place) => void} go @param {(frame: Frame) => Child} [remarkOn] */
export function movesCard(app, place, current, go, remarkOn) {
  const { record } = app;
  const frames = app.frames.known(gameOf(record, place.moves));
  const isMain = isSameLine(place.moves, record.main);
  const promote = () => {
    app.library.edit(record, (old) => withGame(old, place.moves));
    app.sync();
  };

  /** @param {Branch} branch */
  function remove({ moves, fork }) {
    const stem = moves.slice(0, fork + 1);
    const lost = record.variations.filter((line) => startsWith(line, stem));
    app.library.edit(record, (old) => withoutBranch(old, stem));
    app.sync();
    const undo = () => {
      app.library.edit(record, (old) => lost.reduce(withLine, old));
      app.sync();
    };
    notify(`Deleted ${counted(lost.length, "variation")}.`, { undo });
  }

  /** A variation is named by its first moves, in which it differs from all others under its line. @param {Branch} branch @returns {Child} */
  function entry(branch) {
    const { moves, fork, branches } = branch;
    const isRoot = moves === record.main;
    const [first, ...rest] = app.frames.known(gameOf(record, moves)).slice(fork + 1);
    const name = isRoot ? "The game" : first ? numberedMove(fork + 1, first) : "…";
    const summary = isRoot
      ? counted(moveNumber(moves.length), "move")
      : rest.slice(0, MOVES_NAMED).map(lastMoveName).join(" ") + (rest.length > MOVES_NAMED ? " …" : "");
    const ply = isRoot ? Math.min(place.ply, sharedPlies(place.moves, moves)) : fork + 1;
    return h(
      "li",
      null,
      h(
        "div.branch",
        null,
        h(
          "button.name",
          {
            type: "button",
            "aria-pressed": isSameLine(moves, place.moves),
            onclick: () => go(placeAt(moves, ply)),
          },
          h("strong", null, name),
          " ",
          h("span", null, summary),
        ),
        !isRoot &&
          button(`Delete the variation ${name}`, () => remove(branch), { icon: "clear", look: "bare" }),
      ),
      branches.length > 0 && h("ul", null, branches.map(entry)),
    );
  }

  return card(
    "Moves",
    !isMain && button("Make this the game", promote, { look: "corner" }),
    frames.length > 1
      ? moveTable(frames, current, (ply) => go(placeAt(place.moves, ply)), remarkOn)
      : h("p.note", null, "Make a move on the board, for either side."),
    record.variations.length > 0 && h("ul.lines", { "aria-label": "Lines" }, entry(branchesOf(record))),
  );
}
