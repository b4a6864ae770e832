import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { ROOT } from "../measure/host.js";
import { readExplanation } from "../page/engine/replies.js";
import { planOf } from "../page/model/plan.js";
import { expect, test } from "./board.js";
import { Grid, drawingOf, followerOf, keepsPromise, readPlan, wordsOf } from "./follower.js";
import { seeded } from "./seeded.js";

const ENDINGS = Number(process.env.ENDINGS ?? 800);

/** Random games of 26 to 31 moves in which nobody has had a win at hand. */
function endings() {
  const { below, pick } = seeded(1);
  const games = [];
  while (games.length < ENDINGS) {
    let [grid, moves] = [new Grid(), ""];
    const length = 26 + below(6);
    while (moves.length < length) {
      const safe = grid.playable.filter((cell) => !grid.drop(cell).playable.some(grid.drop(cell).wins));
      if (safe.length === 0) break;
      const cell = pick(safe);
      [grid, moves] = [grid.drop(cell), moves + (cell.charCodeAt(0) - 96)];
    }
    if (moves.length === length) games.push(moves);
  }
  return games;
}

/** Runs in the page: puts a plan's drawing and words in place of the view. */
async function show({ columns, plan }) {
  const [{ draw }, { planWords }, { render }] = await Promise.all(
    ["board/picture.js", "ui/plan-words.js", "ui/dom.js"].map((name) => import(new URL(name, location))),
  );
  const stacks = columns.map((column) => [...column].map((disc) => (disc === "r" ? "red" : "black")));
  render(document.querySelector("main"), [draw({ position: { stacks, rows: 6 }, plan }), planWords(plan, 4)]);
}

/** Asks about a game's last move, and gives the plan as it is shown and the position that it starts from. */
async function showPlanAfter(board, moves) {
  await board.open(`?pos=${moves}`);
  await board.page.getByRole("button", { name: "The last move" }).click();
  await expect(board.button("Show the plan")).toBeVisible();
  await expect(board.page.locator(".plan > *, .steps")).toHaveCount(0);
  await board.button("Show the plan").click();
  await expect(board.button("Play this plan")).toBeEnabled();
  return [await board.page.locator("main").evaluate(readPlan), await gridOn(board)];
}

async function gridOn(board) {
  const discs = await board.discs.evaluateAll((all) =>
    all.map((cell) => cell.dataset.cell[0] + (cell.querySelector(".red") ? "r" : "b")),
  );
  const columns = [..."abcdefg"].map((name) =>
    discs.flatMap(([column, disc]) => (column === name ? disc : [])).join(""),
  );
  const last = await board.page.locator("[data-cell]:has(.last)").getAttribute("data-cell");
  return new Grid(columns, discs.length % 2 === 0 ? "r" : "b", last);
}

test("following only what is drawn and said keeps each plan's promise against every reply", async ({
  board,
  page,
}) => {
  const games = endings();
  const input = games.map((moves) => `position startpos moves ${moves}\nwhy nodes 1000000\n`).join("");
  const replies = execFileSync(join(ROOT, "target/debug/fourfall"), { input, encoding: "utf8" }).split(
    /(?<=^ok why .*\n)/m,
  );
  const rules = new Set();
  let [plans, needBans] = [0, 0];
  await board.open();
  for (const [index, moves] of games.entries()) {
    const why = readExplanation(replies[index].split("\n"));
    if (why.plan.length === 0) continue;
    const grid = Grid.after(moves + why.line.join(""));
    await page.evaluate(show, { columns: grid.columns, plan: planOf(why) });
    const plan = await page.locator("main").evaluate(readPlan);
    expect(drawingOf(plan), moves).toEqual(wordsOf(plan));
    expect(keepsPromise(plan, grid), moves).toBe(true);
    for (const { rule } of why.plan) rules.add(rule);
    if (!keepsPromise({ ...plan, steps: plan.steps.with(-1, "Drop anywhere.") }, grid)) needBans += 1;
    plans += 1;
  }
  expect([...rules].sort().join(" ")).toBe(
    "aftereven baseinverse before claimeven claimodd lowinverse vertical",
  );
  // So this test can tell when something is left unsaid.
  expect(needBans).toBeGreaterThan(0);
  console.log(`${plans} plans, of which ${needBans} fail without the cells to avoid`);
});

test("the plans of two real games are shown whole, on request", async ({ board }) => {
  for (const moves of ["2445645", "464425"]) {
    const [plan, grid] = await showPlanAfter(board, moves);
    expect(drawingOf(plan)).toEqual(wordsOf(plan));
    expect(keepsPromise(plan, grid)).toBe(true);
  }
});

test("a part that the page does not know is drawn, and said to be missing from the steps", async ({
  board,
  page,
}) => {
  await board.open();
  const cells = [
    { column: 0, row: 1 },
    { column: 1, row: 2 },
  ];
  await page.evaluate(show, {
    columns: new Grid().columns,
    plan: { colour: "black", goal: "draw", parts: [{ rule: "highinverse", cells }] },
  });
  await expect(page.locator(".fault")).toContainText(
    "“highinverse” on a2 and b3, so the steps below are not enough",
  );
  await expect(page.locator(".sign.unknown")).toHaveCount(2);
});

test("a plan is played to its win, with its cells marked and each move that leaves it explained", async ({
  board,
  page,
}) => {
  const [plan] = await showPlanAfter(board, "2445645");
  const allowed = followerOf(plan);
  const reasons = [];
  await board.button("Play this plan").click();
  await board.reload();
  for (;;) {
    await expect(board.title).toHaveText(/Follow the plan|The plan wins/);
    if ((await board.title.textContent()) !== "Follow the plan") break;
    const grid = await gridOn(board);
    const cells = allowed(grid);
    expect((await board.detail.textContent()).match(/[a-g]\d/g)).toEqual(cells);
    await expect(page.locator(".mark.good")).toHaveCount(cells.length);
    await expect(page.locator(".pairing").first()).toBeAttached();
    const wrong = grid.playable.find((cell) => !cells.includes(cell));
    if (wrong) {
      await page.keyboard.press(wrong[0]);
      await expect(board.title).toHaveText("That leaves the plan");
      const reason = await board.detail.textContent();
      expect(reason).toMatch(RegExp(`${wrong}|${cells[0]}`));
      reasons.push(reason);
      await board.button("Take it back").click();
    }
    await page.keyboard.press(cells[0][0]);
    await expect(page.locator(`[data-cell=${cells[0]}] .disc`)).toBeVisible();
  }
  expect(reasons.join(" ")).toMatch(/the other cell of that pair.*would have completed four/);
  await board.button("Leave").click();
  await expect(board.discs).toHaveCount(7);
  await expect(board.lines).toHaveCount(0);
});
