"""Moves, and lists of them."""

from __future__ import annotations

from riverrook import _native
from riverrook._types import GameName
from riverrook.pieces import PieceType, Square, _Frozen

_NULL = "0000"


class Move(_Frozen, str):
    """A move, which is its own coordinates as a string: `e2e4`, `e7e8q`, `h2e2`.

    Boards hand these out, and take any text for one. Castling is the king's two steps, or in Chess960 the king's
    move onto its rook. The null move, `0000`, is false.
    """

    from_square: Square
    to_square: Square
    promotion: PieceType | None

    def __new__(cls, uci: str, game: GameName | None = None) -> Move:
        text, origin, target, promotion = _native.split_move(uci, game)
        self = super().__new__(cls, text)
        vars(self).update(from_square=origin, to_square=target, promotion=promotion)
        return self

    @classmethod
    def from_uci(cls, uci: str, game: GameName | None = None) -> Move:
        """Reads coordinates. `game` decides only how the squares are numbered: by default as in chess, if they fit."""
        return cls(uci, game)

    @classmethod
    def null(cls) -> Move:
        """Passing the turn."""
        return cls(_NULL)

    def uci(self) -> str:
        """The coordinates as a plain string."""
        return str(self)

    def __bool__(self) -> bool:
        return self != _NULL

    def __reduce__(self) -> tuple[type[Move], tuple[str, GameName]]:
        return Move, (str(self), self.from_square.game)


class LegalMoves(list[Move]):
    """The legal moves of a position: a list, which later moves on the board do not change."""

    __slots__ = ()

    def count(self, move: str | None = None, /) -> int:
        """The number of moves, as in python-chess; with an argument, as for any list."""
        return len(self) if move is None else sum(move == own for own in self)
