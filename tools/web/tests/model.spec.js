// What needs no browser.

import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { readStatus, readValue } from "../page/engine/replies.js";
import { OPENING_MOVES, keyOf, moveNumberOf, movesToLearn } from "../page/model/repertoire.js";
import { branchesOf, linesOf, startsWith, withLine, withMain } from "../page/model/tree.js";
import { Store } from "../page/storage/store.js";
import { statusHeadline, valueLabel } from "../page/ui/words.js";
import { seeded } from "./seeded.js";

test("a tree keeps every line once, and its branches can be told apart", () => {
  const { below } = seeded(1);
  let tree = { main: [], variations: [] };
  const added = Array.from({ length: 200 }, () =>
    Array.from({ length: 1 + below(6) }, () => `${1 + below(3)}`),
  );
  for (const line of added) tree = (below(4) === 0 ? withMain : withLine)(tree, line);
  const lines = linesOf(tree);
  expect(added.filter((moves) => !lines.some((line) => startsWith(line, moves)))).toEqual([]);
  expect(
    tree.variations.filter((moves) => lines.some((line) => line !== moves && startsWith(line, moves))),
  ).toEqual([]);
  const stems = (branch) =>
    branch.branches.flatMap((each) => [`${each.moves.slice(0, each.fork + 1)}`, ...stems(each)]);
  expect(new Set(stems(branchesOf(tree))).size).toBe(tree.variations.length);
});

test("when two tabs write in the same instant, both changes end up stored, once", () => {
  const items = new Map();
  const listeners = [];
  globalThis.localStorage = {
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
  };
  globalThis.addEventListener = (_, listener) => listeners.push(listener);
  const [first, second] = [0, 1].map(() => new Store("test", { read: (value) => value }, () => {}));
  const append = (word) => (old) => [...(old ?? []), word];
  first.change("", append("shared"));
  const before = items.get("test");
  first.change("", append("first"));
  items.set("test", before);
  second.change("", append("second"));
  for (const listener of [...listeners, ...listeners]) listener({ key: "test" });
  expect(JSON.parse(items.get("test")).value).toEqual(["shared", "second", "first"]);
});

test("the repertoire has a move for just the positions that it leads to", () => {
  const repertoire = JSON.parse(readFileSync(new URL("../page/repertoire.json", import.meta.url)));
  const drop = (stacks, column, colour) => stacks.with(column, [...stacks[column], colour]);
  const reached = new Set();
  function visit(stacks) {
    const [move] = movesToLearn(repertoire, stacks);
    if (!move) return;
    reached.add(keyOf(stacks));
    for (const column of stacks.keys()) visit(drop(drop(stacks, move - 1, "red"), column, "black"));
  }
  visit(Array(7).fill([]));
  expect([...reached].sort()).toEqual(Object.keys(repertoire).sort());
  expect(Math.max(...[...reached].map(moveNumberOf))).toBe(OPENING_MOVES);
});

test("a win is worded as the lines that it has", () => {
  const words = (connect, cells) =>
    statusHeadline({ connect, status: readStatus(["winner", "red", "line", cells]) }).detail;
  expect(words(5, "a1,b1,c1,d1,e1,f1")).toBe("Six in a row: a1, b1, c1, d1, e1, f1.");
  expect(words(4, "b4,c4,d4,e3,e4,f2,g1")).toBe(
    "2 lines at once: four from b4 to e4 and four from d4 to g1.",
  );
  expect(words(3, "a1,b1,b2,b3,c1,c3,d1")).toBe(
    "3 lines at once: four from a1 to d1, three from a1 to c3 and three from b1 to b3.",
  );
});

test("an estimate is a percentage where the engine gives chances, and never a certain one", () => {
  const label = (reply) => Object.values(valueLabel(readValue(reply.split(" ")))).join(" ");
  expect(label("unknown cp 35 wdl 520 200 280 refuted 9")).toBe("62% ?");
  expect(label("unknown cp 900 wdl 1000 0 0")).toBe("99% ?");
  expect(label("unknown cp -90")).toBe("Poor ?");
});
