#!/usr/bin/env python3
"""Time `fourfall solve` beside another solver, in alternating runs, and check that they agree.

The peer is any command that reads a position a line and prints `<position> <value>`. If its standard error
says `<n> nodes`, that is reported too. Peak memory needs a Unix.

    tools/compare.py --peer 'path/to/peer' - middle-medium.txt begin-hard.txt:50
"""

import argparse
import os
import re
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path


class ComparisonError(Exception):
    """A solver failed, or gave another answer."""


@dataclass
class Problem:
    position: str
    expected: str | None


@dataclass
class Run:
    seconds: float
    nodes: int | None
    peak_mib: float
    values: list[str]


def read_set(name: str) -> list[Problem]:
    """Read `-` (the empty board), `FILE`, or `FILE:N` (its first N positions)."""
    if name == "-":
        return [Problem("-", None)]
    path, colon, count = name.rpartition(":")
    if not (colon and count.isdigit()):
        path, count = name, ""
    problems = []
    for line in Path(path).read_text(encoding="utf-8-sig").splitlines():
        fields = line.split("\t") if "\t" in line else line.split()
        if len(fields) == 2:
            if re.fullmatch(r"-?\d+", fields[1]):
                problems.append(Problem(fields[0], fields[1]))
        elif fields:
            problems.append(Problem(line.strip(), None))
    return problems[: int(count)] if count else problems


def run(command: list[str], problems: list[Problem]) -> Run:
    with (
        tempfile.TemporaryFile("w+") as lines,
        tempfile.TemporaryFile("w+") as output,
        tempfile.TemporaryFile("w+") as log,
    ):
        lines.writelines(f"{problem.position}\n" for problem in problems)
        lines.seek(0)
        environment = os.environ | {"RUST_LOG": "info"}
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=lines, stdout=output, stderr=log, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        log.seek(0)
        values = [line.split()[-1] for line in output if line.strip()]
        said = log.read()
    if process.returncode != 0 or len(values) != len(problems):
        answered = f"{len(values)} answers to {len(problems)} positions"
        raise ComparisonError(f"{command[0]} ended with {process.returncode} and {answered}\n{said}")
    nodes = re.search(r"(\d+) nodes", said)
    peak_mib = usage.ru_maxrss / (1 << 20 if sys.platform == "darwin" else 1 << 10)
    return Run(seconds, int(nodes[1]) if nodes else None, peak_mib, values)


def check(problems: list[Problem], ours: Run, theirs: Run) -> None:
    for problem, our, their in zip(problems, ours.values, theirs.values, strict=True):
        if our != their or problem.expected not in (None, our):
            raise ComparisonError(
                f"{problem.position}: fourfall says {our}, the peer {their}, the file {problem.expected}"
            )


def median_seconds(runs: list[Run]) -> float:
    return statistics.median(each.seconds for each in runs)


def summary(runs: list[Run]) -> str:
    nodes = "?" if runs[0].nodes is None else f"{runs[0].nodes / 1e6:.2f}"
    return f"{median_seconds(runs):.3f} | {nodes} | {max(each.peak_mib for each in runs):.0f}"


def compare(name: str, fourfall: list[str], peer: list[str], rounds: int) -> float:
    """Print one row of the table, and return how many times as fast fourfall was."""
    problems = read_set(name)
    ours: list[Run] = []
    theirs: list[Run] = []
    for _ in range(rounds):
        ours.append(run(fourfall, problems))
        theirs.append(run(peer, problems))
        check(problems, ours[-1], theirs[-1])
    ratio = median_seconds(theirs) / median_seconds(ours)
    label = "empty board" if name == "-" else Path(name).name
    print(f"| {label} | {summary(ours)} | {summary(theirs)} | {ratio:.2f} |", flush=True)
    return ratio


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--peer", required=True, help="the other solver's command")
    parser.add_argument("--fourfall", default="target/release/fourfall", help="the program")
    parser.add_argument("--flags", default="", help="more flags for it, as in --flags='--size 9x5'")
    parser.add_argument("--books", action="store_true", help="let it use its opening books")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; the median counts")
    parser.add_argument("sets", nargs="+", help="- for the empty board, FILE, or FILE:N for its first N")
    arguments = parser.parse_args()
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    books = [] if arguments.books else ["--no-book"]
    fourfall = [arguments.fourfall, "solve", *books, *shlex.split(arguments.flags)]
    peer = shlex.split(arguments.peer)
    print("| Positions | fourfall: s | M nodes | MiB | Peer: s | M nodes | MiB | Ratio |")
    print("|---" * 8 + "|")
    try:
        ratios = [compare(name, fourfall, peer, arguments.rounds) for name in arguments.sets]
    except (ComparisonError, OSError) as error:
        sys.exit(f"compare: {error}")
    print(f"\nGeometric mean: {statistics.geometric_mean(ratios):.2f}")


if __name__ == "__main__":
    main()
