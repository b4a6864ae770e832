// Holds the state, keeps the engine at work on what is shown, and has the page drawn.

import { motionTo } from "./board/motion.js";
import { Refusal } from "./engine/channel.js";
import { Frames } from "./engine/frames.js";
import { newRecord } from "./model/record.js";
import { firstState } from "./model/state.js";
import { Library } from "./storage/library.js";
import { restoreTab, saveTab } from "./storage/tab.js";
import { announce, messageOf, notify } from "./ui/notices.js";
import { lastMoveSentence, sentence, statusHeadline } from "./ui/words.js";
import { Coach } from "./views/coach.js";

/** @import { Motion } from "./board/motion.js" */
/** @import { Engine } from "./engine/engine.js" */
/** @import { Frame } from "./engine/frames.js" */
/** @import { Game, Move } from "./model/game.js" */
/** @import { GameRecord } from "./model/record.js" */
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
 * @typedef {object} View One with a board.
 * @property {() => Subject} subject
 * @property {() => Promise<Subject | string>} [linked] What a link holds, if not the subject, or why there can be none.
 * @property {(shown: Shown) => Scene} scene
 * @property {(shown: Shown) => Task | null} task
 * @property {(shown: Shown) => boolean} [isOpen] Whether a person may move now, if not always.
 * @property {(shown: Shown, move: Move) => void} [move] Gets legal moves only.
 * @property {(shown: Shown, plies: number) => void} [step]
 * @property {(shown: Shown | null) => Partial<State>} [enter] What changes on coming from another view.
 * @property {(view: ViewName) => boolean} [leave] Gives `true` if it sees to opening that view itself.
 */

/** @typedef {{ scene(): Scene, task(): Task }} ListView It is drawn without waiting for the engine. */
/** @typedef {Record<Exclude<ViewName, "games">, View> & { games: ListView }} Views */

/** @type {Scene} */
const WAITING = {
  headline: { title: "Waiting for the engine…", detail: "Your games are safe under Games.", colour: null },
  board: null,
  tools: [],
  panel: [],
};
const NOT_MADE = "The engine is away, so that move was not made.";

export class App {
  /** `null` while the engine is asked about a new position, and in the list of games. @type {Shown | null} */
  shown = null;
  /** @type {Shown | null} */
  #before = null;
  /** @type {{ key: unknown[], controller: AbortController } | null} */
  #task = null;
  /** Moves and steps that came before the board was ready for them. @type {((shown: Shown) => void)[]} */
  #inputs = [];
  /** The game after a move that the engine has yet to describe. Only a move that can be shown is made. @type {Game | null} */
  #awaited = null;
  #syncs = 0;
  #isDrawDue = false;
  #views;
  #draw;

  /** @param {Engine} engine @param {(app: App) => Views} makeViews @param {(app: App, scene: Scene) => void} draw */
  constructor(engine, makeViews, draw) {
    this.engine = engine;
    this.frames = new Frames(engine);
    this.library = new Library(() => this.#syncs > 0 && this.sync());
    const { state, problem } = restoreTab(this.library);
    /** @type {State} */
    this.state = state;
    /** @type {Coach} */
    this.coach = new Coach(this);
    this.#views = makeViews(this);
    this.#draw = draw;
    if (problem) notify(problem, { stays: true });
  }

  /** @returns {View | null} */
  get view() {
    return this.state.view === "games" ? null : this.#views[this.state.view];
  }

  /** The game that is open, as it is stored now. @returns {GameRecord} */
  get record() {
    return (
      this.library.find(this.state.game.id) ?? newRecord(this.state.game, { players: this.state.players })
    );
  }

  /** Who plays the open game in this tab. */
  get players() {
    return this.state.guests ?? this.record.players;
  }

  /** @param {Partial<State>} changes */
  update(changes) {
    this.remember(changes);
    this.sync();
  }

  /** For a change that does not show. @param {Partial<State>} changes */
  remember(changes) {
    this.state = { ...this.state, ...changes };
    saveTab(this.state);
  }

  /** @param {ViewName} view */
  open(view) {
    if (view === this.state.view || this.view?.leave?.(view)) return;
    this.update({ view, ...(view === "games" ? {} : this.#views[view].enter?.(this.#before)) });
  }

  /** @param {Move} move */
  move(move) {
    this.#input((shown) => {
      const { view } = this;
      if (this.coach.isStepping) return this.coach.leave();
      if (!view?.move || view.isOpen?.(shown) === false) return;
      if (!shown.frame.legal.includes(move)) return;
      const next = { ...shown.past, moves: [...shown.past.moves, move] };
      if (this.frames.has(next)) return view.move(shown, move);
      if (this.engine.isLost) return notify(NOT_MADE);
      this.#awaited = next;
      this.frames
        .fetch(next)
        .then(() => {
          if (this.#awaited !== next) return;
          this.#awaited = null;
          if (this.view === view && this.shown?.frame === shown.frame) view.move?.(this.shown, move);
          this.#takeInputs();
        })
        .catch(() => this.#dropInputs());
    });
  }

  /** @param {number} plies */
  step(plies) {
    this.#input((shown) =>
      this.coach.isStepping ? this.coach.step(plies) : this.view?.step?.(shown, plies),
    );
  }

  /** @param {(shown: Shown) => void} act */
  #input(act) {
    if (this.shown && !this.#awaited) act(this.shown);
    else if (this.view && !this.engine.isLost) this.#inputs.push(act);
  }

  #takeInputs() {
    while (this.shown && !this.#awaited && this.#inputs.length > 0) this.#inputs.shift()?.(this.shown);
  }

  #dropInputs() {
    if (this.#awaited) notify(NOT_MADE);
    this.#awaited = null;
    this.#inputs = [];
  }

  /** For when the engine has gone, has come back or has a new book. */
  engineChanged() {
    if (this.engine.isLost) this.#dropInputs();
    if (this.#syncs > 0) this.sync();
  }

  /** Shows the state, and starts the work that it calls for. */
  sync() {
    this.#syncs += 1;
    const { view } = this;
    if (!view) {
      this.shown = null;
      this.#inputs = [];
      this.#run(this.#views.games.task());
      return this.#paint();
    }
    const { game, ply, others = [], isStandIn } = view.subject();
    const unknown = [game, ...others].filter((each) => !this.frames.has(each));
    if (unknown.length > 0) return this.#fetch(unknown);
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
    if (!isStandIn && this.#before && this.#before.frame !== shown.frame)
      announce(account(shown.frame, this.#before.frame));
    this.shown = this.#before = shown;
    this.coach.follow(shown);
    this.#run(view.task(shown));
    this.#paint();
    this.#takeInputs();
  }

  /** For news from a search, which may come many times in a frame of the display. */
  redraw() {
    if (this.#isDrawDue) return;
    this.#isDrawDue = true;
    requestAnimationFrame(() => {
      this.#isDrawDue = false;
      this.#paint();
    });
  }

  #paint() {
    const { view, shown } = this;
    if (!view) this.#draw(this, this.#views.games.scene());
    else if (shown) this.#draw(this, this.coach.overlay(view.scene(shown)));
    else if (this.engine.isLost) this.#draw(this, WAITING);
  }

  /** @param {Game[]} games */
  #fetch(games) {
    const turn = this.#syncs;
    this.shown = null;
    this.#run(null);
    this.#paint();
    Promise.all(games.map((game) => this.frames.fetch(game))).then(
      () => turn === this.#syncs && this.sync(),
      (error) => {
        if (turn !== this.#syncs) return;
        const cause = sentence(messageOf(error));
        if (!(error instanceof Refusal))
          return notify(`${cause} Reload the page to try again.`, { stays: true });
        // Every move that the page makes was offered by the engine, so this game came from storage.
        this.update(firstState());
        notify(`That game is damaged, and cannot be opened. ${cause}`, { stays: true });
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

/** What a screen reader says when the position changes. @param {Frame} frame @param {Frame} before */
function account(frame, before) {
  const { title, detail } = statusHeadline(frame);
  const move = lastMoveSentence(frame);
  const change =
    frame.parent === before ? move : move ? `The last move is now: ${move}` : "The starting position.";
  return `${change} ${title}. ${detail}`.trim();
}
