"""What the engine answers with."""

from __future__ import annotations

from dataclasses import dataclass
from functools import total_ordering
from typing import Literal

from ._moves import Move


@total_ordering
@dataclass(frozen=True)
class Value:
    """What a position or a move is worth to the side that has the choice. The greater value is the better one."""

    outcome: Literal["win", "draw", "loss", "unknown"]
    """It is "unknown" unless it is proved."""
    plies: int | None
    """The moves of both sides until a win or loss ends the game, if that is proved too."""
    score: int | None
    """What `fourfall solve` prints: in classic the score of published test sets, in PopOut the signed plies."""
    estimate: int | None
    """A heuristic's opinion of an unknown outcome, where 100 is a clear lead."""

    def _rank(self) -> tuple[int, float]:
        plies = float("inf") if self.plies is None else self.plies
        ranks = {"win": (1, -plies), "loss": (-1, plies), "draw": (0, -0.5)}
        return ranks.get(self.outcome, (0, self.estimate or 0))

    def __lt__(self, other: Value) -> bool:
        return self._rank() < other._rank() if isinstance(other, Value) else NotImplemented

    def __str__(self) -> str:
        if self.estimate is not None:
            return f"unknown, estimate {self.estimate:+}"
        return self.outcome if self.plies is None else f"{self.outcome} in {self.plies} plies"


@dataclass(frozen=True)
class Solution(Value):
    move: Move | None
    """A move that achieves the outcome, unless time ran out."""


@dataclass(frozen=True)
class Hint:
    move: Move
    value: Value
    reason: str
    """One word for programs, such as "block" or "double-threat"."""
    sentence: str
    """For people. It names cells, from a1 at the bottom left."""


@dataclass(frozen=True)
class MoveReview:
    ply: int
    """Counted from 1."""
    player: Literal["red", "black"]
    move: Move
    grade: Literal["best", "good", "mistake", "blunder"]
    is_proved: bool
    """If not, the grade rests on an estimate."""
    best: tuple[Move, ...]
    before: Value
    """The value of the best moves."""
    after: Value
    """The value of the move played."""
