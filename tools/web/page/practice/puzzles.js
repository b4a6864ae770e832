// Find the win, while the engine defends.

import { Refusal } from "../engine/channel.js";
import { gameOf, other } from "../model/game.js";
import { emptyStart } from "../model/position.js";
import { puzzlesSolved, withStreak } from "../model/progress.js";
import { button, card, choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rulesChoice } from "../ui/rules-choice.js";
import { capital, counted, lastMoveName } from "../ui/words.js";
import { openGame } from "../views/open.js";
import { boardOf, drawButton, unhurried } from "../views/shared.js";
import { noteAnswered, noteAsked } from "./help.js";
import { announceHeadline, kindChoice, score } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Puzzle, State } from "../model/state.js" */
/** @import { Headline } from "../ui/words.js" */

/** @typedef {"solving" | "defending" | "missed" | "solved"} Stage */

/** By the plies that the win takes. @type {[number, string][]} */
const DIFFICULTIES = [
  [3, "Easy"],
  [5, "Medium"],
  [9, "Hard"],
  [13, "Expert"],
];
const HINT_MS = 3000;
/** A puzzle with fewer legal moves is taken only if no better one comes in `BETTER_PUZZLE_MS`. */
const FEWEST_MOVES = 4;
const BETTER_PUZZLE_MS = 1000;
const ANY_PUZZLE_MS = 12_000;

/** @param {Puzzle} puzzle @param {Shown} shown @returns {Stage} */
function stageOf({ game, tried, missed }, { frames, frame: { status } }) {
  const solver = frames[game.moves.length].position.turn;
  if (missed) return "missed";
  if (status.kind !== "turn") return status.kind === "won" && status.winner === solver ? "solved" : "missed";
  return tried.length % 2 === 0 ? "solving" : "defending";
}

/** @param {Puzzle} puzzle @param {Shown} shown @returns {Headline} */
function headline(puzzle, shown) {
  const colour = shown.frames[puzzle.game.moves.length].position.turn;
  const left = Math.ceil((puzzle.plies - puzzle.tried.length) / 2);
  const missed = lastMoveName(shown.frames[puzzle.game.moves.length + puzzle.tried.length]);
  const answer = puzzle.refutation ? ` ${other(colour)} answers ${lastMoveName(shown.frame)}, and` : "";
  switch (stageOf(puzzle, shown)) {
    case "solved":
      return {
        colour,
        title: "Solved!",
        detail: puzzle.helped ? "Now try one without help." : "Right at the first try.",
      };
    case "missed":
      return {
        colour,
        title: "Not that one",
        detail: `After ${missed}${answer} there is no win in ${counted(left + 1, "move")}.`,
      };
    case "defending":
      return {
        colour: other(colour),
        title: "Thinking…",
        detail: `${capital(other(colour))} looks for a defence.`,
      };
    default:
      return {
        colour,
        title: `${capital(colour)} wins in ${left}`,
        detail: puzzle.tried.length > 0 ? "That was right. Keep going." : "Find the one move that does it.",
      };
  }
}

/** @param {App} app @returns {View} */
export function puzzlesView(app) {
  /** The settings for which no puzzle was found. @type {State["puzzleKind"] | null} */
  let failedKind = null;

  /** @param {Partial<State["puzzleKind"]>} [changes] */
  const next = (changes) => app.update({ puzzle: null, puzzleKind: { ...app.state.puzzleKind, ...changes } });
  const endStreak = () => app.library.advance((progress) => withStreak(progress, 0));

  /** @param {Puzzle} puzzle @param {Partial<Puzzle>} changes Those that come with a miss or a hint. */
  function countHelp(puzzle, changes) {
    endStreak();
    app.update({ puzzle: { ...puzzle, ...changes, helped: true } });
  }

  /** @param {AbortSignal} signal */
  async function find(signal) {
    const { puzzleKind } = app.state;
    const { rules, plies } = puzzleKind;
    const started = performance.now();
    /** @type {Game | undefined} */
    let game;
    while (performance.now() - started < (game ? BETTER_PUZZLE_MS : ANY_PUZZLE_MS)) {
      try {
        game = await app.engine.puzzle(rules, plies, signal);
        const frames = await app.frames.fetch(game);
        if (frames[game.moves.length].legal.length >= FEWEST_MOVES) break;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "no-puzzle") break;
      }
    }
    signal.throwIfAborted();
    if (game)
      return app.update({
        puzzle: { game, plies, tried: [], missed: false, refutation: null, helped: false, counted: false },
      });
    failedKind = puzzleKind;
    app.redraw();
  }

  /** One proof tells both whether the move keeps the win, and the longest defence. @param {Puzzle} puzzle @param {Shown} shown @param {AbortSignal} signal */
  async function defend(puzzle, { past }, signal) {
    const plies = puzzle.plies - puzzle.tried.length;
    const limit = `depth ${Math.max(plies, 2)}`;
    const found = await unhurried(app.engine.solve(past, limit, signal), signal);
    const defence = found.move ?? (await app.engine.choose(past, limit, signal));
    if (found.value.kind !== "loss" || (found.value.plies ?? Infinity) > plies)
      return countHelp(puzzle, { missed: true, refutation: defence });
    app.update({ puzzle: { ...puzzle, tried: [...puzzle.tried, defence] } });
  }

  /** Counts a puzzle once, however often its end is shown. @param {Puzzle} puzzle */
  async function count(puzzle) {
    app.library.advance((old) =>
      withStreak({ ...old, solved: old.solved + 1 }, puzzle.helped ? 0 : old.streak + 1),
    );
    app.update({ puzzle: { ...puzzle, counted: true } });
  }

  function settings() {
    const { rules, plies } = app.state.puzzleKind;
    const { progress } = app.library;
    return [
      kindChoice(app),
      score([puzzlesSolved(progress), "solved"], [progress.streak, "in a row without help"]),
      card(
        "Puzzles",
        h(
          "div.wide",
          null,
          choice("Difficulty", DIFFICULTIES, plies, (plies) => next({ plies })),
        ),
        rulesChoice(rules, (rules) => next({ rules })),
      ),
    ];
  }

  /** @param {Shown} shown */
  function searching(shown) {
    const hasFailed = failedKind === app.state.puzzleKind;
    return {
      headline: hasFailed
        ? { colour: null, title: "No puzzle turned up", detail: "Try an easier one, or another board." }
        : { colour: null, title: "Finding a puzzle…", detail: "Every one is new." },
      board: boardOf(app, shown, { isOpen: false }),
      tools: [
        button("Hint", false, { icon: "hint" }),
        button("Analyse", false, { icon: "search" }),
        button("Skip", hasFailed && (() => next()), { icon: "forward" }),
      ],
      panel: [null, ...settings()],
    };
  }

  return {
    subject() {
      const { puzzle, puzzleKind } = app.state;
      const game = puzzle
        ? { ...puzzle.game, moves: [...puzzle.game.moves, ...puzzle.tried].concat(puzzle.refutation ?? []) }
        : gameOf(emptyStart(puzzleKind.rules));
      return { game, ply: game.moves.length, isStandIn: !puzzle };
    },

    enter: () => ({ practice: "puzzles" }),

    task(shown) {
      const { puzzle, puzzleKind } = app.state;
      if (!puzzle) return { key: [puzzleKind], run: find };
      const stage = stageOf(puzzle, shown);
      if (stage === "defending") return { key: [puzzle], run: (signal) => defend(puzzle, shown, signal) };
      if (stage === "solving") noteAsked(app, shown.past);
      announceHeadline(headline(puzzle, shown));
      return stage === "solved" && !puzzle.counted
        ? { key: [puzzle], run: () => count(puzzle) }
        : app.coach.task();
    },

    isOpen: (shown) => app.state.puzzle !== null && stageOf(app.state.puzzle, shown) === "solving",

    move({ past }, move) {
      const { puzzle } = app.state;
      if (!puzzle) return;
      const tried = [...puzzle.tried, move];
      if (noteAnswered(app, past)) countHelp(puzzle, { tried });
      else app.update({ puzzle: { ...puzzle, tried } });
    },

    scene(shown) {
      const { puzzle } = app.state;
      if (!puzzle) return searching(shown);
      const stage = stageOf(puzzle, shown);
      const isOpen = stage === "solving";
      const ply = puzzle.game.moves.length;
      const analyse = () => {
        if (stage !== "solved") countHelp(puzzle, {});
        openGame(app, shown.game, {
          origin: "puzzle",
          view: "analyse",
          ply,
          turn: shown.frames[ply].position.turn,
        });
      };
      const hint = () => {
        countHelp(puzzle, {});
        app.coach.advise(shown, { limit: `depth ${puzzle.plies - puzzle.tried.length} movetime ${HINT_MS}` });
      };
      const skip = () => {
        endStreak();
        next();
      };
      const retry = () =>
        countHelp(puzzle, { tried: puzzle.tried.slice(0, -1), missed: false, refutation: null });
      return {
        headline: headline(puzzle, shown),
        board: boardOf(app, shown, { isOpen }),
        tools: [
          stage === "missed"
            ? button("Try again", retry, { icon: "again", look: "primary" })
            : button("Hint", isOpen && hint, { icon: "hint" }),
          button("Analyse", analyse, { icon: "search" }),
          stage === "solved"
            ? button("Next", () => next(), { icon: "forward", look: "primary" })
            : button("Skip", skip, { icon: "forward" }),
          isOpen && drawButton(app, shown),
        ],
        panel: [app.coach.card(), ...settings()],
      };
    },
  };
}
