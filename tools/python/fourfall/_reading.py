"""From whatever holds a position to a game."""

import json
import re
import sys
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native, _open_spiel
from ._arrays import as_cells, as_numbers, has_planes, lead, read_planes, swapped
from ._moves import to_text

_MOST_COLUMNS = 12
_NAMES_OF_MOVES = (
    "moves",
    "history",
    "sequence",
    "seq",
    "opening",
    "move_list",
    "move_history",
    "move_sequence",
)

Reading = tuple[_native.Game, str | None]


def read(position: Any, rules: _native.Rules, has_size: bool, turn: str | None) -> _native.Game:
    game, warning = _read(position, rules, has_size, turn)
    if warning:
        warn(warning)
    return game


def warn(message: str) -> None:
    """Warns at the line that called into this package."""
    level, frame = 1, sys._getframe()
    while frame.f_back and Path(frame.f_code.co_filename).parent == Path(__file__).parent:
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)


def _read(position: Any, rules: _native.Rules, has_size: bool, turn: str | None) -> Reading:
    if position is None or isinstance(position, str) and not position.strip():
        return rules.empty(turn or "red"), None
    if isinstance(position, str):
        moves = _open_spiel.information_state(position, rules)
        return _play(moves, rules) if moves else rules.read_text(position, turn)
    if isinstance(position, Mapping):
        return _read_mapping(position, rules, turn)
    if hasattr(position, "toJSON"):
        return _read_mapping(position.toJSON(), rules, turn)
    if _open_spiel.is_state(position):
        rules, cells = _open_spiel.start_of(position)
        game, _ = _read_cells(cells, rules, None)
        play(game, *position.history())
        return game, None
    if isinstance(position, (int, float, np.number)):
        raise TypeError(
            f"the number {position!r:.40} is no position; give moves as text, or as a list of ints"
        )
    if isinstance(position, (bytes, bytearray)) or not hasattr(position, "__len__"):
        raise TypeError(
            f"{type(position).__name__} is no position; give a Game, text, an array or an observation"
        )
    if isinstance(position, (list, tuple)) and any(map(_has_text, position)):
        if all(_is_one_move(item) for item in position):
            return _play(position, rules)
        return rules.read_text(json.dumps(position, default=str, ensure_ascii=False), turn)
    return _read_numbers(as_numbers(position), rules, has_size, turn)


def _has_text(item: Any) -> bool:
    return (
        isinstance(item, str)
        or isinstance(item, (list, tuple))
        and any(isinstance(cell, str) for cell in item)
    )


def _is_one_move(item: Any) -> bool:
    if isinstance(item, str):
        return bool(re.fullmatch(r"draw|p?([a-l]\d{0,2}|[1-9]|1[0-2])", item.lower()))
    return not isinstance(item, (list, tuple))


def _read_mapping(fields: Mapping[str, Any], rules: _native.Rules, turn: str | None) -> Reading:
    observation = fields.get("observation")
    if observation is not None and not isinstance(observation, Mapping):
        return _read_petting_zoo(observation, fields.get("action_mask"), rules, turn)
    for name in _NAMES_OF_MOVES:
        if isinstance(fields.get(name), (list, tuple, np.ndarray)):
            fields = {**fields, name: [to_text(move, _MOST_COLUMNS) for move in fields[name]]}
    # Kaggle's observation and its replay are dicts, and so is a row of JSON Lines.
    text = json.dumps(
        fields, default=lambda value: value.tolist() if hasattr(value, "tolist") else str(value)
    )
    return rules.read_text(text, turn)


def _read_petting_zoo(observation: Any, mask: Any, rules: _native.Rules, turn: str | None) -> Reading:
    """Its first plane is the observer's, who has no legal action while the other side is to move."""
    planes = as_numbers(observation)
    if not has_planes(planes.shape):
        raise ValueError(f"an observation of shape {planes.shape} is not PettingZoo's (rows, columns, 2)")
    cells = read_planes(planes, rules.variant, turn is not None)
    if (
        lead(cells) < 0
        and rules.variant == "classic"
        or lead(cells) == 0
        and mask is not None
        and not np.any(mask)
    ):
        cells = swapped(cells)
    return _read_cells(cells, rules, turn)


def _read_numbers(numbers: NDArray[Any], rules: _native.Rules, has_size: bool, turn: str | None) -> Reading:
    rows, columns = rules.shape
    if _open_spiel.is_tensor(numbers[None]):
        return _read_cells(
            _open_spiel.read_tensors(numbers[None], rules, has_size, bool(turn))[0], rules, turn
        )
    if has_planes(numbers.shape) and numbers.shape[-1] == 2:
        return _read_petting_zoo(numbers, None, rules, turn)
    if has_planes(numbers.shape):
        return _read_cells(read_planes(numbers, rules.variant, bool(turn)), rules, turn)
    if numbers.ndim == 2:
        return _read_cells(as_cells(numbers), rules, turn)
    if numbers.ndim != 1:
        raise ValueError(f"an array of shape {numbers.shape} is not one board; for many, use label")
    could_be_cells = bool(np.isin(numbers, (-1, 0, 1, 2)).all())
    if could_be_cells and len(numbers) == rows * columns:
        return _read_cells(as_cells(numbers).reshape(rows, columns), rules, turn)
    if could_be_cells and len(numbers) > 3 * rows:
        raise ValueError(
            f"{len(numbers)} cells are not a {columns}x{rows} board; give its size, as in size='8x7'"
        )
    return _play(numbers.tolist(), rules)


def _read_cells(cells: NDArray[np.uint8], rules: _native.Rules, turn: str | None) -> Reading:
    return rules.with_shape(*cells.shape).read_cells(cells.tobytes(), turn)


def _play(moves: Any, rules: _native.Rules) -> Reading:
    game = rules.empty("red")
    play(game, *moves)
    return game, None


def play(game: _native.Game, *moves: Any) -> None:
    """Plays all of the moves or none."""
    text = " ".join(to_text(move, game.rules.shape[1]) for move in moves)
    try:
        game.play(text)
    except ValueError as error:
        has_ints = not all(isinstance(move, str) for move in moves)
        raise ValueError(f"{error} (counted from 1)" if has_ints else str(error)) from None
