#!/usr/bin/env python3
"""Time what a person waits for, each in a fresh process and with its start-up.

`analyze` proves every column of positions after 0 to 20 random drops. `review` grades whole
games between two players of one level, from 2 to 10 in turn.

    tools/latency.py analyze --count 10000
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Iterator

MOST_DISCS = 20
CELLS = 42


def converse(engine: str, commands: list[str]) -> list[str]:
    script = "".join(f"{command}\n" for command in commands)
    done = subprocess.run([engine], input=script, capture_output=True, text=True, check=True)
    return done.stdout.splitlines()


def random_positions(engine: str, seed: int) -> Iterator[str]:
    """Move lists that are legal and do not end the game, with each length as often as the next."""
    chance = random.Random(seed)
    while True:
        for discs in range(MOST_DISCS + 1):
            lists = [" ".join(chance.choices("1234567", k=discs)) for _ in range(20)]
            questions = [f"position startpos moves {moves}; query gameover" for moves in lists]
            answers = [line for line in converse(engine, questions) if line.startswith("response")]
            going_on = [moves for moves, answer in zip(lists, answers, strict=True) if "false" in answer]
            yield from going_on[:1]


def games(engine: str, seed: int) -> Iterator[str]:
    """Whole games. The first two moves are random, so that the high levels vary too."""
    chance = random.Random(seed)
    while True:
        for level in range(2, 11):
            opening = " ".join(chance.choices("1234567", k=2))
            start = [f"setoption name Seed value {chance.randrange(1, 1 << 32)}", f"move {opening}"]
            lines = converse(engine, [*start, *[f"play level {level}"] * CELLS, "history"])
            yield lines[-1].removeprefix("ok history ")


def milliseconds(engine: str, moves: str, task: str) -> float:
    started = time.perf_counter()
    lines = converse(engine, [f"position startpos moves {moves}", f"{task} movetime 600000"])
    elapsed = time.perf_counter() - started
    last_word = {line.split()[2]: line for line in lines if line.startswith(("info move", "info review"))}
    if lines[-1] != f"ok {task}" or any("unknown" in line for line in last_word.values()):
        sys.exit(f"latency: {task} did not prove everything after {moves}")
    return 1000 * elapsed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("task", choices=["analyze", "review"])
    parser.add_argument("--fourfall", default="target/release/fourfall", help="the program")
    parser.add_argument("--count", type=int, default=1000, help="how many positions or games")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if arguments.count < 1:
        parser.error("--count must be at least 1")
    source = (random_positions if arguments.task == "analyze" else games)(arguments.fourfall, arguments.seed)
    cases = [next(source) for _ in range(arguments.count)]
    timed = sorted((milliseconds(arguments.fourfall, moves, arguments.task), moves) for moves in cases)
    for name, share in [("median", 0.5), ("90 %", 0.9), ("99 %", 0.99), ("worst", 1.0)]:
        elapsed, moves = timed[round(share * (len(timed) - 1))]
        print(f"{name:>6}: {elapsed:7.1f} ms   {moves.replace(' ', '') or '-'}")


if __name__ == "__main__":
    main()
