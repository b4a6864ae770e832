// Grades the moves of a game, and goes on improving the grades that are only estimates.

import { bestOf, isDecided, outcomeOf, rank } from "../model/values.js";

/** @import { App, Shown, Task } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Grading } from "../engine/replies.js" */
/** @import { Value } from "../model/game.js" */
/** @import { Analyst } from "./analyst.js" */

/** @typedef {{ done: number, wanted: number, hadBook: boolean }} Passes Over one line. Each has longer than the last. */

/** About what the first pass takes where nothing can be proved. */
const WHOLE_GAME_MS = 15_000;
const GROWTH = 3;
const UNASKED_PASSES = 2;

/** @param {Grading | undefined} grading @returns {grading is Grading} */
export const isError = (grading) => grading?.grade === "mistake" || grading?.grade === "blunder";

/** A proved value of the side to move, as the side that has just moved sees it. @param {Value} value @returns {Value} */
const forLastMover = (value) =>
  value.kind === "win" || value.kind === "loss"
    ? { kind: value.kind === "win" ? "loss" : "win", plies: null }
    : value;

/** @param {Value | undefined} value */
const proof = (value) => (value?.kind === "estimate" ? undefined : value);

export class Reviewer {
  /** Under the frame that the move led to. @type {WeakMap<Frame, Grading>} */
  #gradings = new WeakMap();
  /** Under a line's last frame. @type {WeakMap<Frame, Passes>} */
  #passes = new WeakMap();
  #app;
  #analyst;

  /** @param {App} app @param {Analyst} analyst */
  constructor(app, analyst) {
    this.#app = app;
    this.#analyst = analyst;
  }

  /** What analysis has proved of a position, for the side to move. @param {Frame} frame */
  #proved(frame) {
    const { values, isComplete } = this.#analyst.report(frame);
    return isComplete && isDecided(values) ? bestOf(values) : undefined;
  }

  /** The grade of the move that led to a frame, with whatever analysis has proved since. @param {Frame} frame @returns {Grading | undefined} */
  grading(frame) {
    const grading = this.#gradings.get(frame);
    if (!grading || grading.isProved || !frame.parent) return grading;
    const { values } = this.#analyst.report(frame.parent);
    const next = this.#proved(frame);
    const after = proof(values.get(grading.move)) ?? proof(grading.after) ?? (next && forLastMover(next));
    const before =
      this.#proved(frame.parent) ?? [grading.before, after].find((value) => value?.kind === "win");
    if (!before || !(after || before.kind === "loss")) return grading;
    const fall = after ? outcomeOf(before) - outcomeOf(after) : 0;
    const best = [...values]
      .filter(([, value]) => proof(value) && rank(value) === rank(before))
      .map(([move]) => move);
    return {
      ...grading,
      grade: ["good", "mistake", "blunder"][fall],
      isProved: true,
      best: best.length > 0 ? best : grading.best,
      before,
      after: after ?? { kind: "loss", plies: null },
    };
  }

  /** @param {Frame[]} frames */
  #passesOver(frames) {
    const [last, { hasBook }] = [frames[frames.length - 1], this.#app.engine];
    const known = this.#passes.get(last);
    const passes = known?.hadBook === hasBook ? known : { done: 0, wanted: UNASKED_PASSES, hadBook: hasBook };
    this.#passes.set(last, passes);
    return passes;
  }

  /** @param {Frame[]} frames */
  progress(frames) {
    const gradings = frames.slice(1).map((frame) => this.grading(frame));
    const graded = gradings.filter(Boolean).length;
    const [isGraded, isProved] = [graded === gradings.length, gradings.every((grading) => grading?.isProved)];
    const { done, wanted } = this.#passesOver(frames);
    return { graded, isGraded, isProved, isResting: isGraded && !isProved && done >= wanted };
  }

  /** @param {Frame[]} frames */
  thinkLonger(frames) {
    this.#passesOver(frames).wanted += 1;
    this.#app.sync();
  }

  /** @param {Shown} shown @param {() => void} onGrading @returns {Task | null} */
  task({ game, frames }, onGrading) {
    const { isProved, isResting } = this.progress(frames);
    if (isProved || isResting) return null;
    const passes = this.#passesOver(frames);
    const ms = Math.round(
      Math.min(1000, Math.max(200, WHOLE_GAME_MS / game.moves.length)) * GROWTH ** passes.done,
    );
    return {
      key: [passes, passes.done],
      run: async (signal) => {
        await this.#app.engine.review(game, ms, signal, (grading) => {
          const frame = frames[grading.ply];
          if (!this.#gradings.get(frame)?.isProved) this.#gradings.set(frame, grading);
          onGrading();
        });
        passes.done += 1;
        this.#app.sync();
      },
    };
  }
}
