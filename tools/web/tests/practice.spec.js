import { expect, test } from "./board.js";

test("a puzzle is solved against the engine's defence, and another follows", async ({ board, page }) => {
  await board.open();
  await board.view("Practice");
  await board.choose("Medium");
  for (const moves of [3, 2, 1]) {
    await expect(board.title).toHaveText(RegExp(`wins in ${moves}`));
    await board.followHint();
  }
  await expect(board.title).toHaveText("Solved!");
  await page.reload();
  await expect(page.locator(".score")).toHaveText("1 solved0 in a row without help");
  await board.button("Next").click();
  await expect(board.title).toHaveText(/wins in 3/);
});

/** Red wins in 2 with d1. */
async function setPuzzle(board) {
  await expect(board.title).toHaveText(/wins in 2/);
  await board.page.evaluate(() => {
    const state = JSON.parse(sessionStorage["fourfall.tab"]);
    state.puzzle.game.moves = ["3", "3", "2", "2"];
    state.puzzle.helped = false;
    sessionStorage["fourfall.tab"] = JSON.stringify(state);
  });
  await board.reload();
}

test("a puzzle whose answer Analyse has shown is not unaided", async ({ board, page }) => {
  await board.open();
  await board.view("Practice");
  await setPuzzle(board);
  await board.open("?pos=2233");
  await expect(board.move("4")).toHaveText("Win in 2");
  await board.view("Practice");
  await board.play("4");
  await expect(board.title).toHaveText("Red wins in 1");
  await board.play((await page.locator("[data-cell=a1] .disc").count()) > 0 ? "5" : "1");
  await expect(board.score).toHaveText("1 solved0 in a row without help");
});

test("a wrong move is refuted, and a clean solution counts", async ({ board, page }) => {
  await board.open();
  await board.view("Practice");
  await setPuzzle(board);
  await board.play("7");
  await expect(board.detail).toHaveText(/^After g1 black answers [ade]1, and there is no win in 2 moves\.$/);
  await expect(board.discs).toHaveCount(6);
  await board.button("Try again").click();
  await board.expectDiscs("b1 c1", "b2 c2");

  await setPuzzle(board);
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

test("an answer that was shown is not unaided, even after a reload", async ({ board }) => {
  await board.open("?pos=445");
  await board.view("Review");
  await board.button("Practise 1 mistake").click();
  const shows = [
    () => board.button("Hint").click(),
    () => board.button("The game").click(),
    async () => {
      await board.view("Analyse");
      await board.page.getByRole("button", { name: "Move 1, black: d2" }).click();
      await expect(board.move("4")).toContainText("Win");
    },
  ];
  for (const show of shows) {
    await expect(board.title).toHaveText("Red can win");
    await show();
    await board.reload();
    await board.view("Practice");
    await expect(board.title).toHaveText("Red can win");
    await board.play("4");
    await expect(board.detail).toContainText("It will come back");
    await board.button("Next").click();
  }
  await board.choose("Opening");
  await expect(board.page.locator(".learned")).toContainText("0 of 4");
  await board.button("Hint").click();
  await board.reload();
  await expect(board.page.locator(".learned")).toContainText("0 of 4");
  await board.play("4");
  await expect(board.detail).toContainText("Move 2 of 5");
  await expect(board.page.locator(".learned li").first()).toHaveText("Move 10 of 1");
});

test("a position is asked once, and never from a deleted line", async ({ board }) => {
  for (const moves of ["445", "443", "4455"]) {
    await board.open(`?pos=${moves}`);
    await board.view("Review");
    await expect(board.detail).toContainText("changed the result");
  }
  await board.button("Practise 2 mistakes").click();
  await expect(board.score).toHaveText("2 to solve0 solved");
  await board.play("4");
  await expect(board.score).toHaveText("1 to solve1 solved");

  await board.open("?pos=4455&ply=0");
  await board.play("1");
  await board.view("Review");
  await board.lines.last().click();
  await expect(board.button("Practise 2 mistakes")).toBeVisible();
  await board.button("Delete the variation 1. a1").click();
  await board.button("Practise 1 mistake").click();
  await expect(board.score).toHaveText("1 to solve1 solved");
});

test("the computer's mistakes are not served as a person's", async ({ board, page }) => {
  // Whatever the level, it now answers in column a.
  await page.route("**/views/shared.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({
      response,
      body: (await response.text()).replace("level ${level}", "searchmoves 1"),
    });
  });
  await board.open("?pos=44&ply=1");
  await board.button("Play on").click();
  await board.play("4");
  await board.expectDiscs("a1 d1", "d2");
  await board.view("Review");
  await board.lines.last().click();
  await expect(board.detail).toHaveText("1 move changed the result.");
  await board.view("Practice");
  await board.choose("Mistakes");
  await expect(board.score).toHaveText("0 to solve0 solved");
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
