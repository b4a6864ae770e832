// The questions that the page asks.

import { commandForEmpty, commandsFor } from "../model/game.js";
import { readFen } from "../model/position.js";
import {
  after,
  allAfter,
  field,
  readExplanation,
  readGrading,
  readStatus,
  readLine,
  readValue,
} from "./replies.js";

/** @import { Colour, Game, Move, Rules, Value, Variant } from "../model/game.js" */
/** @import { Channel } from "./channel.js" */
/** @import { Grading } from "./replies.js" */

/** @typedef {{ game: Game, ply: number, turn: Colour, warnings: string[] }} Loaded */

/** Even if every character needs an escape, this much fits in a message to the server. */
const MOST_CHARACTERS = 40_000;
const MOST_MOVES = 2000;
const DESCRIBE = "export; history; history all; fen; goto 0; fen";

export class Engine {
  /** Whether the deep book has arrived since the engine started, so that old questions may now have proofs. */
  hasBook = false;
  #quick;
  #slow;

  /** @param {Channel} quick For the rules. @param {Channel} slow For searches. */
  constructor(quick, slow) {
    this.#quick = quick;
    this.#slow = slow;
  }

  get isLost() {
    return this.#quick.isLost;
  }

  /** Commands that take no time. @param {Game} game @param {string} commands */
  ask(game, commands) {
    return this.#quick.request(`${commandsFor(game)}; ${commands}`);
  }

  /** How a game stands after its last move. @param {Game} game */
  async standing(game) {
    const lines = await this.ask(game, "fen; status");
    return {
      position: readFen(after(lines, "ok fen").join(" ")),
      status: readStatus(after(lines, "ok status")),
    };
  }

  /** @param {Game} game @param {string} command @param {AbortSignal} signal @param {(line: string) => void} [onLine] */
  #search(game, command, signal, onLine) {
    return this.#slow.request(`${commandsFor(game)}; ${command}`, { signal, onLine });
  }

  /** Reads a position in any form. @param {string} text @param {Rules} rules For text that does not say. */
  async load(text, rules) {
    if (text.length > MOST_CHARACTERS) {
      throw new Error(`it is longer than ${MOST_CHARACTERS.toLocaleString("en")} characters`);
    }
    // As a JSON string in plain ASCII, with no `;` or `#`, no text can be taken for a command.
    const quoted = JSON.stringify(text.toWellFormed()).replace(
      /[^ -~]|[;#]/g,
      (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
    const loaded = readLoaded(
      await this.#quick.request(`${commandForEmpty(rules)}; load ${quoted}; ${DESCRIBE}`),
    );
    if (loaded.game.moves.length > MOST_MOVES) {
      throw new Error(`it has more than ${MOST_MOVES.toLocaleString("en")} moves`);
    }
    return loaded;
  }

  /** @param {Game} game @param {string} how The words of `go`. @param {AbortSignal} signal */
  async choose(game, how, signal) {
    return after(await this.#search(game, `go ${how}`, signal), "bestmove")[0];
  }

  /** @param {Game} game @param {Move | null} move With none, it explains the best. @param {string} limit @param {AbortSignal} signal */
  async why(game, move, limit, signal) {
    return readExplanation(await this.#search(game, `why ${move ?? ""} ${limit}`, signal));
  }

  /** @param {Game} game @param {number} ms @param {AbortSignal} signal @param {(move: Move, value: Value) => void} onValue */
  async analyse(game, ms, signal, onValue) {
    await this.#search(game, `analyze movetime ${ms}`, signal, (line) => {
      for (const [move, ...words] of allAfter([line], "info move")) onValue(move, readValue(words));
    });
  }

  /** @param {Game} game @param {string} how The words of `solve`. @param {AbortSignal} signal */
  async solve(game, how, signal) {
    const words = after(await this.#search(game, `solve ${how}`, signal), "ok solve");
    return { value: readValue(words), move: field(words, "move"), line: readLine(words) };
  }

  /** @param {Game} game @param {number} ms For each move. @param {AbortSignal} signal @param {(grading: Grading) => void} onGrading */
  async review(game, ms, signal, onGrading) {
    await this.#search(game, `review movetime ${ms}`, signal, (line) => {
      for (const words of allAfter([line], "info review")) onGrading(readGrading(words));
    });
  }

  /** @param {Rules} rules @param {number} plies @param {AbortSignal} signal */
  async puzzle(rules, plies, signal) {
    const commands = `${commandForEmpty(rules)}; puzzle plies ${plies}; ${DESCRIBE}`;
    return readLoaded(await this.#slow.request(commands, { signal })).game;
  }
}

/** @param {string[]} lines The replies to `DESCRIBE`. @returns {Loaded} */
function readLoaded(lines) {
  const [played, moves] = allAfter(lines, "ok history");
  const [current, start] = allAfter(lines, "ok fen");
  const rules = after(lines, "ok export newgame");
  const [variant, connect] = [/** @type {Variant} */ (rules[0]), Number(field(rules, "connect") ?? 4)];
  return {
    game: { variant, connect, start: start.join(" "), moves },
    ply: played.length,
    turn: current[1] === "r" ? "red" : "black",
    warnings: allAfter(lines, "info string").map((words) => words.join(" ")),
  };
}
