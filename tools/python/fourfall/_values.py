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
class PlanPart:
    player: Literal["red", "black"]
    rule: str
    """Such as "claimeven" or "baseinverse"."""
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Explanation:
    """It prints as its sentence. Cells are named from a1 at the bottom left."""

    move: Move
    value: Value
    best: Move
    """It is `move` if none is better."""
    best_value: Value
    reason: str
    """One word for programs, such as "plan" or "missed-block"."""
    sentence: str
    line: tuple[Move, ...]
    """Play from `move` on in which both sides keep the result, until the rest is plain. It is empty without a proof."""
    threats: tuple[tuple[Literal["red", "black"], str], ...]
    """The side and the cell of each threat that decides the position at the end of the line."""
    plan: tuple[PlanPart, ...]
    """The plan for that position, if it has one."""

    def __str__(self) -> str:
        return self.sentence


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
