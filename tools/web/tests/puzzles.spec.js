import { expect, test } from "./board.js";

test("a puzzle is solved against the engine's defence, and another follows", async ({ board, page }) => {
  await board.open();
  await board.view("Puzzles");
  await board.choose("Medium");
  for (const moves of [3, 2, 1]) {
    await expect(board.title).toHaveText(RegExp(`wins in ${moves}`));
    await board.button("Hint").click();
    await expect(page.locator(".mark")).toHaveCount(1);
    await page.keyboard.press(/drop at (\w)/.exec(await page.locator(".hint").textContent())[1]);
  }
  await expect(board.title).toHaveText("Solved!");
  await page.reload();
  await expect(page.locator(".score")).toHaveText("1 solved0 in a row without help");
  await board.button("Next").click();
  await expect(board.title).toHaveText(/wins in 3/);
});

test("a wrong move is refused, and a clean solution counts", async ({ board, page }) => {
  await board.open();
  await board.view("Puzzles");
  await expect(board.title).toHaveText(/wins in 2/);
  const setPuzzle = async () => {
    await page.evaluate(() => {
      const state = JSON.parse(sessionStorage.fourfall);
      state.puzzle.game.moves = ["3", "3", "2", "2"];
      state.puzzle.helped = false;
      sessionStorage.fourfall = JSON.stringify(state);
    });
    await page.reload();
  };
  await setPuzzle();
  await board.play("7");
  await expect(board.detail).toHaveText("After g1 there is no win in 2 moves.");
  await board.button("Try again").click();
  await board.expectDiscs("b1 c1", "b2 c2");

  await setPuzzle();
  await board.play("4");
  await expect(board.title).toHaveText("Red wins in 1");
  await board.play((await page.locator("[data-cell=a1] .disc").count()) > 0 ? "5" : "1");
  await expect(page.locator(".score")).toHaveText("1 solved1 in a row without help");
});
