// What a TypeScript project sees of the package. It is checked, and not run.

import { EngineError, compareValues, createEngine, type Move, type Value } from "fourfall";

const engine = await createEngine({ hash: 16 });
const { signal } = new AbortController();
export const score: number | null = (await engine.solve("4453")).score;
export const values: Map<Move, Value> = await engine.analyze([[0, 1]], { movetime: 100 });
export const best = [...values.values()].sort(compareValues).at(-1);
export const move: Move = await engine.bestMove([3, "p4"], {
  level: 4,
  variant: "popout",
  size: "8x7",
  signal,
});
export const sentence: string = (await engine.why("4453", move, { nodes: 1000 })).sentence;
export const lines: string[] = await engine.send("newgame popout", { onLine: (line) => line.length });
export const codeOf = (error: unknown): string => (error instanceof EngineError ? error.code : "");

// @ts-expect-error A number is no position.
await engine.solve(4453);
// @ts-expect-error There is no such variant.
await engine.solve("4453", { variant: "pop10" });
// @ts-expect-error Only a move has a level.
await engine.analyze("4453", { level: 4 });
