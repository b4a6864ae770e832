// Chooses between the two ways that the page runs.

import { fetchBook, forgetBook } from "./book.js";
import { Channel } from "./channel.js";
import { Engine } from "./engine.js";
import { dialSocket } from "./socket-wire.js";
import { dialWorker } from "./worker-wire.js";

/** @param {(reason: string | null) => void} onTrouble */
export function connect(onTrouble) {
  // The build of the static site adds this, to name the book's file.
  const book = document.querySelector("meta[name=fourfall-book]")?.getAttribute("content");
  if (!book) {
    const channel = new Channel(dialSocket, onTrouble);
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
  const rules = new Channel(dialWorker(), troubleOf(0));
  const isPlayable = rules.request("status");
  const bytes = isPlayable.then(() => fetchBook(new URL(book, location.href))).catch(() => null);
  isPlayable.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});
  return new Engine(rules, new Channel(dialWorker(bytes, onBook), troubleOf(1)));
}

/** Tests and benchmarks wait for the attribute. @param {string} verdict */
function onBook(verdict) {
  document.documentElement.dataset.book = verdict;
  if (verdict === "damaged") forgetBook();
}
