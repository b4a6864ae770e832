// A game's moves and its variations. The tree is kept as its leaves: each line has all moves from the start.

/** @import { Move } from "./game.js" */

/** @typedef {{ main: Move[], variations: Move[][] }} Tree No variation is the beginning of another line. */
/** @typedef {{ moves: Move[], ply: number }} Place A line, and how many of its moves are on the board. */
/** @typedef {{ moves: Move[], fork: number, branches: Branch[] }} Branch It shares `fork` moves with the line that it leaves. */

/** How many moves two lines start with alike. @param {Move[]} first @param {Move[]} second */
export function sharedPlies(first, second) {
  const index = first.findIndex((move, ply) => move !== second[ply]);
  return index < 0 ? first.length : index;
}

/** @param {Move[]} moves @param {Move[]} start */
export const startsWith = (moves, start) => sharedPlies(start, moves) === start.length;

/** @param {Move[]} first @param {Move[]} second */
export const isSameLine = (first, second) => first.length === second.length && startsWith(first, second);

/** @param {Move[]} moves @returns {Place} */
export const endOf = (moves) => ({ moves, ply: moves.length });

/** The nearest ply that the line has. @param {Move[]} moves @param {number} ply @returns {Place} */
export const placeAt = (moves, ply) => ({ moves, ply: Math.max(0, Math.min(ply, moves.length)) });

/** @param {Tree} tree */
export const linesOf = ({ main, variations }) => [main, ...variations];

/** The first of the lines that share most with these moves. @param {Move[][]} lines @param {Move[]} moves */
const nearest = (lines, moves) =>
  lines.reduce((best, line) => (sharedPlies(moves, line) > sharedPlies(moves, best) ? line : best));

/** A place in a whole line of the tree, which another tab may have changed. @param {Tree} tree @param {Place} place */
export function locate(tree, { moves, ply }) {
  const line = nearest(linesOf(tree), moves);
  return placeAt(line, Math.min(ply, sharedPlies(moves, line)));
}

/** @template {Tree} T @param {T} tree @param {Move[]} moves @returns {T} */
export function withLine(tree, moves) {
  if (linesOf(tree).some((line) => startsWith(line, moves))) return tree;
  if (tree.main.length === 0) return { ...tree, main: moves };
  const shorter = tree.variations.findIndex((line) => startsWith(moves, line));
  return {
    ...tree,
    variations: shorter < 0 ? [...tree.variations, moves] : tree.variations.with(shorter, moves),
  };
}

/** What the old main line had beyond the new one stays, as a variation. @template {Tree} T @param {T} tree @param {Move[]} main @returns {T} */
export const withMain = (tree, main) =>
  withLine(
    { ...tree, main, variations: tree.variations.filter((line) => !startsWith(main, line)) },
    tree.main,
  );

/** Drops the variations that begin with these moves. @template {Tree} T @param {T} tree @param {Move[]} stem @returns {T} */
export const withoutBranch = (tree, stem) => ({
  ...tree,
  variations: tree.variations.filter((line) => !startsWith(line, stem)),
});

/** The main line, with each variation under the earlier line that it follows longest. @param {Tree} tree */
export function branchesOf(tree) {
  const lines = linesOf(tree);
  /** @type {Branch[]} */
  const all = lines.map((moves) => ({ moves, fork: 0, branches: [] }));
  all.slice(1).forEach((branch, index) => {
    const parent = nearest(lines.slice(0, index + 1), branch.moves);
    branch.fork = sharedPlies(branch.moves, parent);
    all[lines.indexOf(parent)].branches.push(branch);
  });
  for (const { branches } of all) branches.sort((a, b) => a.fork - b.fork);
  return all[0];
}
