import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { ROOT } from "../measure/host.js";
import { expect, test } from "./board.js";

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

async function loadFile(board, file) {
  const [chooser] = await Promise.all([
    board.page.waitForEvent("filechooser"),
    board.button("Load a file").click(),
  ]);
  await chooser.setFiles(file);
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
  await board.play("1");
  await board.expectDiscs("d1", "a1");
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
  for (const each of [file, { name: "games.jsonl", mimeType: "text/plain", buffer: Buffer.from(resaved) }])
    await loadFile(board, each);
  await expect(board.notice).toContainText("Loaded 2 games. Line 4 was left out: it is from a newer version");
  await expect(board.games).toHaveText([/Café.*1 variation/, /PopOut 5×4, three in a row/]);
});

test("when storage is full the page says so, and stores the game once there is room", async ({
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
  await page.evaluate(() => localStorage.removeItem("filler0"));
  await board.play("4");
  await expect(page.locator("#storage")).toBeEmpty();
  await page.reload();
  await board.expectDiscs("d1 d3", "d2");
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
  await expect(page.locator("#storage")).toContainText("does not let the page store anything");
  expect(readFileSync(await board.saveAll(), "utf8")).toContain("moves 4 ");
});
