"""Measuring an agent against perfect play."""

import random
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Literal

from numpy.typing import ArrayLike

from . import _agents, _boards, _engine, _native
from ._game import Game, Position, Variant
from ._moves import Move, from_text
from ._reading import warn
from ._values import Value

StageName = Literal["opening", "middle", "end"]
_Test = tuple[StageName, Game, dict[Move, Value]]

_STAGES: tuple[StageName, ...] = ("opening", "middle", "end")
# The share of the board that is filled when the second and the third stage begin.
_STAGE_STARTS = (1 / 4, 1 / 2)
_LEVELS = range(2, 7)
_RANDOM_PLIES = 2
_MOST_PLIES = 200
_POSITIONS_A_GAME = 2
# Where proofs are not sure to come, a position gets this many nodes.
_NODES = 200_000
_MOST_BARREN_GAMES = 40
_HASH_MIB = 64


@dataclass(frozen=True)
class Stage:
    name: StageName | Literal["all"]
    positions: int
    kept: int
    """The moves that keep the result: a win stays a win, or a draw a draw."""
    best: int
    """The moves that also win as soon as can be."""
    illegal: int

    @property
    def kept_rate(self) -> float:
        return self.kept / self.positions if self.positions else float("nan")

    @property
    def best_rate(self) -> float:
        return self.best / self.positions if self.positions else float("nan")


@dataclass(frozen=True)
class Report:
    """It prints as a table."""

    stages: tuple[Stage, ...]
    overall: Stage
    mistakes: tuple[tuple[Game, Move], ...] = field(repr=False)
    """Each position in which the result was thrown away, with the agent's move."""

    def __str__(self) -> str:
        def row(stage: Stage) -> str:
            kept, best = (
                f"{rate:.0%}" if stage.positions else "-" for rate in (stage.kept_rate, stage.best_rate)
            )
            return f"{stage.name:<8}{stage.positions:>10}{kept:>14}{best:>7}{stage.illegal:>9}"

        header = f"{'stage':<8}{'positions':>10}{'keeps result':>14}{'best':>7}{'illegal':>9}"
        return "\n".join([header, *map(row, (*self.stages, self.overall))])


def grade(
    agent: Callable[..., Any],
    *,
    batch: bool = False,
    positions: int | ArrayLike | Iterable[Position] = 300,
    seed: int = 0,
    nodes: int | None = None,
    variant: Variant | None = None,
    size: str | None = None,
    connect: int | None = None,
) -> Report:
    """How often a function from position to move keeps the result, and is best, by stage of the game.

    `positions` are your own, as `label` takes them, or a count. So many then come from games between weak levels, and
    in each some move throws the result away. The same arguments give the same positions, so that agents can be compared.
    A position counts only if every move is proved within `nodes`, by default 200,000 on boards that are not solvable.

    `agent` takes a Game, or Kaggle's observation and configuration. With `batch` it is called once, with all boards as
    (N, rows, columns), and gives N moves, or a score for each move, of which the highest legal one counts.
    """
    if not callable(agent):
        raise TypeError(f"{agent!r:.40} is not an agent; give a function from a Game to a move")
    tallies = {name: [0, 0, 0, 0] for name in _STAGES}
    mistakes = []
    if isinstance(positions, Iterable) or hasattr(positions, "__len__"):
        own, rules, count = _boards.read(positions, variant, size, connect, None)
        tests = list(_own_tests(map(Game._of, own.games()), _budget(rules, nodes)))
    else:
        empty, count = (
            Game(variant=variant, size=size, connect=connect),
            _engine.count("positions", positions),
        )
        rules = empty._inner.rules
        tests = list(_tests(empty, count, _engine.count("seed", seed, least=0), _budget(rules, nodes)))
    moves = (_agents.all_at_once if batch else _agents.one_by_one)(agent, [game for _, game, _ in tests])
    for (stage, game, values), move in zip(tests, moves, strict=True):
        chosen, best = _value_of(move, game, values), max(values.values())
        is_kept = chosen is not None and chosen.outcome == best.outcome
        for index, is_so in enumerate((True, is_kept, chosen == best, chosen is None)):
            tallies[stage][index] += is_so
        if not is_kept:
            mistakes.append((game, move))
    overall = Stage("all", *map(sum, zip(*tallies.values(), strict=True)))
    if overall.positions < count:
        warn(f"only {overall.positions} of {count} positions of {rules} count, in which every move is proved")
    return Report(tuple(Stage(name, *tally) for name, tally in tallies.items()), overall, tuple(mistakes))


def _value_of(move: Move, game: Game, values: dict[Move, Value]) -> Value | None:
    """None for an illegal move. What is no move at all raises TypeError."""
    trial = game.copy()
    try:
        trial.play(move)
    except ValueError:
        return None
    return values[trial.moves[-1]] if len(trial.moves) == len(game.moves) + 1 else None


def _budget(rules: _native.Rules, nodes: int | None) -> _engine.Budget:
    return _engine.exact(None, _NODES if nodes is None and not _engine.is_solvable(rules) else nodes)


def _proved_values(game: Game, engine: _native.Engine, budget: _engine.Budget) -> dict[Move, Value]:
    """The value of every move, or of none."""
    values = {from_text(move): Value(*value) for move, value in engine.analyze(game._inner, None, budget)}
    return values if all(value.score is not None for value in values.values()) else {}


def _own_tests(games: Iterable[Game], budget: _engine.Budget) -> Iterator[_Test]:
    for index, game in enumerate(games):
        if game.is_over:
            raise ValueError(f"board {index}: the game is over, so there is no move to grade")
        if values := _proved_values(game, _engine.shared(), budget):
            yield _stage_of(game), game, values


def _tests(empty: Game, count: int, seed: int, budget: _engine.Budget) -> Iterator[_Test]:
    """As many distinct positions of each stage, as far as there are any."""
    chance, engine = random.Random(seed), _native.Engine(_HASH_MIB, seed + 1)
    wanted = {name: (count + 2 - index) // 3 for index, name in enumerate(_STAGES)}
    seen, barren = set(), 0
    while any(wanted.values()) and barren < _MOST_BARREN_GAMES:
        barren += 1
        played = _play_out(empty, engine, chance)
        for stage in _STAGES:
            fresh = [game for game in played if _stage_of(game) == stage and game.fen not in seen]
            for game in chance.sample(fresh, min(len(fresh), _POSITIONS_A_GAME, wanted[stage])):
                seen.add(game.fen)
                values = _proved_values(game, engine, budget)
                if len({value.outcome for value in values.values()}) > 1:
                    wanted[stage], barren = wanted[stage] - 1, 0
                    yield stage, game, values


def _play_out(empty: Game, engine: _native.Engine, chance: random.Random) -> list[Game]:
    """The unfinished positions of one game."""
    game, level = empty.copy(), str(chance.choice(_LEVELS))
    positions: list[Game] = []
    while not game.is_over and len(positions) < _MOST_PLIES:
        positions.append(game.copy())
        is_random = len(positions) <= _RANDOM_PLIES or chance.random() < 0.05
        game.play(
            chance.choice(game.legal_moves()) if is_random else engine.choose(game._inner, level, None, None)
        )
    return positions


def _stage_of(game: Game) -> StageName:
    filled = float((game.board != 0).mean())
    return _STAGES[sum(filled >= start for start in _STAGE_STARTS)]
