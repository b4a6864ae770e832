// A game against the computer, or between two people.

import { token } from "../board/disc.js";
import { emptyGame, rulesOf } from "../model/position.js";
import { gameOf, play, resumeAt, studyOf } from "../model/study.js";
import { button, card, choice, row, valueOf } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rulesChoice } from "../ui/rules-choice.js";
import { rulesName, statusHeadline } from "../ui/words.js";
import { Hints } from "./hints.js";
import { boardOf, drawButton, unhurried } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Game, Move } from "../model/game.js" */
/** @import { State } from "../model/state.js" */
/** @import { Headline } from "../ui/words.js" */

/** The most that the computer thinks, however slow the machine. */
const THINKING_MS = 2000;
const LEVEL_NAMES = [
  "Child",
  "Beginner",
  "Casual",
  "Steady",
  "Keen",
  "Sharp",
  "Strong",
  "Expert",
  "Master",
  "Full strength",
];

/** @param {App} app @returns {View} */
export function playView(app) {
  const hints = new Hints(app);

  /** @param {Frame} frame */
  const isComputers = ({ status, position }) =>
    app.state.opponent === "computer" && status.kind === "turn" && position.turn !== app.state.side;

  /** @param {Move} move */
  const make = (move) => app.update({ study: play(app.state.study, move) });

  /** The nearest ply in one direction that is a person's to play, or the last. @param {Shown} shown @param {number} direction */
  function neighbour({ frames, ply }, direction) {
    let next = ply + direction;
    while (frames[next] && next < frames.length - 1 && isComputers(frames[next])) next += direction;
    return frames[next] ? next : null;
  }

  /** @param {Shown} shown @param {number} direction */
  function stepper(shown, direction) {
    const ply = neighbour(shown, direction);
    return ply !== null && (() => app.update({ study: resumeAt(app.state.study, ply) }));
  }

  /** @param {Game} game @param {Partial<State>} [changes] */
  const begin = (game, changes) => app.replaceGame({ study: studyOf(game), ...changes });

  /** @param {Shown} shown @returns {Headline} */
  function headline({ frame, game }) {
    const { opponent, side, level } = app.state;
    const plain = statusHeadline(frame);
    const { status } = frame;
    const about = `${rulesName(rulesOf(game))} · ${opponent === "friend" ? "two players" : `level ${level}`}`;
    const detail = plain.detail || about;
    if (opponent === "friend" || status.kind === "draw") return { ...plain, detail };
    if (status.kind === "won") return status.winner === side ? { ...plain, title: "You win!" } : plain;
    return { ...plain, detail, title: isComputers(frame) ? "Thinking…" : "Your move" };
  }

  /** @param {Shown} shown */
  function settings({ game }) {
    const { opponent, level, side } = app.state;
    const rules = rulesOf(game);
    /** @param {Event} event */
    const oninput = (event) => app.update({ level: Number(valueOf(event)) });
    const levelName = `${level} · ${LEVEL_NAMES[level - 1]}`;
    const slider = {
      type: "range",
      min: 1,
      max: 10,
      value: `${level}`,
      oninput,
      style: { "--part": (level - 1) / 9 },
    };
    return card(
      "Game",
      choice(
        "Opponent",
        [
          ["computer", "Computer"],
          ["friend", "A friend"],
        ],
        opponent,
        (opponent) => app.update({ opponent }),
      ),
      opponent === "computer" &&
        row(
          "Level",
          h(
            "div.level",
            null,
            h("input", { ...slider, "aria-label": "Level", "aria-valuetext": levelName }),
            h("span", { "aria-hidden": true }, levelName),
          ),
        ),
      opponent === "computer" &&
        choice(
          "You go",
          [
            ["red", token("red"), "First"],
            ["black", token("black"), "Second"],
          ],
          side,
          (side) => begin(emptyGame(rules), { side }),
        ),
      rulesChoice(rules, (rules) => begin(emptyGame(rules))),
      button("New game", () => begin(emptyGame(rules))),
    );
  }

  /** @param {Shown} shown */
  const afterwards = ({ game }) =>
    h(
      "div.actions",
      null,
      button("Rematch", () => begin({ ...game, moves: [] }), { icon: "again", look: "primary" }),
      button("Review the game", () => app.open("review"), { icon: "chart" }),
    );

  return {
    subject() {
      const { study } = app.state;
      return { game: gameOf(study, study.played.line), ply: study.played.ply };
    },

    enter: () => ({ study: resumeAt(app.state.study, app.state.study.played.ply) }),

    task(shown) {
      const hint = hints.task(shown, "movetime 1000");
      if (!isComputers(shown.frame)) return hint;
      const how = `level ${app.state.level} movetime ${THINKING_MS}`;
      return {
        key: [shown.frame, how],
        run: async (signal) => make(await unhurried(app.engine.choose(shown.past, how, signal), signal)),
      };
    },

    move({ frame }, move) {
      if (!isComputers(frame)) make(move);
    },

    step(shown, plies) {
      const go = Number.isFinite(plies) && stepper(shown, plies);
      if (go) go();
    },

    scene(shown) {
      const isOver = shown.frame.status.kind !== "turn";
      const isOpen = !isOver && !isComputers(shown.frame);
      return {
        headline: headline(shown),
        board: boardOf(app, shown, { isOpen, marks: hints.marks }),
        tools: [
          button("Undo", stepper(shown, -1), { icon: "undo" }),
          button("Redo", stepper(shown, 1), { icon: "redo" }),
          hints.button(shown.frame, isOpen),
          isOpen && drawButton(app, shown),
        ],
        panel: [isOver && afterwards(shown), hints.note, settings(shown)],
      };
    },
  };
}
