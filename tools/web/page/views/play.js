// A game against the computer, or between two people.

import { gameOf } from "../model/game.js";
import { rulesOf } from "../model/position.js";
import { afterPlaying } from "../model/record.js";
import { endOf, isSameLine, locate, placeAt, sharedPlies } from "../model/tree.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { rulesName, statusHeadline } from "../ui/words.js";
import { askForNewGame, opponentChoice, startGame } from "./new-game.js";
import { boardOf, drawButton, unhurried } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Move } from "../model/game.js" */
/** @import { Players } from "../model/record.js" */
/** @import { Headline } from "../ui/words.js" */

/** The most that the computer thinks, however slow the machine. */
const THINKING_MS = 2000;

/** @param {App} app @returns {View} */
export function playView(app) {
  /** @param {Frame} frame */
  function isComputers({ status, position }) {
    const { opponent, side } = app.state.players;
    return opponent === "computer" && status.kind === "turn" && position.turn !== side;
  }

  /** @param {Shown} shown */
  const isOpen = ({ frame }) => frame.status.kind === "turn" && !isComputers(frame);

  /** @param {Shown} shown @param {Move} move */
  function make({ game, past, ply }, move) {
    const { players } = app.state;
    app.library.edit(app.state.game, (old) => afterPlaying(old, { moves: game.moves, ply }, move, players));
    const played = endOf([...past.moves, move]);
    // A second try leaves Review where it was.
    app.update(isSameLine(played.moves, app.record.main) ? { played, reviewed: played } : { played });
  }

  /** The nearest ply in one direction that is a person's to play, or the last. @param {Shown} shown @param {number} direction */
  function neighbour({ frames, ply }, direction) {
    let next = ply + direction;
    while (frames[next] && next < frames.length - 1 && isComputers(frames[next])) next += direction;
    return frames[next] ? next : null;
  }

  /** @param {Shown} shown @param {number} direction */
  function stepper(shown, direction) {
    const ply = neighbour(shown, direction);
    return ply !== null && (() => app.update({ played: placeAt(shown.game.moves, ply) }));
  }

  /** @param {Shown} shown @returns {Headline} */
  function headline({ frame, game }) {
    const { opponent, side, level } = app.state.players;
    const plain = statusHeadline(frame);
    const { status } = frame;
    const about = [
      rulesName(rulesOf(game)),
      opponent === "friend" ? "two players" : `level ${level}`,
      !isSameLine(game.moves, app.record.main) && "a variation",
    ];
    const detail = plain.detail || about.filter(Boolean).join(" · ");
    if (opponent === "friend" || status.kind === "draw") return { ...plain, detail };
    if (status.kind === "won") return status.winner === side ? { ...plain, title: "You win!" } : plain;
    return { ...plain, detail, title: isComputers(frame) ? "Thinking…" : "Your move" };
  }

  /** @param {Shown} shown */
  function settings({ game, frame, ply }) {
    /** A computer that joins a game with undone moves leaves the next move to the person. @param {Players} players */
    const set = (players) =>
      app.update({ players: ply < game.moves.length ? { ...players, side: frame.position.turn } : players });
    return card(
      "Game",
      opponentChoice(app.state.players, set),
      button("New game", () => askForNewGame(app), { icon: "plus" }),
    );
  }

  /** @param {Shown} shown */
  const afterwards = ({ game }) =>
    h(
      "div.actions",
      null,
      button("Rematch", () => startGame(app, game, app.state.players), { icon: "again", look: "primary" }),
      button("Review the game", () => app.update({ view: "review", reviewed: endOf(game.moves) }), {
        icon: "chart",
      }),
    );

  return {
    // Unlike the other views it never goes on into a longer line, but it does lose moves that have been deleted.
    subject() {
      const { record } = app;
      const { played } = app.state;
      const moves = played.moves.slice(0, sharedPlies(played.moves, locate(record, played).moves));
      return { game: gameOf(record, moves), ply: Math.min(played.ply, moves.length) };
    },

    task(shown) {
      if (!isComputers(shown.frame)) return app.coach.task();
      const how = `level ${app.state.players.level} movetime ${THINKING_MS}`;
      return {
        key: [app.state.game.id, app.state.played, shown.frame, how],
        run: async (signal) =>
          make(shown, await unhurried(app.engine.choose(shown.past, how, signal), signal)),
      };
    },

    isOpen,
    move: make,

    step(shown, plies) {
      const go = Number.isFinite(plies) && stepper(shown, plies);
      if (go) go();
    },

    scene: (shown) => ({
      headline: headline(shown),
      board: boardOf(app, shown, { isOpen: isOpen(shown) }),
      tools: [
        button("Undo", stepper(shown, -1), { icon: "undo", repeats: true }),
        button("Redo", stepper(shown, 1), { icon: "redo", repeats: true }),
        button("Hint", isOpen(shown) && (() => app.coach.ask(shown)), { icon: "hint" }),
        isOpen(shown) && drawButton(app, shown),
      ],
      panel: [shown.frame.status.kind !== "turn" && afterwards(shown), app.coach.card(), settings(shown)],
    }),
  };
}
