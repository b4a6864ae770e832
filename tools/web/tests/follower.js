// A reader of plans who knows the rules of the game, and otherwise only what the page draws and says.

const cellsIn = (text) => text.match(/\b[a-l]\d+\b/g) ?? [];
const sorted = (groups) => groups.map((cells) => cells.toSorted().join()).sort();

/** Runs in the page: the numbered steps, and where the strokes end and the signs stand. */
export function readPlan(root) {
  const rows = Math.floor(root.querySelector(".picture").viewBox.baseVal.height / 100);
  const cellAt = ({ x, y }) => "abcdefghijkl"[Math.floor(x / 100)] + (rows - Math.floor(y / 100));
  const all = (selector) => [...root.querySelectorAll(selector)];
  const strokes = (selector) =>
    all(selector).map((path) =>
      [0, path.getTotalLength()].map((length) => cellAt(path.getPointAtLength(length))),
    );
  const signs = (selector) =>
    all(selector).map(({ parentNode }) => {
      const { e: x, f: y } = parentNode.transform.baseVal[0].matrix;
      return cellAt({ x, y });
    });
  return {
    promise: root.querySelector(".plan-words .fact").textContent,
    steps: all(".steps li").map((step) => step.textContent),
    drawn: {
      pairs: strokes(".pairing"),
      crosses: signs(".cross"),
      bonds: strokes(".bond"),
      bars: signs(".bars"),
    },
  };
}

/** The pairs, and the groups of cells to avoid while all of a group are empty. */
export function wordsOf({ steps }) {
  const text = steps.join(" ").replaceAll("\u2060", "");
  return {
    pairs: sorted((text.match(/\w+–\w+/g) ?? []).map(cellsIn)),
    avoided: sorted([
      ...cellsIn(/never on a cross \(.*?\)/.exec(text)?.[0] ?? "").map((cell) => [cell]),
      ...(text.match(/not on the bars at .*? while both are empty/g) ?? []).map(cellsIn),
    ]),
  };
}

/** The same from the drawing. A bond counts only between two barred cells. */
export const drawingOf = ({ drawn: { pairs, crosses, bonds, bars } }) => ({
  pairs: sorted(pairs),
  avoided: sorted([
    ...crosses.map((cell) => [cell]),
    ...bonds.filter((ends) => ends.every((cell) => bars.includes(cell))),
  ]),
});

/** A classic board of 7x6. Each column is a string of `r` and `b`, from the bottom. */
export class Grid {
  constructor(columns = Array(7).fill(""), turn = "r", last = null) {
    Object.assign(this, { columns, turn, last });
  }

  static after = (moves) => [...moves].reduce((grid, move) => grid.drop("abcdefg"[move - 1]), new Grid());

  get playable() {
    return this.columns.flatMap((column, x) => (column.length < 6 ? "abcdefg"[x] + (column.length + 1) : []));
  }

  isEmpty = (cell) => this.columns[cell.charCodeAt(0) - 97].length < cell[1];

  drop(cell) {
    const x = cell.charCodeAt(0) - 97;
    const columns = this.columns.with(x, this.columns[x] + this.turn);
    return new Grid(columns, this.turn === "r" ? "b" : "r", cell[0] + columns[x].length);
  }

  wins = (cell) => {
    const [x, y] = [cell.charCodeAt(0) - 97, cell[1] - 1];
    const run = (dx, dy, n = 1) =>
      this.columns[x + n * dx]?.[y + n * dy] === this.turn ? run(dx, dy, n + 1) : n - 1;
    return [
      [1, 0],
      [0, 1],
      [1, 1],
      [1, -1],
    ].some(([dx, dy]) => run(dx, dy) + run(-dx, -dy) >= 3);
  };
}

/** Gives the cells of the first step that can be done, in the order in which they are said. */
export function followerOf(plan) {
  const { pairs, avoided } = Object.fromEntries(
    Object.entries(wordsOf(plan)).map(([name, groups]) => [name, groups.map(cellsIn)]),
  );
  const meanings = [
    [/^Complete four in a row/, (grid) => grid.playable.filter(grid.wins)],
    [
      /has just dropped in one cell of a pair and the other is empty, take it/,
      (grid) => (pairs.find((pair) => pair.includes(grid.last)) ?? []).filter(grid.isEmpty),
    ],
    [
      /^Drop anywhere/,
      (grid) =>
        grid.playable.filter(
          (cell) => !avoided.some((group) => group.includes(cell) && group.every(grid.isEmpty)),
        ),
    ],
  ];
  const steps = plan.steps.map((step) => meanings.find(([words]) => words.test(step))[1]);
  return (grid) => steps.map((step) => step(grid)).find((cells) => cells.length > 0) ?? [];
}

/** Whether the promise is kept against every reply, whichever allowed cell the follower picks. */
export function keepsPromise(plan, start, allowed = followerOf(plan)) {
  const isDrawEnough = plan.promise.includes("at least a draw");
  const seen = new Set();
  function holds(grid) {
    if (seen.has(`${grid.columns}`)) return true;
    seen.add(`${grid.columns}`);
    if (grid.playable.length === 0) return isDrawEnough;
    return grid.playable.every((reply) => {
      if (grid.wins(reply)) return false;
      const next = grid.drop(reply);
      if (next.playable.length === 0) return isDrawEnough;
      const cells = allowed(next);
      return (
        cells.length > 0 &&
        cells.every((cell) => next.playable.includes(cell) && (next.wins(cell) || holds(next.drop(cell))))
      );
    });
  }
  return plan.promise[0].toLowerCase() !== start.turn && holds(start);
}
