"""What arguments may be given as."""

import os
from typing import Literal, Protocol, Union


class _HasUci(Protocol):
    def uci(self) -> str: ...


class _HasTypeAndColor(Protocol):
    @property
    def piece_type(self) -> int: ...
    @property
    def color(self) -> int: ...


GameName = Literal["chess", "xiangqi"]
Notation = Literal["san", "coordinate", "iccs", "wxf", "chinese", "chinese-traditional", "vietnamese"]
Language = Literal["en", "pl", "vi", "th", "zh"]
FilePath = Union[str, os.PathLike[str]]

MoveLike = Union[str, _HasUci]
"""A `Move`, its text in any notation, or python-chess's move."""
PieceLike = Union[str, _HasTypeAndColor]
"""A `Piece`, its FEN letter, or python-chess's piece."""
SquareLike = Union[int, str]
"""A `Square`, its number, or its name."""
ColorLike = Union[int, str]
"""A `Color`, python-chess's boolean, or `white`, `red` or `black`."""
PieceTypeLike = Union[int, str]
"""A `PieceType`, its number, or a name such as `cannon`."""
