// A game against the computer, or between two people.

import { gameOf } from "../model/game.js";
import { rulesOf } from "../model/position.js";
import {
  afterPlaying,
  digest,
  isMainLineOf,
  isSamePlayers,
  isSameSeating,
  newRecord,
  refTo,
  withComputerMoves,
  withFacts,
} from "../model/record.js";
import { openAt, openAtEnd } from "../model/state.js";
import { endOf, isSameLine, locate, placeAt, sharedPlies, startsWith } from "../model/tree.js";
import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { rulesName, statusHeadline, titleOf } from "../ui/words.js";
import { keepingCard } from "./keeping.js";
import { askForNewGame, opponentChoice, startGame } from "./new-game.js";
import { openRecord } from "./open.js";
import { atLevel, boardOf, drawButton, unhurried } from "./shared.js";

/** @import { App, Shown, View } from "../app.js" */
/** @import { Frame } from "../engine/frames.js" */
/** @import { Colour, Move } from "../model/game.js" */
/** @import { Players } from "../model/record.js" */
/** @import { Headline } from "../ui/words.js" */

/** @param {App} app @returns {View} */
export function playView(app) {
  /** @param {Frame} frame */
  function isComputers({ status, position }) {
    const { opponent, side } = app.players;
    return opponent === "computer" && status.kind === "turn" && position.turn !== side;
  }

  /** @param {Shown} shown */
  const isOpen = ({ frame }) => frame.status.kind === "turn" && !isComputers(frame);

  /** Other players go on in a copy, so that the game stays as its own players left it. @param {Move[]} main */
  function openCopy(main) {
    const { record, players } = app;
    const ref = refTo(record);
    app.library.edit(ref, () => newRecord(ref, { main, players, computerMoves: record.computerMoves }));
    app.remember(openAt(ref, main));
    notify(`This goes on as a new game. “${titleOf(record)}” stays as it was.`, {
      undo: () => openRecord(app, app.library.find(record.id) ?? record, "play"),
      undoName: "Go back to it",
    });
  }

  /** @param {Shown} shown @param {Move} move */
  function make({ game, past, frame, ply }, move) {
    const { record, players } = app;
    const played = endOf([...past.moves, move]);
    const byComputer = isComputers(frame) ? [digest(played.moves)] : [];
    const isMain = isMainLineOf(record, "play", game.moves);
    const needsCopy = isMain && record.main.length > 0 && !isSamePlayers(players, record.players);
    if (needsCopy) openCopy(past.moves);
    const from = { moves: needsCopy ? past.moves : game.moves, ply };
    app.library.edit(app.state.game, (old) =>
      withComputerMoves(afterPlaying(old, from, move, players), byComputer),
    );
    // A second try leaves Review where it was.
    app.update(isMain ? { played, reviewed: played, guests: null } : { played });
  }

  /** Whether another tab has made moves of this game that this one lacks. @param {Shown} shown */
  const isBehind = ({ game }) =>
    app.record.origin === "play" && !app.state.guests && !startsWith(game.moves, app.record.main);
  const catchUp = () => {
    const { played, guests } = openAtEnd(app.record);
    app.update({ played, guests });
  };

  /** @param {Shown} shown @param {AbortSignal} signal */
  async function reply(shown, signal) {
    const move = await unhurried(app.engine.choose(shown.past, atLevel(app.players.level), signal), signal);
    // The computer of another tab may have been quicker.
    if (isBehind(shown) && startsWith(app.record.main, shown.game.moves)) catchUp();
    else make(shown, move);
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
    if (ply === null) return direction > 0 && isBehind(shown) && catchUp;
    return () => app.update({ played: placeAt(shown.game.moves, ply) });
  }

  /** For a line that was played against the computer, whoever is seated now. @param {Move[]} moves @param {Colour} winner */
  function resultTitle(moves, winner) {
    const { record } = app;
    const isMain = isSameLine(moves, record.main);
    const { opponent, side, level } = isMain ? record.players : app.players;
    if (opponent === "friend" || (isMain && record.origin !== "play")) return null;
    return winner === side ? "You win!" : `You lose to level ${level}`;
  }

  /** @param {Shown} shown @returns {Headline} */
  function headline(shown) {
    const { frame, game } = shown;
    const { opponent, level } = app.players;
    const plain = statusHeadline(frame);
    const { status } = frame;
    const about = [
      rulesName(rulesOf(game)),
      opponent === "friend" ? "two players" : `level ${level}`,
      isBehind(shown) ? "the game has gone on" : !isSameLine(game.moves, app.record.main) && "a variation",
    ];
    const detail = plain.detail || about.filter(Boolean).join(" · ");
    if (status.kind === "won")
      return { ...plain, title: resultTitle(game.moves, status.winner) ?? plain.title };
    if (opponent === "friend" || status.kind === "draw") return { ...plain, detail };
    return { ...plain, detail, title: isComputers(frame) ? "Thinking…" : "Your move" };
  }

  /** The record takes a new level while its game is on. Any other choice waits in this tab for a move. @param {Shown} shown @param {Players} players */
  function seat({ game, frame, ply }, players) {
    const { record, state } = app;
    const isOwnLine = !state.guests || isSameLine(game.moves, record.main);
    const isOn = isOwnLine && app.frames.known(gameOf(record, record.main)).at(-1)?.status.kind === "turn";
    const hasPlayed = record.origin === "play" && record.main.length > 0;
    const own = { ...players, side: record.players.side };
    const isKept = !hasPlayed || (isOn && isSameSeating(players, record.players));
    if (isKept) app.library.annotate(record.id, (old) => withFacts(old, { players: own }));
    app.remember({
      players: { ...players, side: state.players.side },
      guests: isKept && own.side === players.side ? null : players,
    });
    // A computer that comes to an undone move of its side redoes it, and does not replace it.
    app.update(isComputers(frame) && ply < game.moves.length ? { played: placeAt(game.moves, ply + 1) } : {});
  }

  /** @param {Shown} shown */
  const settings = (shown) =>
    card(
      "Game",
      opponentChoice(app.players, (players) => seat(shown, players)),
      button("New game", () => askForNewGame(app), { icon: "plus" }),
    );

  /** @param {Shown} shown */
  const afterwards = ({ game }) =>
    h(
      "div.actions",
      null,
      button("Rematch", () => startGame(app, game, app.players), { icon: "again", look: "primary" }),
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
      return {
        game: gameOf(record, moves),
        ply: Math.min(played.ply, moves.length),
        others: [gameOf(record, record.main)],
      };
    },

    task(shown) {
      if (!isComputers(shown.frame)) return app.coach.task();
      const key = [app.state.game.id, app.state.played, shown.frame, app.players.level];
      return { key, run: (signal) => reply(shown, signal) };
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
        !startsWith(shown.game.moves, app.record.main) &&
          (isBehind(shown)
            ? button("Catch up", catchUp, { icon: "last", look: "primary" })
            : button("Back to the game", catchUp)),
      ],
      panel: [
        shown.frame.status.kind !== "turn" && afterwards(shown),
        app.coach.card(),
        settings(shown),
        shown.frame.status.kind !== "turn" && keepingCard(app),
      ],
    }),
  };
}
