"""Test suites in EPD."""

from __future__ import annotations

import os
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal

from riverrook import _native
from riverrook._types import GameName, Notation
from riverrook.analysis import Score
from riverrook.errors import RecordWarning
from riverrook.matches import PlayerLike, _entrant
from riverrook.records import Source


@dataclass(frozen=True)
class Attempt:
    """What came of one position of a suite."""

    line: int
    id: str | None
    fen: str | None
    expected: str | None
    """The operations as they were understood, such as `bm Qg6`."""
    status: Literal["solved", "unsolved", "failed", "unusable"]
    solved: bool
    move: str | None
    """In coordinates."""
    text: str | None
    score: Score | None
    seconds: float | None
    """With `depth` and `nodes`: when the answer became right, and then stayed so."""
    depth: int | None
    nodes: int | None
    searched: dict[str, Any] | None
    """The `seconds`, `depth` and `nodes` of the whole search."""
    error: str | None
    """Why the player failed, or why the line is unusable."""


@dataclass(frozen=True)
class SuiteResult:
    """What came of a suite. It prints as `riverrook solve` does."""

    player: str
    game: GameName
    solved: int
    total: int
    failed: int
    unusable: int
    positions: list[Attempt] = field(repr=False)
    _text: str = field(repr=False)

    def __str__(self) -> str:
        return self._text


def solve(
    suite: Source,
    engine: PlayerLike | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    movetime: int | None = None,
    notation: Notation | None = None,
    encoding: str | None = None,
    letters: str | None = None,
    ranks: Literal[0, 1] | None = None,
    chess960: bool = False,
    on_position: Callable[[Attempt], object] | None = None,
) -> SuiteResult:
    """Runs the EPD suite in a path or an open file, with Riverrook or with any player of `match`.

    With no limit, each position gets a second. An unusable line is listed, and issued as a `RecordWarning`.
    `on_position` gets each position as it is finished, and so can keep them past a Ctrl-C. `encoding`, `letters`,
    `ranks` and `chess960` are as for `read_games`.
    """
    if not (isinstance(suite, (str, os.PathLike)) or hasattr(suite, "read")):
        raise TypeError(f"expected a path or an open file, not {type(suite).__name__}")
    content = Path(suite).read_bytes() if isinstance(suite, (str, os.PathLike)) else suite.read()
    if isinstance(content, str):
        content, encoding = content.encode(errors="replace"), "utf-8"
    positions: list[Attempt] = []

    def keep(fields: dict[str, Any]) -> None:
        positions.append(Attempt(**{**fields, "score": fields["score"] and Score._from_json(fields["score"])}))
        if on_position:
            on_position(positions[-1])

    reading = {"encoding": encoding, "letters": letters, "ranks": ranks, "chess960": chess960}
    limits = {"depth": depth, "nodes": nodes, "movetime": movetime}
    entrant = None if engine is None else _entrant(engine)
    report, text, faults = _native.solve_suite(content, reading, entrant, limits, notation, keep)
    for fault in faults + [f"line {it.line}: {it.error}" for it in positions if it.status == "unusable"]:
        warnings.warn(fault, RecordWarning, stacklevel=2)
    counts = {name: report[name] for name in ("player", "game", "solved", "total", "failed", "unusable")}
    return SuiteResult(**counts, positions=positions, _text=text)
