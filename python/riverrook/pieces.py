"""Sides, pieces and squares. As numbers they equal python-chess's, so its constants and tables work here."""

from __future__ import annotations

from dataclasses import dataclass
from enum import IntEnum
from typing import Final

from riverrook import _native
from riverrook._types import GameName


def _formatted(value: int, spec: str) -> str:
    """By its name, unless the format is one for numbers."""
    try:
        return format(str(value), spec)
    except ValueError:
        return format(int(value), spec)


class _Named(IntEnum):
    def __str__(self) -> str:
        return self.name.lower()

    def __repr__(self) -> str:
        return f"{type(self).__name__}.{self.name}"

    def __format__(self, spec: str) -> str:
        return _formatted(self, spec)


class Color(_Named):
    """A side. Red moves first in xiangqi, so `RED` is `WHITE`."""

    BLACK = 0
    WHITE = 1
    RED = WHITE


class PieceType(_Named):
    """A kind of piece. Xiangqi's horse, elephant and chariot share their FEN letters, and so their types."""

    PAWN = 1
    KNIGHT = 2
    BISHOP = 3
    ROOK = 4
    QUEEN = 5
    KING = 6
    ADVISOR = 7
    CANNON = 8
    HORSE = KNIGHT
    ELEPHANT = BISHOP
    CHARIOT = ROOK


WHITE: Final = Color.WHITE
RED: Final = Color.RED
BLACK: Final = Color.BLACK

PAWN: Final = PieceType.PAWN
KNIGHT: Final = PieceType.KNIGHT
BISHOP: Final = PieceType.BISHOP
ROOK: Final = PieceType.ROOK
QUEEN: Final = PieceType.QUEEN
KING: Final = PieceType.KING
ADVISOR: Final = PieceType.ADVISOR
CANNON: Final = PieceType.CANNON
HORSE: Final = PieceType.HORSE
ELEPHANT: Final = PieceType.ELEPHANT
CHARIOT: Final = PieceType.CHARIOT


@dataclass(frozen=True)
class Piece:
    """A piece of one side."""

    piece_type: PieceType
    color: Color

    def __eq__(self, other: object) -> bool:
        theirs = getattr(other, "piece_type", None), getattr(other, "color", None)
        return (self.piece_type, self.color) == theirs

    def __hash__(self) -> int:
        # As python-chess's, since the two compare equal.
        return self.piece_type + (-1 if self.color else 5)

    @staticmethod
    def from_symbol(symbol: str) -> Piece:
        """The piece with this FEN letter: `N` is White's knight or Red's horse, and `n` is Black's."""
        return _native.piece_of(symbol)

    def symbol(self) -> str:
        """The FEN letter."""
        return _native.symbol_of(self)

    def __str__(self) -> str:
        return self.symbol()

    def __repr__(self) -> str:
        return f"Piece.from_symbol({self.symbol()!r})"


class _Frozen:
    """Boards hand the same squares and moves to everyone, so nobody may change one."""

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} cannot be changed")


class Square(_Frozen, int):
    """A square's number, counted along the ranks from White's left corner: 0 to 63 in chess, 0 to 89 in xiangqi."""

    game: GameName
    name: str
    """`a1` to `h8` in chess, `a0` to `i9` in xiangqi."""
    file: int
    """From 0, on White's left."""
    rank: int
    """From 0, White's back rank."""

    def __new__(cls, square: int | str, game: GameName = "chess") -> Square:
        number, name, file, rank = _native.locate(square, game)
        self = super().__new__(cls, number)
        vars(self).update(game=game, name=name, file=file, rank=rank)
        return self

    def __reduce__(self) -> tuple[type[Square], tuple[str, GameName]]:
        return Square, (self.name, self.game)

    def __str__(self) -> str:
        return self.name

    def __format__(self, spec: str) -> str:
        return _formatted(self, spec)

    def __repr__(self) -> str:
        return f"Square({self.name!r})" if self.game == "chess" else f"Square({self.name!r}, {self.game!r})"
