// Where a browser may erase what the page has stored, the two ways to keep it.

import { button, card } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { saveAll } from "./files.js";

/** @import { App } from "../app.js" */

/** Chrome's and Edge's offer to install the page, which works once. Other browsers have a menu for that. @type {(Event & { prompt(): unknown }) | null} */
let offer = null;

/** @param {() => void} onOffer */
export function awaitOfferToInstall(onOffer) {
  addEventListener("beforeinstallprompt", (event) => {
    offer = /** @type {NonNullable<typeof offer>} */ (event);
    onOffer();
  });
}

/** @param {App} app */
export function keepingCard(app) {
  if (app.library.isPersistent) return null;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const install = () => {
    offer?.prompt();
    offer = null;
    app.redraw();
  };
  return card(
    "Keep your games",
    h(
      "p.note",
      null,
      `This browser may erase your games and your practice. ${isInstalled ? "Save a file now and then." : "Safari does after seven days without a visit. Install the page, or save a file."}`,
    ),
    !isInstalled &&
      !offer &&
      h(
        "details.note",
        null,
        h("summary", null, "How to install it"),
        "Choose Add to Home Screen, Add to Dock or Install in the browser's menu. On Apple's devices the installed page starts empty, so save a file here and load it there.",
      ),
    h(
      "div.actions",
      null,
      offer && button("Install", install, { icon: "plus" }),
      button("Save a file", () => saveAll(app), { icon: "save" }),
    ),
  );
}
