#!/usr/bin/env python3
"""Measures how `fourfall solve` scales with the length of a CSV file, `fourfall.label` beside it, and `fourfall.evaluate`.

The positions come from `fourfall generate`. `label` and `evaluate` need the Python package installed.
"""

import argparse
import csv
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

# It runs in a fresh process, as the command line does, and prints the seconds of the call alone.
LABEL = """
import sys, time, numpy, fourfall
boards = numpy.array([fourfall.Game(line).board for line in open(sys.argv[1])])
started = time.perf_counter()
fourfall.label(boards, threads=int(sys.argv[2]))
print(time.perf_counter() - started)
"""
EVALUATE = """
import sys, time, numpy, fourfall
boards = numpy.resize(fourfall.generate(min(int(sys.argv[1]), 20_000), levels=None, seed=1), (int(sys.argv[1]), 6, 7))
started = time.perf_counter()
fourfall.evaluate(boards)
print(time.perf_counter() - started)
"""


@dataclass(frozen=True)
class Cost:
    seconds: float
    mib: float


def measure(command: list[str]) -> Cost:
    """Peak memory is polled from /proc, since a child's own figure starts at its parent's."""
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as child:
        while child.poll() is None:
            status = Path(f"/proc/{child.pid}/status")
            lines = status.read_text().splitlines() if status.exists() else []
            peak = max([peak, *(int(line.split()[1]) for line in lines if line.startswith("VmHWM"))])
            time.sleep(0.005)
    if child.returncode:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(time.perf_counter() - started, peak / 1024)


def generate(engine: str, count: int, discs: str) -> list[dict[str, str]]:
    command = [engine, "generate", "--count", str(count), "--discs", discs, "--seed", "1", "--format", "csv"]
    return list(
        csv.DictReader(
            io.StringIO(subprocess.run(command, capture_output=True, text=True, check=True).stdout)
        )
    )


def scale(engine: str, count: int, rounds: int, folder: Path) -> None:
    # The book answers these, so the solver's table stays as it is and the reader is what is measured.
    rows = generate(engine, count, "6..12")
    for length in count, 10 * count:
        path = folder / "table.csv"
        with path.open("w") as file:
            file.write("id,moves,score,note\n")
            file.writelines(
                f'{n},{row["input"]},{row["value"]},"row {n}, seen"\n'
                for n, row in enumerate(islice(cycle(rows), length))
            )
        costs = [
            measure([engine, "solve", "--format", "csv", "--hash", "1", str(path)]) for _ in range(rounds)
        ]
        print(
            f"{length} rows: {statistics.median(cost.seconds for cost in costs):.2f} s, {max(cost.mib for cost in costs):.1f} MiB"
        )


def label(engine: str, count: int, rounds: int, folder: Path) -> None:
    path, threads = folder / "boards.txt", str(os.cpu_count())
    path.write_text("".join(row["fen"] + "\n" for row in generate(engine, count, "6..38")))
    ours, python = [], []
    for _ in range(rounds):
        ours.append(measure([engine, "solve", "--analyze", "--threads", threads, str(path)]).seconds)
        python.append(
            float(
                subprocess.run(
                    [sys.executable, "-I", "-c", LABEL, path, threads], capture_output=True, check=True
                ).stdout
            )
        )
    line, call = statistics.median(ours), statistics.median(python)
    print(
        f"{count} boards on {threads} threads: command line {line:.2f} s, label {call:.2f} s, ratio {call / line:.2f}"
    )


def evaluate(_engine: str, count: int, rounds: int, _folder: Path) -> None:
    command = [sys.executable, "-I", "-c", EVALUATE, str(count)]
    seconds = statistics.median(float(subprocess.check_output(command)) for _ in range(rounds))
    print(f"{count} boards of 7x6 in {seconds:.2f} s: {count / seconds:.0f} a second")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("task", choices=["scale", "label", "evaluate"])
    parser.add_argument("--fourfall", default="target/release/fourfall", help="the program")
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        task = {"scale": scale, "label": label, "evaluate": evaluate}[arguments.task]
        task(arguments.fourfall, arguments.count, arguments.rounds, Path(folder))


if __name__ == "__main__":
    main()
