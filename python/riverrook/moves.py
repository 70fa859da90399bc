"""Moves, and lists of them."""

from __future__ import annotations

from riverrook import _native
from riverrook._types import GameName, MoveLike, SquareLike
from riverrook.errors import InvalidMoveError
from riverrook.pieces import BLACK, Piece, PieceType, Square, _Frozen

_NULL = "0000"


class Move(_Frozen, str):
    """A move, which is its own coordinates as a string: `e2e4`, `e7e8q`, `h2e2`.

    Boards hand these out, and take any text for one. Castling is the king's two steps, or in Chess960 the king's
    move onto its rook. The null move, `0000`, is false.
    """

    from_square: Square
    to_square: Square
    promotion: PieceType | None

    def __new__(
        cls,
        from_square: SquareLike,
        to_square: SquareLike | None = None,
        promotion: int | None = None,
        *,
        game: GameName | None = None,
    ) -> Move:
        """Takes two squares, as python-chess does, or the coordinates alone."""
        if to_square is None:
            return cls.from_uci(str(from_square), game)
        game = game or getattr(from_square, "game", None)
        squares = [it if isinstance(it, str) else Square(it, game or "chess").name for it in (from_square, to_square)]
        return cls._of("".join(squares) + (Piece(PieceType(promotion), BLACK).symbol() if promotion else ""), game)

    @classmethod
    def from_uci(cls, uci: str, game: GameName | None = None) -> Move:
        """Reads coordinates. `game` decides only how the squares are numbered: by default as in chess, if they fit."""
        move = cls._of(uci, game)
        if move and move.from_square == move.to_square:
            raise InvalidMoveError(f"{uci!r} goes nowhere; the null move is {_NULL}")
        return move

    @classmethod
    def _of(cls, uci: str, game: GameName | None) -> Move:
        text, origin, target, promotion = _native.split_move(uci, game)
        self = str.__new__(cls, text if origin or target or promotion else _NULL)
        vars(self).update(from_square=origin, to_square=target, promotion=promotion)
        return self

    @classmethod
    def null(cls) -> Move:
        """Passing the turn."""
        return cls(_NULL)

    def uci(self) -> str:
        """The coordinates as a plain string."""
        return str(self)

    def __bool__(self) -> bool:
        return self != _NULL

    def __reduce__(self) -> tuple[object, ...]:
        return Move._of, (str(self), self.from_square.game)


class LegalMoves(list[Move]):
    """The legal moves of a position: a list, which later moves on the board do not change."""

    __slots__ = ("_aliases",)
    _aliases: list[str]
    """Castling written as king takes rook, where the list has it as the king's two steps. Unset if there is none."""

    def __contains__(self, move: object) -> bool:
        text = _coordinates(move)
        return super().__contains__(text) or text in getattr(self, "_aliases", ())

    def count(self, move: MoveLike | None = None, /) -> int:
        """The number of moves, as in python-chess; with an argument, as for any list."""
        return len(self) if move is None else int(move in self)


def _coordinates(move: object) -> object:
    """python-chess's moves are not strings."""
    return move.uci() if not isinstance(move, str) and hasattr(move, "uci") else move
