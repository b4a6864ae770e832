// A person's own mistakes, from the games that they have reviewed. Each comes back until it is solved without help.

import { USUAL_RULES, gameOf } from "../model/game.js";
import { emptyStart, positionKey } from "../model/position.js";
import { ownMistakes, withMistakes } from "../model/record.js";
import { openAtEnd } from "../model/state.js";
import { endOf } from "../model/tree.js";
import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { capital, lastMoveName, moveNumber, titleOf } from "../ui/words.js";
import { boardOf, drawButton } from "../views/shared.js";
import { noteAnswered, noteAsked, reveal } from "./help.js";
import { announceHeadline, kindChoice, resultOfLastMove, score } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Move } from "../model/game.js" */
/** @import { GameRecord, Mistake } from "../model/record.js" */
/** @import { Headline } from "../ui/words.js" */

/**
 * @typedef {object} Attempt
 * @property {GameRecord} record
 * @property {Mistake} mistake
 * @property {boolean} [helped] Whether a right answer came after a miss or after it was shown.
 * @property {Move} [move]
 * @property {"right" | "wrong" | "unproved"} [verdict]
 */

/** The game up to the position that is asked. @param {Attempt} attempt */
const questionOf = ({ record, mistake }) => gameOf(record, mistake.moves.slice(0, -1));

/** @param {Attempt} attempt @param {Shown} shown @returns {Headline} */
function headline({ record, mistake, helped, move, verdict }, { frame }) {
  const { colour, goal, moves } = mistake;
  const name = lastMoveName(frame);
  if (!move) {
    const title = `${capital(colour)} can ${goal === "win" ? "win" : "hold the draw"}`;
    return {
      colour,
      title,
      detail: `${titleOf(record)}, move ${moveNumber(moves.length)}. Find the move.`,
    };
  }
  switch (verdict) {
    case "right":
      return {
        colour,
        title: "Solved!",
        detail: helped ? "It will come back, to be solved without help." : `${name} keeps the ${goal}.`,
      };
    case "wrong":
      return {
        colour,
        title: "Not that one",
        detail: `${name} lets the ${goal} go${move === moves.at(-1) ? ", as it did in the game" : ""}.`,
      };
    case "unproved":
      return { colour, title: "No proof either way", detail: `Another move is known to keep the ${goal}.` };
    default:
      return { colour, title: "Thinking…", detail: `Does ${name} keep the ${goal}?` };
  }
}

/** @param {App} app @returns {View} */
export function mistakesView(app) {
  /** @type {Attempt | null} */
  let attempt = null;

  /** The mistakes of each position, which several games or lines may share. Those of the latest games come first. */
  function byPosition() {
    /** @type {Map<string, Attempt[]>} */
    const groups = new Map();
    for (const record of app.library.games.filter(({ isDeleted }) => !isDeleted))
      for (const mistake of ownMistakes(record)) {
        const key = positionKey(questionOf({ record, mistake }));
        groups.set(key, [...(groups.get(key) ?? []), { record, mistake }]);
      }
    return groups;
  }

  /** One for each position that is not solved. One that has been tried goes to the back. */
  const due = () =>
    [...byPosition().values()]
      .flatMap((group) => group.find(({ mistake }) => !mistake.isSolved) ?? [])
      .sort((a, b) => a.mistake.tried - b.mistake.tried);

  const current = () => (attempt ??= due()[0] ?? null);

  /** @param {Attempt | null} next */
  function set(next) {
    attempt = next;
    app.sync();
  }

  /** @param {Attempt} attempt @param {boolean} isSolved */
  function note(attempt, isSolved) {
    const tried = Date.now();
    for (const { record, mistake } of byPosition().get(positionKey(questionOf(attempt))) ?? [])
      app.library.annotate(record.id, (old) => withMistakes(old, [{ ...mistake, tried, isSolved }]));
  }

  /** Any move that keeps the result is right. @param {Attempt} made @param {Move} move @param {Shown} shown @param {AbortSignal} signal */
  async function judge(made, move, { past }, signal) {
    const { best, goal, moves } = made.mistake;
    const result = best.includes(move)
      ? goal
      : move === moves.at(-1)
        ? "loss"
        : await resultOfLastMove(app, past, signal);
    const verdict = !result ? "unproved" : result === goal || result === "win" ? "right" : "wrong";
    // The coach explains any other move, and so names the right one.
    if (verdict !== "right") reveal(app, questionOf(made));
    const helped = verdict !== "right" || noteAnswered(app, questionOf(made));
    note(made, !helped);
    set({ ...made, verdict, helped });
  }

  function figures() {
    const open = due().length;
    return score([open, "to solve"], [byPosition().size - open, "solved"]);
  }

  return {
    subject() {
      const now = current();
      if (!now) return { game: gameOf(emptyStart(USUAL_RULES)), ply: 0, isStandIn: true };
      const moves = [...now.mistake.moves.slice(0, -1), ...(now.move ? [now.move] : [])];
      return { game: gameOf(now.record, moves), ply: moves.length };
    },

    enter() {
      attempt = null;
      return { practice: "mistakes" };
    },

    task(shown) {
      const now = attempt;
      if (!now) return null;
      const { move } = now;
      if (move && !now.verdict) return { key: [now], run: (signal) => judge(now, move, shown, signal) };
      if (!move) noteAsked(app, shown.past);
      announceHeadline(headline(now, shown));
      if (move) app.coach.offerAboutLast(shown);
      return app.coach.task();
    },

    isOpen: () => attempt !== null && !attempt.move,
    move: (_, move) => attempt && set({ ...attempt, move }),

    scene(shown) {
      const now = attempt;
      const about = h(
        "p.note",
        null,
        "Review a game, and each move of yours that threw away a win or a draw comes back here until you solve it without help.",
      );
      const panel = [app.coach.card(), kindChoice(app), figures(), about];
      const board = boardOf(app, shown, { isOpen: now !== null && !now.move });
      if (!now) {
        const headline = {
          title: "No mistakes to solve",
          detail: "They come from the games that you review.",
          colour: null,
        };
        return {
          headline,
          board,
          tools: [button("Review a game", () => app.open("review"), { icon: "chart" })],
          panel,
        };
      }
      const { record, mistake, move, verdict } = now;
      const hint = () => {
        reveal(app, shown.past);
        app.coach.advise(shown, { move: mistake.best[0] });
      };
      const skip = () => {
        note(now, false);
        set(null);
      };
      const showGame = () => {
        if (verdict !== "right") reveal(app, questionOf(now));
        app.update({ view: "review", ...openAtEnd(record), reviewed: endOf(mistake.moves) });
      };
      return {
        headline: headline(now, shown),
        board,
        tools: [
          verdict && verdict !== "right"
            ? button("Try again", () => set({ record, mistake }), {
                icon: "again",
                look: "primary",
              })
            : button("Hint", !move && hint, { icon: "hint" }),
          button("The game", showGame, { icon: "chart" }),
          verdict === "right"
            ? button("Next", () => set(null), { icon: "forward", look: "primary" })
            : button("Skip", skip, { icon: "forward" }),
          !move && drawButton(app, shown),
        ],
        panel,
      };
    },
  };
}
