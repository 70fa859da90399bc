"""Tournaments of any number of players."""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, Union

from riverrook import _native
from riverrook._types import FilePath, GameName
from riverrook.errors import ArgumentError
from riverrook.game import Game
from riverrook.matches import Openings, PlayerLike, _boards, _entrant, _Finished, _warn_of_repeats
from riverrook.records import write_games

_Entry = Union[PlayerLike, os.PathLike[str]]
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Placing:
    """A player's row in the standings."""

    name: str
    entry: int
    """Its place in the line-up, from 0."""
    games: int
    points: float
    wins: int
    draws: int
    losses: int
    elo: float | None
    """Against the average of all players."""
    elo_error: float | None
    """Half of the 95% interval."""
    forfeits: list[dict[str, Any]]
    """For each `cause`, the number of `games` and the `detail` of the first."""


class Table(list[_Row]):
    """A list of rows that prints as text, and shows as a table in a notebook."""

    def __init__(self, rows: Iterable[_Row], text: str, html: str) -> None:
        super().__init__(rows)
        self._text, self._html = text, html

    def __repr__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return self._html


@dataclass(frozen=True, repr=False)
class TournamentResult:
    """The tables and the games of a tournament. It prints as `riverrook tournament` does."""

    standings: Table[Placing]
    """The best player first."""
    crosstable: Table[list[float | None]]
    """Each player's points against each, in the order of `standings`. `None` where two do not meet."""
    repeated: int
    """The games that repeat earlier ones, and so do not narrow the errors."""
    seed: int
    games: list[Game]
    _forms: dict[str, str] = field(compare=False)

    def to_json(self) -> str:
        """The standings as the command's `--json` gives them."""
        return self._forms["json"]

    def to_csv(self) -> str:
        """The standings and the crosstable, for a spreadsheet."""
        return self._forms["csv"]

    def to_html(self) -> str:
        """One page that needs no other file."""
        return self._forms["html"]

    def write(self, path: FilePath) -> None:
        """Writes the games to a `.pgn` file, or the tables to a `.json`, `.csv` or `.html` file.

        A file that holds anything else raises `FileExistsError`.
        """
        format = Path(path).suffix.lower().removeprefix(".")
        if format == "pgn":
            write_games(self.games, path)
        elif format in ("json", "csv", "html"):
            _native.write_standings(path, format, self._forms[format])
        else:
            raise ArgumentError(f"cannot tell the format of {os.fspath(path)}: end it in .pgn, .json, .csv or .html")

    def __repr__(self) -> str:
        return self._forms["text"].rstrip()

    def _repr_html_(self) -> str:
        return self._forms["tables"]


def tournament(
    *players: _Entry | Iterable[_Entry],
    games: int | None = None,
    gauntlet: bool = False,
    game: GameName | None = None,
    openings: Openings = None,
    seed: int | None = None,
    max_moves: int | None = None,
    tc: str | None = None,
    depth: int | None = None,
    nodes: int | None = None,
    movetime: int | None = None,
    concurrency: int = 1,
    job: FilePath | None = None,
    on_game: Callable[[Game], object] | None = None,
) -> TournamentResult:
    """Plays a round robin, or a `gauntlet` of the first player. Each pair plays the same openings with both colours.

    The players are those of `match`, or the `Path` of a script or of a folder of scripts, one by one or in a list.
    Scripts are not sandboxed. `tc`, `depth`, `nodes` and `movetime` limit the scripts and engines that have no limit of
    their own. `games` is for each pair, and by default gives a player about 100 in all.

    A `job` file keeps the finished games until all are played, so that the same call goes on after an interruption.
    `on_game` gets each new game as it ends.
    """
    finished = _Finished(on_game)
    standings, seed, forms = _native.play_tournament(
        [entrant for entry in players for entrant in _entrants(entry)],
        lambda games: _boards(openings, games),
        {"game": game, "games": games, "seed": seed, "concurrency": concurrency, "max_moves": max_moves, "sprt": None},
        {"depth": depth, "nodes": nodes, "movetime": movetime},
        {"gauntlet": gauntlet, "tc": tc, "job": job},
        finished.keep,
    )
    _warn_of_repeats(standings["repeated"])
    document = {**standings, "sprt": None, "seed": seed, "interrupted": False}
    points = [[meeting and meeting["points"] for meeting in row] for row in standings["crosstable"]]
    return TournamentResult(
        standings=Table([Placing(**it) for it in standings["players"]], forms["ranking"], forms["ranking table"]),
        crosstable=Table(points, forms["crosstable"], forms["crosstable table"]),
        repeated=standings["repeated"],
        seed=seed,
        games=finished.in_order(),
        _forms={**forms, "json": json.dumps(document, ensure_ascii=False, separators=(",", ":")) + "\n"},
    )


def _entrants(entry: _Entry | Iterable[_Entry]) -> list[_native._Entrant]:
    if isinstance(entry, os.PathLike):
        return ["script=" + os.fspath(entry).replace(",", "\\,")]
    if isinstance(entry, str) or not isinstance(entry, Iterable):
        return [_entrant(entry)]
    return [entrant for each in entry for entrant in _entrants(each)]
