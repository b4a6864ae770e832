// Building a position by hand. The engine says whether it is a possible one. An unfinished one is kept in the list of games.

import { editingBoard } from "../board/board.js";
import { token } from "../board/disc.js";
import { Refusal } from "../engine/channel.js";
import { draftOf, gapsIn, withCell, withCellInTurn, withDiscs, withTurn } from "../model/draft.js";
import { USUAL_RULES, cellName, gameOf, startKey } from "../model/game.js";
import { emptyStart, isEmptyBoard, readFen, rulesOf, writeFen } from "../model/position.js";
import { newId, withFacts, withGame } from "../model/record.js";
import { button, card, choice } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { announce, notify } from "../ui/notices.js";
import { rulesChoice } from "../ui/rules-choice.js";
import { capital, listed, sentence } from "../ui/words.js";
import { openGame, pasteCard, twinOf } from "./open.js";

/** @import { App, View } from "../app.js" */
/** @import { Cell, Colour, Rules, Start } from "../model/game.js" */
/** @import { GameRecord } from "../model/record.js" */
/** @import { Draft, ViewName } from "../model/state.js" */
/** @import { Child } from "../ui/dom.js" */

/** @typedef {Colour | "turns"} Brush */

/** @type {[Colour, ...Child[]][]} */
const COLOURS = [
  ["red", token("red"), "Red"],
  ["black", token("black"), "Black"],
];
const GAPS_NAMED = 6;

/** @param {App} app @returns {View} */
export function setupView(app) {
  const paste = pasteCard(app, "Or paste one", "analyse");
  const blank = draftOf(emptyStart(USUAL_RULES));
  /** @type {Brush} */
  let brush = "turns";
  /** What the engine last found wrong with the draft. @type {string | null} */
  let fault = null;
  /** The position that was on the board before this view. @type {Start | null} */
  let source = null;
  /** The drafts before each edit of `latest`. @type {Draft[]} */
  let history = [];
  /** @type {Draft | null} */
  let latest = null;

  const drafted = () => app.state.draft ?? blank;
  /** A draft that has come from elsewhere, such as the list of games, has no edits to undo. */
  const edits = () => (latest === app.state.draft ? history : []);

  /** A draft's record, unless another tab has changed it. */
  function ownRecord(draft = drafted()) {
    const record = app.library.find(draft.id);
    return record?.origin === "draft" && startKey(record) === startKey(draft) ? record : null;
  }

  /** Only an empty board with no name is not worth a record. @param {Draft} changed @param {Draft[]} earlier @param {GameRecord | null} record The one to keep it in. */
  function store(changed, earlier, record) {
    const draft = { ...changed, id: record?.id ?? newId() };
    const { variant, connect, start, chosenTurn } = draft;
    if (!isEmptyBoard(start) || record?.name)
      app.library.edit(draft, (old) =>
        withGame(old, [], { origin: "draft", variant, connect, start, chosenTurn }),
      );
    else if (record) app.library.erase(record.id);
    [latest, history] = [draft, earlier];
    app.update({ draft });
  }

  /** @param {Draft} draft */
  const edit = (draft) => store(draft, [...edits(), drafted()], ownRecord());

  /** For a change that drops discs wholesale. The old draft can then be found among the deleted games. @param {Draft} draft */
  function replace(draft) {
    const record = ownRecord();
    if (record) app.library.annotate(record.id, (old) => withFacts(old, { isDeleted: true }));
    store(draft, [...edits(), drafted()], null);
  }

  /** A draft that was replaced comes back in its own record, with its name. @param {Draft} before */
  function undoTo(before) {
    const [record, replaced] = [ownRecord(), ownRecord(before)];
    const isBack = replaced?.isDeleted && replaced.id !== record?.id;
    if (isBack && record && !record.name) app.library.erase(record.id);
    store(before, edits().slice(0, -1), isBack ? replaced : record);
  }

  /** An empty cell gets a disc. A disc takes the brush's colour, or else goes. @param {Cell} cell */
  function paint(cell) {
    const discAt = () => readFen(drafted().start).stacks[cell.column][cell.row];
    edit(
      brush === "turns"
        ? withCellInTurn(drafted(), cell)
        : withCell(drafted(), cell, discAt() === brush ? null : brush),
    );
    announce(
      `${capital(discAt() ?? "removed")} ${cellName(cell)}. ${capital(readFen(drafted().start).turn)} to move.`,
    );
  }

  /** Keeps the discs that fit. @param {Rules} rules */
  function resize({ variant, connect, columns, rows }) {
    const old = readFen(drafted().start).stacks;
    const stacks = Array.from({ length: columns }, (_, column) => old[column]?.slice(0, rows) ?? []);
    const draft = withDiscs({ ...drafted(), variant, connect }, stacks, rows);
    (stacks.flat().length < old.flat().length ? replace : edit)(draft);
  }

  /** @param {Draft} draft */
  async function faultOf(draft) {
    const gaps = gapsIn(readFen(draft.start)).map(cellName);
    if (gaps.length > 0)
      return `A disc cannot float. Fill ${gaps.length > GAPS_NAMED ? `the ${gaps.length} marked cells` : listed(gaps)}, or lift what is above.`;
    try {
      await app.engine.ask(gameOf(draft), "status");
      return null;
    } catch (error) {
      if (error instanceof Refusal) return sentence(error.message);
      throw error;
    }
  }

  /** @param {AbortSignal} signal */
  async function check(signal) {
    const found = await faultOf(drafted());
    signal.throwIfAborted();
    fault = found;
    app.redraw();
  }

  /** The draft becomes a game. @param {ViewName} view */
  async function use(view) {
    const draft = drafted();
    if ((await faultOf(draft)) || draft !== drafted()) return;
    const [record, game] = [ownRecord(), gameOf(draft)];
    const players = { ...app.state.players, side: readFen(draft.start).turn };
    // It stays the same record, so that a file with an earlier stage of it adds nothing to the list.
    if (record && (record.name || !twinOf(app, game, "setup")))
      app.library.edit(record, (old) => withGame(withFacts(old, { players }), [], { origin: "setup" }));
    else if (record) app.library.erase(record.id);
    openGame(app, game, { origin: "setup", view });
  }

  return {
    // A draft may be impossible, and then has no frame.
    subject: () => ({ game: gameOf(emptyStart(rulesOf(drafted()))), ply: 0, isStandIn: true }),
    linked: async () => (await faultOf(drafted())) ?? { game: gameOf(drafted()), ply: 0 },

    leave(view) {
      if (view !== "analyse" || ownRecord()?.isDeleted !== false || app.engine.isLost) return false;
      faultOf(drafted()).then((found) => {
        if (!found) return use(view);
        app.update({ view });
        notify(`Your set-up is no possible position yet, so this is the game from before. ${found}`);
      });
      return true;
    },

    // An unfinished draft is taken up again. Otherwise it starts from the position on the board.
    enter(shown) {
      source = shown && { ...gameOf(shown.game), start: writeFen(shown.frame.position) };
      if (!source || ownRecord()?.isDeleted === false || startKey(source) === startKey(drafted())) return {};
      return { draft: draftOf(source) };
    },

    task: () => ({ key: [check, app.state.draft], run: check }),

    scene() {
      const [draft, from] = [drafted(), source];
      const position = readFen(draft.start);
      /** @param {Brush} chosen */
      const pick = (chosen) => {
        brush = chosen;
        app.redraw();
      };
      const before = edits().at(-1);
      const clear = () => replace(draftOf(emptyStart(rulesOf(draft))));
      return {
        headline: {
          title: `Set up: ${position.turn} to move`,
          detail: "Pick a cell to fill it, or a disc to lift it.",
          colour: position.turn,
        },
        board: editingBoard(
          position,
          paint,
          choice("Discs to add", [["turns", "In turn"], ...COLOURS], brush, pick),
        ),
        tools: [
          button("Undo", before !== undefined && (() => undoTo(before)), {
            icon: "undo",
            look: "bare",
            repeats: true,
          }),
          button("Clear", !isEmptyBoard(draft.start) && clear, { icon: "clear", look: "bare" }),
          button("Play on", !fault && (() => use("play")), { icon: "play" }),
          button("Analyse", !fault && (() => use("analyse")), { icon: "search", look: "primary" }),
        ],
        panel: [
          h("div.verdict", { role: "status" }, fault && h("p.fault", null, fault)),
          card(
            "Position",
            choice("To move", COLOURS, position.turn, (turn) => edit(withTurn(draft, turn))),
            rulesChoice(rulesOf(draft), resize),
            from &&
              !isEmptyBoard(from.start) &&
              startKey(from) !== startKey(draft) &&
              button("Start from the last board", () => replace(draftOf(from))),
          ),
          paste(),
        ],
      };
    },
  };
}
