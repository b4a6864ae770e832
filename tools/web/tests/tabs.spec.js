import { expect, test } from "./board.js";
import { seeded } from "./seeded.js";

const ACTIONS = Number(process.env.ACTIONS ?? (process.env.FOURFALL_LONG ? 420 : 42));
const SEED = Number(process.env.SEED ?? 1);

/** Runs in the page: what is stored, in the model's shape. */
function storedFacts() {
  const valueOf = (key) => JSON.parse(localStorage[key] ?? "{}").value;
  const records = Object.keys(localStorage)
    .filter((key) => key.startsWith("fourfall.game."))
    .map(valueOf)
    .filter(({ isDeleted }) => !isDeleted);
  const games = records
    .filter(({ origin }) => origin !== "draft")
    .map(({ name, main, variations, players: { opponent, side, level }, own, stamps }) => ({
      name,
      main: main.join(""),
      lines: [main, ...variations].map((line) => line.join("")),
      players: opponent === "friend" ? { opponent } : { opponent, side, level },
      own: stamps.own ? own : null,
    }));
  const { solved = 0, elsewhere = {}, learned = [] } = valueOf("fourfall.progress") ?? {};
  return {
    games,
    drafts: records
      .filter(({ origin }) => origin === "draft")
      .map(({ start }) => start.match(/[rb]/g).length - 1),
    solved: Object.values(elsewhere).reduce((a, b) => a + b, solved),
    isLearned: learned.length > 0,
  };
}

/** A line that another goes on from need not be kept by itself. */
const leaves = (lines) =>
  [...new Set(lines)]
    .filter((line) => !lines.some((other) => other !== line && other.startsWith(line)))
    .sort();
const inOrder = (facts) => ({
  ...facts,
  games: facts.games
    .map((game) => ({ ...game, lines: leaves(game.lines) }))
    .sort((a, b) => a.name.localeCompare(b.name)),
});

test("random actions in two tabs, with reloads, saves and loads, lose nothing that a plain model keeps", async ({
  board,
}) => {
  test.setTimeout(120_000 + ACTIONS * 5000);
  const { below, pick } = seeded(SEED);
  const model = { games: [], drafts: [], solved: 0, isLearned: false };
  const files = [];
  let [names, isRevealed] = [0, false];
  await board.open();
  const tabs = [board, await board.newTab()];
  /** The model's game that each tab has open, and the moves that it has seen of it. */
  const places = new Map();

  /** Waits for a person's turn with that many discs, and gives the moves that led there. */
  async function lineAt(tab, discs) {
    await expect(tab.discs).toHaveCount(discs);
    await expect(tab.title).toHaveText(/move/);
    const { moves, ply } = await tab.page.evaluate(() => JSON.parse(sessionStorage["fourfall.tab"]).played);
    return moves.slice(0, ply).join("");
  }

  const pliesOfTurn = ({ opponent }) => (opponent === "computer" ? 2 : 1);

  async function playAfter(tab, past, players) {
    await lineAt(tab, past.length);
    const column = pick([..."1234567"].filter((each) => past.split(each).length < 5));
    await tab.page.keyboard.press(column);
    const line = await lineAt(tab, past.length + pliesOfTurn(players));
    expect(line.slice(0, past.length + 1)).toBe(past + column);
    return line;
  }

  async function name(tab, title, game) {
    await tab.view("Games");
    await tab.rename(title, (game.name = `Game ${++names}.`));
  }

  async function add(tab, line, players) {
    const game = { main: line, lines: [line], players, own: null };
    model.games.push(game);
    places.set(tab, { game, line });
    await name(tab, players.level ? `You against level ${players.level}` : "Two players", game);
  }

  async function move(tab, undoes) {
    const place = places.get(tab);
    const { game } = place;
    await tab.view("Play");
    await lineAt(tab, place.line.length);
    const back = undoes && place.line.length > 2 ? pliesOfTurn(game.players) : 0;
    if (back > 0) await tab.page.keyboard.press("ArrowLeft");
    const past = place.line.slice(0, place.line.length - back);
    const isMain = place.line === game.main;
    place.line = await playAfter(tab, past, game.players);
    if (isMain) game.main = place.line;
    game.lines.push(place.line);
  }

  const actions = {
    // With six in a row, no game ends in these few moves.
    async start(tab) {
      const players = pick([
        { opponent: "friend" },
        { opponent: "computer", side: pick(["red", "black"]), level: 1 + below(3) },
      ]);
      await tab.view("Games");
      if (players.level)
        await tab.newGame(["Computer", players.side === "red" ? "First" : "Second", "6"], {
          Level: players.level,
        });
      else await tab.newGame(["Computer", "First", "A friend", "6"]);
      await add(
        tab,
        await playAfter(tab, await lineAt(tab, players.side === "black" ? 1 : 0), players),
        players,
      );
    },
    move: (tab) => move(tab, false),
    moveAgain: (tab) => move(tab, true),
    async open(tab) {
      const { game } = below(2) ? places.get(tabs.find((each) => each !== tab)) : { game: pick(model.games) };
      await tab.view("Games");
      await tab.games.filter({ hasText: game.name }).click();
      places.set(tab, { game, line: game.main });
      expect(await lineAt(tab, game.main.length)).toBe(game.main);
    },
    async catchUp(tab) {
      const place = places.get(tab);
      await tab.view("Play");
      if (!place.line.startsWith(place.game.main)) {
        await tab.button("Catch up").click();
        place.line = place.game.main;
      }
      expect(await lineAt(tab, place.line.length)).toBe(place.line);
    },
    async setLevel(tab) {
      const { players } = places.get(tab).game;
      if (!players.level) return;
      await tab.view("Play");
      await expect(tab.level).toHaveValue(`${players.level}`);
      await tab.level.selectOption(`${(players.level = 1 + (players.level % 3))}`);
    },
    async inviteFriend(tab) {
      const { game, line } = places.get(tab);
      if (!game.players.level || line !== game.main) return;
      await tab.view("Play");
      await tab.choose("A friend");
      if (below(2)) return tab.choose("Computer");
      await add(tab, await playAfter(tab, line, { opponent: "friend" }), { opponent: "friend" });
    },
    async rename(tab) {
      const game = pick(model.games);
      await name(tab, game.name, game);
    },
    async chooseSide(tab) {
      const { game } = places.get(tab);
      await tab.view("Review");
      await tab.choose("None");
      const side = pick(["Red", "Black", "Both"]);
      await tab.choose(side);
      game.own = side.toLowerCase();
    },
    async setUp() {
      const discs = model.drafts[0] ?? 0;
      await board.view("Set up");
      if (discs === 0) await board.button("Clear").click();
      await board.button(`${"abcdefg"[discs % 7]}${1 + Math.floor(discs / 7)}, empty`).click();
      model.drafts = [discs + 1];
    },
    async solvePuzzle(tab) {
      await tab.view("Practice");
      await tab.choose("Puzzles");
      for (const moves of [2, 1]) {
        await expect(tab.title).toHaveText(RegExp(`wins in ${moves}`));
        await tab.followHint();
      }
      await expect(tab.score).toContainText(`${++model.solved} solved`);
      await tab.button("Next").click();
    },
    async train(tab) {
      await tab.view("Practice");
      await tab.choose("Opening");
      await expect(tab.page.locator(".learned")).toContainText("of 4");
      const isRight = below(3) > 0;
      await tab.page.keyboard.press(isRight ? "d" : "a");
      await expect(tab.detail).toContainText(isRight ? "Move 2 of 5" : "lets the win go");
      [model.isLearned, isRevealed] = [isRight && (model.isLearned || !isRevealed), !isRight];
      await tab.button("New round").click();
      await expect(tab.detail).toContainText("Move 1 of 5");
    },
    reload: (tab) => tab.reload(),
    save: async (tab) => files.push(await tab.saveAll()),
    load: (tab) => tab.loadFile(pick(files)),
    /** The latest file and an older one, in either order, bring all back. */
    async loseStorage(tab) {
      const both = [pick(files), await tab.saveAll()];
      for (const each of tabs) await each.page.goto(`${board.url}icon.svg`);
      await tab.page.evaluate(() => localStorage.clear());
      isRevealed = false;
      await tab.open();
      for (const file of below(2) ? both : both.reverse()) await tab.loadFile(file);
      await tabs.find((each) => each !== tab).open();
    },
  };

  for (const tab of tabs) await actions.start(tab);
  await actions.save(board);
  // They are dealt as from a pack of cards, so that each occurs.
  let pack = [];
  for (let count = 0; count < ACTIONS; count++) {
    if (pack.length === 0) pack = [...Object.keys(actions), "move", "move", "moveAgain", "open", "load"];
    const [[action], tab] = [pack.splice(below(pack.length), 1), pick(tabs)];
    await test.step(`${count}: ${action}`, async () => {
      await actions[action](tab);
      await expect.poll(async () => inOrder(await tab.page.evaluate(storedFacts))).toEqual(inOrder(model));
    });
  }
});
