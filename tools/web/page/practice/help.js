// Whether an answer is unaided. Once a position has been asked, anything in the page that shows its answer is help, and
// stays so through reloads and in all tabs, until the answer has been given.

import { positionKey } from "../model/position.js";
import { withRevealed } from "../model/progress.js";

/** @import { App } from "../app.js" */
/** @import { Game } from "../model/game.js" */

/** @param {App} app @param {Game} game */
export function noteAsked(app, game) {
  const asked = positionKey(game);
  if (asked !== app.state.asked) app.remember({ asked });
}

/** @param {App} app @param {Game} game */
const isRevealed = (app, game) => app.library.progress.revealed.includes(positionKey(game));

/** For a hint or a wrong move. @param {App} app @param {Game} game */
export function reveal(app, game) {
  if (!isRevealed(app, game)) app.library.advance((old) => withRevealed(old, positionKey(game), true));
}

/** For all that shows the best move of a position. @param {App} app @param {Game} game */
export function noteAnswerShown(app, game) {
  if (app.state.asked === positionKey(game)) reveal(app, game);
}

/** Ends a question, and gives whether there was help with it. @param {App} app @param {Game} game */
export function noteAnswered(app, game) {
  const wasHelped = isRevealed(app, game);
  if (wasHelped) app.library.advance((old) => withRevealed(old, positionKey(game), false));
  app.remember({ asked: null });
  return wasHelped;
}
