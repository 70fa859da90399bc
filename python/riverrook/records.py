"""Reading and writing files of games."""

from __future__ import annotations

import io
import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from typing import IO, TYPE_CHECKING, Any, Literal, TypedDict, Union, cast

from riverrook import _native
from riverrook._native import Board
from riverrook._types import FilePath, GameName, Notation
from riverrook.errors import ArgumentError, RecordError, RecordWarning
from riverrook.game import Game, _record_of

if TYPE_CHECKING:
    from typing_extensions import Unpack

_CHUNK_SIZE = 1 << 16

Source = Union[FilePath, IO[bytes], IO[str]]


class ReadOptions(TypedDict, total=False):
    """Overrides for what is otherwise detected, as `riverrook convert` has them."""

    format: Literal["pgn", "wxf", "fen", "epd", "cbf", "cbr", "cbl", "json", "xqf", "dhtmlxq"]
    encoding: str
    game: GameName
    notation: Notation
    letters: str
    """The language of the chess piece letters, such as `german`."""
    ranks: Literal[0, 1]
    """The number of Red's back rank in xiangqi squares."""
    fen: str
    """The start position of games that give none."""
    chess960: bool


def read_games(source: Source, **options: Unpack[ReadOptions]) -> list[Game]:
    """All games of a path or an open file, in any supported format and encoding.

    A game is read up to its first fault, which is listed in its `errors` and issued as a `RecordWarning`. The rest is
    kept in its `unread`. A file with no readable game raises `RecordError`.
    """
    return list(_read(source, options))


def iter_games(source: Source, **options: Unpack[ReadOptions]) -> Iterator[Game]:
    """Like `read_games`, one game at a time, for a file of any size."""
    yield from _read(source, options)


def parse_games(content: str | bytes, **options: Unpack[ReadOptions]) -> list[Game]:
    """Like `read_games`, for a file's content or a pasted list of moves."""
    return list(_read(io.StringIO(content) if isinstance(content, str) else io.BytesIO(content), options))


def _read(source: Source, options: ReadOptions) -> Iterator[Game]:
    if not (isinstance(source, (str, os.PathLike)) or hasattr(source, "read")):
        raise TypeError(f"expected a path or an open file, not {type(source).__name__}; parse_games takes the content")
    with ExitStack() as opened:
        file = opened.enter_context(open(source, "rb")) if isinstance(source, (str, os.PathLike)) else source
        prefix = f"{file.name}: " if hasattr(file, "name") else ""
        if isinstance(file.read(0), str):
            options = {**options, "encoding": "utf-8"}

        def read() -> bytes:
            chunk = file.read(_CHUNK_SIZE)
            return chunk.encode(errors="replace") if isinstance(chunk, str) else chunk

        try:
            for record, faults in _native.Reader(read, **options):
                for fault in faults:
                    warnings.warn(prefix + fault, RecordWarning, stacklevel=3)
                if record is not None:
                    yield Game._of(record, faults)
        except RecordError as error:
            raise RecordError(f"{prefix}{error}") from None


def write_games(
    games: Game | Board | Iterable[Game | Board],
    target: FilePath | IO[bytes] | IO[str],
    *,
    format: Literal["pgn", "xqf", "dhtmlxq", "json"] | None = None,
    notation: Notation | None = None,
    encoding: str | None = None,
) -> None:
    """Writes games to a path or an open file, by default in the format of its extension, or else as PGN in UTF-8.

    What the format has no place for is a `RecordWarning`. After an error, a file that was there is unchanged. A file
    that holds anything but games in the same format raises `FileExistsError`.
    """
    path = target if isinstance(target, (str, os.PathLike)) else getattr(target, "name", None)
    named = _native.format_of(path) if isinstance(path, (str, os.PathLike)) else None
    # A temporary file is only a wrapper, but has the attributes of the file within.
    takes_text = hasattr(target, "encoding")
    if takes_text and (encoding or (format or named) == "xqf"):
        raise ArgumentError("XQF, or an encoding, needs a path or a file that is opened in binary mode")
    records = map(_record_of, [games] if isinstance(games, (Game, Board, str)) else games)
    content, losses = _native.write_records(records, format or named or "pgn", notation, encoding)
    for loss in losses:
        warnings.warn(loss, RecordWarning, stacklevel=2)
    if isinstance(target, (str, os.PathLike)):
        _native.write_file(target, format or named or "pgn", content)
    else:
        cast(IO[Any], target).write(content.decode() if takes_text else content)
