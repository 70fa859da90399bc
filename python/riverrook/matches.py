"""Matches between levels, engines, textbook algorithms and Python functions."""

from __future__ import annotations

import os
import random
import warnings
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, Union

from riverrook import _native
from riverrook._native import Board
from riverrook._types import FilePath, GameName, MoveLike
from riverrook.errors import ArgumentError
from riverrook.game import Game
from riverrook.records import iter_games

PlayerLike = Union[str, Callable[[Board], MoveLike]]
Openings = Union[Board, Game, FilePath, Iterable[Union[Board, Game]], None]


@dataclass(frozen=True)
class MatchResult:
    """The score of a match, from its first player's side."""

    players: tuple[str, str]
    wins: int
    draws: int
    losses: int
    score: float
    """From 0 to 1."""
    repeated: int
    """The games that `elo`, `elo_error` and `verdict` leave out, because they repeat earlier ones."""
    elo: float | None
    """`None` at a score of 0 or 1."""
    elo_error: float | None
    """Half of the 95% interval."""
    verdict: Literal["passed", "failed"] | None
    """An SPRT's, if it has come to one."""
    seed: int
    games: list[Game] = field(repr=False)

    def __str__(self) -> str:
        elo = "" if self.elo is None else f", Elo {self.elo:+.0f} ± {self.elo_error or 0:.0f}"
        if self.repeated:
            elo = f", {self.repeated} of them repeated{elo}"
        return f"{' against '.join(self.players)}: +{self.wins} ={self.draws} -{self.losses} ({self.score:.0%}){elo}"


def match(
    first: PlayerLike,
    second: PlayerLike,
    *,
    games: int = 20,
    game: GameName | None = None,
    openings: Openings = None,
    seed: int | None = None,
    max_moves: int | None = None,
    sprt: tuple[float, float] | None = None,
    concurrency: int = 1,
    on_game: Callable[[Game], object] | None = None,
) -> MatchResult:
    """Plays two games from each opening, one with each colour. The openings are given, or in a file, or else random.

    A player is named as for the commands (`"level=3"`, `"command=stockfish,depth=5"`), or is a `lab.Player`, or any
    function from a board to a move. Functions have no clock and run on this thread, and what they raise reaches you.

    `max_moves` draws longer games. `sprt=(elo0, elo1)` ends the match once the first player is shown to be `elo1`
    stronger, or only `elo0`. `on_game` gets each game as it ends, and so can keep them past a Ctrl-C.
    """
    finished = _Finished(on_game)
    seed = random.getrandbits(32) if seed is None else seed
    terms = {
        "game": game,
        "games": games,
        "seed": seed,
        "concurrency": concurrency,
        "max_moves": max_moves,
        "sprt": sprt and ",".join(map(str, sprt)),
    }
    entrants = _entrant(first), _entrant(second)
    standing = _native.play_match(entrants, _boards(openings, games), terms, finished.keep)
    _warn_of_repeats(standing["repeated"])
    return MatchResult(
        players=(standing["players"][0]["name"], standing["players"][1]["name"]),
        verdict=standing["sprt"] and standing["sprt"]["verdict"],
        seed=seed,
        games=finished.in_order(),
        **{name: standing[name] for name in ("wins", "draws", "losses", "score", "repeated", "elo", "elo_error")},
    )


class _Finished:
    """Collects games as they end."""

    def __init__(self, on_game: Callable[[Game], object] | None) -> None:
        self._games: dict[int, Game] = {}
        self._on_game = on_game

    def keep(self, index: int, record: _native.Record, is_new: bool = True) -> None:
        self._games[index] = Game._of(record)
        if self._on_game and is_new:
            self._on_game(self._games[index])

    def in_order(self) -> list[Game]:
        return [self._games[index] for index in sorted(self._games)]


def _warn_of_repeats(count: int) -> None:
    if count:
        warnings.warn("games repeat, and add nothing to the Elo: give more openings", stacklevel=3)


def _boards(openings: Openings, games: int) -> list[Board]:
    if openings is None:
        return []
    if isinstance(openings, (str, os.PathLike)):
        openings = iter_games(openings)
    pairs = max(1, (games + 1) // 2)
    listed = islice([openings] if isinstance(openings, (Board, Game)) else openings, pairs)
    boards = [opening.end().board() if isinstance(opening, Game) else opening for opening in listed]
    if not boards:
        raise ArgumentError("the list of openings is empty")
    return boards


def _entrant(player: PlayerLike) -> _native._Entrant:
    if not (isinstance(player, str) or callable(player)):
        raise TypeError(f"a player is a text such as 'level=3', or a function from a board to a move, not {player!r}")
    return player if isinstance(player, str) else (_name_of(player), player)


def _name_of(function: object) -> str:
    own_name = getattr(function, "__name__", type(function).__name__).strip("<>")
    return str(getattr(function, "name", None) or own_name)
