// Where a game was won and lost. Its advice is always about the move that has just been made on the board.

import { token } from "../board/disc.js";
import { USUAL_RULES, gameOf } from "../model/game.js";
import { isEmptyBoard, positionKey, readFen, rulesOf } from "../model/position.js";
import { ownMistakes, ownerOf, withFacts, withMistakes } from "../model/record.js";
import { locate, placeAt, startsWith } from "../model/tree.js";
import { noteAnswerShown } from "../practice/help.js";
import { button, card, choice } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { graph } from "../ui/graph.js";
import { icon } from "../ui/icons.js";
import { steppers } from "../ui/move-list.js";
import { announce } from "../ui/notices.js";
import { rulesChoice } from "../ui/rules-choice.js";
import {
  capital,
  cellOf,
  counted,
  lastMoveName,
  moveName,
  moveNumber,
  numberedMove,
  rulesName,
  statusHeadline,
  titleOf,
  valuePhrase,
} from "../ui/words.js";
import { analyseMove } from "./analyse.js";
import { movesCard, subjectAt } from "./lines.js";
import { openText, pasteCard } from "./open.js";
import { Reviewer, isError } from "./reviewer.js";
import { FULL_STRENGTH, boardOf, drawButton, playOn } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Grading } from "../engine/replies.js" */
/** @import { GameRecord, Mistake } from "../model/record.js" */
/** @import { Place } from "../model/tree.js" */
/** @import { Analyst } from "./analyst.js" */

/** @type {[GameRecord["own"], string][]} */
const OWNERS = [
  ["red", "Red"],
  ["black", "Black"],
  ["both", "Both"],
  ["neither", "None"],
];

/** @param {Grading} grading */
function change({ grade, isProved, after }) {
  if (!isProved) return `Probably a ${grade}`;
  if (grade === "blunder") return "A win became a loss";
  return after.kind === "draw" ? "A win became a draw" : "A draw became a loss";
}

/** @param {App} app @param {Analyst} analyst @returns {View} */
export function reviewView(app, analyst) {
  const reviewer = new Reviewer(app, analyst);
  const paste = pasteCard(app, "Paste a game", "review");
  let announced = "";

  const place = () => locate(app.record, app.state.reviewed);
  /** @param {Place} reviewed */
  const go = (reviewed) => app.update({ reviewed });
  /** @param {number} ply */
  const goToPly = (ply) => go(placeAt(place().moves, ply));

  /** A marked move that is picked from a list is asked about, which brings its advice into sight. @param {Place} picked */
  function pick(picked) {
    go(picked);
    if (app.shown && isError(reviewer.grading(app.shown.frame))) app.coach.askAboutLast(app.shown);
  }

  /** @param {Frame[]} frames */
  const errorsIn = (frames) => frames.map((frame) => reviewer.grading(frame)).filter(isError);

  /** Proved ones are kept with the game, to be practised. @param {Shown} shown */
  function noteMistakes({ game, frames }) {
    /** @type {Mistake[]} */
    const mistakes = errorsIn(frames)
      .filter(({ isProved }) => isProved)
      .map(({ ply, before, best }) => ({
        moves: game.moves.slice(0, ply),
        colour: frames[ply - 1].position.turn,
        goal: before.kind === "win" ? "win" : "draw",
        best,
        tried: 0,
        isSolved: false,
      }));
    const { record } = app;
    if (withMistakes(record, mistakes).mistakes.length > record.mistakes.length)
      app.library.annotate(record.id, (old) => withMistakes(old, mistakes));
  }

  /** @param {Frame[]} frames */
  function summary(frames) {
    const { graded, isGraded, isProved } = reviewer.progress(frames);
    if (!isGraded) return `Reviewing move ${moveNumber(graded + 1)} of ${moveNumber(frames.length - 1)}…`;
    const errors = errorsIn(frames);
    const moves = errors.length > 0 ? counted(errors.length, "move") : "No move";
    return `${moves} ${isProved ? "changed" : errors.length > 1 ? "seem to change" : "seems to change"} the result.`;
  }

  /** @param {Shown} shown */
  function chart({ frames, ply }) {
    const points = frames.slice(1).map((frame, index) => {
      const [grading, mover] = [reviewer.grading(frame), frames[index].position.turn];
      const label = `${numberedMove(index + 1, frame)}${grading ? `: ${mover} ${valuePhrase(grading.after)}` : ""}`;
      return { mover, value: grading?.after, isError: isError(grading), label };
    });
    const { isGraded, isProved, isResting } = reviewer.progress(frames);
    const hasGuesses = points.some(({ value }) => value?.kind === "estimate");
    const notes = [
      hasGuesses && "Faint, short bars are estimates.",
      isGraded && !isProved && !isResting && "Looking deeper…",
    ];
    return card(
      "Who was winning",
      isResting && button("Think longer", () => reviewer.thinkLonger(frames), { look: "corner" }),
      graph(points, ply, `A graph of who was winning. ${summary(frames)}`, goToPly),
      notes.some(Boolean) && h("p.note", null, notes.filter(Boolean).join(" ")),
    );
  }

  /** @param {Shown} shown @param {Grading} grading */
  function turningPoint({ frames, ply }, grading) {
    const { turn } = frames[grading.ply - 1].position;
    return h(
      "li",
      null,
      h(
        "button.point",
        {
          type: "button",
          "aria-pressed": ply === grading.ply,
          onclick: () => pick(placeAt(place().moves, grading.ply)),
        },
        token(turn),
        h("span.unseen", null, `${capital(turn)}, move `),
        h("strong", null, numberedMove(grading.ply, frames[grading.ply])),
        " ",
        h("span", null, change(grading)),
      ),
    );
  }

  /** @param {Shown} shown */
  function advice({ frame, frames, past, ply }) {
    const grading = reviewer.grading(frame);
    if (!isError(grading)) return app.coach.card();
    noteAnswerShown(app, { ...past, moves: past.moves.slice(0, -1) });
    const { position } = frames[ply - 1];
    const better = grading.best.map((move) => moveName(position, move)).join(" or ");
    // A weaker opponent might let the same mistake pass.
    const retry = () =>
      playOn(app, past.moves.slice(0, -1), {
        opponent: "computer",
        level: FULL_STRENGTH,
        side: position.turn,
      });
    return app.coach.card({
      title: change(grading),
      before: [
        h(
          "p.fact",
          null,
          h("span.badge.bad", null, icon("cross")),
          `Played: ${lastMoveName(frame)} ${valuePhrase(grading.after)}.`,
        ),
        h(
          "p.fact",
          null,
          h("span.badge.good", null, icon("tick")),
          `Better: ${better} ${valuePhrase(grading.before)}.`,
        ),
      ],
      after: [
        button("Try again from here", retry, {
          icon: "again",
          look: "primary",
        }),
      ],
    });
  }

  /** @param {Frame} frame */
  function remarkOn(frame) {
    const grading = reviewer.grading(frame);
    if (!isError(grading)) return null;
    const sign = h("span", { "aria-hidden": true }, grading.grade === "blunder" ? "??" : "?");
    return h(
      "span.remark",
      { class: !grading.isProved && "estimate", title: change(grading) },
      sign,
      h("span.unseen", null, `. ${change(grading)}`),
    );
  }

  /** @param {Frame} frame @returns {Mark[]} */
  function marks(frame) {
    const [grading, { parent }] = [reviewer.grading(frame), frame];
    if (!isError(grading) || !parent) return [];
    return [grading.move, ...grading.best]
      .filter((move) => move !== "draw")
      .map((move) => ({
        move,
        cell: cellOf(parent.position, move),
        kind: move === grading.move ? "bad" : "good",
      }));
  }

  /** Opens the same moves as another game. @param {Shown} shown */
  function changeRules({ game }) {
    const from =
      isEmptyBoard(game.start) && readFen(game.start).turn === "red" ? "startpos" : `fen ${game.start}`;
    openDialog({
      title: "Review under other rules",
      value: rulesOf(game),
      fields: (rules, set) => [
        rulesChoice(rules, set),
        from !== "startpos" && h("p.note", null, "This game starts from a position, which decides its size."),
      ],
      action: "Review",
      accept: (rules) => openText(app, `position ${from} moves ${game.moves.join(" ")}`, "review", rules),
    });
  }

  /** @param {Shown} shown */
  function about(shown) {
    const { record } = app;
    const unsolved = ownMistakes(record).filter(({ isSolved }) => !isSolved);
    const due = new Set(unsolved.map(({ moves }) => positionKey(gameOf(record, moves.slice(0, -1))))).size;
    /** @param {GameRecord["own"]} own */
    const setOwner = (own) => {
      app.library.annotate(record.id, (old) => withFacts(old, { own }));
      app.sync();
    };
    return card(
      "This game",
      h(
        "p.note",
        null,
        `${titleOf(record)} · ${rulesName(rulesOf(record))}. `,
        button("Change the rules", () => changeRules(shown), { look: "link" }),
      ),
      choice("Your side", OWNERS, ownerOf(record), setOwner),
      due > 0 && button(`Practise ${counted(due, "mistake")}`, () => app.open("mistakes")),
    );
  }

  return {
    subject: () => subjectAt(app, place()),

    // It stays where it was, but follows Analyse along its own line.
    enter() {
      const { view, analysed } = app.state;
      const { moves } = place();
      const isOnLine = view === "analyse" && startsWith(moves, analysed.moves.slice(0, analysed.ply));
      return isOnLine ? { reviewed: placeAt(moves, analysed.ply) } : {};
    },

    task(shown) {
      noteMistakes(shown);
      const pass = reviewer.task(shown, () => {
        noteMistakes(shown);
        app.redraw();
      });
      if (!reviewer.progress(shown.frames).isGraded) return app.coach.task() ?? pass;
      const news = summary(shown.frames);
      if (shown.frames.length > 1 && news !== announced) announce((announced = news));
      if (isError(reviewer.grading(shown.frame))) app.coach.offerAboutLast(shown);
      return app.coach.task() ?? pass;
    },

    move: (shown, move) => analyseMove(app, shown, move),
    step: ({ ply }, plies) => goToPly(ply + plies),

    scene(shown) {
      const { frames, frame, past, ply } = shown;
      const board = boardOf(app, shown, { marks: marks(frame) });
      const tools = [
        ...steppers(ply > 0, ply < frames.length - 1, (plies) => app.step(plies)),
        button("Why?", ply > 0 && (() => app.coach.askAboutLast(shown)), { icon: "hint" }),
        drawButton(app, shown),
      ];
      if (frames.length === 1) {
        const headline = {
          title: "No game yet",
          detail: "Play one, paste one, or open one under Games.",
          colour: null,
        };
        return { headline, board, tools, panel: [null, null, null, null, null, paste()] };
      }
      const errors = errorsIn(frames);
      const end = frames[frames.length - 1];
      const { title, colour } = statusHeadline(end);
      const result =
        end.status.kind === "turn"
          ? { title: "Unfinished game", colour: null }
          : { title: title.replace("wins", "won"), colour };
      const rules = rulesName(rulesOf(past));
      return {
        headline: {
          ...result,
          detail: (rules === rulesName(USUAL_RULES) ? "" : `${rules}. `) + summary(frames),
        },
        board,
        tools,
        panel: [
          advice(shown),
          errors.length > 0 &&
            card(
              "Turning points",
              h(
                "ul.points",
                null,
                errors.map((each) => turningPoint(shown, each)),
              ),
            ),
          chart(shown),
          movesCard(app, place(), frame, pick, remarkOn),
          about(shown),
          paste(),
        ],
      };
    },
  };
}
