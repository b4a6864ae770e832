"""Asking an agent for its moves, whatever it expects to be given."""

import inspect
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from ._game import Game
from ._moves import Move

_KAGGLE_CLOCK = {"episodeSteps": 1000, "actTimeout": 2, "runTimeout": 1200, "agentTimeout": 60, "timeout": 2}


class _Fields(dict[str, Any]):
    """Kaggle's agents read a field as an item or as an attribute."""

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None


def one_by_one(agent: Callable[..., Any], games: Sequence[Game]) -> list[Move]:
    """A function that needs two arguments, or calls its first `obs` or `observation`, is a Kaggle agent."""
    try:
        parameters = inspect.signature(agent).parameters.values()
    except ValueError:
        return [agent(game.copy()) for game in games]
    places = [each for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    needs_two = len(places) > 1 and places[1].default is places[1].empty
    if not (needs_two or places and places[0].name in ("obs", "observation")):
        return [agent(game.copy()) for game in games]
    return [agent(*_for_kaggle(game)[: len(places)]) for game in games]


def _for_kaggle(game: Game) -> tuple[_Fields, _Fields]:
    if game.variant != "classic":
        raise ValueError("a Kaggle agent knows only classic; give a function of one Game")
    rows, columns = game.board.shape
    board, mark = game.board.ravel().tolist(), 1 if game.turn == "red" else 2
    return (
        _Fields(remainingOverageTime=60, step=len(board) - board.count(0), board=board, mark=mark),
        _Fields(_KAGGLE_CLOCK, columns=columns, rows=rows, inarow=game.connect),
    )


def all_at_once(policy: Callable[..., Any], games: Sequence[Game]) -> list[Move]:
    """One call with all boards, which gives a move for each, or a score for each move of each."""
    if not games:
        return []
    answer = policy(np.array([game.board for game in games]))
    answer = answer.tolist() if hasattr(answer, "tolist") else answer
    columns = games[0].board.shape[1]
    moves: list[Move] = list(range(columns))
    moves += [f"p{column + 1}" for column in range(columns) if games[0].variant == "popout"]
    shape = np.shape(answer)
    if shape == (len(games),):
        return list(answer)
    if shape != (len(games), len(moves)):
        raise ValueError(
            f"the answer has the shape {shape}; give {len(games)} moves, or {(len(games), len(moves))} scores"
        )
    scores = np.array(answer, dtype=float)
    scores[np.isnan(scores)] = -np.inf
    return [
        _best_legal(game, dict(zip(moves, row, strict=True))) for game, row in zip(games, scores, strict=True)
    ]


def _best_legal(game: Game, scores: dict[Move, float]) -> Move:
    return max(game.legal_moves(), key=lambda move: scores.get(move, -np.inf))
