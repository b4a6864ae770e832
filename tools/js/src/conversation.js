// Requests to one worker, one at a time. The worker starts when it is first needed. One that fails, or is slow to stop,
// is replaced by another with the same options and game.

import { EngineError } from "./replies.js";

/** @import { Files } from "./files.js" */
/** @import { SendOptions } from "./index.js" */
/** @import { Checkpoint, Command, Platform, Report, Thread } from "./messages.js" */

/**
 * @typedef {object} Request
 * @property {Command[]} commands
 * @property {boolean} isStrict
 * @property {SendOptions["onLine"]} onLine
 * @property {string[]} lines
 * @property {{ index: number, lines: number }} resumeAt Its latest search, and how many lines came before that.
 * @property {boolean} isAbandoned
 * @property {(lines: string[]) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** Most searches are this short, so a young one is left to end, which keeps the worker's table. */
const SHORT_SEARCH_MS = 450;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export class Conversation {
  /** @type {Request[]} */
  #waiting = [];
  /** @type {Request | undefined} */
  #running;
  /** @type {Thread | undefined} */
  #thread;
  /** @type {Checkpoint} */
  #checkpoint;
  /** Whether an abandoned request may have changed the game since the checkpoint. */
  #hasStrayed = false;
  #isClosed = false;
  #sentAt = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #deadline;
  /** Lets a search go on without the file that it waits for. */
  #endWait = () => {};
  #platform;
  #module;
  #files;

  /** @param {Platform} platform @param {WebAssembly.Module} module @param {Files} files @param {string[]} options Commands. */
  constructor(platform, module, files, options) {
    this.#platform = platform;
    this.#module = module;
    this.#files = files;
    this.#checkpoint = { options, game: "newgame classic 7x6" };
  }

  /** The latest command that is unanswered. */
  get latest() {
    return (this.#waiting.at(-1) ?? this.#running)?.commands.at(-1);
  }

  /** @param {Command[]} commands @param {SendOptions & { isStrict?: boolean }} options @returns {Promise<string[]>} */
  async request(commands, { signal, onLine, isStrict = false }) {
    if (this.#isClosed) throw closed();
    signal?.throwIfAborted();
    let abort = () => {};
    try {
      return await new Promise((resolve, reject) => {
        const resumeAt = { index: 0, lines: 0 };
        const request = {
          commands,
          isStrict,
          onLine,
          lines: [],
          resumeAt,
          isAbandoned: false,
          resolve,
          reject,
        };
        abort = () => this.#abandon(request, signal?.reason);
        signal?.addEventListener("abort", abort);
        this.#waiting.push(request);
        this.#advance();
      });
    } finally {
      signal?.removeEventListener("abort", abort);
    }
  }

  /** Ends the searches among these commands, running or waiting. Each still gives its final line. @param {(command: Command) => boolean} isMeant */
  stop(isMeant) {
    for (const { commands } of this.#waiting) markStopped(commands, isMeant);
    if (!this.#running || !markStopped(this.#running.commands, isMeant)) return;
    this.#interrupt(this.#running, this.#platform.hears === null);
  }

  close() {
    this.#isClosed = true;
    for (const request of [this.#running, ...this.#waiting.splice(0)]) request?.reject(closed());
    this.#dismiss();
  }

  #advance() {
    if (this.#running) return;
    this.#running = this.#waiting.shift();
    this.#thread?.hold(this.#running !== undefined);
    if (!this.#running) return;
    const { options, game } = this.#checkpoint;
    const restore = !this.#thread ? [...options, game] : this.#hasStrayed ? [game] : [];
    const { commands, isStrict } = this.#running;
    this.#hasStrayed = false;
    this.#sentAt = performance.now();
    try {
      (this.#thread ??= this.#spawn()).post({ kind: "run", restore, commands, isStrict });
    } catch (error) {
      this.#fail(`${error}`);
    }
  }

  #spawn() {
    const thread = this.#platform.spawn((report) => thread === this.#thread && this.#hear(report));
    thread.post({ kind: "start", module: this.#module, hears: this.#platform.hears });
    return thread;
  }

  /** @param {Report} report */
  #hear(report) {
    const request = this.#running;
    if (report.kind === "failed") return this.#fail(report.text);
    if (report.kind === "damaged") return this.#files.discard(report.name, "it is damaged");
    if (report.kind === "need") return this.#supply(report.name, request?.isAbandoned ? 0 : report.patience);
    if (!request) return;
    if (report.kind === "lines") return report.lines.forEach((line) => this.#pass(request, line));
    if (!request.isAbandoned) this.#checkpoint = report.checkpoint;
    if (report.kind === "search") {
      request.resumeAt = { index: report.index, lines: request.lines.length };
      return;
    }
    request.resolve(request.lines);
    this.#release();
    this.#advance();
  }

  /** @param {Request} request @param {string} line */
  #pass(request, line) {
    if (request.isAbandoned) return;
    request.lines.push(line);
    try {
      request.onLine?.(line);
    } catch (error) {
      this.#abandon(request, error);
    }
  }

  /** @param {string} name @param {number | null} patience In milliseconds. */
  async #supply(name, patience) {
    const thread = this.#thread;
    /** @type {ReturnType<typeof setTimeout> | undefined} */
    let timer;
    /** @type {Uint8Array | null} */
    const bytes = await new Promise((resolve) => {
      this.#endWait = () => resolve(null);
      if (patience !== null) timer = setTimeout(this.#endWait, Math.min(patience, LONGEST_TIMER_MS));
      this.#files.get(name).then(resolve);
    });
    clearTimeout(timer);
    if (thread === this.#thread) thread?.post({ kind: "file", bytes });
  }

  /** @param {Request} request @param {unknown} reason */
  #abandon(request, reason) {
    request.reject(reason);
    request.isAbandoned = true;
    this.#waiting = this.#waiting.filter((each) => each !== request);
    if (request !== this.#running) return;
    this.#hasStrayed = true;
    markStopped(request.commands, () => true);
    this.#interrupt(request, true);
  }

  /** @param {Request} request The running one. @param {boolean} replacesIfSlow */
  #interrupt(request, replacesIfSlow) {
    this.#thread?.post({ kind: "stop", commands: request.commands });
    this.#endWait();
    if (!replacesIfSlow) return;
    const replace = () => {
      this.#dismiss();
      if (!request.isAbandoned) this.#waiting.unshift(resumed(request));
      this.#advance();
    };
    this.#deadline ??= setTimeout(replace, Math.max(this.#sentAt + SHORT_SEARCH_MS - performance.now(), 0));
  }

  /** @param {string} reason */
  #fail(reason) {
    this.#running?.reject(new EngineError("failed", `the engine has stopped (${reason})`));
    this.#dismiss();
    this.#advance();
  }

  #release() {
    clearTimeout(this.#deadline);
    this.#running = this.#deadline = undefined;
  }

  #dismiss() {
    this.#release();
    this.#endWait();
    this.#thread?.end();
    this.#thread = undefined;
  }
}

const closed = () => new EngineError("closed", "the engine is closed");

/** @param {Command[]} commands @param {(command: Command) => boolean} isMeant @returns {boolean} Whether any is newly stopped. */
function markStopped(commands, isMeant) {
  const meant = commands.filter((command) => !command.isStopped && isMeant(command));
  for (const command of meant) command.isStopped = true;
  return meant.length > 0;
}

/** The rest of a request whose worker could not hear `stop`. A search for a move keeps the best that it had. @param {Request} request */
function resumed(request) {
  const { index, lines } = request.resumeAt;
  const [search] = (request.commands = request.commands.slice(index));
  const keyword = /^(go|play)\b/i.exec(search.text)?.[0];
  const best = request.lines
    .slice(lines)
    .map((line) => /^info depth \d+ (?:multipv 1 )?score .* pv (\S+)/.exec(line)?.[1])
    .findLast(Boolean);
  if (search.isStopped && keyword && best) search.text = `${keyword} depth 1 searchmoves ${best}`;
  request.resumeAt = { index: 0, lines };
  return request;
}
