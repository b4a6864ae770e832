import { expect, test } from "./board.js";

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

  await page.getByRole("button", { name: "2. e1 A win became a loss" }).click();
  await board.expectDiscs("d1", "d2");
  await expect(page.getByText("Better: d3 wins in 20 moves.")).toBeVisible();
  await expect(page.locator(".mark")).toHaveClass([/bad/, /good/]);
  await board.button("Try again from here").click();
  await expect(board.title).toHaveText("Your move");
  await board.play("4");
  await expect(board.discs).toHaveCount(4);

  await board.view("Review");
  await page.getByRole("button", { name: "The game" }).click();
  await expect(board.title).toHaveText("Red won");
});

test("a grade that rests on an estimate says so", async ({ board, page }) => {
  await board.open("?pos=6,6,7,7,1&size=12x9");
  await board.view("Review");
  await expect(board.detail).toHaveText(/seems? to change the result/);
  await expect(page.locator(".bar.estimate").first()).toBeVisible();
});
