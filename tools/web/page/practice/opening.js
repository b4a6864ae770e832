// The first player's win on 7x6, a few moves at a time, against a defence that varies.

import { USUAL_RULES, columnOf, gameOf } from "../model/game.js";
import { emptyStart } from "../model/position.js";
import { withLearned } from "../model/progress.js";
import { OPENING_MOVES, keyOf, moveNumberOf, movesToLearn } from "../model/repertoire.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { lastMoveName, moveName, moveNumber } from "../ui/words.js";
import { openGame } from "../views/open.js";
import { boardOf, unhurried } from "../views/shared.js";
import { noteAnswered, noteAsked, reveal } from "./help.js";
import { announceHeadline, kindChoice, resultOfLastMove } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Move } from "../model/game.js" */
/** @import { Repertoire } from "../model/repertoire.js" */
/** @import { Headline } from "../ui/words.js" */

/** @typedef {"learned" | "winning" | "wrong" | "unproved"} Verdict Of red's move: the one to learn, another that wins, or neither. */
/** @typedef {"asking" | "judging" | "missed" | "offering" | "defending" | "finished"} Stage */

const START = emptyStart(USUAL_RULES);
/** How much more often the defence leads to a position that is still to be learned. */
const UNLEARNED_WEIGHT = 4;

/** @param {App} app @returns {View} */
export function openingView(app) {
  /** @type {Repertoire | null} */
  let repertoire = null;
  /** Under the frame that the move led to. @type {WeakMap<Frame, Verdict>} */
  let verdicts = new WeakMap();
  /** After a win that is not the one to learn, whether the person has chosen to go on with it. @type {Frame | null} */
  let accepted = null;

  /** @param {Frame | null} frame */
  const toLearn = (frame) => (repertoire && frame ? movesToLearn(repertoire, frame.position.stacks) : []);

  /** @param {Shown} shown @returns {Stage} */
  function stageOf({ frame, ply }) {
    if (ply % 2 === 0) return frame.status.kind === "turn" ? "asking" : "finished";
    const verdict = verdicts.get(frame);
    if (!verdict) return "judging";
    if (verdict === "wrong" || verdict === "unproved") return "missed";
    if (frame.status.kind !== "turn") return "finished";
    if (verdict === "winning" && toLearn(frame.parent).length > 0 && accepted !== frame) return "offering";
    return moveNumber(ply) >= OPENING_MOVES ? "finished" : "defending";
  }

  /** @param {Shown} shown @returns {Headline} */
  function headline(shown) {
    const { frame, ply } = shown;
    const [name, colour] = [lastMoveName(frame), /** @type {const} */ ("red")];
    switch (stageOf(shown)) {
      case "asking":
        return {
          colour,
          title: "Keep the win",
          detail: `Move ${ply / 2 + 1} of ${OPENING_MOVES}. ${ply > 0 ? `Black answered ${name}.` : "Red wins by force."}`,
        };
      case "missed":
        return {
          colour,
          title: "Not that one",
          detail:
            verdicts.get(frame) === "wrong" ? `${name} lets the win go.` : `No proof came that ${name} wins.`,
        };
      case "offering": {
        const better = frame.parent && moveName(frame.parent.position, toLearn(frame.parent)[0]);
        return {
          colour,
          title: "That wins too",
          detail: `The move to learn is ${better}, which wins with a smaller strategy.`,
        };
      }
      case "finished":
        return {
          colour,
          title: "Well played",
          detail:
            frame.status.kind === "turn" ? "The win is still yours. Can you finish it?" : "That is the game.",
        };
      default:
        return {
          colour: "black",
          title: "Thinking…",
          detail: verdicts.has(frame) ? `${name} is right.` : `Does ${name} keep the win?`,
        };
    }
  }

  async function load() {
    const response = await fetch(new URL("../repertoire.json", import.meta.url));
    repertoire = await response.json();
    app.sync();
  }

  /** @param {Shown} shown @param {AbortSignal} signal */
  async function judge({ past, frames, frame, ply }, signal) {
    const before = frames[ply - 1];
    const isLesson = toLearn(before).includes(past.moves[ply - 1]);
    const result = isLesson ? "win" : await resultOfLastMove(app, past, signal);
    verdicts.set(frame, isLesson ? "learned" : result === "win" ? "winning" : result ? "wrong" : "unproved");
    if (result && result !== "win")
      app.library.advance((old) => withLearned(old, keyOf(before.position.stacks), false));
    app.sync();
  }

  /** Credit comes with the move, since a reload has it judged again. After any other move, the one to learn is named. @param {Shown} shown @param {Move} move */
  function answer({ past, frame }, move) {
    const lessons = toLearn(frame);
    if (lessons.length > 0 && !lessons.includes(move)) reveal(app, past);
    else if (!noteAnswered(app, past) && lessons.length > 0)
      app.library.advance((old) => withLearned(old, keyOf(frame.position.stacks), true));
    app.update({ opening: [...past.moves, move] });
  }

  /** Within the repertoire any reply may come. Beyond it, a level that blocks what it must defends. @param {Shown} shown @param {AbortSignal} signal */
  async function defend({ past, frame }, signal) {
    const { stacks } = frame.position;
    const { learned } = app.library.progress;
    const lots = frame.legal.flatMap((move) => {
      const key = keyOf(stacks.with(columnOf(move), [...stacks[columnOf(move)], "black"]));
      return Array(!repertoire?.[key] ? 0 : learned.includes(key) ? 1 : UNLEARNED_WEIGHT).fill(move);
    });
    const reply =
      lots.length > 0
        ? Promise.resolve(lots[Math.floor(Math.random() * lots.length)])
        : app.engine.choose(past, "level 5", signal);
    app.update({ opening: [...past.moves, await unhurried(reply, signal)] });
  }

  function restart() {
    [verdicts, accepted] = [new WeakMap(), null];
    app.update({ opening: [] });
  }

  function progress() {
    const { learned } = app.library.progress;
    const rows = Array.from({ length: OPENING_MOVES }, (_, index) => {
      const keys = Object.keys(repertoire ?? {}).filter((key) => moveNumberOf(key) === index + 1);
      const known = keys.filter((key) => learned.includes(key)).length;
      const label = `Move ${index + 1}`;
      return h(
        "li",
        null,
        h("span", null, label),
        h("div.meter", { "aria-hidden": true, style: { "--part": known / Math.max(1, keys.length) } }),
        h("span", null, `${known} of ${keys.length}`),
      );
    });
    return card(
      "Positions learned",
      h("ul.learned", null, rows),
      h(
        "p.note",
        null,
        "Any move that keeps the win is accepted. A position is learned once you find, without help, the win with the smallest strategy behind it.",
      ),
    );
  }

  return {
    subject: () => ({ game: gameOf(START, app.state.opening), ply: app.state.opening.length }),
    enter: () => ({ practice: "opening" }),

    task(shown) {
      if (!repertoire) return { key: [load], run: load };
      const stage = stageOf(shown);
      if (stage === "judging") return { key: [judge, shown.frame], run: (signal) => judge(shown, signal) };
      if (stage === "defending")
        return { key: [defend, shown.frame], run: (signal) => defend(shown, signal) };
      if (stage === "asking") noteAsked(app, shown.past);
      announceHeadline(headline(shown));
      if (stage === "missed") app.coach.offerAboutLast(shown);
      return app.coach.task();
    },

    isOpen: (shown) => repertoire !== null && stageOf(shown) === "asking",
    move: answer,

    scene(shown) {
      const { frame, past } = shown;
      const stage = stageOf(shown);
      const back = () => app.update({ opening: past.moves.slice(0, -1) });
      const hint = () => {
        reveal(app, past);
        app.coach.advise(shown, { move: toLearn(frame)[0] });
      };
      const goOn = () => {
        accepted = frame;
        app.sync();
      };
      const playOn = () => openGame(app, past, { origin: "play", view: "play", turn: "red" });
      const again = button("New round", restart, {
        icon: "forward",
        look: stage === "finished" ? "primary" : undefined,
      });
      /** @type {Partial<Record<Stage, import("../ui/dom.js").Child[]>>} */
      const tools = {
        missed: [button("Try again", back, { icon: "again", look: "primary" }), again],
        offering: [
          button("Take it back", back, { icon: "undo" }),
          button("Go on", goOn, { icon: "forward", look: "primary" }),
        ],
        finished: [button("Play on", frame.status.kind === "turn" && playOn, { icon: "play" }), again],
      };
      return {
        headline: headline(shown),
        board: boardOf(app, shown, { isOpen: repertoire !== null && stage === "asking" }),
        tools: tools[stage] ?? [button("Hint", stage === "asking" && hint, { icon: "hint" }), again],
        panel: [app.coach.card(), kindChoice(app), progress()],
      };
    },
  };
}
