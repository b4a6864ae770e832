import { expect, test } from "./board.js";

test("the first screen is a game against the computer, with undo and redo", async ({ board }) => {
  await board.open();
  await expect(board.title).toHaveText("Your move");
  await expect(board.chips).toHaveCount(0);
  await board.play("4");
  await expect(board.discs).toHaveCount(2);
  await expect(board.log).toContainText(
    /Red drops at d1\. Black to move\.Black drops at \w\d\. Red to move\./,
  );
  await board.button("Undo").click();
  await expect(board.discs).toHaveCount(0);
  await board.button("Redo").click();
  await expect(board.discs).toHaveCount(2);
});

test("at level 10 the computer goes first in the centre, and wins", async ({ board, page }) => {
  await board.open();
  await board.level.selectOption("10");
  await board.newGame(["Second"]);
  await board.expectDiscs("d1", "");
  for (;;) {
    await expect(board.title).toHaveText(/Your move|lose/);
    if ((await board.title.textContent()) !== "Your move") break;
    const count = await board.discs.count();
    await page.locator(".drops [aria-disabled=false]").first().click();
    await expect(board.discs).toHaveCount(count + 2);
  }
  await expect(board.title).toHaveText("You lose to level 10");
  // The level of the next game is not that of this one.
  await board.level.selectOption("2");
  await board.view("Games");
  await expect(board.games).toHaveText([/You against level 10/]);
});

test("two friends play to a marked four, with a hint, a reload and a rematch", async ({ board, page }) => {
  await board.open();
  await board.choose("A friend");
  await board.play("4 4 5 5");
  await board.expectDiscs("d1 e1", "d2 e2");
  await board.button("Hint").click();
  await expect(board.coach).toContainText(/^Play [cf]1/);
  await expect(page.locator(".mark.good")).toHaveCount(1);
  await board.play("3 2 6");
  await expect(board.title).toHaveText("Red wins");
  await expect(board.coach).toHaveCount(0);
  await page.reload();
  await expect(board.detail).toHaveText("Four in a row: c1, d1, e1, f1.");
  await expect(page.locator(".disc.winning")).toHaveCount(4);
  await board.button("Rematch").click();
  await expect(board.discs).toHaveCount(0);
  await board.view("Games");
  await expect(board.games).toHaveText([/Two players.*4 moves · Red won/]);
  await board.games.click();
  await expect(board.discs).toHaveCount(7);
});

test("PopOut on the widest board: discs fall and columns sink, unless motion is off", async ({
  board,
  page,
}) => {
  await board.open();
  await board.newGame(["A friend", "PopOut"], { Rows: 13, Columns: 12 });
  await expect(board.detail).toContainText("PopOut 12×9");
  await board.play("12");
  await expect(board.move("p12")).toBeDisabled();
  await expect(page.locator(".disc.falls")).toHaveCSS("animation-name", "none");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(page.locator(".disc.falls")).toHaveCSS("animation-name", "fall");
  await board.play("12 p12");
  await board.expectDiscs("", "l1");
  await expect(page.locator(".disc.sinks")).toHaveCSS("animation-name", "sink");
});

test("a full PopOut board can be called a draw", async ({ board }) => {
  await board.open("?variant=popout&fen=rrbb/bbrr/rrbb/bbrr_r");
  await board.view("Play");
  await board.button("End the game in a draw").click();
  await expect(board.title).toHaveText("Draw");
  await expect(board.log).toContainText("Red ends the game. Draw. The board is full.");
});

test("other players go on in a copy, and the game stays as it was", async ({ board, page }) => {
  await board.open();
  await board.choose("A friend");
  await board.play("4 4 5");
  await board.expectDiscs("d1 e1", "d2");
  await board.choose("Computer");
  await expect(board.discs).toHaveCount(4);
  await page.getByRole("button", { name: "Go back to it" }).click();
  await board.expectDiscs("d1 e1", "d2");
  await expect(board.title).toHaveText("Black to move");
  await board.view("Games");
  await expect(board.games).toHaveText([/You against level 3/, /Two playersClassic 7×6 · 2 moves\d/]);
});

test("the side and a new level stay with a game", async ({ board }) => {
  await board.open();
  await board.play("4");
  await expect(board.discs).toHaveCount(2);
  await board.choose("A friend");
  await board.button("Undo").click();
  await expect(board.title).toHaveText("Black to move");
  await board.choose("Computer");
  await expect(board.title).toHaveText("Your move");
  await expect(board.discs).toHaveCount(2);
  await expect(board.page.locator(".headline .red")).toBeVisible();
  await board.level.selectOption("6");
  await board.newGame([], { Level: 1 });
  await board.view("Games");
  await expect(board.games).toHaveText([/You against level 6Classic 7×6 · 1 move\d/]);
  await board.games.click();
  await expect(board.level).toHaveValue("6");
});

test("in a pasted game that is opened again, the next move is a person's", async ({ board }) => {
  await board.open("?pos=445&ply=2");
  await board.view("Games");
  await board.games.click();
  await board.view("Play");
  await expect(board.title).toHaveText("Your move");
  await board.expectDiscs("d1 e1", "d2");
});

test("rules under which nobody can win are said to be so", async ({ board, page }) => {
  const warning = "No line of six fits on 4×4, so nobody can win.";
  await board.open("?pos=&size=4x4&connect=6");
  await expect(board.notice).toContainText(warning);
  await board.view("Play");
  await board.button("New game").click();
  await expect(page.getByRole("dialog")).toContainText(warning);
  await page.getByLabel("Rows").selectOption("6");
  await expect(page.getByRole("dialog")).not.toContainText("nobody can win");
});

test("other lengths of a line, and the retail edition", async ({ board, page }) => {
  await board.open();
  await board.newGame(["A friend", "3"]);
  await board.play("4 4 5 5 6");
  await expect(board.detail).toHaveText("Three in a row: d1, e1, f1.");
  await board.newGame(["Retail five"]);
  await board.expectDiscs("a1 a3 a5 i2 i4 i6", "a2 a4 a6 i1 i3 i5");
  await board.play("2 8 3 8 4");
  await board.view("Analyse");
  await expect(page.getByText("Red would make five at e1.")).toBeVisible();
  await board.play("8 5");
  await expect(board.detail).toHaveText("Five in a row: a1, b1, c1, d1, e1.");
});

test("after a click on the board the keys are the game's, whichever setting had them", async ({
  board,
  page,
}) => {
  await board.open();
  await board.choose("A friend");
  await board.play("4 5");
  await board.expectDiscs("d1", "e1");
  await page.keyboard.press("ArrowLeft");
  await board.expectDiscs("d1", "");
  await board.view("Set up");
  await page.getByLabel("Columns").focus();
  await board.button("a1, empty").click();
  await page.keyboard.press("5");
  await expect(page.getByLabel("Columns")).toHaveValue("7");
});

test("a double click moves once, but steps twice", async ({ board }) => {
  await board.open();
  await board.choose("A friend");
  await board.move("4").dblclick();
  await board.play("1 2");
  await board.expectDiscs("b1 d1", "a1");
  await board.button("Undo").dblclick();
  await board.expectDiscs("d1", "");
});
