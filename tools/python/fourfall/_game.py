"""A game and its rules."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, Union

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from . import _engine, _native, _picture, _reading
from ._engine import count
from ._moves import Move, from_text

Player: TypeAlias = Literal["red", "black"]
Variant: TypeAlias = Literal["classic", "popout"]
Position: TypeAlias = Union["Game", str, Sequence[Move], ArrayLike, Mapping[str, Any]]
"""A Game; moves, a FEN, a grid or a link as text; a list of moves; an array; or an observation."""


class Game:
    """A game with its history, from the empty board or from any position.

    `size` is columns x rows, for positions that do not show their own. `connect` discs in a line win: 3 to 6,
    and 4 by default. `turn` is the side to move on a board; without it the numbers of discs decide.

    >>> game = Game("4453")
    >>> game.play(3)
    >>> game.moves, game.turn
    ([3, 3, 4, 2, 3], 'black')
    """

    __slots__ = ("_inner",)
    _inner: _native.Game

    def __init__(
        self,
        position: Position | None = None,
        *,
        variant: Variant | None = None,
        size: str | None = None,
        connect: int | None = None,
        turn: Player | None = None,
    ) -> None:
        rules = _engine.rules(variant, size, connect)
        if turn not in (None, "red", "black"):
            raise ValueError(f"turn is {turn!r:.40}; give 'red' or 'black'")
        if isinstance(position, Game):
            self._inner = position._inner.copy()
        else:
            self._inner = _reading.read(position, rules, size is not None, turn)
        stated = {
            "variant": variant,
            "size": size,
            "connect": connect,
            "turn": None if self.is_over else turn,
        }
        for name, given in stated.items():
            if given and str(given).lower() != str(getattr(self, name)):
                raise ValueError(f"the position's {name} is {getattr(self, name)}, not {given}")

    @classmethod
    def _of(cls, inner: _native.Game) -> Game:
        game = cls.__new__(cls)
        game._inner = inner
        return game

    @property
    def variant(self) -> Variant:
        return self._inner.rules.variant

    @property
    def size(self) -> str:
        """Columns x rows, such as "7x6"."""
        rows, columns = self._inner.rules.shape
        return f"{columns}x{rows}"

    @property
    def connect(self) -> int:
        """How many discs in a line win."""
        return self._inner.rules.connect

    @property
    def turn(self) -> Player:
        """The side to move, or the one that would be if the game went on."""
        return self._inner.turn

    @property
    def is_over(self) -> bool:
        return self._inner.is_over

    @property
    def winner(self) -> Player | None:
        """None in a draw, and while the game goes on."""
        return self._inner.winner

    @property
    def moves(self) -> list[Move]:
        """The moves so far."""
        return [from_text(move) for move in self._inner.moves()]

    @property
    def fen(self) -> str:
        return self._inner.fen()

    @property
    def board(self) -> NDArray[np.int8]:
        """A read-only (rows, columns) array of this moment, top row first: 0 is empty, 1 red and 2 black."""
        return np.frombuffer(self._inner.cells(), dtype=np.int8).reshape(self._inner.rules.shape)

    def legal_moves(self) -> list[Move]:
        """Drops as ints, then pops such as "p4", then "draw". A finished game has none."""
        return [from_text(move) for move in self._inner.legal_moves()]

    def play(self, *moves: Move) -> None:
        """Plays all of the moves, or raises ValueError and plays none."""
        _reading.play(self._inner, *moves)

    def undo(self, moves: int = 1) -> None:
        self._inner.undo(count("moves", moves, least=0))

    def redo(self, moves: int = 1) -> None:
        """Plays undone moves again. Any new move forgets them."""
        self._inner.redo(count("moves", moves, least=0))

    def copy(self) -> Game:
        return Game(self)

    def export(self) -> str:
        """One line that restores the game, here and in the engine."""
        return self._inner.export()

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.board, dtype=dtype)

    def __eq__(self, other: object) -> bool:
        return self.export() == other.export() if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[type[Game], tuple[str]]:
        return Game, (self.export(),)

    def __repr__(self) -> str:
        return f"Game({self.export()!r})"

    def __str__(self) -> str:
        return self._inner.diagram()

    def _repr_svg_(self) -> str:
        return _picture.svg(self.board.tolist(), self._inner.winning_cells(), self.fen)
