import { hostSite } from "../measure/host.js";
import { Board, expect, test, withHastyReviews } from "./board.js";

const expectBook = (page, state) => expect(page.locator("html")).toHaveAttribute("data-book", state);
const untilStored = (page) => page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));

test("after one visit it works with the host gone, book and all, even if its cache was once deleted", async ({
  board,
  page,
  server,
}) => {
  await board.open();
  await expectBook(page, "loaded");
  await untilStored(page);
  await page.evaluate(async () => Promise.all((await caches.keys()).map((name) => caches.delete(name))));
  await board.open();
  await expectBook(page, "loaded");
  await expect.poll(() => page.evaluate(async () => Boolean(await caches.match("main.js")))).toBe(true);
  await server.stop();
  await board.open("index.html?pos=4455");
  await expect(board.move("3")).toHaveText("Win in 2");
  await expectBook(page, "loaded");
});

test("it is playable while the book is on its way, and a damaged book does no harm", async ({ page }) => {
  let deliver;
  const book = new Promise((resolve) => (deliver = resolve));
  const site = await hostSite((name, content) => (name.endsWith(".book") ? book : content));
  const board = new Board(page, site.url);
  await board.open();
  await board.play("4");
  await expect(board.discs).toHaveCount(2);
  deliver("<p>Please sign in to this network.</p>");
  await expectBook(page, "loaded");
  await board.open("?pos=44445533");
  await expectBook(page, "damaged");
  await expect(board.move("2")).toHaveText("Win in 1");
  site.stop();
});

test("when an engine fails the page says so, and carries on with another", async ({ page }) => {
  let isBroken = true;
  const site = await hostSite((name, content) => (name.endsWith(".wasm") && isBroken ? "no wasm" : content));
  const board = new Board(page, site.url);
  await page.addInitScript(() => delete Navigator.prototype.serviceWorker);
  await page.goto(`${site.url}?pos=4455`);
  await expect(board.trouble).toContainText("The engine could not be loaded");
  isBroken = false;
  await expect(board.move("3")).toHaveText("Win in 2");
  await expect(board.trouble).toBeEmpty();

  const replaced = page.waitForEvent("worker");
  for (const worker of page.workers())
    await worker.evaluate(() => postMessage({ kind: "failed", text: "a trap" }));
  await board.play("3");
  await replaced;
  await expect(board.chips).toHaveText(Array(7).fill("Loss in 1"));
  site.stop();
});

test("a network is fetched when its game needs it, and is there offline afterwards", async ({ page }) => {
  const asked = [];
  const site = await hostSite((name, content) => {
    if (/-[56]-\w+\.net$/.test(name)) asked.push(name.replace(/-\w+\.net/, ""));
    // Without a network, this search is refused.
    return name === "engine/engine.js"
      ? `${content}`.replace("`analyze ", "`analyze heuristic net ")
      : content;
  });
  const board = new Board(page, site.url);
  await board.open("?pos=4455");
  await expect(board.move("3")).toHaveText("Win in 2");
  expect(asked).toEqual([]);
  await untilStored(page);
  const five = "?size=9x7&connect=5&pos=55";
  await board.open(five);
  await expect(board.chips).toHaveText(Array(9).fill(/\?/));
  expect(asked).toEqual(["engine/classic-5"]);
  site.stop();
  await board.open(`${five}4`);
  await expect(board.chips).toHaveText(Array(9).fill(/\?/));
});

test("a search that cannot be interrupted gives way to a new worker", async ({ board, page }) => {
  await page.addInitScript(() => delete WebAssembly.Suspending);
  await board.open("?pos=&size=12x9");
  await expect(board.chips).toHaveText(Array(12).fill(/\?/));
  await board.view("Review");
  await board.paste("?size=12x9&pos=1,2,3,4,5,6,7,8,9,10,11,12,1,2,3,4,5,6,7,8,9,10,11,12");
  await expect(page.locator(".bar").first()).toBeVisible();
  const replaced = page.waitForEvent("worker");
  await board.paste("newgame classic 7x6 first red ; move 4 4 5");
  await replaced;
  await expect(board.detail).toHaveText("1 move changed the result.");
  await expect(board.trouble).toBeEmpty();
});

test("a review's estimates give way to proofs when the book arrives", async ({ page }) => {
  let deliver;
  const delivery = new Promise((resolve) => (deliver = resolve));
  const site = await hostSite((name, content) => {
    if (name.endsWith(".book")) return delivery.then(() => content);
    return name === "engine/engine.js" ? withHastyReviews(`${content}`) : content;
  });
  const board = new Board(page, site.url);
  await board.open();
  await board.view("Review");
  await board.paste("4444445671");
  await expect(board.button("Think longer")).toBeVisible();
  deliver();
  await expect(board.detail).toHaveText(/changed the result/);
  site.stop();
});
