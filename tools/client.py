#!/usr/bin/env python3
"""A small frontend for fourfall, to start your own from. It knows none of the rules.

Usage: client.py [--engine PATH] [--variant popout] [--size 7x6] [--level 4]
Type a move (4, p4), undo or quit. protocol.md explains the conversation.
"""

import argparse
import subprocess
import sys
from collections.abc import Iterator


class RefusedError(Exception):
    """The engine refused a command, which changed nothing."""


class Engine:
    """A fourfall process, and the game as it has described it."""

    def __init__(self, path: str) -> None:
        self.process = subprocess.Popen(
            [path], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
        )
        self.columns: list[list[str]] = []  # the colours in each, from the bottom
        self.rows = 0

    def stream(self, command: str) -> Iterator[list[str]]:
        """Send a command, and yield the words of each line up to its final one."""
        assert self.process.stdin and self.process.stdout
        print(command, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            words = line.split()
            if words[0] == "error" and words[1] != "no-memory":
                raise RefusedError(" ".join(words[2:]))
            self.follow(words)
            yield words
            if words[0] == "ok":
                return
        raise ConnectionError("the engine has exited")

    def ask(self, command: str) -> list[str]:
        """The words of a command's final line, after `ok` and the command's name."""
        *_, final = self.stream(command)
        return final[2:]

    def follow(self, words: list[str]) -> None:
        """Keep the discs in step with the engine. A GUI would animate here."""
        match words:
            case ["ok", "newgame", _, size, *_]:
                width, self.rows = map(int, size.split("x"))
                self.columns = [[] for _ in range(width)]
            case ["info", "drop", colour, cell, *_]:
                self.column_of(cell).append(colour)
            case ["info", "pop", _, cell, *_]:
                self.column_of(cell).pop(0)
            case ["info", "undo", "drop", _, cell, *_]:
                self.column_of(cell).pop()
            case ["info", "undo", "pop", colour, cell, *_]:
                self.column_of(cell).insert(0, colour)

    def column_of(self, cell: str) -> list[str]:
        return self.columns[ord(cell[0]) - ord("a")]

    def close(self) -> None:
        self.process.communicate("stop\nquit\n")


def draw(engine: Engine) -> None:
    for row in reversed(range(engine.rows)):
        discs = (c[row][0].upper() if row < len(c) else "." for c in engine.columns)
        print("".join(f"{disc:>3}" for disc in discs))
    print("".join(f"{index + 1:>3}" for index in range(len(engine.columns))))


def short_value(verdict: list[str]) -> str:
    """W5 wins in five plies, L4 loses in four, = draws, and +35 is a guess."""
    match verdict:
        case ["win" | "loss" as outcome, "plies", plies, *_]:
            return outcome[0].upper() + plies
        case ["unknown", "cp", cp, *_]:
            return f"{int(cp):+}"
        case ["draw", *_]:
            return "="
        case _:
            return verdict[0][0].upper()


def show_values(engine: Engine, movetime: int) -> None:
    """Show the value of each move, rewriting the line as the values improve."""
    values = dict.fromkeys(engine.ask("legal"), "?")

    def summary() -> str:
        return "  ".join(f"{move}:{value}" for move, value in values.items())

    for words in engine.stream(f"analyze movetime {movetime}"):
        if words[:2] == ["info", "move"]:
            values[words[2]] = short_value(words[3:])
            if sys.stdout.isatty():
                print(summary(), end="\x1b[K\r", flush=True)
    print(summary())


def obey(engine: Engine, typed: str, level: int) -> None:
    """Make the player's move and the engine's answer, or take both back."""
    if typed == "undo":
        # The player started, so an odd history ends with a move of theirs.
        engine.ask(f"undo {2 - len(engine.ask('history')) % 2}")
    elif typed not in engine.ask("legal"):
        raise RefusedError(f"type one of: {' '.join(engine.ask('legal'))} undo quit")
    elif engine.ask(f"move {typed}")[1] == "turn":
        print("engine plays", engine.ask(f"play level {level}")[0])


def play(engine: Engine, level: int, movetime: int) -> None:
    while True:
        draw(engine)
        status = engine.ask("status")
        print(*status)
        if status[0] == "turn":
            show_values(engine, movetime)
        typed = input("> ").strip().lower()
        if typed == "quit":
            return
        try:
            obey(engine, typed, level)
        except RefusedError as refusal:
            print(refusal)


def main() -> None:
    parser = argparse.ArgumentParser(description="Play against fourfall.")
    parser.add_argument("--engine", default="fourfall", help="the engine's path")
    parser.add_argument("--variant", default="classic", choices=["classic", "popout"])
    parser.add_argument("--size", default="7x6")
    parser.add_argument("--level", type=int, default=4, choices=range(1, 11))
    parser.add_argument("--movetime", type=int, default=500, help="ms of analysis")
    options = parser.parse_args()
    try:
        engine = Engine(options.engine)
    except OSError as error:
        sys.exit(f"cannot start the engine: {error}; give its path with --engine")
    try:
        engine.ask(f"newgame {options.variant} {options.size}")
        play(engine, options.level, options.movetime)
    except (EOFError, KeyboardInterrupt):
        print()
    except (RefusedError, ConnectionError) as error:
        sys.exit(str(error))
    finally:
        engine.close()


if __name__ == "__main__":
    main()
