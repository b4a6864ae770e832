"""Many positions of the same rules, as the native half takes them."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _engine, _native, _open_spiel
from ._arrays import as_cells, as_numbers, has_planes, read_planes
from ._game import Game, Variant


class Boards(NamedTuple):
    checked: _native.Boards
    rules: _native.Rules
    length: int

    @property
    def width(self) -> int:
        """The places in a row of labels: each drop, and in PopOut then each pop."""
        return self.rules.shape[1] * (2 if self.rules.variant == "popout" else 1)


def read(boards: Any, variant: Variant | None, size: str | None, connect: int | None, turn: Any) -> Boards:
    if isinstance(boards, (str, bytes, Mapping, Game)) or not isinstance(boards, Iterable):
        raise TypeError("this takes many positions; put one in a list, or use analyze")
    items = boards if hasattr(boards, "__array__") else list(boards)
    rules = _engine.rules(variant, size, connect)
    cells = _as_stack(items, rules, size is not None, turn is not None)
    if cells is None and turn is not None:
        raise ValueError("turn is for arrays; make a Game of each position to give it one")
    if cells is None:
        return _of_positions(items, variant, size, connect)
    if size is not None and cells.shape[1:] != rules.shape:
        raise ValueError(f"the boards' size is {cells.shape[2]}x{cells.shape[1]}, not {size}")
    return _of_cells(cells, rules, turn)


def threads(wanted: int | None) -> int:
    if wanted is not None:
        return _engine.count("threads", wanted)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _as_stack(items: Any, rules: _native.Rules, has_size: bool, has_turn: bool) -> NDArray[np.uint8] | None:
    """The cells as (N, rows, columns), unless the items are something else than boards of numbers."""
    if isinstance(items, list) and any(isinstance(item, (str, Mapping, Game)) for item in items):
        return None
    try:
        numbers = as_numbers(items)
    except (TypeError, ValueError):
        return None
    if _open_spiel.is_tensor(numbers):
        return _open_spiel.read_tensors(numbers, rules, has_size, has_turn)
    if numbers.ndim == 4 and has_planes(numbers.shape[1:]):
        return read_planes(numbers, rules.variant, has_turn)
    shape = rules.shape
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


def _of_cells(cells: NDArray[np.uint8], rules: _native.Rules, turn: Any) -> Boards:
    count, rules = len(cells), rules.with_shape(*cells.shape[1:])
    names = {None: 0, "red": 1, "black": 2}
    turns = np.asarray(names.get(turn, -2) if isinstance(turn, (str, type(None))) else turn)
    if turns.shape not in ((), (count,)) or turn is not None and not np.isin(turns, (1, 2, -1)).all():
        raise ValueError("turn is 'red' or 'black' for all boards, or an array with 1 or 2 for each")
    sides = np.broadcast_to(as_cells(turns.reshape(-1)), count)
    return Boards(_native.Boards.of_cells(rules, cells.tobytes(), sides.tobytes()), rules, count)


def _of_positions(items: Any, variant: Variant | None, size: str | None, connect: int | None) -> Boards:
    games: list[_native.Game] = []
    for index, item in enumerate(items):
        try:
            if item is None:
                raise TypeError("None is no position")
            games.append(Game(item, variant=variant, size=size, connect=connect)._inner)
        except (TypeError, ValueError) as error:
            raise type(error)(f"board {index}: {error}") from None
        if str(games[-1].rules) != str(games[0].rules):
            raise ValueError(f"board {index} is {games[-1].rules}, unlike the first; give each kind apart")
    rules = games[0].rules if games else _engine.rules(variant, size, connect)
    return Boards(_native.Boards.of_games(games), rules, len(games))
