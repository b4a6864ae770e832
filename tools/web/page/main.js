// Starts the page.

import { App } from "./app.js";
import { connect } from "./engine/connect.js";
import { drawHeader, drawScene } from "./layout.js";
import { currentLink, forgetLink } from "./model/link.js";
import { mistakesView } from "./practice/mistakes.js";
import { openingView } from "./practice/opening.js";
import { planView } from "./practice/plan.js";
import { puzzlesView } from "./practice/puzzles.js";
import { ignoreDoubleTaps } from "./ui/double-tap.js";
import { giveKeysBack, isTyping, onKey } from "./ui/keys.js";
import { notify, showTrouble } from "./ui/notices.js";
import { analyseView } from "./views/analyse.js";
import { Analyst } from "./views/analyst.js";
import { gamesView } from "./views/games.js";
import { awaitOfferToInstall } from "./views/keeping.js";
import { openText } from "./views/open.js";
import { playView } from "./views/play.js";
import { reviewView } from "./views/review.js";
import { setupView } from "./views/setup.js";

/** @param {App} app */
function makeViews(app) {
  const analyst = new Analyst(app);
  return {
    play: playView(app),
    analyse: analyseView(app, analyst),
    review: reviewView(app, analyst),
    setup: setupView(app),
    puzzles: puzzlesView(app),
    mistakes: mistakesView(app),
    opening: openingView(app),
    plan: planView(app),
    games: gamesView(app),
  };
}

/** @param {string | null} reason */
function onTrouble(reason) {
  showTrouble(reason);
  // The engine's own bookkeeping comes first.
  queueMicrotask(() => app.engineChanged());
}

const app = new App(
  connect(onTrouble, () => app.engineChanged()),
  makeViews,
  drawScene,
);
drawHeader(app);

async function openLink() {
  const link = currentLink();
  if (!link) return;
  const fault = await openText(app, link, "analyse");
  forgetLink();
  if (fault) notify(`This link cannot be opened. ${fault}`, { stays: true });
}

ignoreDoubleTaps();
giveKeysBack();
awaitOfferToInstall(() => app.redraw());
addEventListener("keydown", (event) => onKey(app, event));
addEventListener("hashchange", openLink);
addEventListener("paste", async (event) => {
  const text = event.clipboardData?.getData("text");
  if (!text || isTyping(event)) return;
  const fault = await openText(app, text, app.state.view === "review" ? "review" : "analyse");
  if (fault) notify(`What you pasted cannot be opened. ${fault}`, { stays: true });
});
// The browser then asks before it drops changes that could not be stored.
addEventListener("beforeunload", (event) => app.library.fault && event.preventDefault());
// A page that comes back from the browser's history has missed what other tabs stored.
addEventListener("pageshow", ({ persisted }) => persisted && app.sync());

await openLink();
app.sync();
