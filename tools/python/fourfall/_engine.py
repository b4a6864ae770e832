"""The engine that all questions share, and how long they may take."""

import operator
import os
from collections.abc import Mapping
from typing import Any

from . import _native

Budget = tuple[int | None, int | None, int | None]
"""The most milliseconds, nodes and plies."""

# The largest boards on which a proof is sure to come. Long lines leave more draws, which are slow to prove.
_SOLVABLE_CELLS = {3: 42, 4: 42, 5: 30, 6: 30}
_SOLVABLE_POPOUT_CELLS = 20
_DEFAULT_MOVETIME = 1000
_KAGGLE_SECONDS = 2
# The rest of Kaggle's time for a move is left for a slow machine.
_KAGGLE_SHARE = 0.6

_hash_mib: int | None = None
_shared: _native.Engine | None = None
_inherited: list[_native.Engine | None] = []


def shared() -> _native.Engine:
    global _shared
    if _shared is None:
        _shared = _native.Engine(_hash_mib, 0)
    return _shared


def set_hash(mib: int) -> None:
    """Sets the size of the solver's table, 256 MiB by default, and empties it. Long proofs gain from more."""
    global _shared, _hash_mib
    _shared = _native.Engine(count("mib", mib), 0)
    _hash_mib = mib


def _leave_the_engine() -> None:
    """A forked child gets an engine of its own, since threads that it lacks may hold the locks of its parent's."""
    global _shared
    _inherited.append(_shared)
    _shared = None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_native.finish_loading, after_in_child=_leave_the_engine)


def count(name: str, number: Any, least: int = 1) -> int:
    try:
        whole = operator.index(number)
    except TypeError:
        raise TypeError(f"{name} is {number!r:.40}; give an int") from None
    if not least <= whole < 2**63:
        raise ValueError(f"{name} is {whole}; give {least} or more, below 2**63")
    return whole


def rules(variant: str | None, size: str | None, connect: int | None) -> _native.Rules:
    if not isinstance(size, (str, type(None))):
        raise TypeError(f"the size {size!r:.40} is not text; write columns x rows, as in size='8x7'")
    return _native.Rules(
        variant or "classic",
        size or "7x6",
        "4" if connect is None else str(count("connect", connect, least=0)),
    )


def is_solvable(rules: _native.Rules) -> bool:
    rows, columns = rules.shape
    return rows * columns <= (
        _SOLVABLE_CELLS[rules.connect] if rules.variant == "classic" else _SOLVABLE_POPOUT_CELLS
    )


def exact(movetime: int | None, nodes: int | None = None, depth: int | None = None) -> Budget:
    return (
        None if movetime is None else count("movetime", movetime),
        None if nodes is None else count("nodes", nodes),
        None if depth is None else min(count("depth", depth), 2**31),
    )


def budget(
    rules: _native.Rules, movetime: int | None, nodes: int | None = None, depth: int | None = None
) -> Budget:
    """With no limit given: none where proofs are sure to come, and else a second."""
    is_open = (movetime, nodes, depth) == (None, None, None) and not is_solvable(rules)
    return exact(_DEFAULT_MOVETIME if is_open else movetime, nodes, depth)


def kaggle_movetime(fields: Mapping[str, Any]) -> int | None:
    """The milliseconds for a move, if these are the fields of Kaggle's observation or configuration."""
    seconds = fields.get("actTimeout", _KAGGLE_SECONDS if "remainingOverageTime" in fields else None)
    return None if seconds is None else max(1, int(1000 * _KAGGLE_SHARE * seconds))
