import { expect, test } from "./board.js";

test("a link from another solver gets a value on every column", async ({ board, page }) => {
  await board.open("?pos=4453");
  await board.expectDiscs("d1 e1", "c1 d2");
  await expect(board.chips).toHaveText([15, 15, 18, 17, 16, 18, 18].map((moves) => `Loss in ${moves}`));
  await expect(board.detail).toHaveText("With best play black wins in 18 moves.");
  await expect(board.move("3")).toHaveAccessibleName(
    "Column c, from the bottom black: Loss in 18 moves, best",
  );
  expect(page.url()).toBe(board.url);
});

test("the proved line can be stepped through to its four, past the threats", async ({ board, page }) => {
  await board.open("?pos=4455");
  await expect(page.getByRole("list", { name: "The proved line" }).getByRole("button")).toHaveCount(3);
  await board.button("Step through").click();
  await expect(page.locator(".threat.red")).toHaveCount(2);
  await expect(page.getByText(/Red would make four at \w1, at \w1\./)).toBeVisible();
  await page.getByRole("switch").uncheck();
  await expect(page.locator(".threat")).toHaveCount(0);
  await board.button("Step through").click();
  await board.button("Step through").click();
  await expect(board.title).toHaveText("Red wins");
  await expect(page.locator(".moves .move")).toHaveCount(4);
  await expect(board.lines).toHaveCount(0);
  await board.button("Keep this line as a variation").click();
  await expect(board.lines).toHaveCount(2);
});

test("trying other moves keeps the game, and every line survives a reload", async ({ board, page }) => {
  await board.open("?pos=445566");
  await page.locator(".moves").getByRole("button", { name: "Move 1, black: d2" }).click();
  await board.play("1 2");
  await board.expectDiscs("a1 d1", "b1 d2");
  await page.reload();
  await board.expectDiscs("a1 d1", "b1 d2");
  await page.getByRole("button", { name: "The game 3 moves" }).click();
  await board.expectDiscs("d1", "d2");
  await board.button("Last position").click();
  await board.expectDiscs("d1 e1 f1", "d2 e2 f2");
  await page.getByRole("button", { name: "2. a1 b1" }).click();
  await board.expectDiscs("a1 d1", "d2");
  await board.view("Play");
  await board.expectDiscs("d1 e1 f1", "d2 e2 f2");
});

test("pops have values too", async ({ board }) => {
  await board.open("?pos=4435532146&variant=popout");
  await expect(board.move("p4")).toHaveText("Pop Loss in 1");
  await expect(board.move("p1")).toHaveText("");
});

test("a board too large to solve shows estimates as such, and a move ends the search", async ({ board }) => {
  await board.open("?pos=6,6,7,7&size=12x9");
  await expect(board.move("5")).toHaveText("Win in 2");
  await board.button("First position").click();
  await expect(board.chips).toHaveText(Array(12).fill(/^\d\d?% \?$/));
  await expect(board.detail).toContainText("not proved");
  await board.play("6 6 7 7 8");
  await expect(board.chips).toHaveText(Array(12).fill("Loss in 1"));
});

test("values for a position that has been left never show", async ({ board, page }) => {
  // Red can win at once just when it has three discs and the move.
  await board.open("?pos=121212");
  await expect(board.move("1")).toHaveText("Win in 1");
  await page.evaluate(() => {
    window.seen = new Set();
    new MutationObserver(() => {
      const discs = document.querySelectorAll("[data-cell] .disc").length;
      if (document.querySelector("[data-move='1']").textContent === "Win in 1") window.seen.add(discs);
    }).observe(document.body, { subtree: true, childList: true, characterData: true, attributes: true });
  });
  for (const key of ["Home", "End", "ArrowLeft", "ArrowLeft", "End", "7", "1", "ArrowLeft", "ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await expect(board.discs).toHaveCount(6);
  await expect(board.move("1")).toHaveText("Win in 1");
  expect(await page.evaluate(() => [...window.seen])).toEqual([6]);
});

test("variations form a tree, and go only when deleted", async ({ board, page }) => {
  await board.open("?pos=4455&ply=2");
  for (const key of "1 2 3 ArrowLeft 4 Home 7".split(" ")) await page.keyboard.press(key);
  await expect(board.lines).toHaveText(["The game 2 moves", "1. g1", "2. a1 b1 c1", "3. d3"]);
  await expect(page.locator(".lines ul ul .name")).toHaveText(["3. d3"]);
  await board.button("Delete the variation 2. a1").click();
  await expect(board.lines).toHaveText(["The game 2 moves", "1. g1"]);
  await page.getByRole("button", { name: "Bring it back" }).click();
  await board.button("Make this the game").click();
  await expect(board.lines).toHaveText(["The game 1 move", "1. d1 d2 a1 b1 c1", "2. e1 e2", "3. d3"]);
});

test("a large board shows its best few lines, and a click steps through one", async ({ board, page }) => {
  await board.open("?pos=55&size=9x7");
  const lines = page.getByRole("list", { name: /^Likely line/ });
  await expect(lines).toHaveCount(3);
  const moves = lines.nth(1).getByRole("button");
  await moves.nth(1).click();
  await expect(moves.nth(1)).toHaveAttribute("aria-current", "step");
  await board.button("Previous move").click();
  await expect(moves.first()).toHaveAttribute("aria-current", "step");
  await board.button("Previous move").click();
  await board.expectDiscs("e1", "e2");
  await expect(page.locator(".moves .move")).toHaveCount(2);
});
