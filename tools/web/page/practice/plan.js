// Playing a plan out against the computer at full strength, with the drawing on the board.

import { USUAL_RULES, cellName, columnOf, dropIn, gameOf, other } from "../model/game.js";
import { adviceOf } from "../model/plan.js";
import { emptyStart } from "../model/position.js";
import { button, card } from "../ui/controls.js";
import { departure, planWords } from "../ui/plan-words.js";
import { eitherOf, statusHeadline } from "../ui/words.js";
import { openGame } from "../views/open.js";
import { FULL_STRENGTH, atLevel, boardOf, unhurried } from "../views/shared.js";
import { announceHeadline } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Game } from "../model/game.js" */
/** @import { Plan } from "../model/plan.js" */
/** @import { Rehearsal } from "../model/state.js" */
/** @import { Headline } from "../ui/words.js" */

/** @typedef {"following" | "defending" | "left" | "over"} Stage */

/** Stands in if a tab has none. @type {Rehearsal} */
const NONE = {
  game: gameOf(emptyStart(USUAL_RULES)),
  plan: { colour: "red", goal: "draw", parts: [] },
  tried: [],
  from: "play",
};

/** A plan starts with the other side's move, so its own are every second one. @param {Rehearsal} rehearsal @param {Shown} shown @returns {Stage} */
function stageOf({ plan, tried }, { frame }) {
  const isOwn = tried.length > 0 && tried.length % 2 === 0;
  const isAllowed = () =>
    frame.parent &&
    adviceOf(plan, frame.parent).cells.some(({ column }) => column === columnOf(tried[tried.length - 1]));
  if (isOwn && !isAllowed()) return "left";
  if (frame.status.kind !== "turn") return "over";
  return frame.position.turn === plan.colour ? "following" : "defending";
}

/** @param {Rehearsal} rehearsal @param {Shown} shown @returns {Headline} */
function headline(rehearsal, shown) {
  const { plan } = rehearsal;
  const { frame } = shown;
  const { colour } = plan;
  const stage = stageOf(rehearsal, shown);
  if (stage === "left" && frame.parent && frame.action)
    return {
      colour,
      title: "That leaves the plan",
      detail: departure(plan, frame.parent, frame.action.cell),
    };
  if (stage === "defending")
    return {
      colour: other(colour),
      title: "Thinking…",
      detail: `Level ${FULL_STRENGTH} plays against your plan.`,
    };
  if (stage === "over") {
    const plain = statusHeadline(frame);
    return plain.colour === other(colour)
      ? plain
      : { ...plain, title: plain.colour ? "The plan wins!" : "The plan holds the draw" };
  }
  const { step, cells } = adviceOf(plan, frame);
  const where = eitherOf(cells.map(cellName));
  const detail = {
    complete: `Complete your line at ${where}.`,
    answer: `Take the other cell of the pair: ${where}.`,
    wait: `There is no pair to answer. The plan allows ${where}.`,
  }[step];
  return { colour, title: "Follow the plan", detail };
}

/** @param {App} app @param {Game} game It ends where the plan starts. @param {Plan} plan */
export const playPlan = (app, game, plan) =>
  app.update({ view: "plan", rehearsal: { game, plan, tried: [], from: app.state.view } });

/** @param {App} app @returns {View} */
export function planView(app) {
  const current = () => app.state.rehearsal ?? NONE;
  /** @param {Rehearsal["tried"]} tried */
  const go = (tried) => app.update({ rehearsal: { ...current(), tried } });

  /** To the person's last turn. */
  function takeBack() {
    const { tried } = current();
    if (tried.length > 1) go(tried.slice(0, tried.length % 2 === 0 ? -1 : -2));
  }

  /** @param {Shown} shown @returns {Mark[]} */
  function marks(shown) {
    const { frame } = shown;
    const stage = stageOf(current(), shown);
    const asked = stage === "following" ? frame : stage === "left" ? frame.parent : null;
    /** @type {(kind: Mark["kind"]) => (cell: Mark["cell"]) => Mark} */
    const as = (kind) => (cell) => ({ move: dropIn(cell.column), cell, kind });
    const wrong = stage === "left" && frame.action ? [frame.action.cell] : [];
    return [...(asked ? adviceOf(current().plan, asked).cells : []).map(as("good")), ...wrong.map(as("bad"))];
  }

  return {
    subject() {
      const { game, tried } = current();
      const moves = [...game.moves, ...tried];
      return { game: { ...game, moves }, ply: moves.length };
    },

    task(shown) {
      const rehearsal = current();
      if (stageOf(rehearsal, shown) !== "defending") {
        announceHeadline(headline(rehearsal, shown));
        return null;
      }
      return {
        key: [rehearsal],
        async run(signal) {
          const defence = app.engine.choose(shown.past, atLevel(FULL_STRENGTH), signal);
          go([...rehearsal.tried, await unhurried(defence, signal)]);
        },
      };
    },

    isOpen: (shown) => stageOf(current(), shown) === "following",
    move: (_, move) => go([...current().tried, move]),

    scene(shown) {
      const rehearsal = current();
      const { plan, tried, from } = rehearsal;
      const { frame, game } = shown;
      const stage = stageOf(rehearsal, shown);
      const analyse = () =>
        openGame(app, game, { origin: "puzzle", view: "analyse", turn: frame.position.turn });
      return {
        headline: headline(rehearsal, shown),
        board: boardOf(app, shown, {
          isOpen: stage === "following",
          plan: stage === "over" ? undefined : plan,
          marks: marks(shown),
        }),
        tools: [
          stage === "over"
            ? button("Again", () => go([]), { icon: "again" })
            : button("Take it back", tried.length > 1 && takeBack, {
                icon: "undo",
                look: stage === "left" ? "primary" : undefined,
              }),
          button("Analyse", analyse, { icon: "search" }),
          button("Leave", () => app.update({ view: from }), {
            icon: "cross",
            look: stage === "over" ? "primary" : undefined,
          }),
        ],
        panel: [card("The plan", planWords(plan, frame.connect))],
      };
    },
  };
}
