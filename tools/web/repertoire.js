// Works out the opening trainer's moves: node tools/web/repertoire.js target/release/fourfall
// Of the moves that keep red's win on 7x6, each is the one with the smallest strategy: the fewest positions to know, over all
// of black's replies. Past the trainer's last move, those are the positions that the solver visits to prove the win, with no
// book and an empty table. It stops wherever a plan or a tactic settles the game, as a person would.

import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { after, allAfter, field } from "./page/engine/replies.js";
import { readFen } from "./page/model/position.js";
import { OPENING_MOVES, keyOf, oriented } from "./page/model/repertoire.js";

/** @import { Move } from "./page/model/game.js" */

const engine = spawn(process.argv[2], { stdio: ["pipe", "pipe", "inherit"] });
const replies = createInterface(engine.stdout)[Symbol.asyncIterator]();

/** @param {Move[]} moves @param {string} commands */
async function ask(moves, commands) {
  engine.stdin.write(`position startpos moves ${moves.join(" ")}; ${commands}; query gameover\n`);
  /** @type {string[]} */
  const lines = [];
  while (!lines.at(-1)?.startsWith("response")) lines.push((await replies.next()).value);
  return lines;
}

/** Setting `Hash` empties the table. @param {Move[]} moves @param {number} most */
async function proofSize(moves, most) {
  const options = "setoption name OwnBook value false; setoption name Hash value 16";
  const words = after(await ask(moves, `${options}; solve weak nodes ${most}`), "ok solve");
  return words[0] === "loss" ? Number(field(words, "nodes")) : Infinity;
}

/** The best move of each position seen, under its key, and the size of the strategy behind it. @type {Map<string, { move: Move, size: number }>} */
const choices = new Map();

/** @param {Move[]} moves */
const stacksAfter = async (moves) => readFen(after(await ask(moves, "fen"), "ok fen").join(" ")).stacks;
/** @param {Move[]} moves */
const legalAfter = async (moves) => after(await ask(moves, "legal"), "ok legal");
/** @param {Move[]} moves Red is to move after them. */
const isLastLesson = (moves) => moves.length / 2 + 1 === OPENING_MOVES;

/** A limit that grows keeps a large proof from being finished for nothing. @param {Move[]} moves @param {Move[]} wins */
async function smallestProof(moves, wins) {
  let best = { move: "", size: Infinity };
  for (let most = 4000; !best.move; most *= 4) {
    for (const move of wins) {
      const size = await proofSize([...moves, move], Math.max(1, Math.min(most, best.size)));
      if (size < best.size) best = { move, size };
    }
  }
  return best;
}

/** A move's strategy is those after all replies together. @param {Move[]} moves @param {Move[]} wins */
async function smallestStrategy(moves, wins) {
  let best = { move: "", size: Infinity };
  for (const move of wins) {
    let size = 1;
    for (const reply of await legalAfter([...moves, move]))
      if (size < best.size) size += await sizeOf([...moves, move, reply]);
    if (size < best.size) best = { move, size };
  }
  return best;
}

/** @param {Move[]} moves Red is to move after them. @returns {Promise<number>} */
async function sizeOf(moves) {
  const stacks = await stacksAfter(moves);
  const known = choices.get(keyOf(stacks));
  if (known) return known.size;
  const lines = await ask(moves, "setoption name OwnBook value true; analyze movetime 600000");
  const values = new Map(allAfter(lines, "info move").map(([move, ...words]) => [move, words]));
  const wins = [...values]
    .filter(([, [verdict]]) => verdict === "win")
    .map(([move, words]) => ({ move, plies: Number(field(words, "plies")) }))
    .sort((a, b) => a.plies - b.plies);
  // A four that is there for the taking needs no learning.
  if (wins[0].plies === 1) return 1;
  const { move, size } = await (isLastLesson(moves) ? smallestProof : smallestStrategy)(
    moves,
    wins.map(({ move }) => move),
  );
  choices.set(keyOf(stacks), { move: oriented(stacks, move), size });
  return size;
}

/** @type {Record<string, Move>} */
const repertoire = {};

/** Takes the positions that the chosen moves lead to. @param {Move[]} moves */
async function collect(moves) {
  const stacks = await stacksAfter(moves);
  const choice = choices.get(keyOf(stacks));
  if (!choice) return;
  repertoire[keyOf(stacks)] = choice.move;
  const line = [...moves, oriented(stacks, choice.move)];
  for (const reply of await legalAfter(line)) await collect([...line, reply]);
}

await sizeOf([]);
await collect([]);
engine.stdin.end();
writeFileSync(new URL("page/repertoire.json", import.meta.url), `${JSON.stringify(repertoire, null, 2)}\n`);
console.log(`${Object.keys(repertoire).length} positions`);
