// Chooses between the two ways that the page runs.

import { Channel } from "./channel.js";
import { Downloads } from "./downloads.js";
import { Engine } from "./engine.js";
import { openSocket } from "./socket-transport.js";
import { openWorker } from "./worker-transport.js";

const BOOK = "deep.book";

/** @param {(reason: string | null) => void} onTrouble @param {() => void} onBook Hears when the deep book has arrived. */
export function connect(onTrouble, onBook) {
  // The build of the static site adds this, to name the files of the book and the networks.
  const files = document.querySelector("meta[name=fourfall-files]")?.getAttribute("content");
  if (!files) {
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
  isPlayable.then(() => navigator.serviceWorker?.register("offline.js")).catch(() => {});

  const downloads = new Downloads(JSON.parse(files));
  const searches = openWorker({
    load: (name) => downloads.load(name),
    // The only warning is that a file is damaged, and it starts with the name.
    onWarning(message) {
      const [name] = message.split(" ");
      downloads.discard(name);
      if (name === BOOK) noteBook("damaged");
    },
  });
  const engine = new Engine(rules, new Channel(searches, troubleOf(1)));
  isPlayable
    .then(async () => {
      // With this, one visit is enough to play both variants offline at full strength.
      downloads.start("popout-4.net");
      engine.hasBook = await downloads.start(BOOK).done;
      if (engine.hasBook) noteBook("loaded");
      onBook();
    })
    .catch(() => {});
  return engine;
}

/** Tests and benchmarks wait for the attribute. @param {string} state */
function noteBook(state) {
  document.documentElement.dataset.book = state;
}
