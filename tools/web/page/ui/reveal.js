// Scrolls to whatever a drawing of the page has changed. On a small screen, its cause may be far from it.

/** @type {Element[]} */
let currentMoves = [];
let drawn = { view: "", board: "", advice: "" };

/** @param {string} view @param {string} game The open game's id, since two games may look alike. */
export function revealChanges(view, game) {
  const advice = document.querySelector(".coach .asked");
  const now = { view, board: `${game} ${boardAsText()}`, advice: advice?.textContent ?? "" };
  revealCurrentMoves();
  if (now.advice !== drawn.advice) advice?.scrollIntoView({ block: "nearest" });
  if (drawn.view && view !== drawn.view) scrollTo(0, 0);
  else if (drawn.view && now.board !== drawn.board) revealBoard();
  drawn = now;
}

/** Its size, its discs and whether it has a plan on it. */
function boardAsText() {
  const cells = [...document.querySelectorAll("[data-cell]")].map(
    (cell) => `${cell.getAttribute("data-cell")}${cell.querySelector(".red") ? "r" : "b"}`,
  );
  const size = document.querySelector(".picture")?.getAttribute("viewBox");
  return `${size} ${cells} ${document.querySelector(".picture .plan > *") !== null}`;
}

/** The headline comes too if it is above the board. Beside it, the board stays in sight by itself and the panel holds still. */
function revealBoard() {
  const [headline, board] = [".headline", ".board"].map((name) => document.querySelector(name));
  if (!headline || !board) return;
  board.scrollIntoView({ block: "nearest" });
  if (headline.getBoundingClientRect().left < board.getBoundingClientRect().right)
    headline.scrollIntoView({ block: "nearest" });
}

/** Scrolls each list of moves alone, and never the page. */
function revealCurrentMoves() {
  const moves = [...document.querySelectorAll("ol [aria-current=step]")];
  for (const move of moves.filter((each) => !currentMoves.includes(each))) {
    const list = move.closest("ol");
    if (list && move instanceof HTMLElement) {
      list.scrollTop = move.offsetTop - (list.clientHeight - move.offsetHeight) / 2;
    }
  }
  currentMoves = moves;
}
