import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT } from "../measure/host.js";
import { Board, expect, test } from "./board.js";

const fixture = (name) => fileURLToPath(new URL(name, import.meta.url));
const SAVED = JSON.parse(readFileSync(fixture("saved.v1.json")));

/** As a browser that has known only version 1 would have it: this tab's state, and the latest of any tab. */
async function openWith(board, own, latest = own) {
  await board.page.goto(`${board.url}icon.svg`);
  await board.page.evaluate(
    ([own, latest]) => ((sessionStorage.fourfall = own), (localStorage.fourfall = latest)),
    [own, latest],
  );
  await board.open();
}

test("what version 1 stored opens whole", async ({ board, page }) => {
  const study = {
    ...SAVED.study,
    lines: [{ moves: ["1", "2", "3", "4"], kept: true }, SAVED.study.lines[1]],
  };
  const draft = { variant: "classic", start: "4/4/4/rr2 b", from: "-" };
  await openWith(board, JSON.stringify(SAVED), JSON.stringify({ ...SAVED, study, draft }));
  await page.reload();
  await board.expectDiscs("c1", "a1");
  await expect(board.lines).toHaveText(["The game 2 moves", "1… a1"]);
  await expect(page.getByRole("switch")).not.toBeChecked();
  await board.view("Play");
  await board.expectDiscs("", "b1 c1");
  await expect(board.detail).toHaveText("PopOut 5×4 · level 7");
  await board.view("Practice");
  await board.expectDiscs("b1 c1", "b2 c2");
  await expect(page.locator(".score")).toHaveText("12 solved4 in a row without help");
  await board.view("Games");
  await expect(board.games).toHaveCount(3);
  await openWith(board, JSON.stringify(SAVED));
  await board.view("Games");
  await expect(board.games).toHaveCount(3);
});

/** What both of c1ab152's samples hold. */
async function expectReleasedGames(board) {
  await board.view("Games");
  await expect(board.games).toHaveText([
    /Unfinished set-up/,
    /Pasted game.*3 moves/,
    /Café finalPopOut 5×4 · 2 moves · 1 variation/,
    /You against level 7/,
  ]);
  await board.games.nth(3).click();
  await board.expectDiscs("d1 e1", "a1");
  await expect(board.title).toHaveText("Your move");
  await expect(board.level).toHaveValue("7");
  await board.view("Games");
  await board.games.nth(1).click();
  await board.view("Review");
  await expect(board.page.getByRole("radio", { name: "Black" })).toBeChecked();
  await board.view("Practice");
  await board.choose("Mistakes");
  await expect(board.score).toHaveText("0 to solve1 solved");
  await board.view("Games");
  await board.games.first().click();
  for (const cell of ["c1", "d1"]) await board.button(`${cell}, empty`).click();
  await board.expectDiscs("a1 d1", "b1 c1");
  await expect(board.title).toHaveText("Set up: black to move");
}

test("what c1ab152 stored as version 2 opens whole", async ({ board, page }) => {
  await page.goto(`${board.url}icon.svg`);
  await page.evaluate(
    (saved) => Object.entries(saved).forEach(([name, items]) => Object.assign(window[name], items)),
    JSON.parse(readFileSync(fixture("saved.v2.json"))),
  );
  await board.open();
  await board.expectDiscs("d1 e1", "d2 e2");
  await expect(board.move("3")).toHaveText("Win in 2");
  await board.view("Practice");
  await expect(board.title).toHaveText("Solved!");
  await board.choose("Opening");
  await board.expectDiscs("d1", "d2");
  await expectReleasedGames(board);
  await board.loadFile(fixture("games.v1.jsonl"));
  await board.loadFile(await board.saveAll());
  await expect(board.games).toHaveCount(4);
  await page.getByText(/^Deleted/).click();
  await expect(page.getByRole("list", { name: "Deleted games" })).toContainText("Pasted game");
  await board.view("Practice");
  await board.choose("Opening");
  await expect(page.locator(".learned li").first()).toHaveText("Move 11 of 1");
  await board.choose("Puzzles");
  await expect(board.score).toHaveText("1 solved0 in a row without help");
});

test("the games file that c1ab152 wrote opens whole", async ({ board }) => {
  await board.open();
  expect(await board.loadFile(fixture("games.v1.jsonl"))).toBe("Loaded 4 games.");
  await expectReleasedGames(board);
});

test("a file from another browser adds its names, solved mistakes and score, and only once", async ({
  board,
  browser,
}) => {
  async function solvePuzzle(board) {
    await board.view("Practice");
    await board.choose("Puzzles");
    for (const moves of [2, 1]) {
      await expect(board.title).toHaveText(RegExp(`wins in ${moves}`));
      await board.followHint();
    }
    await expect(board.score).toContainText("1 solved");
  }
  await board.open("?pos=445");
  await board.view("Review");
  await expect(board.button("Practise 1 mistake")).toBeVisible();
  const other = new Board(await browser.newPage({ reducedMotion: "reduce" }), board.url);
  await other.open();
  await other.loadFile(await board.saveAll());
  await other.rename("Pasted game", "Mine");
  await solvePuzzle(other);
  await other.choose("Mistakes");
  await other.play("4");
  await expect(other.score).toHaveText("0 to solve1 solved");
  const file = await other.saveAll();

  // This copy is changed last, and has neither the name nor the solution.
  await board.view("Analyse");
  await board.play("1");
  await expect(board.lines).toHaveCount(2);
  await solvePuzzle(board);
  for (const each of [file, file, await board.saveAll()]) await board.loadFile(each);
  await expect(board.games).toHaveText([/Mine.*1 variation/]);
  await board.view("Practice");
  await expect(board.score).toContainText("2 solved");
  await board.choose("Mistakes");
  await expect(board.score).toHaveText("0 to solve1 solved");
  await other.page.close();
});

test("where storage may be erased, the page offers a file and to be installed", async ({
  board,
  page,
  context,
}) => {
  await page.addInitScript(() => {
    navigator.storage.persist = navigator.storage.persisted = async () =>
      Boolean(sessionStorage.isPersistent);
  });
  await board.open("?pos=1212121");
  await board.view("Play");
  const card = page.locator(".card", { hasText: "Keep your games" });
  await expect(board.title).toHaveText("Red wins");
  await expect(card).toContainText("seven days");
  await board.view("Games");
  const [download] = await Promise.all([page.waitForEvent("download"), board.button("Save a file").click()]);
  expect(readFileSync(await download.path(), "utf8")).toContain("moves 1 2 1 2 1 2 1");
  await page.evaluate(() =>
    dispatchEvent(
      Object.assign(new Event("beforeinstallprompt"), { prompt: () => (document.title = "asked") }),
    ),
  );
  await board.button("Install").click();
  await expect(page).toHaveTitle("asked");

  const { errors, data } = await (await context.newCDPSession(page)).send("Page.getAppManifest");
  expect([errors, JSON.parse(data).display]).toEqual([[], "standalone"]);
  for (const { src } of JSON.parse(data).icons)
    await page.evaluate((src) => Object.assign(new Image(), { src }).decode(), src);

  await page.evaluate(() => (sessionStorage.isPersistent = "yes"));
  await board.reload();
  await expect(board.detail).toContainText("This browser keeps them");
  await expect(card).toHaveCount(0);
});

test("what cannot be read is kept, and said to be", async ({ board, page }) => {
  await openWith(board, "{");
  await expect(board.notice).toContainText("damaged");
  expect(await page.evaluate(() => localStorage["fourfall.unread"])).toBe("{");
  await openWith(board, JSON.stringify({ ...SAVED, study: { ...SAVED.study, variant: "classic" } }));
  await expect(board.notice).toContainText("damaged");
  await expect(board.title).toHaveText("Your move");
  await page.evaluate(() => (localStorage["fourfall.game.later"] = JSON.stringify({ version: 3 })));
  await board.view("Games");
  await expect(page.locator(".fault")).toContainText("1 game cannot be read");
  await expect(board.games).toHaveCount(1);
});

test("tabs share the games, and an older one adds to a game without undoing another's moves", async ({
  board,
}) => {
  await board.open();
  await board.choose("A friend");
  await board.play("4");
  await board.expectDiscs("d1", "");
  const second = await board.newTab();
  await second.play("4 5");
  await second.expectDiscs("d1 e1", "d2");
  await expect(board.detail).toContainText("the game has gone on");
  await board.play("1");
  await board.expectDiscs("d1", "a1");
  await board.button("Catch up").click();
  await board.expectDiscs("d1 e1", "d2");
  await second.play("7");
  await expect(board.button("Redo")).toBeEnabled();
  await board.button("Redo").click();
  await board.expectDiscs("d1 e1", "d2 g1");
  await second.view("Analyse");
  await expect(second.lines).toHaveText(["The game 2 moves", "1… a1"]);
  await second.open("?pos=77");
  await board.view("Games");
  await expect(board.games).toHaveText([/Pasted game/, /Two players/]);
});

test("games are named, deleted, restored, and saved to a file that review and the page read", async ({
  board,
  page,
}) => {
  await board.open("?pos=12&fen=5/5/5/1r3_b&connect=3&variant=popout");
  await board.open("?pos=445&ply=1");
  await board.play("1");
  await expect(board.lines).toHaveCount(2);
  await board.view("Games");
  await page.getByRole("button", { name: "Name Pasted game" }).first().click();
  await page.keyboard.type('Café 4, "final"\n');
  await page.getByRole("button", { name: "Delete Café" }).click();
  await expect(board.games).toHaveCount(1);
  await page.getByText("Deleted (1)").click();
  await board.button("Restore").click();
  const file = await board.saveAll();
  const review = execFileSync(join(ROOT, "target/debug/fourfall"), ["review", file], { encoding: "utf8" });
  expect(review).toMatch(/classic 7x6.*BLUNDER.*popout 5x4 connect 3/s);

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  const resaved = `\ufeff${readFileSync(file, "utf8")}\n{"format":"fourfall-games","version":2}`.replaceAll(
    "\n",
    "\r\n",
  );
  await board.loadFile(file);
  expect(
    await board.loadFile({ name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(resaved) }),
  ).toContain("Loaded 2 games and your practice. Line 4 was left out: it is from a newer version");
  await expect(board.games).toHaveText([/Café.*1 variation/, /PopOut 5×4, three in a row/]);
});

test("when storage is full the page says so, keeps the game through a reload, and stores it once there is room", async ({
  board,
  page,
}) => {
  await board.open();
  await board.choose("A friend");
  await page.evaluate(() => {
    for (let size = 1 << 22, index = 0; size > 0; index++) {
      try {
        localStorage[`filler${index}`] = "x".repeat(size);
      } catch {
        size >>= 1;
      }
    }
  });
  await board.play("4 4");
  await board.expectDiscs("d1", "d2");
  await expect(page.locator("#storage")).toContainText("storage is full");
  const warning = page.waitForEvent("dialog").then((dialog) => dialog.accept().then(() => dialog.type()));
  await board.reload();
  expect(await warning).toBe("beforeunload");
  await board.expectDiscs("d1", "d2");
  await expect(page.locator("#storage")).toContainText("until this tab closes");
  await page.evaluate(() => localStorage.removeItem("filler0"));
  await board.play("4");
  await expect(page.locator("#storage")).toBeEmpty();
  await (await board.newTab()).expectDiscs("d1 d3", "d2");
});

test("where storage is forbidden the page says so, and games can still be saved to a file", async ({
  board,
  page,
}) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => JSON.parse("forbidden") });
    }
  });
  await board.open();
  await board.play("4");
  await expect(board.discs).toHaveCount(2);
  await expect(page.locator("#storage")).toContainText(
    /does not let the page store anything.*until a reload/,
  );
  expect(readFileSync(await board.saveAll(), "utf8")).toContain("moves 4 ");
});
