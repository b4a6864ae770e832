// What a worker does: it holds one engine, and runs the commands of one request at a time.

import { fileFor, isSearch } from "./needs.js";
import { after, isError, readGame } from "./replies.js";
import { instantiate } from "./wasm.js";

/** @import { Checkpoint, Command, Order, Report } from "./messages.js" */

/** How often a search looks for a `stop`, at most. It can do so only when it prints a line. */
const LISTEN_MS = 20;

/**
 * @param {(report: Report) => void} report
 * @param {() => void | Promise<void>} listen Lets the orders in that have come meanwhile.
 * @returns {(order: Order) => void}
 */
export function serve(report, listen) {
  /** @type {ReturnType<typeof instantiate>} */
  let engine;
  let canListen = false;
  /** @type {Command[]} */
  let commands = [];
  let [index, listened, isSilent] = [0, 0, false];
  /** @type {string[]} */
  let lines = [];
  /** The lines of commands that take no time go in one message. @type {string[]} */
  const unsent = [];
  /** @type {(bytes: Uint8Array | null) => void} */
  let deliver = () => {};
  /** The names of the files that the engine has. @type {Set<string>} */
  const held = new Set();
  /** The last command for each option, the latest last. @type {Map<string, string>} */
  const options = new Map();

  const isStopped = () => Boolean(commands[index].isStopped);
  const flush = () => unsent.length > 0 && report({ kind: "lines", lines: unsent.splice(0) });

  /** @param {string} text */
  function onLine(text) {
    if (!text.startsWith("info ")) lines.push(text);
    if (!isSilent) unsent.push(text);
    if (isSilent || !isSearch(commands[index].text)) return false;
    flush();
    if (!canListen || performance.now() - listened < LISTEN_MS) return isStopped();
    listened = performance.now();
    return listen()?.then(isStopped) ?? isStopped();
  }

  /** @param {string} name @param {string} command */
  function keep(name, command) {
    options.delete(name);
    options.set(name, command);
  }

  /** @param {string} command @returns {Promise<string[]>} Its lines, but for `info`. */
  async function execute(command, silently = true) {
    [lines, isSilent] = [[], silently];
    await (await engine).run(command);
    const option = /^setoption\s+name\s+(\S+)/i.exec(command)?.[1].toLowerCase();
    if (option && !lines.some(isError)) keep(option, command);
    if (option === "bookfile") held.delete("deep.book");
    // A game from a FEN has its own size, so `export` does not give that of new games.
    const [, size] = after(lines, "ok newgame");
    if (size) keep("size", `newgame ${size}`);
    return lines;
  }

  /** @param {string[]} replies To `export all`. @returns {Checkpoint} */
  const checkpointOf = (replies) => ({
    options: [...options.values()],
    game: after(replies, "ok export").join(" "),
  });

  /** @param {string} command */
  async function prepare(command) {
    const replies = await execute("export all; fen");
    flush();
    report({ kind: "search", index, checkpoint: checkpointOf(replies) });
    const { rules, discs } = readGame(replies);
    const file = fileFor(command, rules, discs);
    if (!file || held.has(file.name) || commands[index].isStopped) return;
    report({ kind: "need", name: file.name, patience: file.patience });
    /** @type {Uint8Array | null} */
    const bytes = await new Promise((resolve) => (deliver = resolve));
    if (!bytes) return;
    if ((await engine).load(file.kind, bytes)) held.add(file.name);
    else report({ kind: "damaged", name: file.name });
  }

  /** @param {string[]} restore @param {boolean} isStrict */
  async function run(restore, isStrict) {
    for (const command of restore) await execute(command);
    for (index = 0; index < commands.length; index++) {
      const { text } = commands[index];
      if (isSearch(text)) await prepare(text);
      if ((await execute(text, false)).some(isError) && isStrict) break;
    }
    flush();
    report({ kind: "done", checkpoint: checkpointOf(await execute("export all")) });
  }

  /** @param {unknown} error */
  const fail = (error) =>
    report({ kind: "failed", text: error instanceof Error ? error.message : `${error}` });

  return (order) => {
    if (order.kind === "start") {
      canListen = order.hears !== null;
      engine = instantiate(order.module, onLine, order.hears === "suspending");
      engine.catch(fail);
    } else if (order.kind === "file") {
      deliver(order.bytes);
    } else {
      commands = order.commands;
      if (order.kind === "run") run(order.restore, order.isStrict).catch(fail);
    }
  };
}
