// Solves files of `<moves> <score>` lines, such as Pascal Pons's test sets: node pons.js FILE...

import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { createEngine } from "fourfall";

const engine = await createEngine();
for (const file of process.argv.slice(2)) {
  const rows = readFileSync(file, "utf8").trim().split("\n");
  const before = process.cpuUsage();
  let right = 0;
  for (const [moves, expected] of rows.map((row) => row.split(" "))) {
    const { score } = await engine.solve(moves);
    if (score === Number(expected)) right++;
    else console.error(`${moves} gets ${score}, not ${expected}`);
  }
  const { user, system } = process.cpuUsage(before);
  const seconds = ((user + system) / 1e6).toFixed(2);
  console.log(`${basename(file)}: ${right} of ${rows.length} right, in ${seconds} s of processor time`);
  if (right < rows.length) process.exitCode = 1;
}
engine.close();
