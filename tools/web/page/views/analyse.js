// The value of every move, the threats, and best play to the end.

import { token } from "../board/disc.js";
import { cellName, columnName } from "../model/game.js";
import { explore } from "../model/study.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { moveButton, moveList, moveNumber, step, steppers } from "../ui/move-list.js";
import { capital, outlook, statusHeadline } from "../ui/words.js";
import { Analyst } from "./analyst.js";
import { boardOf, drawButton, playOn, shownLine } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Colour } from "../model/game.js" */
/** @import { ProvedLine } from "./analyst.js" */

/** @param {App} app @returns {View} */
export function analyseView(app) {
  const analyst = new Analyst(app);

  /** @param {Shown} shown @param {ProvedLine} line */
  function provedLine({ ply }, { from, moves, frames }) {
    /** @param {number} to */
    const go = (to) => app.shown && app.update({ study: explore(app.state.study, moves, to) });
    const steps = frames.slice(from + 1).map((frame, index) => {
      const at = from + 1 + index;
      return h(
        "li",
        null,
        moveButton(frame, at === ply, `Move ${moveNumber(at)}`, () => go(at)),
      );
    });
    return [
      button("Step through", ply < moves.length && (() => go(ply + 1)), { icon: "forward", look: "corner" }),
      h("ol.line", { "aria-label": "The proved line" }, steps),
    ];
  }

  /** Its height never changes, so that the moves below it hold still. @param {Shown} shown */
  function bestPlay(shown) {
    const { isSolved, isResting, line, values } = analyst.report(shown.frame);
    if (line) return card("Best play", provedLine(shown, line));
    const hasGuesses = [...values.values()].some(({ kind }) => kind === "estimate");
    const progress = isResting ? "No proof came in time." : "Looking for a proof…";
    const note =
      shown.frame.status.kind !== "turn"
        ? "The game is over."
        : isSolved
          ? "Every move is proved."
          : `${progress} ${hasGuesses ? "The values with a dashed edge and a question mark are estimates." : ""}`;
    return card(
      "Best play",
      isResting && button("Think longer", () => analyst.thinkLonger(shown.frame), { look: "corner" }),
      h("p.line.note", null, note),
    );
  }

  /** @param {Frame} frame @param {Colour} colour */
  function threatsOf({ threats }, colour) {
    const places = threats
      .filter((threat) => threat.colour === colour)
      .map(({ kind, cell }) =>
        kind === "pop" ? `by popping ${columnName(cell.column)}` : `at ${cellName(cell)}`,
      );
    return (
      places.length > 0 &&
      h("p.fact", null, token(colour), `${capital(colour)} would make four ${places.join(", ")}.`)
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
      showsThreats && frame.threats.length === 0 && h("p.note", null, "Neither side is one move from four."),
    );
  }

  return {
    subject: () => shownLine(app),
    task: (shown) => analyst.task(shown),
    move: ({ past }, move) => app.update({ study: explore(app.state.study, [...past.moves, move]) }),
    step: (_, plies) => step(app, plies),

    scene(shown) {
      const { frame, frames, ply } = shown;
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
          ...steppers(app),
          button("Play on", isOpen && (() => playOn(app, ply, turn)), { icon: "play" }),
          drawButton(app, shown),
        ],
        panel: [bestPlay(shown), moveList(app, frames), threats(frame)],
      };
    },
  };
}
