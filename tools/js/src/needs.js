// Which commands are searches, and which file a search needs.

/** @import { Rules } from "./replies.js" */

/** The built-in book has the positions of up to this many discs, and the deep one goes on to the second number. */
const [SHALLOW_DISCS, DEEP_DISCS] = [8, 14];
const LEAST_PATIENCE_MS = 200;

/** `eval` counts, since it may need a network. @param {string} command */
export const isSearch = (command) =>
  /^(go|play|solve|analyze|hint|why|review|puzzle|perft|eval)\b/i.test(command);

/**
 * A search with a limit of time waits only so long for the book, which changes no proof. It always waits for a network.
 * @param {string} command A search. @param {Rules} rules @param {number} discs
 * @returns {{ kind: "book" | "network", name: string, patience: number | null } | undefined}
 */
export function fileFor(command, { variant, columns, rows, connect }, discs) {
  const text = command.toLowerCase().replace(/\s+/g, " ");
  if (/^perft|^(go|play) .*level [1-9]\b/.test(text)) return;
  if (connect > 4 || (connect === 4 && variant === "popout"))
    return { kind: "network", name: `${variant}-${connect}.net`, patience: null };
  if (`${variant} ${columns}x${rows} ${connect}` !== "classic 7x6 4") return;
  if (/^eval|^(go|play) .*(depth|heuristic|pruning)/.test(text)) return;
  if (discs > DEEP_DISCS && !/^(review|puzzle)/.test(text)) return;
  if (discs < SHALLOW_DISCS && /^(go|play|solve|analyze)\b(?!.* pv)/.test(text)) return;
  const movetime = Number(/movetime (\d+)/.exec(text)?.[1] ?? 0);
  const patience = text.includes("time ") ? Math.max(movetime, LEAST_PATIENCE_MS) : null;
  return { kind: "book", name: "deep.book", patience };
}
