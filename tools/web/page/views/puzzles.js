// Find the win, while the engine defends.

import { Refusal } from "../engine/channel.js";
import { other } from "../model/game.js";
import { emptyGame } from "../model/position.js";
import { studyOf } from "../model/study.js";
import { button, card, choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { rulesChoice } from "../ui/rules-choice.js";
import { capital, counted, lastMoveName, sentence } from "../ui/words.js";
import { Hints } from "./hints.js";
import { boardOf, drawButton, unhurried } from "./shared.js";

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
const FAIR_CHOICE = 4;
const CHOOSY_MS = 1000;
const PATIENT_MS = 12_000;

/** @param {Puzzle} puzzle @param {Shown} shown @returns {Stage} */
function stageOf({ game, tried, missed }, { frames, frame: { status } }) {
  const solver = frames[game.moves.length].position.turn;
  if (status.kind === "won" && status.winner === solver) return "solved";
  if (missed || status.kind !== "turn") return "missed";
  return tried.length % 2 === 0 ? "solving" : "defending";
}

/** @param {Puzzle} puzzle @param {Shown} shown @returns {Headline} */
function headline(puzzle, shown) {
  const colour = shown.frames[puzzle.game.moves.length].position.turn;
  const left = Math.ceil((puzzle.plies - puzzle.tried.length) / 2);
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
        detail: `After ${lastMoveName(shown.frame)} there is no win in ${counted(left + 1, "move")}.`,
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
  const hints = new Hints(app);
  /** The settings for which no puzzle was found. @type {State["practice"] | null} */
  let barren = null;
  let said = "";

  /** @param {Partial<State["practice"]>} [changes] */
  const next = (changes) => app.update({ puzzle: null, practice: { ...app.state.practice, ...changes } });

  /** @param {Puzzle} puzzle @param {Partial<Puzzle>} changes Those that come with a miss or a hint. */
  const falter = (puzzle, changes) =>
    app.update({
      puzzle: { ...puzzle, ...changes, helped: true },
      practice: { ...app.state.practice, streak: 0 },
    });

  /** A puzzle with hardly a choice of moves is taken only if no better one comes soon. @param {AbortSignal} signal */
  async function find(signal) {
    const { practice } = app.state;
    const { rules, plies } = practice;
    const started = performance.now();
    /** @type {Game | undefined} */
    let game;
    while (performance.now() - started < (game ? CHOOSY_MS : PATIENT_MS)) {
      try {
        game = await app.engine.puzzle(rules, plies, signal);
        const frames = await app.frames.fetch(game);
        if (frames[game.moves.length].legal.length >= FAIR_CHOICE) break;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        if (error.code !== "no-puzzle") break;
      }
    }
    signal.throwIfAborted();
    if (game)
      return app.update({ puzzle: { game, plies, tried: [], missed: false, helped: false, counted: false } });
    barren = practice;
    app.redraw();
  }

  /** One proof tells both whether the move keeps the win, and the longest defence. @param {Puzzle} puzzle @param {Shown} shown @param {AbortSignal} signal */
  async function defend(puzzle, { past }, signal) {
    const plies = puzzle.plies - puzzle.tried.length;
    const limit = `depth ${plies}`;
    const found = plies > 0 ? await unhurried(app.engine.solve(past, limit, signal), signal) : null;
    if (found?.value.kind !== "loss" || (found.value.plies ?? Infinity) > plies)
      return falter(puzzle, { missed: true });
    const defence = found.move ?? (await app.engine.choose(past, limit, signal));
    app.update({ puzzle: { ...puzzle, tried: [...puzzle.tried, defence] } });
  }

  /** Counts a puzzle once, however often its end is shown. @param {Puzzle} puzzle */
  async function count(puzzle) {
    const { practice } = app.state;
    const streak = puzzle.helped ? 0 : practice.streak + 1;
    app.update({
      puzzle: { ...puzzle, counted: true },
      practice: { ...practice, solved: practice.solved + 1, streak },
    });
  }

  function settings() {
    const { rules, plies, solved, streak } = app.state.practice;
    /** @param {number} count @param {string} label */
    const figure = (count, label) => h("p", null, h("strong", null, count), " ", label);
    return [
      h("div.card.score", null, figure(solved, "solved"), figure(streak, "in a row without help")),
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
    const isBarren = barren === app.state.practice;
    return {
      headline: isBarren
        ? { colour: null, title: "No puzzle turned up", detail: "Try an easier one, or another board." }
        : { colour: null, title: "Finding a puzzle…", detail: "Every one is new." },
      board: boardOf(app, shown, { isOpen: false }),
      tools: [
        hints.button(shown.frame, false),
        button("Analyse", false, { icon: "search" }),
        button("Skip", isBarren && (() => next()), { icon: "forward" }),
      ],
      panel: [null, ...settings()],
    };
  }

  return {
    subject() {
      const { puzzle, practice } = app.state;
      const game = puzzle
        ? { ...puzzle.game, moves: [...puzzle.game.moves, ...puzzle.tried] }
        : emptyGame(practice.rules);
      return { game, ply: game.moves.length, isStandIn: !puzzle };
    },

    task(shown) {
      const { puzzle, practice } = app.state;
      const hint = hints.task(
        shown,
        `depth ${puzzle ? puzzle.plies - puzzle.tried.length : 1} movetime ${HINT_MS}`,
      );
      if (!puzzle) return { key: [practice], run: find };
      const stage = stageOf(puzzle, shown);
      if (stage === "defending") return { key: [puzzle], run: (signal) => defend(puzzle, shown, signal) };
      const { title, detail } = headline(puzzle, shown);
      const news = `${sentence(title)} ${detail}`;
      if (news !== said) announce((said = news));
      return stage === "solved" && !puzzle.counted ? { key: [puzzle], run: () => count(puzzle) } : hint;
    },

    move(shown, move) {
      const { puzzle } = app.state;
      if (puzzle && stageOf(puzzle, shown) === "solving")
        app.update({ puzzle: { ...puzzle, tried: [...puzzle.tried, move] } });
    },

    scene(shown) {
      const { puzzle } = app.state;
      if (!puzzle) return searching(shown);
      const stage = stageOf(puzzle, shown);
      const isOpen = stage === "solving";
      const side = shown.frames[puzzle.game.moves.length].position.turn;
      const analyse = () =>
        app.replaceGame({ view: "analyse", study: studyOf(shown.game, puzzle.game.moves.length), side });
      const retry = () => falter(puzzle, { tried: puzzle.tried.slice(0, -1), missed: false });
      return {
        headline: headline(puzzle, shown),
        board: boardOf(app, shown, { isOpen, marks: hints.marks }),
        tools: [
          stage === "missed"
            ? button("Try again", retry, { icon: "again", look: "primary" })
            : hints.button(shown.frame, isOpen, () => falter(puzzle, {})),
          button("Analyse", analyse, { icon: "search" }),
          stage === "solved"
            ? button("Next", () => next(), { icon: "forward", look: "primary" })
            : button("Skip", () => next({ streak: 0 }), { icon: "forward" }),
          isOpen && drawButton(app, shown),
        ],
        panel: [hints.note, ...settings()],
      };
    },
  };
}
