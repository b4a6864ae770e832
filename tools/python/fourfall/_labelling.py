"""Many positions at once: making them, and their scores."""

import random
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _boards, _engine, _native
from ._game import Player, Position, Variant
from ._reading import warn


def label(
    boards: ArrayLike | Iterable[Position],
    *,
    weak: bool = False,
    movetime: int | None = None,
    nodes: int | None = None,
    threads: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
    turn: Player | ArrayLike | None = None,
) -> NDArray[np.float32]:
    """The score of each column of each board, for the side to move: (N, rows, columns) in, (N, columns) out.

    It also takes flat boards, planes, and lists of any other positions of one size. PopOut has as many columns again,
    for the pops. NaN stands for a move that cannot be played, so a finished game has nothing else. With `weak` the
    scores are 1, 0 and -1.

    Classic boards up to 7x6 are solved. Others get a second each by default; a move that is not proved by then is NaN
    too, with a warning. With a limit of `nodes` for each board in place of a time, the labels are the same on every
    machine. `turn` is the side to move in arrays, for all or as 1 or 2 for each.
    """
    stack = _boards.read(boards, variant, size, connect, turn)
    budget = _engine.budget(stack.rules, movetime, nodes)
    scores, unknown = _native.label(
        _engine.shared(), stack.checked, stack.width, bool(weak), budget, _boards.threads(threads)
    )
    if unknown:
        warn(f"{unknown} legal moves were not proved, and are NaN; more time, nodes or hash proves more")
    return np.frombuffer(scores, dtype=np.float32).reshape(stack.length, stack.width).copy()


def evaluate(
    boards: ArrayLike | Iterable[Position],
    *,
    threads: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
    turn: Player | ArrayLike | None = None,
) -> NDArray[np.float32]:
    """The network's chances of a win, a draw and a loss for the side to move, as (N, 3). It does not search.

    It takes the boards that `label` takes. A finished game has its result. Rules without a network raise ValueError.
    """
    checked, _, count = _boards.read(boards, variant, size, connect, turn)
    chances = _native.evaluate(_engine.shared(), checked, _boards.threads(threads))
    return np.frombuffer(chances, dtype=np.float32).reshape(count, 3).copy()


def policy(
    boards: ArrayLike | Iterable[Position],
    *,
    threads: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
    turn: Player | ArrayLike | None = None,
) -> NDArray[np.float32]:
    """The network's chance that each move is best, in the shape of `label`'s result. It does not search.

    A move that cannot be played has the chance 0, so a row adds up to 1 unless its game is over.
    """
    stack = _boards.read(boards, variant, size, connect, turn)
    chances = _native.policy(_engine.shared(), stack.checked, stack.width, _boards.threads(threads))
    return np.frombuffer(chances, dtype=np.float32).reshape(stack.length, stack.width).copy()


def generate(
    count: int,
    *,
    levels: tuple[int, int] | int | None = (2, 7),
    discs: tuple[int, int] | int | None = None,
    seed: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> NDArray[np.int8]:
    """Distinct unfinished boards as (count, rows, columns), from games between `levels`, or for None of random moves.

    Both ends of `levels` and `discs` are included. By default a board has at least 4 discs. A `seed` repeats the boards.
    """
    rules = _engine.rules(variant, size, connect)
    rows, columns = rules.shape
    cells = _native.generate(
        rules,
        _engine.count("count", count, least=0),
        _as_range("discs", (4, rows * columns - 1) if discs is None else discs),
        None if levels is None else _as_range("levels", levels),
        random.SystemRandom().getrandbits(63) if seed is None else _engine.count("seed", seed, least=0),
    )
    boards = np.frombuffer(cells, dtype=np.int8).reshape(-1, rows, columns).copy()
    if len(boards) < count:
        warn(f"only {len(boards)} of {count} boards were found; widen discs or levels")
    return boards


def _as_range(name: str, ends: tuple[int, int] | int) -> str:
    return "..".join(
        str(_engine.count(name, end, least=0))
        for end in (ends if isinstance(ends, (tuple, list)) else [ends])
    )
