// The list of all games: opening, naming, deleting and restoring them, and files of them.

import { thumbnail } from "../board/thumbnail.js";
import { Refusal } from "../engine/channel.js";
import { commandsFor, gameOf } from "../model/game.js";
import { emptyStart, readFen, rulesOf } from "../model/position.js";
import { puzzlesSolved } from "../model/progress.js";
import { refTo, withFacts } from "../model/record.js";
import { openAt } from "../model/state.js";
import { button, valueOf } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { notify } from "../ui/notices.js";
import { capital, counted, moveNumber, rulesName, titleOf } from "../ui/words.js";
import { saveAll, saveGames } from "./files.js";
import { keepingCard } from "./keeping.js";
import { askForNewGame } from "./new-game.js";
import { openRecord, openText, pasteCard } from "./open.js";

/** @import { App, ListView } from "../app.js" */
/** @import { Status } from "../model/game.js" */
/** @import { Position } from "../model/position.js" */
/** @import { GameRecord } from "../model/record.js" */

const PAGE = 30;
const DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });

/** @param {Status} [status] */
const resultName = (status) =>
  status?.kind === "won" ? `${capital(status.winner)} won` : status?.kind === "draw" && "Drawn";

/** @param {App} app @returns {ListView} */
export function gamesView(app) {
  const paste = pasteCard(app, "Paste a game", "analyse");
  /** How each game stands, under its commands. @type {Map<string, { position: Position, status: Status } | null>} */
  const ends = new Map();
  let listed = PAGE;

  /** @param {GameRecord} record */
  const endKey = (record) => commandsFor(gameOf(record, record.main));
  /** @param {boolean} isDeleted */
  const gamesThat = (isDeleted) => app.library.games.filter((record) => record.isDeleted === isDeleted);

  /** @param {GameRecord} record @param {Parameters<typeof withFacts>[1]} facts */
  function change({ id }, facts) {
    app.library.annotate(id, (old) => withFacts(old, facts));
    app.sync();
  }

  /** @param {GameRecord} record */
  function remove(record) {
    if (record.id === app.state.game.id)
      app.update({
        ...openAt(refTo(emptyStart(rulesOf(record))), []),
        guests: { ...app.state.players, side: "red" },
      });
    change(record, { isDeleted: true });
    notify(`“${titleOf(record)}” is now under Deleted.`, {
      undo: () => change(record, { isDeleted: false }),
    });
  }

  /** @param {GameRecord} record */
  const rename = (record) =>
    openDialog({
      title: "Name this game",
      value: record.name,
      fields: (name, set) => [
        h("input.text", {
          type: "text",
          "aria-label": "Name",
          placeholder: titleOf({ ...record, name: "" }),
          maxlength: 80,
          value: name,
          oninput: (/** @type {Event} */ event) => set(valueOf(event)),
        }),
      ],
      action: "Save",
      accept: (name) => change(record, { name: name.trim() }),
    });

  /** @param {GameRecord[]} records */
  const erase = (records) =>
    openDialog({
      title: `Erase ${counted(records.length, "deleted game")}?`,
      value: null,
      fields: () => [h("p", null, "This frees their room in the browser, and cannot be undone.")],
      action: "Erase",
      accept() {
        for (const { id } of records) if (app.library.find(id)?.isDeleted) app.library.erase(id);
        app.sync();
      },
    });

  function pickFile() {
    const input = Object.assign(document.createElement("input"), { type: "file" });
    input.onchange = () => {
      const [file] = input.files ?? [];
      // Unlike `file.text()`, it also reads UTF-16.
      const reader = new FileReader();
      reader.onloadend = async () => {
        const fault = reader.error?.message ?? (await openText(app, `${reader.result}`, "analyse"));
        if (fault) notify(`${file.name} cannot be opened. ${fault}`, { stays: true });
      };
      if (file) reader.readAsText(file);
    };
    input.click();
  }

  /** @param {GameRecord} record */
  function entry(record) {
    const { main, variations, origin, isDeleted } = record;
    const end = ends.get(endKey(record));
    const title = titleOf(record);
    const facts = [
      rulesName(rulesOf(record)),
      main.length > 0 && counted(moveNumber(main.length), "move"),
      resultName(end?.status),
      variations.length > 0 && counted(variations.length, "variation"),
    ];
    const summary = [
      thumbnail(end?.position ?? readFen(record.start)),
      h(
        "span.about",
        null,
        h("strong", null, title),
        h("span", null, facts.filter(Boolean).join(" · ")),
        h("span", null, DATE.format(record.changed)),
      ),
    ];
    if (isDeleted) {
      const restore = button("Restore", () => change(record, { isDeleted: false }));
      return h("li.game", { key: record.id }, h("div.summary", null, summary), restore);
    }
    const open = () => openRecord(app, record, origin === "play" ? "play" : "analyse");
    return h(
      "li.game",
      { key: record.id },
      h(
        "button.summary",
        { type: "button", "aria-current": record.id === app.state.game.id, onclick: open },
        summary,
      ),
      h(
        "div.handles",
        null,
        button(`Name ${title}`, () => rename(record), { icon: "name", look: "bare" }),
        button(`Save ${title} to a file`, () => saveGames([record], title), { icon: "save", look: "bare" }),
        button(`Delete ${title}`, () => remove(record), { icon: "clear", look: "bare" }),
      ),
    );
  }

  /** @param {string} label @param {GameRecord[]} records */
  function list(label, records) {
    const more = () => {
      listed += PAGE;
      app.sync();
    };
    return [
      h("ul.games", { "aria-label": label }, records.slice(0, listed).map(entry)),
      records.length > listed && button("Show more", more),
    ];
  }

  return {
    task() {
      const records = [false, true].flatMap((isDeleted) => gamesThat(isDeleted).slice(0, listed));
      const unknown = records.filter((record) => record.main.length > 0 && !ends.has(endKey(record)));
      return {
        key: unknown.map(endKey),
        async run(signal) {
          for (const record of unknown) {
            signal.throwIfAborted();
            const end = await app.engine.standing(gameOf(record, record.main)).catch((error) => {
              if (error instanceof Refusal) return null;
              throw error;
            });
            ends.set(endKey(record), end);
            app.redraw();
          }
        },
      };
    },

    scene() {
      const [kept, deleted] = [gamesThat(false), gamesThat(true)];
      const { unreadable, isPersistent, progress } = app.library;
      const hasWork = kept.length + puzzlesSolved(progress) + progress.learned.length > 0;
      const safety = isPersistent ? " This browser keeps them until you clear its data." : "";
      return {
        headline: {
          title: "Your games",
          detail:
            kept.length > 0
              ? `${counted(kept.length, "game")}.${safety}`
              : "Each one that you play, paste or set up is kept here.",
          colour: null,
        },
        board: null,
        tools: [
          button("New game", () => askForNewGame(app), { icon: "plus", look: "primary" }),
          button("Load a file", pickFile, { icon: "load" }),
          button("Save all", hasWork && (() => saveAll(app)), { icon: "save" }),
        ],
        panel: [
          unreadable > 0 &&
            h(
              "p.fault",
              null,
              `${counted(unreadable, "game")} cannot be read, being damaged or from a newer version of this page. Nothing was changed there.`,
            ),
          hasWork && keepingCard(app),
          kept.length > 0 && h("div.card", null, list("Games", kept)),
          deleted.length > 0 &&
            h(
              "details.card",
              null,
              h("summary", null, `Deleted (${deleted.length})`),
              list("Deleted games", deleted),
              button("Erase them for good", () => erase(deleted), { icon: "clear" }),
            ),
          paste(),
        ],
      };
    },
  };
}
