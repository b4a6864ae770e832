#!/usr/bin/env python3
"""Hold the engine's estimates against proofs.

`kept` says how often `go` keeps the result, in a table of positions with the exact score after each column.
`calibration` plays games, asks for the chances of each unproved move late in each, and then proves the moves.

    tools/strength.py kept openings.tsv --size 8x7 --go 'movetime 200'
    tools/strength.py calibration --count 200
"""

import argparse
import random
import subprocess
from collections.abc import Iterator
from pathlib import Path

SIZES = [(8, 7), (8, 8), (9, 7), (10, 8)]


def converse(given: argparse.Namespace, commands: list[str]) -> list[list[str]]:
    setup = ["setoption name ShowWDL value true", f"setoption name EvalFile value {given.network}"]
    script = "".join(f"{command}\n" for command in setup + commands)
    done = subprocess.run([given.fourfall], input=script, capture_output=True, text=True, check=True)
    return [line.split() for line in done.stdout.splitlines()]


def outcome(score: str) -> int:
    return -2 if score == "-" else (int(score) > 0) - (int(score) < 0)


def kept(given: argparse.Namespace) -> None:
    rows = [line.split("\t") for line in given.table.read_text(encoding="utf-8-sig").splitlines()[1:]]
    lines = converse(given, [f"newgame {given.size}; move {row[0]}; go {given.go}" for row in rows])
    moves = [int(words[1]) for words in lines if words[0] == "bestmove"]
    count = sum(
        outcome(row[move]) == max(map(outcome, row[1:])) for row, move in zip(rows, moves, strict=True)
    )
    print(f"kept {count} of {len(rows)}: {100 * count / len(rows):.1f} %")


def late_positions(given: argparse.Namespace) -> Iterator[str]:
    """The commands that set up positions of games between strong players who sometimes err."""
    chance = random.Random(given.seed)
    while True:
        columns, rows = chance.choice(SIZES)
        plays = chance.choices(
            ["play nodes 1000", "play level 6"], [4, 1], k=columns * rows - given.empty_cells
        )
        start = [f"setoption name Seed value {chance.randrange(1, 1 << 32)}", f"newgame {columns}x{rows}"]
        *_, status, export = converse(given, [*start, *["play level 1"] * 4, *plays[4:], "status", "export"])
        if status[2] == "turn":
            yield " ".join(export[2:])


def calibration(given: argparse.Namespace) -> None:
    tenths: list[list[tuple[int, bool]]] = [[] for _ in range(10)]
    for position, _ in zip(late_positions(given), range(given.count), strict=False):
        lines = converse(given, [position, f"analyze nodes {given.nodes}"])
        last = {words[2]: words for words in lines if words[:2] == ["info", "move"]}
        chances = {move: int(words[words.index("wdl") + 1]) for move, words in last.items() if "wdl" in words}
        lines = converse(given, [position, *(f"move {move}; solve weak; undo" for move in chances)])
        proofs = [words[2] for words in lines if words[:2] == ["ok", "solve"]]
        for win, proof in zip(chances.values(), proofs, strict=True):
            tenths[min(win // 100, 9)].append((win, proof == "loss"))
    print("| Chance of a win | Moves | Said | Proved wins |\n|---|--:|--:|--:|")
    for tenth, moves in enumerate(tenths):
        said, won = (sum(column) / len(moves) for column in zip(*moves, strict=True)) if moves else (0, 0)
        print(
            f"| {10 * tenth} to {10 * tenth + 10} % | {len(moves)} | {said / 10:.0f} % | {100 * won:.0f} % |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--fourfall", default="target/release/fourfall", help="the program")
    parser.add_argument("--network", default="<empty>", help="a network in place of the built-in one")
    tasks = parser.add_subparsers(required=True)
    task = tasks.add_parser("kept")
    task.add_argument("table", type=Path, help="a header, then moves and scores with tabs between them")
    task.add_argument("--size", default="7x6")
    task.add_argument("--go", default="movetime 200", help="the words of the search")
    task.set_defaults(run=kept)
    task = tasks.add_parser("calibration")
    task.add_argument("--count", type=int, default=200, help="how many positions")
    task.add_argument("--empty-cells", type=int, default=36, help="in each position")
    task.add_argument("--nodes", type=int, default=10_000, help="for each analysis")
    task.add_argument("--seed", type=int, default=1)
    task.set_defaults(run=calibration)
    given = parser.parse_args()
    given.run(given)


if __name__ == "__main__":
    main()
