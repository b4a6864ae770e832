import { readFileSync } from "node:fs";
import { startsWith } from "../page/model/tree.js";
import { expect, test } from "./board.js";
import { seeded } from "./seeded.js";

const ACTIONS = 600;
const SEED = Number(process.env.SEED ?? 1);

/** Runs in the page: the open game's id and the moves on the board, as "Copy link" gives them. */
async function shownLine() {
  const { view, game } = JSON.parse(sessionStorage["fourfall.tab"]);
  if (!["play", "analyse", "review"].includes(view)) return null;
  const link = await new Promise((resolve) => {
    navigator.clipboard.writeText = async (text) => resolve(text);
    document.querySelector("#extras button").click();
  });
  const moves = new URL(link).searchParams.get("pos").match(/p?\d|draw/g);
  return moves && { id: game.id, moves };
}

test("hundreds of random actions in three tabs lose no game and no variation", async ({ board }) => {
  test.setTimeout(1_800_000);
  const { below, pick } = seeded(SEED);
  const someMoves = () => Array.from({ length: 2 + below(3) }, () => 1 + below(5)).join("");
  /** Clicks one of the enabled matches, if there is any. The computer may move meanwhile, so nothing waits. */
  const clickAny = (tab, selector, name = "") =>
    tab.page.evaluate(
      ([selector, name, lot]) => {
        const all = [...document.querySelectorAll(selector)].filter(
          (each) => each.ariaDisabled !== "true" && (each.ariaLabel ?? each.textContent).match(name),
        );
        all[lot % all.length]?.click();
      },
      [selector, name, below(1000)],
    );
  const inView = (view, selector, name) => async (tab) => {
    await tab.view(view);
    await clickAny(tab, selector, name);
  };
  const move = (tab) => clickAny(tab, "[data-move], .cells button");
  const seen = [];
  async function note(tab) {
    await tab.page.evaluate(() => new Promise((resolve) => setTimeout(resolve, 20)));
    seen.push(await tab.page.evaluate(shownLine));
  }
  const actions = [
    ...Array(14).fill(move),
    ...Array(3).fill((tab) =>
      tab.page.keyboard.press(pick(["ArrowLeft", "ArrowLeft", "ArrowRight", "Home"])),
    ),
    ...Array(3).fill((tab) => tab.view(pick(["Play", "Play", "Analyse", "Analyse", "Review", "Set up"]))),
    (tab) => clickAny(tab, ".panel input[type=radio]"),
    (tab) => clickAny(tab, ".moves .move, .lines .name"),
    (tab) =>
      clickAny(tab, "main .button", "^(Play on|Analyse|Rematch|Try again from here|Make this the game)$"),
    (tab) => tab.page.reload().then(() => tab.title.first().and(tab.page.locator(".headline *")).waitFor()),
    (tab) =>
      tab.open(
        `?pos=${someMoves()}${pick(["", "&size=5x4", "&size=5x4&variant=popout", "&size=5x5&connect=5"])}`,
      ),
    (tab) => tab.pasteOnPage(someMoves()),
    inView("Games", "button.summary"),
    inView("Games", ".handles .button", "^Delete"),
    async (tab) => {
      await tab.view("Practice");
      await tab.choose("Puzzles");
      await tab.button("Analyse").click();
    },
    async (tab) => {
      await tab.view("Play");
      await tab.newGame([pick(["Computer", "A friend"]), pick(["Classic", "PopOut"])], {
        Columns: 4 + below(2),
        Rows: 4,
      });
      // Chance alone seldom takes back a move of a game that is being played, and plays another.
      for (const step of [move, move, (tab) => tab.page.keyboard.press("ArrowLeft"), move]) {
        await note(tab);
        await step(tab);
      }
    },
  ];

  await board.open();
  const tabs = [board, await board.newTab(), await board.newTab()];
  let tab = board;
  for (let count = 0; count < ACTIONS; count++) {
    if (below(4) === 0) tab = pick(tabs);
    await pick(actions)(tab);
    await note(tab);
  }

  for (const each of tabs.slice(1)) await each.page.close();
  await board.open();
  await board.view("Games");
  while ((await board.page.locator("details").count()) > 0)
    await clickAny(board, "details .button", "Restore");
  const saved = readFileSync(await board.saveAll(), "utf8")
    .trim()
    .split("\n")
    .map(JSON.parse);
  const lines = new Map(
    saved.map(({ moves, details }) => [details.id, [moves.split(" ").slice(5), ...details.variations]]),
  );
  expect(
    seen.filter((each) => each && !lines.get(each.id)?.some((line) => startsWith(line, each.moves))),
  ).toEqual([]);
  const variations = saved.flatMap(({ details }) => details.variations).length;
  console.log(`seed ${SEED}: ${saved.length} games and ${variations} variations`);
  expect(Math.min(saved.length, variations)).toBeGreaterThan(20);
});
