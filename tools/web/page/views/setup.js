// Building a position by hand. The engine says whether it is a possible one.

import { editingBoard } from "../board/board.js";
import { token } from "../board/disc.js";
import { Refusal } from "../engine/channel.js";
import { cellName, other } from "../model/game.js";
import { emptyGame, readFen, rulesOf, writeFen } from "../model/position.js";
import { USUAL_RULES } from "../model/state.js";
import { studyOf } from "../model/study.js";
import { button, card, choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce } from "../ui/notices.js";
import { rulesChoice } from "../ui/rules-choice.js";
import { capital, sentence } from "../ui/words.js";
import { pasteCard } from "./paste.js";

/** @import { App, View } from "../app.js" */
/** @import { Cell, Colour, Game, Rules } from "../model/game.js" */
/** @import { Position } from "../model/position.js" */
/** @import { ViewName } from "../model/state.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {Colour | "turns"} Brush */

/** @type {[Colour, ...Child[]][]} */
const COLOURS = [
  ["red", token("red"), "Red"],
  ["black", token("black"), "Black"],
];

/** @param {App} app @returns {View} */
export function setupView(app) {
  const paste = pasteCard(app, "Or paste one", "analyse");
  /** @type {Brush} */
  let brush = "turns";
  /** What the engine last found wrong with the draft. @type {string | null} */
  let fault = null;
  /** Whether the side to move was last set by hand, rather than left to follow the discs. */
  let isTurnChosen = false;

  /** @returns {Game} */
  const drafted = () => ({ ...emptyGame(USUAL_RULES), ...app.state.draft });

  /** @param {Position} position */
  function redraft(position, variant = drafted().variant) {
    app.update({ draft: { variant, start: writeFen(position), from: app.state.draft?.from ?? "-" } });
  }

  /** An empty cell adds a disc to its column. A disc takes the brush's colour, or else goes. @param {Cell} cell */
  function paint({ column, row }) {
    const { stacks, rows, turn } = readFen(drafted().start);
    const stack = stacks[column];
    const colour = brush === "turns" ? turn : brush;
    const isRemoval = row < stack.length && (brush === "turns" || stack[row] === colour);
    const at = Math.min(row, stack.length);
    announce(`${isRemoval ? "Removed" : capital(colour)} ${cellName({ column, row: at })}.`);
    const changed = isRemoval ? stack.toSpliced(at, 1) : stack.toSpliced(at, 1, colour);
    isTurnChosen = false;
    redraft({ stacks: stacks.with(column, changed), rows, turn: brush === "turns" ? other(turn) : turn });
  }

  /** Keeps the discs that fit. @param {Rules} rules */
  function resize({ variant, columns, rows }) {
    const old = readFen(drafted().start);
    const stacks = Array.from({ length: columns }, (_, column) => old.stacks[column]?.slice(0, rows) ?? []);
    redraft({ stacks, rows, turn: old.turn }, variant);
  }

  /** @param {Position} position */
  async function faultOf(position) {
    try {
      await app.engine.ask({ ...drafted(), start: writeFen(position) }, "status");
      return null;
    } catch (error) {
      if (error instanceof Refusal) return sentence(error.message);
      throw error;
    }
  }

  /** @param {AbortSignal} signal */
  async function check(signal) {
    const position = readFen(drafted().start);
    const flipped = { ...position, turn: other(position.turn) };
    const found = await faultOf(position);
    const fitsFlipped = found && !isTurnChosen && !(await faultOf(flipped));
    signal.throwIfAborted();
    if (fitsFlipped) return redraft(flipped);
    fault = found;
    app.redraw();
  }

  /** @param {ViewName} view */
  async function use(view) {
    const game = drafted();
    if (await faultOf(readFen(game.start))) return;
    app.replaceGame({ view, study: studyOf(game), side: readFen(game.start).turn });
  }

  return {
    // A draft may be impossible, and then has no frame.
    subject: () => ({ game: emptyGame(rulesOf(drafted())), ply: 0, isStandIn: true }),
    linked: () => ({ game: drafted(), ply: 0 }),

    // It starts from the position on the board, but an unfinished draft of that one is taken up again.
    enter(shown) {
      if (!shown) return {};
      const { variant } = shown.game;
      const start = writeFen(shown.frame.position);
      const from = `${variant} ${start}`;
      return app.state.draft?.from === from ? {} : { draft: { variant, start, from } };
    },

    task: () => ({ key: [check, app.state.draft], run: check }),

    scene() {
      const game = drafted();
      const position = readFen(game.start);
      /** @param {Brush} chosen */
      const pick = (chosen) => {
        brush = chosen;
        app.redraw();
      };
      /** @param {Colour} turn */
      const pass = (turn) => {
        isTurnChosen = true;
        redraft({ ...position, turn });
      };
      const clear = () => redraft(readFen(emptyGame(rulesOf(game)).start));
      return {
        headline: {
          title: "Set up a position",
          detail: "Pick a cell to fill it, or a disc to lift it.",
          colour: position.turn,
        },
        board: editingBoard(
          position,
          paint,
          choice("Discs to add", [["turns", "In turn"], ...COLOURS], brush, pick),
        ),
        tools: [
          button("Clear", clear, { icon: "clear" }),
          button("Play on", !fault && (() => use("play")), { icon: "play" }),
          button("Analyse", !fault && (() => use("analyse")), { icon: "search", look: "primary" }),
        ],
        panel: [
          h("div.verdict", { role: "status" }, fault && h("p.fault", null, fault)),
          card(
            "Position",
            choice("To move", COLOURS, position.turn, pass),
            rulesChoice(rulesOf(game), resize),
          ),
          paste(),
        ],
      };
    },
  };
}
