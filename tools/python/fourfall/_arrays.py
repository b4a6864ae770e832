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
    return len(shape) == 3 and (shape[-1] == 2 or shape[0] in (2, 3))


def merge_planes(planes: NDArray[Any]) -> NDArray[np.uint8]:
    """The cells of boards whose last three axes are those of `has_planes`. The first plane becomes red.

    Three planes are OpenSpiel's: two sides and the empty cells, with the bottom row first.
    """
    if planes.shape[-1] == 2:
        planes = np.moveaxis(planes, -1, -3)
    if not np.isin(planes, (0, 1)).all():
        raise ValueError("a plane holds other numbers than 0 and 1; give one plane for each side's discs")
    marks = planes.sum(axis=-3)
    if planes.shape[-3] == 3:
        if (marks != 1).any():
            raise ValueError("three planes must be the first side, the second and the empty cells")
        planes = planes[..., ::-1, :]
    elif (marks > 1).any():
        raise ValueError("a cell has a disc in both planes; give one plane for each side's discs")
    cells: NDArray[np.uint8] = (planes[..., 0, :, :] + 2 * planes[..., 1, :, :]).astype(np.uint8)
    return cells


def lead(cells: NDArray[np.uint8]) -> NDArray[np.int64]:
    """How many more discs red has than black, on each board."""
    difference: NDArray[np.int64] = (cells == 1).sum(axis=(-2, -1)) - (cells == 2).sum(axis=(-2, -1))
    return difference


def swapped(cells: NDArray[np.uint8]) -> NDArray[np.uint8]:
    return np.array([0, 2, 1], dtype=np.uint8)[cells]
