import { readFileSync } from "node:fs";
import { expect, test } from "./board.js";

const RELEASED_LINKS = JSON.parse(readFileSync(new URL("links.v1.json", import.meta.url)));

test("a position is set up by clicking, and an impossible one is explained", async ({ board, page }) => {
  await board.open();
  await board.view("Set up");
  await board.button("d3, empty").click();
  await board.expectDiscs("d3", "");
  await expect(page.locator(".fault")).toContainText("Fill d1 and d2");
  for (const cell of ["d2", "d1"]) await board.button(`${cell}, empty`).click();
  await page.getByRole("radiogroup", { name: "Discs to add" }).getByLabel("Red").check();
  await board.button("g1, empty").click();
  await expect(page.locator(".fault")).toContainText("1 disc");
  await expect(board.button("Analyse")).toBeDisabled();
  await page.reload();
  await board.button("d3, red").click();
  await board.button("Analyse").click();
  await board.expectDiscs("d1 g1", "d2");
  await expect(board.title).toHaveText("Black to move");
});

test("the side to move follows from the discs, and an unfinished position is kept", async ({ board }) => {
  await board.open();
  await board.view("Set up");
  for (const cell of ["d1, empty", "d2, empty", "f1, empty", "c1, empty", "f1, red", "e1, empty"])
    await board.button(cell).click();
  await board.expectDiscs("d1 e1", "c1 d2");
  await expect(board.title).toHaveText("Set up: red to move");
  await board.open("?pos=11");
  await board.view("Set up");
  await board.expectDiscs("d1 e1", "c1 d2");
  await board.button("Clear").click();
  await board.button("Undo").click();
  await board.view("Games");
  await expect(board.games).toHaveText([/Unfinished set-up/, /Pasted game/]);
});

const brush = (page, name) => page.getByRole("radiogroup", { name: "Discs to add" }).getByLabel(name).check();

async function fill(board, cells) {
  for (const cell of cells.split(" ")) await board.button(`${cell}, empty`).click();
}

test("only a person's choice of the side to move outlasts an edit", async ({ board, page }) => {
  await board.open();
  await board.view("Set up");
  await brush(page, "Black");
  await fill(board, "d2 e2 d3");
  await brush(page, "Red");
  await fill(board, "d1 e1");
  await board.button("Analyse").click();
  await expect(board.title).toHaveText("Red to move");
  await board.view("Set up");
  await fill(board, "c1");
  await expect(board.title).toHaveText("Set up: red to move");

  await board.choose("Black");
  await board.button("Analyse").click();
  await expect(board.title).toHaveText("Black to move");
  await board.view("Set up");
  await brush(page, "In turn");
  await fill(board, "a1 g1");
  await expect(board.title).toHaveText("Set up: black to move");
});

test("in PopOut, discs that are added in turn alternate", async ({ board, page }) => {
  await board.open("?pos=&variant=popout");
  await board.view("Set up");
  await board.choose("Black");
  await fill(board, "a1 b1 c1");
  await board.expectDiscs("b1", "a1 c1");
  await board.button("Clear").click();
  await brush(page, "Red");
  await fill(board, "a1 b1 c1");
  await brush(page, "In turn");
  await fill(board, "d1 e1 f1");
  await board.expectDiscs("a1 b1 c1 e1", "d1 f1");
});

test("Undo never erases a set-up that was opened from the list, and keeps its name", async ({ board }) => {
  await board.open();
  await board.view("Set up");
  await fill(board, "a1 b1");
  await board.view("Games");
  await board.rename("Unfinished set-up", "Corner");
  await board.games.click();
  await expect(board.button("Undo")).toBeDisabled();
  await board.button("Clear").click();
  await board.button("Undo").click();
  await board.expectDiscs("a1", "b1");
  await expect(board.button("Undo")).toBeDisabled();
  const file = await board.saveAll();
  await expect(board.games).toHaveText([/Corner/]);

  await board.view("Set up");
  await fill(board, "c1");
  await board.button("Analyse").click();
  await expect(board.title).toHaveText("Black to move");
  for (const each of [file, file]) await board.loadFile(each);
  await expect(board.games).toHaveText([/Corner/]);
  await board.games.click();
  await board.expectDiscs("a1 c1", "b1");
});

test("the header analyses the position that was entered, and links only to a possible one", async ({
  board,
  page,
}) => {
  await board.open();
  await board.view("Set up");
  await fill(board, "d2");
  await page.getByRole("button", { name: "Copy link" }).click();
  await expect(board.notice).toContainText("No link was copied. A disc cannot float.");
  await board.view("Analyse");
  await expect(board.notice).toContainText("no possible position yet");
  await board.view("Set up");
  await fill(board, "d1");
  await board.view("Analyse");
  await expect(board.title).toHaveText("Red to move");
  await board.expectDiscs("d2", "d1");
});

test("every form of position can be pasted", async ({ board }) => {
  const rows = [".......", ".......", ".......", ".......", "...o...", "..oxx.."];
  const numbers = rows.map((row) => [...row].map((cell) => ".xo".indexOf(cell)));
  await board.open();
  for (const text of [
    "ddec",
    "https://solver.test/?pos=4453",
    "7/7/7/7/3b3/2brr2 r",
    rows.join("\n"),
    numbers.map((row) => row.map((cell) => ["⚪", "🔴", "🟡"][cell]).join("")).join("\n"),
    JSON.stringify({ board: numbers.flat() }),
    "moves,score\n4453,-2",
    "newgame classic 7x6 first red ; move 4 4 5 3",
  ]) {
    await board.view("Set up");
    await board.paste(text);
    await expect(board.title, text).toHaveText("Red to move");
    await board.expectDiscs("d1 e1", "c1 d2");
  }
});

test("a bad paste or link names its fault, is only text, and loses nothing", async ({ board, page }) => {
  await board.open("?pos=44");
  await board.view("Set up");
  for (const [text, cause] of [
    ["4444444", "column 4 is full"],
    ["4033", /^(?!.*--).*column 0/],
    ["4<img>", "<img"],
    ["4; quit", /./],
    ["4".repeat(50_000), "longer than 40,000 characters"],
  ]) {
    await board.paste(text);
    await expect(page.locator(".fault")).toContainText(cause);
    await expect(page.getByRole("textbox")).toHaveValue(text);
  }
  await board.open("?pos=49");
  await expect(board.notice).toContainText(/This link cannot be opened.*7x6/);
  await board.open("?pos=%3Cimg%3E");
  await expect(board.notice).toContainText("This link cannot be opened");
  await expect(page.locator("img")).toHaveCount(1);
  await board.view("Analyse");
  await board.expectDiscs("d1", "d2");
});

test("released links open, and a copied link holds the rules, the start, the moves and the ply", async ({
  board,
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  for (const { query, red, black } of [
    ...RELEASED_LINKS,
    { query: "?pos=445&size=9x6&connect=5", red: "d1 e1", black: "d2" },
  ]) {
    await board.open(query);
    await board.expectDiscs(red, black);
    await page.getByRole("button", { name: "Copy link" }).click();
    await expect(board.notice).toContainText("copied");
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(board.url + query);
  }
  await board.open("/?pos=");
  await board.expectDiscs("", "");
  await page.keyboard.press("ControlOrMeta+v");
  await expect(page.getByText("Neither side is one move from five.")).toBeVisible();
});
