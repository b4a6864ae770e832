// How soon the static site has every value on the screen, and whether it stalls: node tools/web/measure/latency.js [count]
// A position is a game of random moves, cut at a random length of 0 to 36 plies. The same ones come every time.

import { chromium } from "@playwright/test";
import { createEngine } from "../../js/src/node.js";
import { LAUNCH, hostSite } from "./host.js";

const GOAL_MS = 300;
const SEARCH_MS = 10_000;

/** @param {number} count */
async function randomGames(count) {
  const engine = await createEngine();
  /** @param {string[]} moves */
  const legalAfter = async (moves) =>
    (await engine.send(`position startpos moves ${moves.join(" ")}; legal`))[0].split(" ").slice(2);
  let seed = 1;
  /** @param {number} below */
  const random = (below) => (seed = (seed * 48271) % 2147483647) % below;

  const games = [];
  while (games.length < count) {
    const plies = random(37);
    /** @type {string[]} */
    let moves = [];
    for (
      let legal = await legalAfter(moves);
      moves.length < plies || legal.length === 0;
      legal = await legalAfter(moves)
    ) {
      moves = legal.length > 0 ? [...moves, legal[random(legal.length)]] : [];
    }
    games.push(moves.join(""));
  }
  engine.close();
  return games;
}

/** Runs in the page: the time from a paste to the frame in which every column has a proved value. @param {string} moves */
async function timeValues(moves) {
  const clipboardData = new DataTransfer();
  clipboardData.setData("text", moves || "-");
  const started = performance.now();
  dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
  for (;;) {
    await new Promise(requestAnimationFrame);
    const { analysed } = JSON.parse(sessionStorage["fourfall.tab"]);
    const isShown =
      analysed.moves.join("") === moves &&
      document.querySelectorAll("[data-cell] .disc").length === moves.length;
    const chips = [...document.querySelectorAll(".chip")];
    if (isShown && chips.length > 0 && chips.every((chip) => /Draw|in \d/.test(chip.textContent)))
      return performance.now() - started;
  }
}

/** Runs in the page: the longest time between two frames. @param {number} ms */
async function longestGap(ms) {
  const started = performance.now();
  let [last, longest] = [started, 0];
  while (last - started < ms) {
    await new Promise(requestAnimationFrame);
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
  }
  return longest;
}

const games = await randomGames(Number(process.argv[2] ?? 500));
const site = await hostSite();
const browser = await chromium.launch(LAUNCH);
const page = await browser.newPage({ reducedMotion: "reduce" });
await page.goto(`${site.url}?pos=`);
await page.locator("html[data-book=loaded] .chip").first().waitFor();

/** @type {number[]} */
const times = [];
for (const moves of games) {
  // The empty board comes between, so that no position is mistaken for the one before it.
  await page.evaluate(timeValues, "");
  times.push(await page.evaluate(timeValues, moves));
}
times.sort((a, b) => a - b);
/** @param {number} part */
const at = (part) => `${times[Math.ceil(part * times.length) - 1].toFixed(0)} ms`;
const share = (100 * times.filter((time) => time <= GOAL_MS).length) / times.length;
console.log(`${times.length} positions: median ${at(0.5)}, 95th percentile ${at(0.95)}, slowest ${at(1)}`);
console.log(`within ${GOAL_MS} ms: ${share.toFixed(1)} %`);

await page.goto(`${site.url}?pos=&size=12x9`);
await page.locator(".chip").first().waitFor();
const gap = await page.evaluate(longestGap, SEARCH_MS);
console.log(`longest gap between frames in ${SEARCH_MS / 1000} s of search on 12x9: ${gap.toFixed(0)} ms`);

await browser.close();
site.stop();
