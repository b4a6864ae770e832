import { expect, test } from "./board.js";

test("a puzzle is solved against the engine's defence, and another follows", async ({ board, page }) => {
  await board.open();
  await board.view("Practice");
  await board.choose("Medium");
  for (const moves of [3, 2, 1]) {
    await expect(board.title).toHaveText(RegExp(`wins in ${moves}`));
    await board.button("Hint").click();
    await expect(page.locator(".mark")).toHaveCount(1);
    await page.keyboard.press(/^Play (\w)/.exec(await board.coach.textContent())[1]);
  }
  await expect(board.title).toHaveText("Solved!");
  await page.reload();
  await expect(page.locator(".score")).toHaveText("1 solved0 in a row without help");
  await board.button("Next").click();
  await expect(board.title).toHaveText(/wins in 3/);
});

test("a wrong move is refused, and a clean solution counts", async ({ board, page }) => {
  await board.open();
  await board.view("Practice");
  await expect(board.title).toHaveText(/wins in 2/);
  const setPuzzle = async () => {
    await page.evaluate(() => {
      const state = JSON.parse(sessionStorage["fourfall.tab"]);
      state.puzzle.game.moves = ["3", "3", "2", "2"];
      state.puzzle.helped = false;
      sessionStorage["fourfall.tab"] = JSON.stringify(state);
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

test("a mistake from a reviewed game comes back until it is solved without help", async ({ board, page }) => {
  await board.open("?pos=4455");
  await board.view("Review");
  await expect(board.button("Practise 2 mistakes")).toBeVisible();
  await board.choose("Black");
  await board.button("Practise 1 mistake").click();
  await expect(board.title).toHaveText("Black can win");
  await board.play("5");
  await expect(board.detail).toHaveText("e2 lets the win go, as it did in the game.");
  await board.button("Try again").click();
  await board.play("3");
  await expect(board.detail).toContainText("It will come back");
  await page.reload();
  await board.play("6");
  await expect(board.detail).toHaveText("f1 keeps the win.");
  await board.button("Next").click();
  await expect(board.title).toHaveText("No mistakes to solve");
  await expect(page.locator(".score")).toHaveText("0 to solve1 solved");
});

test("the opening trainer accepts any win, teaches one, and keeps count", async ({ board, page }) => {
  await board.open();
  await board.view("Practice");
  await board.choose("Opening");
  await board.play("4");
  await expect(board.detail).toContainText("Move 2 of 5");
  await page.evaluate(() => {
    sessionStorage["fourfall.tab"] = JSON.stringify({
      ...JSON.parse(sessionStorage["fourfall.tab"]),
      opening: ["4", "1"],
    });
  });
  await page.reload();
  await expect(page.locator(".learned li").first()).toHaveText("Move 11 of 1");
  await board.play("2");
  await expect(board.detail).toHaveText("b1 lets the win go.");
  await board.button("Try again").click();
  await board.play("4");
  await expect(board.detail).toContainText("The move to learn is e1");
  await board.button("Take it back").click();
  for (const move of [2, 3, 4, 5]) {
    // Some of black's replies lose so fast that the game ends first.
    await expect(board.detail).toContainText(RegExp(`Move ${move} of 5|That is the game`));
    if ((await board.title.textContent()) === "Well played") break;
    await board.button("Hint").click();
    await expect(board.coach).toContainText(/Play [a-g]/);
    await page.keyboard.press(/Play ([a-g])/.exec(await board.coach.textContent())[1]);
  }
  await expect(board.title).toHaveText(/Well played/);
  await expect(page.locator(".learned li").nth(1)).toHaveText("Move 20 of 4");
});
