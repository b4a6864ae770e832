"""OpenSpiel's states, tensors and strings."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._arrays import lead, merge_planes, swapped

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


def information_state(text: str) -> list[int] | None:
    """The numbers of a text that has the form of an `information_state_string`, such as "3, 3, 4"."""
    return list(map(int, text.split(","))) if re.fullmatch(r"0|\d\d?(, \d\d?)+", text) else None


def is_flat_tensor(numbers: NDArray[Any]) -> bool:
    """Whether the last axis has three planes in a row, with each cell in just one of them."""
    length = numbers.shape[-1]
    if length % 3 or length < 3 * _COLUMNS[0] * _ROWS[0] or not np.isin(numbers, (0, 1)).all():
        return False
    return bool((numbers.reshape(-1, 3, length // 3).sum(axis=1) == 1).all())


def read_tensors(
    tensors: NDArray[Any], shape: tuple[int, int] | None, has_turn: bool
) -> tuple[NDArray[np.uint8], str | None]:
    """The (N, rows, columns) cells of N tensors, flat or not, and what had to be assumed. `shape` is the one given."""
    doubts = []
    if tensors.ndim == 2:
        shapes = [shape] if shape else _fitting_shapes(tensors)
        if not shapes or 3 * shapes[0][0] * shapes[0][1] != tensors.shape[1]:
            raise ValueError(
                f"a tensor of {tensors.shape[1]} numbers fits no such board; give its size, as in size='8x7'"
            )
        if len(shapes) > 1:
            first, second = (f"{columns}x{rows}" for rows, columns in shapes[:2])
            doubts.append(f"as {first}, though it also fits {second} (size='{first}' says so)")
        tensors = tensors.reshape(-1, 3, *shapes[0])
    cells = merge_planes(tensors)
    if not has_turn:
        # The side that began has the most discs, whichever plane it is in.
        cells = np.where((lead(cells) < 0)[:, None, None], swapped(cells), cells)
        if ((lead(cells) == 0) & cells.any(axis=(1, 2))).any():
            doubts.append(
                "with the first plane to move, though with egocentric_obs_tensor it may be the second"
                " (give Game or label turn='red' or 'black')"
            )
    return (
        cells,
        f"OpenSpiel's tensor is read {', and '.join(doubts)}; the state leaves no doubt" if doubts else None,
    )


def _fitting_shapes(tensors: NDArray[Any]) -> list[tuple[int, int]]:
    """The rows and columns with which no disc floats, the nearest to the usual board first."""
    empty = tensors.reshape(len(tensors), 3, -1)[:, 2].astype(np.int8)
    shapes = [(rows, columns) for rows in _ROWS for columns in _COLUMNS if rows * columns == empty.shape[1]]
    shapes.sort(key=lambda shape: abs(shape[1] - shape[0] - 1))
    return [shape for shape in shapes if (np.diff(empty.reshape(-1, *shape), axis=1) >= 0).all()]
