"""The engine that all questions share, and how long they may take."""

import operator
from typing import Any

from . import _native

Budget = tuple[int | None, int | None]

# Every position of a classic board of up to this many cells is solved within moments.
_QUICK_CELLS = 42
_SMALL_POPOUT_CELLS = 20
_DEFAULT_MOVETIME = 1000

_shared = _native.Engine(None, 0)


def shared() -> _native.Engine:
    return _shared


def set_hash(mib: int) -> None:
    """Sets the size of the solver's table, 256 MiB by default, and empties it. Long proofs gain from more."""
    global _shared
    _shared = _native.Engine(count("mib", mib), 0)


def count(name: str, number: Any, least: int = 1) -> int:
    try:
        whole = operator.index(number)
    except TypeError:
        raise TypeError(f"{name} is {number!r:.40}; give an int") from None
    if not least <= whole < 2**63:
        raise ValueError(f"{name} is {whole}; give {least} or more, below 2**63")
    return whole


def is_solvable(variant: str, shape: tuple[int, int]) -> bool:
    return shape[0] * shape[1] <= (_QUICK_CELLS if variant == "classic" else _SMALL_POPOUT_CELLS)


def exact(movetime: int | None) -> Budget:
    return None if movetime is None else count("movetime", movetime), None


def budget(movetime: int | None, variant: str, shape: tuple[int, int]) -> Budget:
    """With no time given: none where proofs are sure to come, and else a second."""
    return exact(_DEFAULT_MOVETIME if movetime is None and not is_solvable(variant, shape) else movetime)
