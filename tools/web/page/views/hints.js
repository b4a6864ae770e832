// A hint that has been asked for, and its answer.

import { button } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { announce } from "../ui/notices.js";

/** @import { App, Shown, Task } from "../app.js" */
/** @import { Mark } from "../board/picture.js" */
/** @import { Hint } from "../engine/engine.js" */
/** @import { Frame } from "../engine/frames.js" */

export class Hints {
  /** @type {{ frame: Frame, hint?: Hint } | null} */
  #asked = null;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** @param {Frame} frame @param {boolean} isOpen @param {() => void} [onAsk] */
  button(frame, isOpen, onAsk) {
    const ask = () => {
      this.#asked = { frame };
      onAsk?.();
      this.#app.sync();
    };
    return button("Hint", isOpen && ask, { icon: "hint" });
  }

  /** Call it for every position shown: it forgets the hint for one that has been left. @param {Shown} shown @param {string} limit @returns {Task | null} */
  task({ frame, past }, limit) {
    if (this.#asked?.frame !== frame) this.#asked = null;
    const asked = this.#asked;
    if (!asked || asked.hint) return null;
    return {
      key: [asked],
      run: async (signal) => {
        asked.hint = await this.#app.engine.hint(past, limit, signal);
        announce(`Hint: ${asked.hint.sentence}`);
        this.#app.redraw();
      },
    };
  }

  /** @returns {Mark[]} */
  get marks() {
    return this.#asked?.hint ? [{ move: this.#asked.hint.move, kind: "good" }] : [];
  }

  get note() {
    return (
      this.#asked &&
      h("div.callout.hint", null, icon("hint"), h("p", null, this.#asked.hint?.sentence ?? "Thinking…"))
    );
  }
}
