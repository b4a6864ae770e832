// Who plays, and the dialog that starts a game. No other setting starts one.

import { token } from "../board/disc.js";
import { RETAIL_START, startKey } from "../model/game.js";
import { emptyStart, rulesOf } from "../model/position.js";
import { refTo } from "../model/record.js";
import { openAt } from "../model/state.js";
import { choice, row, valueOf } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { rulesChoice } from "../ui/rules-choice.js";

/** @import { App } from "../app.js" */
/** @import { Colour, Start } from "../model/game.js" */
/** @import { Players } from "../model/record.js" */
/** @import { Child } from "../ui/dom.js" */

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

/** @type {[Players["opponent"], string][]} */
const OPPONENTS = [
  ["computer", "Computer"],
  ["friend", "A friend"],
];

/** @type {[Colour, ...Child[]][]} */
const SIDES = [
  ["red", token("red"), "First"],
  ["black", token("black"), "Second"],
];

/** @type {["empty" | "retail", string][]} */
const STARTS = [
  ["empty", "Empty"],
  ["retail", "Retail five"],
];

/** @param {Players} players @param {(players: Players) => void} set */
export function opponentChoice(players, set) {
  const { opponent, level } = players;
  // A slider would also move under a finger that only scrolls the page.
  const levels = h(
    "select",
    {
      "aria-label": "Level",
      value: `${level}`,
      onchange: (/** @type {Event} */ event) => set({ ...players, level: Number(valueOf(event)) }),
    },
    LEVEL_NAMES.map((name, index) => h("option", { value: `${index + 1}` }, `${index + 1} · ${name}`)),
  );
  return [
    choice("Opponent", OPPONENTS, opponent, (opponent) => set({ ...players, opponent })),
    opponent === "computer" && row("Level", levels),
  ];
}

/** It gets a record with its first move. @param {App} app @param {Start} start @param {Players} players */
export const startGame = (app, start, players) =>
  app.update({ view: "play", ...openAt(refTo(start), []), players });

/** @param {App} app */
export function askForNewGame(app) {
  const { game, players } = app.state;
  openDialog({
    title: "New game",
    value: { players, rules: rulesOf(game), isRetail: startKey(game) === startKey(RETAIL_START) },
    fields: (value, set) => [
      ...opponentChoice(value.players, (players) => set({ ...value, players })),
      value.players.opponent === "computer" &&
        choice("You go", SIDES, value.players.side, (side) =>
          set({ ...value, players: { ...value.players, side } }),
        ),
      choice("Start", STARTS, value.isRetail ? "retail" : "empty", (start) =>
        set({ ...value, isRetail: start === "retail" }),
      ),
      value.isRetail
        ? h(
            "p.note",
            null,
            "The five-in-a-row edition of the shops: 9×6, with the two outer columns already filled.",
          )
        : rulesChoice(value.rules, (rules) => set({ ...value, rules })),
      app.library.find(game.id) && h("p.note", null, "The game that is open stays under Games."),
    ],
    action: "Start",
    accept: ({ players, rules, isRetail }) =>
      startGame(app, isRetail ? RETAIL_START : emptyStart(rules), players),
  });
}
