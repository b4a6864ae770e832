// Chooses between the two ways that the page runs.

import { fetchBook, forgetBook } from "./book.js";
import { Channel } from "./channel.js";
import { Engine } from "./engine.js";
import { openSocket } from "./socket-transport.js";
import { openWorker } from "./worker-transport.js";

/** @param {(reason: string | null) => void} onTrouble @param {() => void} onBook Hears when the deep book has arrived. */
export function connect(onTrouble, onBook) {
  // The build of the static site adds this, to name the book's file.
  const book = document.querySelector("meta[name=fourfall-book]")?.getAttribute("content");
  if (!book) {
    const channel = new Channel(openSocket, onTrouble);
    return new Engine(channel, channel);
  }

  /** @type {(string | null)[]} */
  const troubles = [null, null];
  /** @param {number} index @returns {typeof onTrouble} */
  const troubleOf = (index) => (reason) => {
    troubles[index] = reason;
    onTrouble(troubles[0] ?? troubles[1]);
  };
  // With a worker of its own for the rules, a move never waits for a search.
  const rules = new Channel(openWorker(), troubleOf(0));
  const isPlayable = rules.request("status");
  const bytes = isPlayable.then(() => fetchBook(new URL(book, location.href))).catch(() => null);
  isPlayable.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
  const engine = new Engine(rules, new Channel(openWorker(bytes, noteBook), troubleOf(1)));
  // A worker that is deep in a search takes the book only afterwards, so the news must not wait for it.
  bytes.then((book) => {
    engine.hasBook = book !== null;
    onBook();
  });
  return engine;
}

/** Tests and benchmarks wait for the attribute. @param {string} verdict */
function noteBook(verdict) {
  document.documentElement.dataset.book = verdict;
  if (verdict === "damaged") forgetBook();
}
