import { expect, test } from "./board.js";

test("any move can be asked about, and its line is stepped through without touching the game", async ({
  board,
  page,
}) => {
  await board.open("?pos=445");
  await page.getByRole("group", { name: "Ask about a move" }).getByRole("button", { name: "e2" }).click();
  await expect(board.coach).toContainText(/About e2.*(c1|f1)/);
  await board.coach.getByRole("button", { name: "Show the threats" }).click();
  await expect(board.detail).toContainText("Step 2 of 2, apart from your game.");
  await expect(page.locator(".threat.red")).toHaveCount(2);
  await page.keyboard.press("ArrowLeft");
  await board.expectDiscs("d1 e1", "d2 e2");
  await board.button("Back to the game").click();
  await board.expectDiscs("d1 e1", "d2");
  await expect(board.lines).toHaveCount(0);
});

test("a plan is drawn on the board and put in words", async ({ board, page }) => {
  await board.open("?pos=444444322");
  await board.button("The best move").click();
  await board.button("Show the plan").click();
  await expect(board.coach).toContainText("answers on top in column");
  await expect(page.locator(".claim").first()).toBeVisible();
});
