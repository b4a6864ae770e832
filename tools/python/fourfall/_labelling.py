"""The scores of many positions at once."""

import os
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _engine, _native
from ._arrays import as_cells, as_numbers, has_planes, merge_planes
from ._game import Game, Player, Position, Variant
from ._reading import warn


def label(
    boards: ArrayLike | Iterable[Position],
    *,
    weak: bool = False,
    movetime: int | None = None,
    threads: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    turn: Player | ArrayLike | None = None,
) -> NDArray[np.float32]:
    """The score of each column of each board, for the side to move: (N, rows, columns) in, (N, columns) out.

    It also takes flat boards, planes, and lists of any other positions of one size. PopOut has as many columns again,
    for the pops. NaN stands for a move that cannot be played, so a finished game has nothing else. With `weak` the
    scores are 1, 0 and -1.

    Classic boards up to 7x6 are solved. Others get a second each by default; a move that is not proved by then is NaN
    too, with a warning. `turn` is the side to move in arrays, for all or as 1 or 2 for each.
    """
    if isinstance(boards, (str, bytes, Mapping, Game)) or not isinstance(boards, Iterable):
        raise TypeError("label takes many positions; put one in a list, or use analyze")
    items = boards if hasattr(boards, "__array__") else list(boards)
    numbers = _as_stack(items, _native.Rules(variant or "classic", size or "7x6").shape)
    if numbers is None:
        if turn is not None:
            raise ValueError("turn is for arrays; make a Game of each position to give it one")
        checked, rules, count = _of_positions(items, variant, size)
    else:
        checked, rules, count = _of_numbers(numbers, variant or "classic", turn)
    if checked.warning:
        warn(checked.warning.replace("add b after the board", "give turn"))
    width = rules._inner.shape[1] * (2 if rules.variant == "popout" else 1)
    budget = _engine.budget(movetime, rules.variant, rules._inner.shape)
    threads = _cores() if threads is None else _engine.count("threads", threads)
    scores, unknown = _native.label(_engine.shared(), checked, width, bool(weak), budget, threads)
    if unknown:
        warn(f"{unknown} legal moves were not proved in time, and are NaN; a longer movetime proves more")
    return np.frombuffer(scores, dtype=np.float32).reshape(count, width).copy()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _as_stack(items: Any, shape: tuple[int, int]) -> NDArray[np.uint8] | None:
    """The cells as (N, rows, columns), unless the items are something else than boards of numbers."""
    if isinstance(items, list) and any(isinstance(item, (str, Mapping, Game)) for item in items):
        return None
    try:
        numbers = as_numbers(items)
    except (TypeError, ValueError):
        return None
    if numbers.ndim == 4 and has_planes(numbers.shape[1:]):
        return merge_planes(numbers)
    if numbers.ndim == 3:
        return as_cells(numbers)
    if numbers.ndim == 2 and numbers.shape[1] == shape[0] * shape[1] and numbers.max(initial=0) <= 2:
        return as_cells(numbers).reshape(-1, *shape)
    if numbers.ndim == 1 and numbers.size:
        raise TypeError("numbers are no positions; keep moves as text, as read_csv(..., dtype=str) does")
    if numbers.size and not isinstance(items, list) or numbers.shape == shape and numbers.max() <= 2:
        raise ValueError(
            f"an array of shape {numbers.shape} is not (N, rows, columns); for one board, use board[None]"
        )
    return None


def _of_numbers(cells: NDArray[np.uint8], variant: Variant, turn: Any) -> tuple[_native.Boards, Game, int]:
    count, rows, columns = cells.shape
    rules = Game(variant=variant, size=f"{columns}x{rows}")
    names = {None: 0, "red": 1, "black": 2}
    turns = np.asarray(names.get(turn, -2) if isinstance(turn, (str, type(None))) else turn)
    if turns.shape not in ((), (count,)) or turn is not None and not np.isin(turns, (1, 2, -1)).all():
        raise ValueError("turn is 'red' or 'black' for all boards, or an array with 1 or 2 for each")
    sides = np.broadcast_to(as_cells(turns.reshape(-1)), count)
    return (
        _native.Boards.of_cells(_native.Rules(variant, rules.size), cells.tobytes(), sides.tobytes()),
        rules,
        count,
    )


def _of_positions(items: Any, variant: Variant | None, size: str | None) -> tuple[_native.Boards, Game, int]:
    games: list[Game] = []
    for index, item in enumerate(items):
        try:
            if item is None:
                raise TypeError("None is no position")
            games.append(Game(item, variant=variant, size=size))
        except (TypeError, ValueError) as error:
            raise type(error)(f"board {index}: {error}") from None
        if (games[-1].variant, games[-1].size) != (games[0].variant, games[0].size):
            raise ValueError(
                f"board {index} is {games[-1].variant} {games[-1].size}, unlike the first; label each kind apart"
            )
    rules = games[0] if games else Game(variant=variant, size=size)
    return _native.Boards.of_games([game._inner for game in games]), rules, len(games)
