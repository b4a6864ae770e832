// Links that hold a game. The engine reads them.

import { isEmptyBoard, readFen } from "./position.js";

/** @import { Game } from "./game.js" */

const NAMES_A_GAME = /(^|[?&#])(pos|moves|fen|variant|size|connect|first|ply)(=|&|$)/;

/** Whole, since a path that starts with `//` would be taken for a host. */
const pageAddress = () => location.origin + location.pathname.replace(/\/+/g, "/");

/** @param {Game} game @param {number} ply */
export function linkTo({ variant, connect, start, moves }, ply) {
  const { stacks, rows, turn } = readFen(start);
  const size = `${stacks.length}x${rows}`;
  const isEmpty = isEmptyBoard(start);
  const parts = [
    `pos=${moves.join(stacks.length > 9 || moves.includes("draw") ? "," : "")}`,
    variant !== "classic" && `variant=${variant}`,
    isEmpty && size !== "7x6" && `size=${size}`,
    connect !== 4 && `connect=${connect}`,
    isEmpty && turn !== "red" && `first=${turn}`,
    !isEmpty && `fen=${start.replace(" ", "_")}`,
    ply < moves.length && `ply=${ply}`,
  ];
  return `${pageAddress()}?${parts.filter(Boolean).join("&")}`;
}

/** What a link leaves out is as usual, whatever rules a person has chosen for other text. @param {string} text */
export const isLink = (text) => NAMES_A_GAME.test(text.trim());

/** The page's address, if it holds a game. */
export const currentLink = () => (isLink(location.search + location.hash) ? location.href : null);

/** Takes the game out of the address, so that a reload keeps the moves made since. */
export function forgetLink() {
  history.replaceState(null, "", pageAddress());
}
