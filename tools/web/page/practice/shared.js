// What the kinds of practice have in common.

import { choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { sentence } from "../ui/words.js";

/** @import { App } from "../app.js" */
/** @import { Game } from "../model/game.js" */
/** @import { State } from "../model/state.js" */
/** @import { Headline } from "../ui/words.js" */

/** @type {[State["practice"], string][]} */
const KINDS = [
  ["puzzles", "Puzzles"],
  ["mistakes", "Mistakes"],
  ["opening", "Opening"],
];
const JUDGING_MS = 20_000;

let announced = "";

/** @param {App} app */
export const kindChoice = (app) =>
  h(
    "div.wide.kinds",
    null,
    choice("Kind of practice", KINDS, app.state.practice, (kind) => app.open(kind)),
  );

/** @param {[number, string][]} figures */
export const score = (...figures) =>
  h(
    "div.card.score",
    null,
    figures.map(([count, label]) => h("p", null, h("strong", null, count), " ", label)),
  );

/** Tells screen readers of a headline that is new. @param {Headline} headline */
export function announceHeadline({ title, detail }) {
  const news = `${sentence(title)} ${detail}`;
  if (news !== announced) announce((announced = news));
}

/** What a game's last move gets for the side that made it, or `null` if no proof came. @param {App} app @param {Game} game @param {AbortSignal} signal */
export async function resultOfLastMove(app, game, signal) {
  const { status, action } = (await app.frames.fetch(game))[game.moves.length];
  signal.throwIfAborted();
  if (status.kind !== "turn")
    return status.kind === "draw" ? "draw" : status.winner === action?.colour ? "win" : "loss";
  const { value } = await app.engine.solve(game, `weak movetime ${JUDGING_MS}`, signal);
  return /** @type {const} */ ({ win: "loss", draw: "draw", loss: "win", estimate: null })[value.kind];
}
