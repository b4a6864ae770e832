// Links that hold a game. The engine reads them.

import { readFen } from "./position.js";

/** @import { Game } from "./game.js" */

const PARAMETERS = ["pos", "moves", "fen", "variant", "size", "first", "ply"];

/** @param {Game} game @param {number} ply */
export function linkTo({ variant, start, moves }, ply) {
  const { stacks, rows, turn } = readFen(start);
  const size = `${stacks.length}x${rows}`;
  const isEmpty = stacks.every((stack) => stack.length === 0);
  const parts = [
    `pos=${moves.join(stacks.length > 9 || moves.includes("draw") ? "," : "")}`,
    variant !== "classic" && `variant=${variant}`,
    isEmpty && size !== "7x6" && `size=${size}`,
    isEmpty && turn !== "red" && `first=${turn}`,
    !isEmpty && `fen=${start.replace(" ", "_")}`,
    ply < moves.length && `ply=${ply}`,
  ];
  return `${location.origin}${location.pathname}?${parts.filter(Boolean).join("&")}`;
}

/** The page's address, if it holds a game. */
export function currentLink() {
  const query = new URLSearchParams(`${location.search}&${location.hash.slice(1)}`);
  return PARAMETERS.some((name) => query.has(name)) ? location.href : null;
}

/** Takes the game out of the address, so that a reload keeps the moves made since. */
export function forgetLink() {
  history.replaceState(null, "", location.pathname);
}
