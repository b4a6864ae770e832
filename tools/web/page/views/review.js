// Where a game was won and lost.

import { token } from "../board/disc.js";
import { explore, show } from "../model/study.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { graph } from "../ui/graph.js";
import { icon } from "../ui/icons.js";
import { moveList, moveNumber, step, steppers } from "../ui/move-list.js";
import { announce } from "../ui/notices.js";
import { capital, counted, lastMoveName, moveName, statusHeadline, valuePhrase } from "../ui/words.js";
import { pasteCard } from "./paste.js";
import { boardOf, drawButton, playOn, shownLine } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Grading } from "../engine/replies.js" */

/** About what a game takes where nothing can be proved. */
const WHOLE_GAME_MS = 15_000;

/** @param {Grading | undefined} grading @returns {grading is Grading} */
const isError = (grading) => grading?.grade === "mistake" || grading?.grade === "blunder";

/** @param {Grading} grading */
function change({ grade, isProved, after }) {
  if (!isProved) return `Probably a ${grade}`;
  return grade === "blunder"
    ? "A win became a loss"
    : after.kind === "draw"
      ? "A win became a draw"
      : "A draw became a loss";
}

/** @param {App} app @returns {View} */
export function reviewView(app) {
  /** Under the frame that the move led to. @type {WeakMap<Frame, Grading>} */
  const gradings = new WeakMap();
  const paste = pasteCard(app, "Paste a game", "review");

  /** @param {number} ply */
  const go = (ply) => app.update({ study: show(app.state.study, ply) });

  /** @param {Frame[]} frames */
  const errorsIn = (frames) => frames.map((frame) => gradings.get(frame)).filter(isError);

  /** @param {Frame[]} frames */
  function summary(frames) {
    const done = frames.filter((frame) => gradings.has(frame)).length;
    if (done < frames.length - 1)
      return `Reviewing move ${moveNumber(done + 1)} of ${moveNumber(frames.length - 1)}…`;
    const errors = errorsIn(frames);
    const isProved = frames.slice(1).every((frame) => gradings.get(frame)?.isProved);
    const moves = errors.length > 0 ? counted(errors.length, "move") : "No move";
    return `${moves} ${isProved ? "changed" : errors.length > 1 ? "seem to change" : "seems to change"} the result.`;
  }

  /** @param {Shown} shown */
  function chart({ frames, ply }) {
    const points = frames.slice(1).map((frame, index) => {
      const [grading, mover] = [gradings.get(frame), frames[index].position.turn];
      const label = `${moveNumber(index + 1)}. ${lastMoveName(frame)}${grading ? `: ${mover} ${valuePhrase(grading.after)}` : ""}`;
      return { mover, value: grading?.after, isError: isError(grading), label };
    });
    const hasGuesses = points.some(({ value }) => value?.kind === "estimate");
    return card(
      "Who was winning",
      graph(points, ply, `A graph of who was winning. ${summary(frames)}`, go),
      hasGuesses && h("p.note", null, "Faint, short bars are estimates."),
    );
  }

  /** It opens when the board shows the position before its move. @param {Shown} shown @param {Grading} grading */
  function turningPoint({ frames, ply }, grading) {
    const before = grading.ply - 1;
    const { position } = frames[before];
    const played = lastMoveName(frames[grading.ply]);
    const better = grading.best.map((move) => moveName(position, move)).join(" or ");
    return h(
      "li",
      { class: ply === before && "open" },
      h(
        "button.point",
        { type: "button", "aria-expanded": ply === before, onclick: () => go(before) },
        token(position.turn),
        h("span.unseen", null, `${capital(position.turn)}, move `),
        h("strong", null, `${moveNumber(grading.ply)}. ${played}`),
        " ",
        h("span", null, change(grading)),
      ),
      ply === before &&
        h(
          "div.advice",
          null,
          h(
            "p.fact",
            null,
            h("span.badge.bad", null, icon("cross")),
            `Played: ${played} ${valuePhrase(grading.after)}.`,
          ),
          h(
            "p.fact",
            null,
            h("span.badge.good", null, icon("tick")),
            `Better: ${better} ${valuePhrase(grading.before)}.`,
          ),
          button("Try again from here", () => playOn(app, before, position.turn), {
            icon: "again",
            look: "primary",
          }),
        ),
    );
  }

  /** @param {Frame} frame */
  function remarkOn(frame) {
    const grading = gradings.get(frame);
    if (!isError(grading)) return null;
    const sign = h("span", { "aria-hidden": true }, grading.grade === "blunder" ? "??" : "?");
    return h(
      "span.remark",
      { class: !grading.isProved && "estimate", title: change(grading) },
      sign,
      h("span.unseen", null, `. ${change(grading)}`),
    );
  }

  /** @param {Shown} shown @returns {Mark[]} */
  function marks({ game, frames, ply }) {
    const grading = frames[ply + 1] && gradings.get(frames[ply + 1]);
    if (!isError(grading)) return [];
    /** @type {Mark[]} */
    const better = grading.best.map((move) => ({ move, kind: "good" }));
    return [{ move: game.moves[ply], kind: "bad" }, ...better];
  }

  return {
    subject: () => shownLine(app),

    enter() {
      const { study } = app.state;
      return study.lines[study.shown.line].kept ? {} : { study: show(study, Infinity, study.played.line) };
    },

    task({ game, frames }) {
      if (frames.slice(1).every((frame) => gradings.has(frame))) return null;
      const ms = Math.round(Math.min(1000, Math.max(200, WHOLE_GAME_MS / game.moves.length)));
      return {
        key: [gradings, frames.at(-1)],
        async run(signal) {
          await app.engine.review(game, ms, signal, (grading) => {
            gradings.set(frames[grading.ply], grading);
            app.redraw();
          });
          announce(summary(frames));
        },
      };
    },

    move: ({ past }, move) =>
      app.update({ view: "analyse", study: explore(app.state.study, [...past.moves, move]) }),
    step: (_, plies) => step(app, plies),

    scene(shown) {
      const { frames, frame, ply } = shown;
      const board = boardOf(app, shown, { marks: marks(shown) });
      const tools = [...steppers(app), drawButton(app, shown)];
      if (frames.length === 1) {
        const headline = { title: "No game yet", detail: "Play one, or paste one to review.", colour: null };
        return { headline, board, tools, panel: [null, null, null, paste()] };
      }
      const errors = errorsIn(frames);
      const end = frames[frames.length - 1];
      const { title, colour } = statusHeadline(end);
      const result =
        end.status.kind === "turn"
          ? { title: "Unfinished game", colour: null }
          : { title: title.replace("wins", "won"), colour };
      const canRetry = frame.status.kind === "turn";
      return {
        headline: { ...result, detail: summary(frames) },
        board,
        tools: [
          ...tools,
          button("Play on", canRetry && (() => playOn(app, ply, frame.position.turn)), { icon: "play" }),
        ],
        panel: [
          chart(shown),
          errors.length > 0 &&
            card(
              "Turning points",
              h(
                "ul.points",
                null,
                errors.map((each) => turningPoint(shown, each)),
              ),
            ),
          moveList(app, frames, remarkOn),
          paste(),
        ],
      };
    },
  };
}
