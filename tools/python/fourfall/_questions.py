"""Questions about one position.

`variant`, `size` and `connect` are as for `Game`, and `movetime` is in milliseconds. With a limit of `nodes` in
place of a time, an answer is the same on every machine, whatever was asked before.
"""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from . import _engine, _native
from ._game import Game, Position, Variant
from ._moves import Move, from_text, to_text
from ._values import Explanation, Hint, MoveReview, PlanPart, Solution, Value

Heuristic: TypeAlias = Literal["lines", "threat", "net"]

_FULL_STRENGTH = 10


def _game(
    position: Position | None, variant: Variant | None, size: str | None, connect: int | None
) -> _native.Game:
    if position is None:
        raise TypeError("None is no position; for the empty board, give Game()")
    return Game(position, variant=variant, size=size, connect=connect)._inner


def solve(
    position: Position,
    *,
    weak: bool = False,
    nodes: int | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> Solution:
    """Proves the result for the side to move; with `weak`, only who wins.

    Without `movetime` or `nodes` it runs until it has a proof, which never comes for the openings of large boards.
    """
    game = _game(position, variant, size, connect)
    value, move = _engine.shared().solve(game, bool(weak), _engine.exact(movetime, nodes))
    return Solution(*value, None if move is None else from_text(move))


def analyze(
    position: Position,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    heuristic: Heuristic | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> dict[Move, Value]:
    """A value for each legal move. Classic boards up to 7x6 are solved; others get a second by default.

    `depth`, in plies, and `nodes` are other limits. What is not proved within them is estimated by `heuristic`.
    """
    game = _game(position, variant, size, connect)
    values = _engine.shared().analyze(game, heuristic, _engine.budget(game.rules, movetime, nodes, depth))
    return {from_text(move): Value(*value) for move, value in values}


def best_move(
    position: Position,
    configuration: Mapping[str, Any] | None = None,
    *,
    level: int | None = None,
    seed: int | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    heuristic: Heuristic | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> Move:
    """The best move, or that of a `level` from 1 to 10, which errs as people do. A `seed` repeats a level's moves.

    `configuration` is what Kaggle gives an agent after the observation; the move then comes within Kaggle's time.
    With `depth`, in plies, or `heuristic`, the move is that of a plain search, without the books and the solver.
    """
    if configuration is not None:
        if not isinstance(configuration, Mapping) or not isinstance(position, Mapping):
            raise TypeError("the second argument is Kaggle's configuration; for a level, write level=4")
        position = {**configuration, **position}
    game = _game(position, variant, size, connect)
    has_limit = (movetime, nodes, depth) != (None, None, None)
    clock = _engine.kaggle_movetime(position) if isinstance(position, Mapping) else None
    if not has_limit and clock is not None and level in (None, _FULL_STRENGTH):
        movetime, has_limit = min(clock, _engine.budget(game.rules, None)[0] or clock), True
    if level is None:
        # A plain search has no end of its own, and without a budget it gets a second.
        budget = None if heuristic and not has_limit else _engine.budget(game.rules, movetime, nodes, depth)
        return from_text(_engine.shared().choose(game, None, heuristic, budget))
    if depth is not None or heuristic is not None:
        raise ValueError("a level sets its own depth and heuristic; leave them out")
    # To the engine, the seed 0 means none. Full strength leaves nothing to chance, and has use for the shared table.
    is_seeded = seed is not None and level != _FULL_STRENGTH
    engine = _native.Engine(None, _engine.count("seed", seed, least=0) + 1) if is_seeded else _engine.shared()
    budget = _engine.exact(movetime, nodes) if has_limit else None
    return from_text(engine.choose(game, str(_engine.count("level", level)), None, budget))


def hint(
    position: Position,
    *,
    nodes: int | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> Hint:
    """A good move, and why."""
    game = _game(position, variant, size, connect)
    move, value, reason, sentence = _engine.shared().hint(game, _engine.budget(game.rules, movetime, nodes))
    return Hint(from_text(move), Value(*value), reason, sentence)


def why(
    position: Position,
    move: Move | None = None,
    *,
    nodes: int | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> Explanation:
    """Explains a move, or else the best one: what it is worth, and the play, threats or plan that show it."""
    game = _game(position, variant, size, connect)
    text = None if move is None else to_text(move, game.rules.shape[1])
    asked, value, best, best_value, reason, sentence, line, threats, plan = _engine.shared().why(
        game, text, _engine.budget(game.rules, movetime, nodes)
    )
    return Explanation(
        from_text(asked),
        Value(*value),
        from_text(best),
        Value(*best_value),
        reason,
        sentence,
        tuple(map(from_text, line)),
        tuple(threats),
        tuple(PlanPart(player, rule, tuple(cells)) for player, rule, cells in plan),
    )


def review(
    game: Position,
    *,
    nodes: int | None = None,
    movetime: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> list[MoveReview]:
    """Grades each move of a game, which may be over. The limits are for each move."""
    inner = _game(game, variant, size, connect)
    if not inner.moves() and any(inner.cells()):
        raise ValueError("a board alone has no moves to review; give the moves of the game")
    moves = _engine.shared().review(inner, _engine.budget(inner.rules, movetime, nodes))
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
