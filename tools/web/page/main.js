// Starts the page.

import { App } from "./app.js";
import { connect } from "./engine/connect.js";
import { drawHeader, drawScene } from "./layout.js";
import { currentLink, forgetLink } from "./model/link.js";
import { restore } from "./model/saved.js";
import { USUAL_RULES } from "./model/state.js";
import { isTyping, onKey } from "./ui/keys.js";
import { notify, showTrouble } from "./ui/notices.js";
import { analyseView } from "./views/analyse.js";
import { openText } from "./views/paste.js";
import { playView } from "./views/play.js";
import { puzzlesView } from "./views/puzzles.js";
import { reviewView } from "./views/review.js";
import { setupView } from "./views/setup.js";

/** @param {App} app */
const makeViews = (app) => ({
  play: playView(app),
  analyse: analyseView(app),
  review: reviewView(app),
  setup: setupView(app),
  puzzles: puzzlesView(app),
});

const { state, problem } = restore();
const app = new App(state, connect(showTrouble), makeViews, drawScene);
drawHeader(app);
if (problem) notify(problem, { stays: true });

async function openLink() {
  const link = currentLink();
  if (!link) return;
  const fault = await openText(app, link, "analyse", USUAL_RULES);
  forgetLink();
  if (fault) notify(`This link cannot be opened. ${fault}`, { stays: true });
}

addEventListener("keydown", (event) => onKey(app, event));
addEventListener("hashchange", openLink);
addEventListener("paste", async (event) => {
  const text = event.clipboardData?.getData("text");
  if (!text || isTyping(event)) return;
  const fault = await openText(app, text, app.state.view === "review" ? "review" : "analyse");
  if (fault) notify(`What you pasted cannot be opened. ${fault}`, { stays: true });
});

await openLink();
app.sync();
