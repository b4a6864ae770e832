// Why a move is good or bad: the engine's sentence, and on request a line to step through, with the threats and the plan at its end.

import { motionTo } from "../board/motion.js";
import { planOf, unknownPartsOf } from "../model/plan.js";
import { noteAnswerShown } from "../practice/help.js";
import { playPlan } from "../practice/plan.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { moveRow, steppers } from "../ui/move-list.js";
import { announce } from "../ui/notices.js";
import { planWords } from "../ui/plan-words.js";
import { cellOf, lastMoveSentence, moveName, statusHeadline } from "../ui/words.js";
import { boardOf } from "./shared.js";

/** @import { App, Scene, Shown, Task } from "../app.js" */
/** @import { Motion } from "../board/motion.js" */
/** @import { Drawing } from "../board/picture.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Explanation } from "../engine/replies.js" */
/** @import { Game, Move } from "../model/game.js" */
/** @import { Child } from "../ui/dom.js" */

/**
 * @typedef {object} Question
 * @property {string} view
 * @property {Shown} anchor What was shown when it was asked. It lapses with that position.
 * @property {Game} past The game before the move.
 * @property {Move | null} move With none, it is about the best.
 * @property {string} limit
 * @property {boolean} isAsked Whether a person asked, and so expects to see the answer.
 * @property {boolean} [isAdvice] Whether the move is one to play.
 * @property {boolean} [isUnfolded] Whether a person has asked for the line or the plan.
 * @property {Explanation & { frames: Frame[] }} [answer] The frames run from the game's start to the line's end.
 */

const USUAL_LIMIT = "movetime 2000";

export class Coach {
  /** @type {Question | null} */
  #question = null;
  /** The position of the line that is on the board in place of the game's. @type {{ frame: Frame, motion: Motion | null } | null} */
  #stepped = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  get isStepping() {
    return this.#stepped !== null;
  }

  /** About a move from the position shown, or else the best. @param {Shown} shown @param {Move | null} [move] */
  ask(shown, move = null) {
    this.#begin({
      anchor: shown,
      past: shown.past,
      move,
      limit: USUAL_LIMIT,
      isAsked: true,
      isAdvice: !move,
    });
    this.#app.sync();
  }

  /** For practice, which may know the move to play or how far to look. @param {Shown} shown @param {{ move?: Move, limit?: string }} known */
  advise(shown, { move, limit = USUAL_LIMIT }) {
    this.#begin({
      anchor: shown,
      past: shown.past,
      move: move ?? null,
      limit,
      isAsked: true,
      isAdvice: true,
    });
    this.#app.sync();
  }

  /** About the move that led to the position shown. @param {Shown} shown */
  askAboutLast(shown) {
    this.#begin({ ...aboutLast(shown), isAsked: true });
    this.#app.sync();
  }

  /** The same unasked, unless there is a question already. A view calls it when it chooses its task. @param {Shown} shown */
  offerAboutLast(shown) {
    if (!this.#question) this.#begin({ ...aboutLast(shown), isAsked: false });
  }

  /** @param {Omit<Question, "view">} question */
  #begin(question) {
    this.#question = { ...question, view: this.#app.state.view };
    this.#stepped = null;
  }

  /** @param {Shown} shown */
  follow({ frame }) {
    if (this.#question?.anchor.frame !== frame || this.#question.view !== this.#app.state.view)
      this.#question = this.#stepped = null;
  }

  /** @returns {Task | null} */
  task() {
    const question = this.#question;
    if (!question || question.answer) return null;
    const { past, move, limit } = question;
    return {
      key: [question],
      run: async (signal) => {
        const explanation = await this.#app.engine.why(past, move, limit, signal);
        const frames = await this.#app.frames.fetch({ ...past, moves: [...past.moves, ...explanation.line] });
        signal.throwIfAborted();
        question.answer = { ...explanation, frames };
        noteAnswerShown(this.#app, past);
        announce(explanation.sentence);
        this.#app.sync();
      },
    };
  }

  /** @param {number} plies */
  step(plies) {
    const frames = this.#question?.answer?.frames;
    if (frames && this.#stepped) this.#show(frames.indexOf(this.#stepped.frame) + plies);
  }

  /** Gives the board back to the game. */
  leave() {
    if (this.#stepped) this.#show(0);
  }

  /** @param {number} ply */
  #show(ply) {
    if (!this.#question?.answer) return;
    this.#question.isUnfolded = true;
    const wasStepping = this.isStepping;
    const { anchor, answer } = this.#question;
    const frame = answer.frames[Math.max(anchor.ply, Math.min(ply, answer.frames.length - 1))];
    this.#stepped =
      frame === anchor.frame ? null : { frame, motion: motionTo(frame, this.#stepped ?? anchor) };
    if (this.#stepped || wasStepping) announce(this.#stepped ? lastMoveSentence(frame) : "Back at the game.");
    this.#app.sync();
  }

  /** @param {Frame} frame @returns {Drawing} */
  drawingOn(frame) {
    if (!this.#question?.answer) return {};
    const { past, answer, isAdvice, isUnfolded } = this.#question;
    if (frame === answer.frames.at(-1))
      return { threats: answer.threats, plan: isUnfolded ? planOf(answer) : undefined };
    if (frame !== answer.frames[past.moves.length] || answer.move === "draw") return {};
    const kind = isAdvice ? "good" : "asked";
    return { marks: [{ move: answer.move, cell: cellOf(frame.position, answer.move), kind }] };
  }

  /** While the line is stepped through, it has the board, and the cards about the game's position go. @param {Scene} scene @returns {Scene} */
  overlay(scene) {
    if (!this.#stepped || !this.#question?.answer) return scene;
    const { past, answer } = this.#question;
    const { frame } = this.#stepped;
    const [done, all] = [answer.frames.indexOf(frame) - past.moves.length, answer.line.length];
    const [, back, forward, last] = steppers(true, done < all, (plies) => this.step(plies));
    return {
      ...scene,
      headline: {
        ...statusHeadline(frame),
        detail: `Step ${done} of ${all}, apart from your game.`,
      },
      board: boardOf(this.#app, { game: past, ...this.#stepped }, { isOpen: false }),
      tools: [back, forward, last, button("Back to the game", () => this.leave(), { icon: "undo" })],
      panel: scene.panel.map((each) => (each instanceof Object && each.props.key === "coach" ? each : null)),
    };
  }

  /** @param {{ title: string, before: Child[], after: Child[] }} [more] What a view has to say of the same move. */
  card(more) {
    const question = this.#question;
    if (!question && !more) return null;
    return h(
      "section.card.coach",
      { key: "coach" },
      h("h2", null, icon("hint"), more?.title ?? (question && titleOf(question))),
      !this.#stepped && more && h("div.details", null, more.before),
      h("p", { class: question?.isAsked && "asked" }, question?.answer?.sentence ?? "Thinking…"),
      question && this.#details(question),
      !this.#stepped && more && h("div.details", null, more.after),
    );
  }

  /** @param {Question} question */
  #details({ past, anchor, answer, isUnfolded }) {
    if (!answer) return null;
    const { frames, line, threats } = answer;
    const plan = planOf(answer);
    if (line.length === 1 && !plan && threats.length === 0) return null;
    const current = this.#stepped?.frame ?? anchor.frame;
    const [hasLine, isAtEnd] = [frames.length > anchor.ply + 1, current === frames.at(-1)];
    const showsPlan = plan && isAtEnd && isUnfolded;
    const ending = plan ? "Show the plan" : threats.length > 0 ? "Show the threats" : "Show the end";
    const play = () => plan && playPlan(this.#app, { ...past, moves: [...past.moves, ...line] }, plan);
    return h(
      "div.details",
      null,
      hasLine &&
        isUnfolded &&
        moveRow("The line", frames, past.moves.length, current, (ply) => this.#show(ply)),
      (plan || !isAtEnd) &&
        h(
          "div.actions",
          null,
          frames.length > anchor.ply + 2 &&
            !isUnfolded &&
            button("Show the line", () => this.#show(anchor.ply + 1)),
          (plan ? !showsPlan : !isAtEnd) && button(ending, () => this.#show(Infinity)),
          showsPlan &&
            button("Play this plan", unknownPartsOf(plan).length === 0 && play, {
              icon: "play",
              look: "primary",
            }),
        ),
      showsPlan && planWords(plan, current.connect),
    );
  }
}

/** @param {Shown} shown */
function aboutLast(shown) {
  const { moves } = shown.past;
  const past = { ...shown.past, moves: moves.slice(0, -1) };
  return { anchor: shown, past, move: moves[moves.length - 1], limit: USUAL_LIMIT };
}

/** @param {Question} question */
function titleOf({ anchor, past, move, answer, isAdvice }) {
  const named = move ?? answer?.move;
  const name = named && moveName(anchor.frames[past.moves.length].position, named);
  return name ? `${isAdvice ? "Play" : "About"} ${name}` : "Hint";
}
