// What the engine says of each position of a game, remembered so that stepping through a game asks nothing.

import { startKey } from "../model/game.js";
import { readFen } from "../model/position.js";
import { after, allAfter, readAction, readStatus, readThreat } from "./replies.js";

/** @import { Action, Game, Move, Status } from "../model/game.js" */
/** @import { Position } from "../model/position.js" */
/** @import { Engine } from "./engine.js" */

/**
 * A position with the moves that led to it. There is one object for each, so whatever is learnt about a position is kept
 * under its frame, and can never be shown with another.
 * @typedef {object} Frame
 * @property {Position} position
 * @property {number} connect
 * @property {Status} status
 * @property {Move[]} legal
 * @property {Action[]} threats
 * @property {Action | null} action What the last move did to the board.
 * @property {Frame | null} parent
 * @property {Map<Move, Frame>} children
 */

const DESCRIBE = "fen; status; legal; threats";
const MOST_STARTS = 16;

export class Frames {
  /** The first frames, with the latest used last. @type {Map<string, Frame>} */
  #starts = new Map();
  #engine;

  /** @param {Engine} engine */
  constructor(engine) {
    this.#engine = engine;
  }

  /** A frame for each ply from 0, as far as they are known. @param {Game} game */
  known(game) {
    const frames = [];
    let frame = this.#starts.get(startKey(game));
    while (frame) {
      frames.push(frame);
      frame = frame.children.get(game.moves[frames.length - 1]);
    }
    return frames;
  }

  /** @param {Game} game */
  has(game) {
    return this.known(game).length > game.moves.length;
  }

  /** Learns all the frames of a game. @param {Game} game */
  async fetch(game) {
    if (this.has(game)) return this.known(game);
    const known = this.known(game);
    const from = Math.max(known.length - 1, 0);
    const moves = game.moves.slice(from);
    const commands = [DESCRIBE, ...moves.map((move) => `move ${move}; ${DESCRIBE}`)].join("\n");
    const lines = await this.#engine.ask({ ...game, moves: game.moves.slice(0, from) }, commands);
    const [first, ...rest] = splitAfter(lines, "ok threats");

    const start = this.#starts.get(startKey(game)) ?? known[0] ?? readFrame(first, game, null);
    this.#remember(startKey(game), start);
    let frame = from === 0 ? start : known[from];
    moves.forEach((move, index) => {
      const child = frame.children.get(move) ?? readFrame(rest[index], game, frame);
      frame.children.set(move, child);
      frame = child;
    });
    return this.known(game);
  }

  /** @param {string} key @param {Frame} start */
  #remember(key, start) {
    this.#starts.delete(key);
    this.#starts.set(key, start);
    if (this.#starts.size > MOST_STARTS) this.#starts.delete([...this.#starts.keys()][0]);
  }
}

/** @param {string[]} lines @param {string} last */
function splitAfter(lines, last) {
  /** @type {string[][]} */
  const parts = [[]];
  for (const line of lines) {
    parts[parts.length - 1].push(line);
    if (line === last) parts.push([]);
  }
  return parts;
}

/** @param {string[]} lines @param {Game} game @param {Frame | null} parent @returns {Frame} */
const readFrame = (lines, { connect }, parent) => ({
  connect,
  position: readFen(after(lines, "ok fen").join(" ")),
  status: readStatus(after(lines, "ok status")),
  legal: after(lines, "ok legal"),
  threats: allAfter(lines, "info threat").map(readThreat),
  action: readAction(lines),
  parent,
  children: new Map(),
});
