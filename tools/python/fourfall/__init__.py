"""An exact Connect Four and PopOut solver, with opponents, reviews and a grader for bots.

>>> import fourfall
>>> fourfall.solve("4453").score
-2

A column given as an int counts from 0, as in Kaggle, PettingZoo and OpenSpiel. Text counts from 1.
"""

from ._engine import set_hash
from ._game import Game, Position
from ._grading import Report, Stage, grade
from ._labelling import evaluate, generate, label, policy
from ._moves import Move
from ._native import VERSION as __version__
from ._questions import analyze, best_move, hint, review, solve, why
from ._serving import serve
from ._values import Explanation, Hint, MoveReview, PlanPart, Solution, Value

__all__ = [
    "Explanation",
    "Game",
    "Hint",
    "Move",
    "MoveReview",
    "PlanPart",
    "Position",
    "Report",
    "Solution",
    "Stage",
    "Value",
    "__version__",
    "analyze",
    "best_move",
    "evaluate",
    "generate",
    "grade",
    "hint",
    "label",
    "policy",
    "review",
    "serve",
    "set_hash",
    "solve",
    "why",
]
