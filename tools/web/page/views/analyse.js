// The value of every move, the threats, and best play to the end.

import { token } from "../board/disc.js";
import { cellName, columnName, other } from "../model/game.js";
import { afterAnalysing } from "../model/record.js";
import { endOf, isSameLine, locate, placeAt, sharedPlies, startsWith, withLine } from "../model/tree.js";
import { noteAnswerShown } from "../practice/help.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveRow, steppers } from "../ui/move-list.js";
import {
  capital,
  lastMoveName,
  lengthName,
  moveName,
  outlook,
  statusHeadline,
  valueLabel,
} from "../ui/words.js";
import { movesCard, subjectAt } from "./lines.js";
import { boardOf, drawButton, playOn } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Colour, Move } from "../model/game.js" */
/** @import { Place } from "../model/tree.js" */
/** @import { Analyst, LikelyLine } from "./analyst.js" */

/** Makes a move for either side, and shows it in Analyse. @param {App} app @param {Shown} shown @param {Move} move */
export function analyseMove(app, { past, frame }, move) {
  const moves = [...past.moves, move];
  const { main } = app.record;
  app.library.edit(app.state.game, (old) => afterAnalysing(old, past.moves, move));
  const line = startsWith(app.state.analysed.moves, moves) ? app.state.analysed.moves : moves;
  const guests = { ...app.players, side: other(frame.position.turn) };
  // Play takes up a game that is entered by hand at its end.
  const forPlay = isSameLine(main, app.record.main) ? {} : { played: endOf(moves), guests };
  app.update({ view: "analyse", analysed: placeAt(line, moves.length), ...forPlay });
}

/** @param {App} app @param {Analyst} analyst @returns {View} */
export function analyseView(app, analyst) {
  /** A place in the engine's line, which is no part of the game. It lapses when `base` is left. @type {{ base: Place, place: Place } | null} */
  let preview = null;
  /** They hold still while one of them is stepped through. @type {LikelyLine[]} */
  let likely = [];

  const stored = () => locate(app.record, app.state.analysed);
  const previewed = () => (preview?.base === app.state.analysed ? preview.place : null);
  /** @param {Place} analysed */
  const go = (analysed) => app.update({ analysed });

  /** @param {Place} place In the engine's line. */
  function look(place) {
    const base = stored();
    if (place.ply <= Math.min(base.ply, sharedPlies(place.moves, base.moves)))
      return go(placeAt(base.moves, place.ply));
    preview = { base: app.state.analysed, place };
    app.sync();
  }

  /** @param {Shown} shown @param {number} plies */
  const step = ({ game, ply }, plies) => (previewed() ? look : go)(placeAt(game.moves, ply + plies));

  /** @param {Shown} shown */
  function keep({ game, ply }) {
    app.library.edit(app.state.game, (old) => withLine(old, game.moves));
    go(placeAt(game.moves, ply));
  }

  /** @param {Shown} shown */
  function bestPlay(shown) {
    const { frame, ply } = shown;
    const { isSolved, isResting, line, values } = analyst.report(frame);
    const thinkLonger =
      isResting &&
      button("Think longer", () => analyst.thinkLonger(frame), { look: line ? undefined : "corner" });
    if (line) {
      /** @param {number} to */
      const show = (to) => look(placeAt(line.moves, to));
      return card(
        "Best play",
        button("Step through", ply < line.moves.length && (() => show(ply + 1)), {
          icon: "forward",
          look: "corner",
          repeats: true,
        }),
        moveRow("The proved line", line.frames, line.from, frame, show),
        previewed() && button("Keep this line as a variation", () => keep(shown)),
        thinkLonger,
      );
    }
    const guesses = [...values.values()].flatMap((value) => (value.kind === "estimate" ? [value] : []));
    const legend = guesses.some(({ chances }) => chances !== null)
      ? "A percentage is an estimate of the chances, with a draw as half a win."
      : "The values with a dashed edge and a question mark are estimates.";
    const progress = isSolved
      ? "Every move is proved."
      : isResting
        ? "No proof came in time."
        : "Looking for a proof…";
    const note =
      frame.status.kind !== "turn" ? "The game is over." : `${progress} ${guesses.length > 0 ? legend : ""}`;
    // It is as high as a line, so that the moves below it hold still.
    return card("Best play", thinkLonger, h("p.line.note", null, note));
  }

  /** @param {Frame} frame */
  function likelyPlay(frame) {
    if (!previewed()) likely = analyst.report(frame).likely;
    const rows = likely.map(({ value, from, moves, frames }, index) => [
      h("p.note", null, `${lastMoveName(frames[from + 1])}: ${valueLabel(value).word}?`),
      moveRow(`Likely line ${index + 1}`, frames, from, frame, (to) => look(placeAt(moves, to))),
    ]);
    return rows.length > 0 && card("Likely play", null, h("div.likely", null, rows.flat()));
  }

  /** @param {Shown} shown */
  function why(shown) {
    const { frame, ply } = shown;
    const isOpen = frame.status.kind === "turn";
    return card(
      "Ask why",
      h(
        "div.questions",
        null,
        isOpen && button("The best move", () => app.coach.ask(shown)),
        ply > 0 && button(`The last move, ${lastMoveName(frame)}`, () => app.coach.askAboutLast(shown)),
      ),
      isOpen &&
        h(
          "div.questions.moves-to-ask",
          { role: "group", "aria-label": "Ask about a move" },
          frame.legal.map((move) => button(moveName(frame.position, move), () => app.coach.ask(shown, move))),
        ),
    );
  }

  /** @param {Frame} frame @param {Colour} colour */
  function threatsOf({ threats, connect }, colour) {
    const places = threats
      .filter((threat) => threat.colour === colour)
      .map(({ kind, cell }) =>
        kind === "pop" ? `by popping ${columnName(cell.column)}` : `at ${cellName(cell)}`,
      );
    return (
      places.length > 0 &&
      h(
        "p.fact",
        null,
        token(colour),
        `${capital(colour)} would make ${lengthName(connect)} ${places.join(", ")}.`,
      )
    );
  }

  /** @param {Frame} frame */
  function threats(frame) {
    const { showsThreats } = app.state;
    const onchange = () => app.update({ showsThreats: !showsThreats });
    return card(
      "Threats",
      h("input.switch", {
        type: "checkbox",
        role: "switch",
        "aria-label": "Show threats",
        checked: showsThreats,
        onchange,
      }),
      showsThreats && threatsOf(frame, "red"),
      showsThreats && threatsOf(frame, "black"),
      showsThreats &&
        frame.threats.length === 0 &&
        h("p.note", null, `Neither side is one move from ${lengthName(frame.connect)}.`),
    );
  }

  return {
    subject: () => subjectAt(app, previewed() ?? stored()),

    enter() {
      const { view, played, reviewed, analysed } = app.state;
      return { analysed: { ...(view === "play" ? played : view === "review" ? reviewed : analysed) } };
    },

    task(shown) {
      noteAnswerShown(app, shown.past);
      return app.coach.task() ?? analyst.task(shown);
    },

    move: (shown, move) => analyseMove(app, shown, move),
    step,

    scene(shown) {
      const { frame, game, past, ply } = shown;
      const { turn } = frame.position;
      const { values, isComplete } = analyst.report(frame);
      const isOpen = frame.status.kind === "turn";
      const headline = statusHeadline(frame);
      return {
        headline: isOpen
          ? { ...headline, detail: isComplete ? outlook(turn, values) : "Thinking…" }
          : headline,
        board: boardOf(app, shown, { values, threats: app.state.showsThreats ? frame.threats : [] }),
        tools: [
          ...steppers(ply > 0, ply < game.moves.length, (plies) => app.step(plies)),
          button("Play on", isOpen && (() => playOn(app, past.moves, { side: turn })), { icon: "play" }),
          drawButton(app, shown),
        ],
        panel: [
          app.coach.card(),
          bestPlay(shown),
          movesCard(app, stored(), frame, go),
          likelyPlay(frame),
          why(shown),
          threats(frame),
        ],
      };
    },
  };
}
