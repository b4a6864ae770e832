// The engine's methods. index.d.ts describes them.

import { checkOptions, commandsFor, count, moveText, oneOf } from "./arguments.js";
import { WASM } from "./assets.js";
import { Conversation } from "./conversation.js";
import { Files } from "./files.js";
import { isSearch } from "./needs.js";
import * as replies from "./replies.js";

/** @import * as api from "./index.js" */
/** @import { Command, Platform } from "./messages.js" */
/** @import { Rules } from "./replies.js" */

/** Unlike a process, wasm pays for the whole table at once, and it may be on a phone. */
const DEFAULT_HASH_MIB = 64;
const MOST_HASH_MIB = 1024;
const QUESTION = ["variant", "size", "connect", "movetime", "nodes", "signal"];
/** No limit, in effect. A search with a limit of time keeps the table of earlier games, and one without clears it. */
const UNLIMITED = "movetime 2000000000";
/** The most cells on which a proof is sure to come, for each length of line. @type {Record<number, number>} */
const SOLVABLE_CELLS = { 3: 42, 4: 42, 5: 30, 6: 30 };
const SOLVABLE_POPOUT_CELLS = 20;

/** @param {Platform} platform @returns {typeof api.createEngine} */
export function creator(platform) {
  /** All workers share the compiled code. @type {Promise<WebAssembly.Module> | undefined} */
  let compiled;
  return async (options = {}) => {
    checkOptions(options, ["hash", "onWarning", "load"]);
    const { onWarning = (message) => console.warn(`fourfall: ${message}`) } = options;
    const hash = count("hash", options.hash ?? DEFAULT_HASH_MIB, 1, MOST_HASH_MIB);
    const files = new Files(options.load ?? ((_, url) => platform.read(url)), onWarning);
    compiled ??= platform.read(WASM).then((bytes) => WebAssembly.compile(bytes));
    const module = await compiled.catch((error) => {
      compiled = undefined;
      throw new replies.EngineError("failed", `the engine could not be loaded (${error.message})`);
    });
    const converse = () => new Conversation(platform, module, files, [`setoption name Hash value ${hash}`]);
    return new Engine(converse(), converse(), onWarning);
  };
}

/** @implements {api.Engine} */
class Engine {
  #questions;
  #protocol;
  #warn;

  /** @param {Conversation} questions @param {Conversation} protocol @param {(message: string) => void} warn */
  constructor(questions, protocol, warn) {
    this.#questions = questions;
    this.#protocol = protocol;
    this.#warn = warn;
  }

  /** @param {api.Position} position @param {api.SolveOptions} options */
  async solve(position, options = {}) {
    checkOptions(options, [...QUESTION, "weak"]);
    const search = `solve ${options.weak ? "weak" : ""} ${limits(options) || UNLIMITED}`;
    const solution = replies.readSolution(await this.#ask(position, options, () => search));
    return options.weak && solution.outcome !== "draw" ? { ...solution, plies: null, score: null } : solution;
  }

  /** @param {api.Position} position @param {api.SearchOptions} options */
  async analyze(position, options = {}) {
    checkOptions(options, [...QUESTION, "depth", "heuristic"]);
    /** @param {Rules} rules */
    const search = (rules) => `analyze ${heuristic(options)} ${budget(options, rules)}`;
    return replies.readAnalysis(await this.#ask(position, options, search));
  }

  /** @param {api.Position} position @param {api.MoveOptions} options */
  async bestMove(position, options = {}) {
    checkOptions(options, [...QUESTION, "depth", "heuristic", "level", "seed"]);
    // To the engine, the seed 0 means none.
    const seed = isGiven(options.seed) ? count("seed", options.seed, 0) + 1 : 0;
    const how = `${isGiven(options.level) ? `level ${count("level", options.level, 0)}` : ""} ${heuristic(options)}`;
    // A level does a fixed amount of work, and a plain search, which has no end of its own, gets a second.
    /** @param {Rules} rules */
    const search = (rules) =>
      `setoption name Seed value ${seed}; go ${how} ${how.trim() ? limits(options) : budget(options, rules)}`;
    return replies.readMove(replies.after(await this.#ask(position, options, search), "bestmove")[0]);
  }

  /** @param {api.Position} position @param {api.Move | api.Question | null} [move] @param {api.Question} options */
  async why(position, move, options = {}) {
    if (typeof move === "object" && move !== null) [move, options] = [null, move];
    checkOptions(options, QUESTION);
    /** @param {Rules} rules */
    const search = (rules) =>
      `why ${isGiven(move) ? moveText(move, rules.columns) : ""} ${budget(options, rules)}`;
    return replies.readExplanation(await this.#ask(position, options, search));
  }

  /** @param {api.Position} position @param {api.Question} options */
  async hint(position, options = {}) {
    const { move, value, reason, sentence } = await this.why(position, null, options);
    return { move, value, reason, sentence };
  }

  /** @param {api.Position} game @param {api.Question} options */
  async review(game, options = {}) {
    checkOptions(options, QUESTION);
    const lines = await this.#ask(game, options, (rules) => `review ${budget(options, rules)}; goto 0; fen`);
    const moves = replies.readReview(lines);
    if (moves.length > 0 || !/[rb]/.test(replies.after(lines, "ok fen")[0])) return moves;
    throw new replies.EngineError(
      "bad-position",
      "a board alone has no moves to review; give the game's moves",
    );
  }

  /** @param {string} text @param {api.SendOptions} options */
  async send(text, options = {}) {
    checkOptions(options, ["signal", "onLine"]);
    if (typeof text !== "string")
      throw new TypeError("send takes commands as text, such as 'newgame popout'");
    options.signal?.throwIfAborted();
    const commands = split(text);
    // As in the protocol, `isready` neither waits for a search nor stops one.
    if (commands.length === 1 && isReady(commands[0]) && isSearch(this.#protocol.latest?.text ?? "")) {
      options.onLine?.("readyok");
      return ["readyok"];
    }
    const lastStop = commands.findLastIndex(({ text }) => /^(stop|ponderhit|quit)$/i.test(text));
    const last = commands.findLastIndex((command) => !isReady(command));
    if (last >= 0) this.#protocol.stop(lastStop >= 0 ? () => true : isInfinite);
    for (const [index, command] of commands.entries()) {
      command.isStopped = index < lastStop || (index < last && isInfinite(command));
    }
    return this.#protocol.request(commands, options);
  }

  close() {
    this.#questions.close();
    this.#protocol.close();
  }

  /**
   * What a search may spend depends on the rules, which the position may give. So the engine reads that first.
   * @param {api.Position} position @param {api.Question} options @param {(rules: Rules) => string} search
   */
  async #ask(position, options, search) {
    const reading = await this.#run([...commandsFor(position, options), "export; fen"], options).catch(
      (error) => {
        if (error?.code === "illegal-move" && Array.isArray(position)) error.message += " (counted from 1)";
        throw error;
      },
    );
    const { rules, commands } = replies.readGame(reading);
    const found = { ...rules, size: `${rules.columns}x${rules.rows}` };
    for (const name of /** @type {const} */ (["variant", "size", "connect"])) {
      if (!isGiven(options[name]) || `${options[name]}`.toLowerCase() === `${found[name]}`) continue;
      const message = `the position's ${name} is ${found[name]}, not ${options[name]}`;
      throw new replies.EngineError("bad-position", message);
    }
    for (const words of replies.allAfter(reading, "info string")) this.#warn(words.join(" "));
    const lines = await this.#run([commands, search(rules)], options);
    for (const words of replies.allAfter(lines, "error no-memory")) this.#warn(words.join(" "));
    return lines;
  }

  /** @param {string[]} commands @param {api.Question} options */
  async #run(commands, { signal }) {
    const lines = await this.#questions.request(commands.flatMap(split), { signal, isStrict: true });
    const [, code, ...words] = lines.find(replies.isError)?.split(" ") ?? [];
    if (code) throw new replies.EngineError(code, words.join(" "));
    return lines;
  }
}

/** @param {unknown} option */
const isGiven = (option) => option !== undefined && option !== null;

/** @param {string} text @returns {Command[]} */
const split = (text) =>
  text
    .replace(/#[^\r\n]*/g, "")
    .split(/[\r\n;]/)
    .map((command) => ({ text: command.trim() }))
    .filter((command) => command.text);

/** @param {Command} command */
const isReady = ({ text }) => text.toLowerCase() === "isready";

/** Any later command stops such a search. @param {Command} command */
const isInfinite = ({ text }) => /^(go|analyze)\b.*\s(infinite|ponder)\b/i.test(text);

/** @param {api.SearchOptions} options */
const limits = (options) =>
  /** @type {const} */ (["movetime", "nodes", "depth"])
    .filter((name) => isGiven(options[name]))
    .map((name) => `${name} ${count(name, options[name])}`)
    .join(" ");

/** @param {api.SearchOptions} options */
const heuristic = ({ heuristic }) =>
  isGiven(heuristic) ? `heuristic ${oneOf("heuristic", heuristic, ["lines", "threat", "net"])}` : "";

/** With no limit given: none where proofs are sure to come, and else a second. @param {api.SearchOptions} options @param {Rules} rules */
function budget(options, { variant, columns, rows, connect }) {
  const isSolvable =
    columns * rows <= (variant === "classic" ? SOLVABLE_CELLS[connect] : SOLVABLE_POPOUT_CELLS);
  return limits(options) || (isSolvable ? UNLIMITED : "movetime 1000");
}
