import { readFileSync } from "node:fs";
import { Board, expect, test } from "./board.js";

const SAVED = JSON.parse(readFileSync(new URL("saved.v1.json", import.meta.url)));

async function openWith(board, saved) {
  await board.page.evaluate((saved) => (sessionStorage.fourfall = saved), saved);
  await board.open();
}

test("what version 1 stored opens whole", async ({ board, page }) => {
  await board.open();
  await openWith(board, JSON.stringify(SAVED));
  await board.expectDiscs("c1", "a1");
  await board.view("Play");
  await board.expectDiscs("", "b1 c1");
  await expect(board.detail).toHaveText("PopOut 5×4 · level 7");
  await board.view("Puzzles");
  await board.expectDiscs("b1 c1", "b2 c2");
  await expect(page.locator(".score")).toHaveText("12 solved4 in a row without help");
});

test("what cannot be read is set aside, with the reason", async ({ board, page }) => {
  await board.open();
  const withStudy = (changes) => JSON.stringify({ ...SAVED, study: { ...SAVED.study, ...changes } });
  for (const [saved, cause] of [
    [JSON.stringify({ version: 2 }), "newer version"],
    ["{", "damaged"],
    [withStudy({ shown: { line: 5, ply: 0 } }), "damaged"],
    [withStudy({ variant: "classic" }), "damaged"],
  ]) {
    await openWith(board, saved);
    await expect(board.notice).toContainText(cause);
    await expect(board.title).toHaveText("Your move");
    expect(await page.evaluate(() => localStorage["fourfall.unread"])).toBe(saved);
  }
});

test("each tab keeps its own game, and a new one takes up the latest", async ({ board, page, context }) => {
  await board.open("?pos=44");
  const second = new Board(await context.newPage(), board.url);
  await second.open();
  await second.play("1");
  await second.expectDiscs("a1 d1", "d2");
  await page.reload();
  await board.expectDiscs("d1", "d2");
});

test("the page works where storage is forbidden", async ({ board, page }) => {
  await page.addInitScript(() => {
    for (const name of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, name, { get: () => JSON.parse("forbidden") });
    }
  });
  await board.open();
  await board.play("4");
  await expect(board.discs).toHaveCount(2);
  await expect(board.notice).toContainText("a reload will lose the game");
});
