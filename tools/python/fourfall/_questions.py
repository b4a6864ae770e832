"""Questions about one position.

`variant` and `size` are as for `Game`, and `movetime` is in milliseconds.
"""

from collections.abc import Mapping
from typing import Any

from . import _engine, _native
from ._game import Game, Position, Variant
from ._moves import Move, from_text
from ._values import Hint, MoveReview, Solution, Value

_FULL_STRENGTH = 10


def _game(position: Position | None, variant: Variant | None, size: str | None) -> _native.Game:
    if position is None:
        raise TypeError("None is no position; for the empty board, give Game()")
    return Game(position, variant=variant, size=size)._inner


def solve(
    position: Position,
    *,
    weak: bool = False,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
) -> Solution:
    """Proves the result for the side to move; with `weak`, only who wins.

    Without `movetime` it runs until it has a proof, which never comes for the openings of large boards, nor for most
    PopOut draws on boards of more than 20 cells.
    """
    game = _game(position, variant, size)
    value, move = _engine.shared().solve(game, bool(weak), _engine.exact(movetime))
    return Solution(*value, None if move is None else from_text(move))


def analyze(
    position: Position,
    *,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
) -> dict[Move, Value]:
    """A value for each legal move. Classic boards up to 7x6 are solved; others get a second by default."""
    game = _game(position, variant, size)
    values = _engine.shared().analyze(game, _engine.budget(movetime, game.variant, game.shape))
    return {from_text(move): Value(*value) for move, value in values}


def best_move(
    position: Position,
    configuration: Mapping[str, Any] | None = None,
    *,
    level: int | None = None,
    seed: int | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
) -> Move:
    """The best move, or that of a `level` from 1 to 10, which errs as people do. A `seed` repeats a level's moves.

    `configuration` is what Kaggle gives an agent after the observation.
    """
    if configuration is not None:
        if not isinstance(configuration, Mapping) or not isinstance(position, Mapping):
            raise TypeError("the second argument is Kaggle's configuration; for a level, write level=4")
        position = {**configuration, **position}
    game = _game(position, variant, size)
    if level is None:
        return from_text(
            _engine.shared().choose(game, None, _engine.budget(movetime, game.variant, game.shape))
        )
    # To the engine, the seed 0 means none. Full strength leaves nothing to chance, and has use for the shared table.
    is_seeded = seed is not None and level != _FULL_STRENGTH
    engine = _native.Engine(None, _engine.count("seed", seed, least=0) + 1) if is_seeded else _engine.shared()
    budget = None if movetime is None else _engine.exact(movetime)
    return from_text(engine.choose(game, str(_engine.count("level", level)), budget))


def hint(
    position: Position,
    *,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
) -> Hint:
    """A good move, and why."""
    game = _game(position, variant, size)
    move, value, reason, sentence = _engine.shared().hint(
        game, _engine.budget(movetime, game.variant, game.shape)
    )
    return Hint(from_text(move), Value(*value), reason, sentence)


def review(
    game: Position, *, movetime: int | None = None, variant: Variant | None = None, size: str | None = None
) -> list[MoveReview]:
    """Grades each move of a game, which may be over. `movetime` is for each move."""
    inner = _game(game, variant, size)
    if not inner.moves() and any(inner.cells()):
        raise ValueError("a board alone has no moves to review; give the moves of the game")
    moves = _engine.shared().review(inner, _engine.budget(movetime, inner.variant, inner.shape))
    return [
        MoveReview(
            ply,
            player,
            from_text(move),
            grade,
            is_proved,
            tuple(map(from_text, best)),
            Value(*before),
            Value(*after),
        )
        for ply, player, move, grade, is_proved, best, before, after in moves
    ]
