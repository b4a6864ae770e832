// Holds the state, keeps the engine at work on what is shown, and has the page drawn.

import { Refusal } from "./engine/channel.js";
import { Frames } from "./engine/frames.js";
import { save, setAside } from "./model/saved.js";
import { FIRST_STATE } from "./model/state.js";
import { announce, messageOf, notify } from "./ui/notices.js";
import { lastMoveSentence, sentence, statusHeadline } from "./ui/words.js";

/** @import { Motion } from "./board/picture.js" */
/** @import { Engine } from "./engine/engine.js" */
/** @import { Frame } from "./engine/frames.js" */
/** @import { Game, Move } from "./model/game.js" */
/** @import { State, ViewName } from "./model/state.js" */
/** @import { Child } from "./ui/dom.js" */
/** @import { Headline } from "./ui/words.js" */

/**
 * @typedef {object} Subject
 * @property {Game} game
 * @property {number} ply
 * @property {Game[]} [others] Any more games whose moves are listed.
 * @property {boolean} [isStandIn] The view has no game yet, so this one is not announced.
 */

/** @typedef {{ headline: Headline, board: Child, tools: Child[], panel: Child[] }} Scene */
/** @typedef {{ key: unknown[], run(signal: AbortSignal): Promise<void> }} Task It runs on for as long as its key stays the same. */

/**
 * @typedef {object} Shown
 * @property {Game} game
 * @property {Game} past The game up to the position on the board.
 * @property {Frame[]} frames
 * @property {Frame} frame
 * @property {number} ply
 * @property {Motion | null} motion
 */

/**
 * @typedef {object} View
 * @property {() => Subject} subject
 * @property {() => Subject} [linked] What a link holds, if not the subject.
 * @property {(shown: Shown) => Scene} scene
 * @property {(shown: Shown) => Task | null} task
 * @property {(shown: Shown, move: Move) => void} [move] Gets legal moves only.
 * @property {(shown: Shown, plies: number) => void} [step]
 * @property {(shown: Shown | null) => Partial<State>} [enter] What changes on coming from another view.
 */

export class App {
  /** `null` while the engine is asked about a new position. @type {Shown | null} */
  shown = null;
  /** @type {Shown | null} */
  #before = null;
  /** @type {{ key: unknown[], controller: AbortController } | null} */
  #task = null;
  /** Moves and steps that came before the board was ready for them. @type {((shown: Shown) => void)[]} */
  #inputs = [];
  #isDrawDue = false;
  #canSave = true;
  #views;
  #draw;

  /**
   * @param {State} state @param {Engine} engine
   * @param {(app: App) => Record<ViewName, View>} makeViews @param {(app: App, scene: Scene) => void} draw
   */
  constructor(state, engine, makeViews, draw) {
    this.state = state;
    this.engine = engine;
    this.frames = new Frames(engine);
    this.#views = makeViews(this);
    this.#draw = draw;
  }

  get view() {
    return this.#views[this.state.view];
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.state = { ...this.state, ...changes };
    if (this.#canSave && !save(this.state)) {
      this.#canSave = false;
      notify("This browser does not let the page store anything, so a reload will lose the game.");
    }
    this.sync();
  }

  /** @param {ViewName} view */
  open(view) {
    if (view !== this.state.view) this.update({ view, ...this.#views[view].enter?.(this.#before) });
  }

  /** Puts another game in place of the present one, and offers the way back. @param {Partial<State>} changes */
  replaceGame(changes, message = "") {
    const { view, study, side } = this.state;
    const hadMoves = study.lines.some(({ moves }) => moves.length > 1);
    const undo = hadMoves ? () => this.update({ view, study, side }) : undefined;
    this.update(changes);
    if (message || undo) notify(message || "The last game was put away.", { undo, stays: Boolean(message) });
  }

  /** @param {Move} move */
  move(move) {
    this.#input((shown) => shown.frame.legal.includes(move) && this.view.move?.(shown, move));
  }

  /** @param {number} plies */
  step(plies) {
    this.#input((shown) => this.view.step?.(shown, plies));
  }

  /** @param {(shown: Shown) => void} act */
  #input(act) {
    if (this.shown) act(this.shown);
    else if (!this.engine.isLost) this.#inputs.push(act);
  }

  /** Shows the state, and starts the work that it calls for. */
  sync() {
    const { game, ply, others = [], isStandIn } = this.view.subject();
    const unknown = [game, ...others].find((each) => !this.frames.has(each));
    if (unknown) return this.#fetch(unknown);
    const frames = this.frames.known(game);
    const past = { ...game, moves: game.moves.slice(0, ply) };
    const shown = {
      game,
      past,
      frames,
      frame: frames[ply],
      ply,
      motion: motionTo(frames[ply], this.#before),
    };
    if (!isStandIn && this.#before && this.#before.frame !== shown.frame) announce(account(shown));
    this.shown = this.#before = shown;
    this.#run(this.view.task(shown));
    this.#draw(this, this.view.scene(shown));
    while (this.shown && this.#inputs.length > 0) this.#inputs.shift()?.(this.shown);
  }

  /** For news from a search, which may come many times in a frame of the display. */
  redraw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      if (this.shown) this.#draw(this, this.view.scene(this.shown));
    });
  }

  /** @param {Game} game */
  #fetch(game) {
    const { state } = this;
    this.shown = null;
    this.#run(null);
    this.frames.fetch(game).then(
      () => state === this.state && this.sync(),
      (error) => {
        if (state !== this.state) return;
        const cause = sentence(messageOf(error));
        if (!(error instanceof Refusal))
          return notify(`${cause} Reload the page to try again.`, { stays: true });
        // Every move that the page makes was offered by the engine, so this game came from storage.
        setAside();
        this.update(FIRST_STATE);
        notify(`The saved game is damaged, so it was set aside. ${cause}`, { stays: true });
      },
    );
  }

  /** @param {Task | null} task */
  #run(task) {
    const old = this.#task?.key;
    if (task && old?.length === task.key.length && task.key.every((part, index) => part === old[index]))
      return;
    this.#task?.controller.abort();
    this.#task = null;
    if (!task) return;
    const controller = new AbortController();
    this.#task = { key: task.key, controller };
    const { signal } = controller;
    // It starts once the page is drawn, so it is free to change the state at once.
    Promise.resolve()
      .then(() => (signal.aborted ? undefined : task.run(signal)))
      .catch((error) => signal.aborted || notify(sentence(messageOf(error)), { stays: true }));
  }
}

/** @param {Frame} frame @param {Shown | null} before @returns {Motion | null} */
function motionTo(frame, before) {
  if (!before) return null;
  if (before.frame === frame) return before.motion;
  if (frame.parent === before.frame && frame.action) return { action: frame.action, isUndo: false };
  if (before.frame.parent === frame && before.frame.action)
    return { action: before.frame.action, isUndo: true };
  return null;
}

/** What a screen reader says when the position changes. @param {Shown} shown */
function account({ frame, motion }) {
  const { title, detail } = statusHeadline(frame);
  const move = lastMoveSentence(frame);
  const change =
    motion && !motion.isUndo ? move : move ? `The last move is now: ${move}` : "The starting position.";
  return `${change} ${title}. ${detail}`.trim();
}
