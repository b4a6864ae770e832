// Finds the values of positions and the lines that prove them, and remembers both.

import { isDecided, isExact, merge, rank } from "../model/values.js";
import { announce } from "../ui/notices.js";
import { outlook } from "../ui/words.js";

/** @import { App, Shown, Task } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Estimate, Move, Value } from "../model/game.js" */

/** @typedef {{ from: number, moves: Move[], frames: Frame[] }} ProvedLine A whole game, with best play after ply `from`. */
/** @typedef {ProvedLine & { value: Estimate }} LikelyLine The same with the play that the search expects. */
/** @typedef {{ values: Map<Move, Value>, rounds: number, limit: number, hadBook: boolean, lacksLine?: boolean, line?: ProvedLine, likely?: LikelyLine[] }} Findings */

/** The first is short enough for a worker to finish before the next position. Then it rests, to spare the battery. */
const ROUNDS_MS = [400, 1500, 5000, 15_000];
const LONGER_MS = 60_000;
const LINE_MS = 3000;
const LIKELY_LINES = 3;
const LIKELY_PLIES = 10;

export class Analyst {
  /** @type {WeakMap<Frame, Findings>} */
  #findings = new WeakMap();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Frame} frame @returns {Findings} */
  #about(frame) {
    const { hasBook } = this.#app.engine;
    const known = this.#findings.get(frame);
    if (known?.hadBook === hasBook) return known;
    // The book may prove at once what the search gave up on.
    const rounds = Math.min(known?.rounds ?? 0, 1);
    const findings = {
      values: new Map(),
      ...known,
      rounds,
      limit: ROUNDS_MS.length,
      hadBook: hasBook,
      lacksLine: false,
    };
    this.#findings.set(frame, findings);
    return findings;
  }

  /** @param {Frame} frame */
  report(frame) {
    const { values, rounds, limit, line, lacksLine, likely = [] } = this.#about(frame);
    const isSolved = values.size === frame.legal.length && [...values.values()].every(isExact);
    // The first guesses mostly give way to proofs in a moment, and would only flicker.
    const steady = new Map([...values].filter(([, value]) => rounds > 0 || value.kind !== "estimate"));
    const isComplete = steady.size > 0 && steady.size === frame.legal.length;
    return {
      values: steady,
      isComplete,
      isSolved,
      isResting: isSolved ? !line && Boolean(lacksLine) : rounds >= limit,
      line,
      likely,
    };
  }

  /** @param {Frame} frame */
  thinkLonger(frame) {
    const findings = this.#about(frame);
    findings.limit += 1;
    findings.lacksLine = false;
    this.#app.sync();
  }

  /** @param {Shown} shown @returns {Task | null} */
  task(shown) {
    if (shown.frame.status.kind !== "turn") return null;
    const findings = this.#about(shown.frame);
    return { key: [findings, findings.limit], run: (signal) => this.#analyse(shown, findings, signal) };
  }

  /** @param {Shown} shown @param {Findings} findings @param {AbortSignal} signal */
  async #analyse(shown, findings, signal) {
    const { values } = findings;
    let said = "";
    for (;;) {
      const { isComplete, isSolved, isResting } = this.report(shown.frame);
      const news = isComplete ? outlook(shown.frame.position.turn, values) : "";
      if (news !== said) announce((said = news));
      if (isComplete && isDecided(values) && !findings.line && (isSolved || !findings.lacksLine))
        await this.#findLine(shown, findings, signal);
      if (isSolved || isResting) return;
      await this.#app.engine.analyse(
        shown.past,
        ROUNDS_MS[findings.rounds] ?? LONGER_MS,
        signal,
        (move, value) => {
          values.set(move, merge(values.get(move), value));
          this.#app.redraw();
        },
      );
      findings.rounds += 1;
      this.#app.redraw();
      await this.#findLikelyLines(shown, findings);
      signal.throwIfAborted();
    }
  }

  /** Those of the best few moves, until the position is decided. @param {Shown} shown @param {Findings} findings */
  async #findLikelyLines({ past, ply }, findings) {
    const values = [...findings.values.values()];
    const guesses = values.flatMap((value) =>
      value.kind === "estimate" && value.line.length > 0 ? [value] : [],
    );
    const best =
      guesses.length === 0 || isDecided(findings.values) ? [] : guesses.sort((a, b) => rank(b) - rank(a));
    findings.likely = await Promise.all(
      best.slice(0, LIKELY_LINES).map(async (value) => {
        const moves = [...past.moves, ...value.line.slice(0, LIKELY_PLIES)];
        return { value, from: ply, moves, frames: await this.#app.frames.fetch({ ...past, moves }) };
      }),
    );
    this.#app.redraw();
  }

  /** @param {Shown} shown @param {Findings} findings @param {AbortSignal} signal */
  async #findLine({ past, ply }, findings, signal) {
    const ms = findings.limit > ROUNDS_MS.length ? LONGER_MS : LINE_MS;
    const { line } = await this.#app.engine.solve(past, `pv movetime ${ms}`, signal);
    findings.lacksLine = !line;
    if (!line) return this.#app.redraw();
    const moves = [...past.moves, ...line];
    const proved = { from: ply, moves, frames: await this.#app.frames.fetch({ ...past, moves }) };
    // Its later positions share it, so that it holds still while it is stepped through.
    for (const frame of proved.frames.slice(ply)) this.#about(frame).line = proved;
    signal.throwIfAborted();
    this.#app.redraw();
  }
}
