"""OpenSpiel's states, tensors and strings."""

import math
import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import lead, read_planes

_COLUMNS = range(4, 13)
_ROWS = range(4, 14)


def is_state(position: Any) -> bool:
    return hasattr(position, "history") and hasattr(position, "get_game")


def start_of(state: Any) -> tuple[_native.Rules, NDArray[np.uint8]]:
    """The rules, and the cells before the state's history. A state that was built from JSON has discs there."""
    game = state.get_game()
    if game.get_type().short_name != "connect_four":
        raise ValueError(f"{game} is not Connect Four")
    cells = np.array([[".xo".index(sign) for sign in row] for row in str(state).split()], dtype=np.uint8)
    for column in state.history():
        cells[np.flatnonzero(cells[:, column])[0], column] = 0
    rows, columns = cells.shape
    return _native.Rules("classic", f"{columns}x{rows}", str(game.get_parameters().get("x_in_row", 4))), cells


def information_state(text: str, rules: _native.Rules) -> list[int] | None:
    """The moves of an `information_state_string` such as "3, 0, 4", which counts from 0 unlike any other text."""
    if rules.variant != "classic" or not re.fullmatch(r"0|\d\d?(, \d\d?)+", text.strip()):
        return None
    numbers, (rows, columns) = list(map(int, text.split(","))), rules.shape
    # So many small numbers are the cells of a board.
    if max(numbers) >= columns or max(numbers) <= 2 and len(numbers) > 3 * rows:
        return None
    if 0 not in numbers:
        raise ValueError(
            f"{text!r:.40} may count from 0, as OpenSpiel's information_state_string does, or from 1;"
            " give the state or a list of ints, or to count from 1 leave out the spaces"
        )
    return numbers


def is_tensor(stack: NDArray[Any]) -> bool:
    """Whether each of N boards has three planes, flat or first, with each cell in just one of them."""
    length = math.prod(stack.shape[1:])
    has_shape = stack.ndim == 2 or stack.ndim == 4 and stack.shape[1] == 3
    if not has_shape or length % 3 or length < 3 * _COLUMNS[0] * _ROWS[0] or not np.isin(stack, (0, 1)).all():
        return False
    return bool(len(stack) and (stack.reshape(-1, 3, length // 3).sum(axis=1) == 1).all())


def read_tensors(
    tensors: NDArray[Any], rules: _native.Rules, has_size: bool, has_turn: bool
) -> NDArray[np.uint8]:
    """The (N, rows, columns) cells of N tensors, which have the bottom row first."""
    if tensors.ndim == 2:
        shapes = [rules.shape] if has_size else _fitting_shapes(tensors)
        if len(shapes) != 1 or 3 * math.prod(shapes[0]) != tensors.shape[1]:
            sizes = " and ".join(f"{columns}x{rows}" for rows, columns in shapes)
            raise ValueError(
                f"a tensor of {tensors.shape[1]} numbers fits {sizes if len(shapes) > 1 else 'no such board'};"
                " give its size, as in size='7x6', or the state"
            )
        tensors = tensors.reshape(-1, 3, *shapes[0])
    cells = read_planes(tensors[:, :, ::-1], rules.variant, has_turn)
    if not has_turn and ((lead(cells) == 0) & cells.any(axis=(1, 2))).any():
        raise ValueError(
            "with equal numbers of discs a tensor does not show who is to move, since egocentric_obs_tensor may put"
            " the mover second; give the state, or give Game or label turn='red' if the first plane is to move"
        )
    return cells


def _fitting_shapes(tensors: NDArray[Any]) -> list[tuple[int, int]]:
    """The rows and columns with which no disc floats, the nearest to the usual board first."""
    empty = tensors.reshape(len(tensors), 3, -1)[:, 2].astype(np.int8)
    shapes = [(rows, columns) for rows in _ROWS for columns in _COLUMNS if rows * columns == empty.shape[1]]
    shapes.sort(key=lambda shape: abs(shape[1] - shape[0] - 1))
    return [shape for shape in shapes if (np.diff(empty.reshape(-1, *shape), axis=1) >= 0).all()]
