import { expect, test, withHastyReviews } from "./board.js";

test("a pasted game is graded, and can be tried again from where it turned", async ({ board, page }) => {
  await board.open();
  await board.view("Review");
  await expect(board.title).toHaveText("No game yet");
  await board.paste("1. d1 d2 2. e1 e2 3. c1 b1 4. f1");
  await expect(board.title).toHaveText("Red won");
  await expect(board.detail).toHaveText("2 moves changed the result.");
  const bars = page.getByRole("img", { name: "who was winning" }).locator(".bar");
  await expect(bars).toHaveClass(
    ["red", "red", "black", "red", "red", "red", "red"].map((side) => RegExp(side)),
  );

  await page.locator(".moves").getByRole("button", { name: "Move 2, red: e1" }).click();
  await board.expectDiscs("d1 e1", "d2");
  await expect(board.coach).toContainText("Better: d3 wins in 20 moves.");
  await expect(page.locator(".mark")).toHaveClass([/bad/, /good/]);
  await page.getByRole("button", { name: "2… e2 A win became a loss" }).click();
  await expect(board.coach).toContainText("Played: e2");
  await board.button("Try again from here").click();
  await expect(board.title).toHaveText("Your move");
  await expect(board.detail).toContainText("level 10");
  await board.play("5");
  await expect(board.discs).toHaveCount(5);
  await expect(page.locator("[data-cell=c1] .red, [data-cell=f1] .red")).toHaveCount(1);

  await board.view("Review");
  await expect(board.title).toHaveText("Red won");
  await expect(board.coach).toContainText("Played: e2");
});

test("a side that a person has chosen stays through the next move", async ({ board, page }) => {
  await board.open();
  await board.choose("A friend");
  await board.play("4 4");
  await board.expectDiscs("d1", "d2");
  await board.view("Review");
  await board.choose("Black");
  await board.view("Play");
  await board.play("4");
  await board.expectDiscs("d1 d3", "d2");
  await board.view("Review");
  await expect(page.getByRole("radio", { name: "Black" })).toBeChecked();
});

test("trying the first move again keeps the review's place", async ({ board }) => {
  await board.open("?pos=14&ply=1");
  await board.view("Review");
  await board.button("Try again from here").click();
  await expect(board.discs).toHaveCount(0);
  await board.view("Review");
  await expect(board.coach).toContainText("Played: a1");
});

test("pasted moves have their own rules, which can be seen and changed", async ({ board, page }) => {
  await board.open("?pos=1&variant=popout&size=5x4");
  await board.view("Review");
  await board.paste("4455");
  await expect(page.getByText("Pasted game · Classic 7×6.")).toBeVisible();
  await board.button("Change the rules").click();
  await board.fillIn([], { Columns: 4, Rows: 4 }, "Review");
  await expect(page.getByRole("dialog")).toContainText("4x4");
  await board.fillIn([], { Columns: 5 }, "Review");
  await expect(board.detail).toContainText("Classic 5×4");

  await board.button("Change").click();
  await board.fillIn(["PopOut"], {}, "Use these rules");
  await board.paste("?pos=4453");
  await expect(page.getByText("Pasted game · Classic 7×6.")).toBeVisible();
  await board.paste("44p4");
  await expect(board.detail).toContainText("PopOut 7×6");
});

test("a grade that rests on an estimate says so", async ({ board, page }) => {
  await board.open("?pos=6,6,7,7,1&size=12x9");
  await board.view("Review");
  await expect(board.detail).toHaveText(/seems? to change the result/);
  await expect(page.locator(".bar.estimate").first()).toBeVisible();
});

test("what Analyse proves replaces a review's estimate", async ({ board, page }) => {
  await page.route("**/engine/engine.js", async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: withHastyReviews(await response.text()) });
  });
  await board.open();
  await board.view("Review");
  await board.paste("position fen 6/6/2bb2/2rr2/2bb2/1rrrb1 r moves 5");
  await expect(board.button("Think longer")).toBeVisible();
  await page.keyboard.press("Home");
  await board.view("Analyse");
  await expect(board.detail).toContainText("With best play");
  await expect(page.locator(".chip.estimate, .chip.pending")).toHaveCount(0);
  await board.view("Review");
  await expect(board.detail).toHaveText("Classic 6×6. No move changed the result.");
});
