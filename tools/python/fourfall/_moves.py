"""Moves, between Python's way of counting and the protocol's."""

import operator
from typing import Any, TypeAlias

Move: TypeAlias = int | str
"""A drop is its column, counted from 0. Any move may be text, which counts from 1: "4", "p4" or "draw"."""


def from_text(move: str) -> Move:
    return int(move) - 1 if move.isdigit() else move


def to_text(move: Any, columns: int) -> str:
    if isinstance(move, str):
        return move
    try:
        column = operator.index(move)
    except TypeError:
        raise TypeError(
            f"{move!r:.40} is not a move; give a column as an int, or text such as 'p4'"
        ) from None
    if isinstance(move, bool) or not 0 <= column < columns:
        raise ValueError(f"there is no column {move!r:.40}; as an int it counts from 0 to {columns - 1}")
    return str(column + 1)
