// Requests to one engine, one at a time. Each sets up its own game, so any of them can be sent again: to a new engine
// when the old one is lost, or after a search has made way for something quick.

/**
 * @typedef {object} Transport A way to reach one engine.
 * @property {(text: string) => void} send
 * @property {() => void} stop Ends the search.
 * @property {() => void} close
 */

/** @typedef {{ ready(): void, line(line: string): void, lost(reason: string): void }} TransportEvents */
/** @typedef {(events: TransportEvents) => Transport} OpenTransport */
/** @typedef {{ signal?: AbortSignal, onLine?: (line: string) => void }} Search */

/**
 * @typedef {object} Request
 * @property {string} commands
 * @property {Search | undefined} search
 * @property {string[]} lines
 * @property {boolean} isStopped
 * @property {number} losses
 * @property {(lines: string[]) => void} resolve
 * @property {(error: unknown) => void} reject
 */

/** It waits its turn and always gets one line, which shows that all before it is done. */
const END_MARK = "query gameover";
const RETRY_MS = [200, 500, 1000, 2000];
const MOST_LOSSES = 3;

/** The engine's `error` reply. */
export class Refusal extends Error {
  /** @param {string} line */
  constructor(line) {
    const [, code, ...words] = line.split(" ");
    super(words.join(" "));
    this.code = code;
  }
}

export class Channel {
  /** @type {Request[]} */
  #waiting = [];
  /** @type {Request | undefined} */
  #running;
  /** @type {Transport | undefined} */
  #transport;
  #isReady = false;
  #failures = 0;
  #open;
  #onTrouble;

  /** @param {OpenTransport} open @param {(reason: string | null) => void} onTrouble Hears `null` when all is well again. */
  constructor(open, onTrouble) {
    this.#open = open;
    this.#onTrouble = onTrouble;
    this.#connect();
  }

  get isLost() {
    return this.#failures > 0;
  }

  /**
   * The replies to some commands. Those that are no `search` go first.
   * @param {string} commands @param {Search} [search] @returns {Promise<string[]>}
   */
  request(commands, search) {
    return new Promise((resolve, reject) => {
      const signal = search?.signal;
      signal?.throwIfAborted();
      /** @type {Request} */
      const request = { commands, search, lines: [], isStopped: false, losses: 0, resolve, reject };
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        if (this.#running === request) this.#stop(request);
      });
      this.#waiting.push(request);
      if (!search && this.#running?.search) this.#stop(this.#running);
      this.#advance();
    });
  }

  #connect() {
    const transport = this.#open({
      ready: () => {
        if (transport !== this.#transport) return;
        this.#isReady = true;
        this.#advance();
        // A server that is full accepts the connection and then closes it, so only a reply shows that all is well.
        if (this.#failures > 0 && !this.#running) this.request("status").catch(() => {});
      },
      line: (line) => transport === this.#transport && this.#receive(line),
      lost: (reason) => transport === this.#transport && this.#lose(reason),
    });
    this.#transport = transport;
  }

  #advance() {
    if (!this.#isReady || this.#running) return;
    this.#waiting = this.#waiting.filter(({ search }) => !search?.signal?.aborted);
    const quick = this.#waiting.findIndex(({ search }) => !search);
    [this.#running] = this.#waiting.splice(Math.max(quick, 0), 1);
    if (this.#running) this.#transport?.send(`${this.#running.commands}\n${END_MARK}`);
  }

  /** @param {string} line */
  #receive(line) {
    if (this.#failures > 0) this.#onTrouble(null);
    this.#failures = 0;
    const request = this.#running;
    if (!request) return;
    if (!line.startsWith("response ")) {
      if (request.isStopped) return;
      request.lines.push(line);
      request.search?.onLine?.(line);
      return;
    }
    const error = request.lines.find((each) => /^error (?!no-memory)/.test(each));
    if (request.isStopped) this.#putBack(request);
    else if (error) request.reject(new Refusal(error));
    else request.resolve(request.lines);
    this.#running = undefined;
    this.#advance();
  }

  /** @param {Request} request */
  #stop(request) {
    if (request.isStopped) return;
    request.isStopped = true;
    this.#transport?.stop();
  }

  /** @param {string} reason */
  #lose(reason) {
    const request = this.#running;
    // A request that brings down one engine after another is given up.
    if (request && this.#failures === 0 && ++request.losses === MOST_LOSSES) {
      request.reject(new Error(reason));
      this.#running = undefined;
    }
    this.#disconnect();
    this.#onTrouble(reason);
    setTimeout(() => this.#connect(), RETRY_MS[Math.min(this.#failures++, RETRY_MS.length - 1)]);
  }

  #disconnect() {
    this.#transport?.close();
    if (this.#running) this.#putBack(this.#running);
    this.#transport = this.#running = undefined;
    this.#isReady = false;
  }

  /** @param {Request} request */
  #putBack(request) {
    request.lines = [];
    request.isStopped = false;
    this.#waiting.unshift(request);
  }
}
