import { expect, test } from "./board.js";

test("any move can be asked about, and its line is stepped through without touching the game", async ({
  board,
  page,
}) => {
  await board.open("?pos=445");
  await page.getByRole("group", { name: "Ask about a move" }).getByRole("button", { name: "e2" }).click();
  await expect(board.coach).toContainText("About e2");
  await expect(board.button("Show the threats")).toBeVisible();
  await expect(page.getByRole("list", { name: "The line", exact: true })).toHaveCount(0);
  await board.button("Show the line").click();
  await board.expectDiscs("d1 e1", "d2 e2");
  await expect(page.locator(".panel h2")).toHaveText(["About e2"]);
  await page.keyboard.press("ArrowRight");
  await expect(board.detail).toContainText("Step 2 of 2, apart from your game.");
  await expect(page.locator(".threat.red")).toHaveCount(2);
  await board.button("Back to the game").click();
  await board.expectDiscs("d1 e1", "d2");
  await expect(page.getByRole("heading", { name: "Threats" })).toBeVisible();

  for (const key of ["Escape", "a"]) {
    await board.button("Show the threats").click();
    await expect(page.locator(".keys")).toHaveText("←→ stepEsc back to the game");
    await page.keyboard.press(key);
    await board.expectDiscs("d1 e1", "d2");
  }
  await expect(board.lines).toHaveCount(0);
});
