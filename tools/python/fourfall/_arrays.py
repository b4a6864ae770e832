"""Arrays of numbers as the cells of boards."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def as_numbers(array: Any) -> NDArray[Any]:
    try:
        numbers = np.asarray(array)
    except ValueError:
        raise ValueError("the rows of the array differ in length; give every row the same width") from None
    if numbers.dtype.kind not in "biuf":
        raise TypeError(f"an array of {numbers.dtype} is no board; its cells must be numbers")
    return numbers


def as_cells(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """0 for empty, 1 for red and 2 for black, which may have been -1."""
    red, two, minus = numbers == 1, numbers == 2, numbers == -1
    unknown = ~(red | two | minus | (numbers == 0))
    if unknown.any():
        where = tuple(np.argwhere(unknown)[0].tolist())
        raise ValueError(f"the cell at {where} is {numbers[where]}; use 0, 1 and 2, or 0, 1 and -1")
    if two.any() and minus.any():
        raise ValueError("the second side is both 2 and -1; use one of them")
    cells: NDArray[np.uint8] = red.astype(np.uint8) + 2 * (two | minus).astype(np.uint8)
    return cells


def has_planes(shape: tuple[int, ...]) -> bool:
    """Whether a board of this shape has a plane for each side. No board has two or three rows or columns."""
    return len(shape) == 3 and (shape[-1] in (2, 3) or shape[0] in (2, 3))


def merge_planes(planes: NDArray[Any]) -> NDArray[np.uint8]:
    """The cells of boards whose last three axes are those of `has_planes`. The first plane becomes red.

    A third plane has the empty cells, or as in AlphaZero one number for the colour to move. The discs show both.
    """
    if planes.shape[-1] in (2, 3):
        planes = np.moveaxis(planes, -1, -3)
    sides, third = planes[..., :2, :, :], planes[..., 2:, :, :]
    if not np.isin(sides, (0, 1)).all():
        raise ValueError("a plane holds other numbers than 0 and 1; give one plane for each side's discs")
    marks = sides.sum(axis=-3, keepdims=True)
    if (marks > 1).any():
        raise ValueError("a cell has a disc in both planes; give one plane for each side's discs")
    if not ((third == 1 - marks).all() or (third == third[..., :1, :1]).all()):
        raise ValueError(
            "the third plane holds neither the empty cells nor one number; give the first two alone"
        )
    cells: NDArray[np.uint8] = (sides[..., 0, :, :] + 2 * sides[..., 1, :, :]).astype(np.uint8)
    return cells


def read_planes(planes: NDArray[Any], variant: str, has_turn: bool) -> NDArray[np.uint8]:
    """The cells of boards whose first plane is red's, or the mover's. With a turn it is red's."""
    cells = merge_planes(planes)
    if has_turn:
        return cells
    if variant == "popout" and (lead(cells) % 2).any():
        raise ValueError(
            "in PopOut, planes do not show whether the first is red's or the mover's;"
            " give turn='red' if the first is to move, and turn='black' if the second is"
        )
    # The side that began has the most discs, whichever plane it is in.
    is_swapped = (lead(cells) < 0) & (variant == "classic")
    return np.where(is_swapped[..., None, None], swapped(cells), cells)


def lead(cells: NDArray[np.uint8]) -> NDArray[np.int64]:
    """How many more discs red has than black, on each board."""
    difference: NDArray[np.int64] = (cells == 1).sum(axis=(-2, -1)) - (cells == 2).sum(axis=(-2, -1))
    return difference


def swapped(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.array([0, 2, 1], dtype=np.uint8)[cells]
