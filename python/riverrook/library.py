"""The library of games that the page and `riverrook library` use. Answers are dicts in the HTTP API's shapes."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict
from weakref import WeakKeyDictionary

from riverrook import _native
from riverrook._native import Board
from riverrook._training import Training
from riverrook._types import FilePath, GameName, Language, Notation
from riverrook.coach import _framed
from riverrook.errors import RecordWarning
from riverrook.game import Game, _record_of
from riverrook.records import ReadOptions

if TYPE_CHECKING:
    from typing_extensions import Unpack

Json = dict[str, Any]


class Conditions(TypedDict, total=False):
    """A search without its player."""

    game: GameName
    side: Literal["white", "black"]
    result: Literal["1-0", "0-1", "1/2-1/2", "*"]
    opening: str
    text: str
    collection: str
    since: str
    until: str
    fen: str
    mirrored: bool
    sort: Literal["added", "place", "title", "white", "black", "event", "opening", "date", "result", "moves"]
    reverse: bool
    offset: int
    limit: int


class Search(Conditions, total=False):
    """The conditions of a search, as `riverrook library list` has them. `since` and `until` are its dates."""

    player: str


class Report(dict[str, Any]):
    """The figures of `riverrook library report --json`. It prints as text, and a notebook shows its charts."""

    def __init__(self, figures: Json, text: str, html: str) -> None:
        super().__init__(figures)
        self._text, self._html = text, html

    def html(self) -> str:
        """A web page that needs no other file."""
        return self._html

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return _framed("Report", self._html)


def _query(search: Mapping[str, object]) -> Json:
    return {{"since": "from", "until": "to"}.get(name, name): value for name, value in search.items()}


def _warn(faults: Iterable[str]) -> None:
    for fault in faults:
        warnings.warn(fault, RecordWarning, stacklevel=3)


class Library(Training):
    """Opens the library in a folder, or makes one there. The default is the one that the page uses."""

    def __init__(self, folder: FilePath | None = None) -> None:
        self._native = _native.Library(folder)
        self._revisions: WeakKeyDictionary[Game, dict[int, int]] = WeakKeyDictionary()

    def import_files(self, *paths: FilePath, into: str | None = None, **options: Unpack[ReadOptions]) -> Json:
        """Imports files and folders, skipping the games that are here already. Gives the counts and `skipped` files."""
        report, faults = self._native.import_files(list(paths), into, dict(options))
        _warn(faults)
        return report

    def search(self, **search: Unpack[Search]) -> list[Json]:
        """What a list shows of each game that matches."""
        return list(self._native.search(_query(search))["games"])

    def export(self, path: FilePath, **search: Unpack[Search]) -> int:
        """Writes the games that match as PGN, and gives their number."""
        return self._native.export(path, _query(search))

    def explore(self, board: Board, *, notation: Notation | None = None, **search: Unpack[Search]) -> Json:
        """The `moves` that the games that match played from the board's position, with their results."""
        return self._native.explore(board, notation, _query(search))

    def review(
        self,
        *,
        nodes: int | None = None,
        threads: int | None = None,
        engine: str | None = None,
        progress: Callable[[int, int], object] | None = None,
        **search: Unpack[Search],
    ) -> Json:
        """Reviews and saves the games that match, on all cores, and gives the counts. An interruption keeps what is
        done. `progress` is called with the number of games that are done, and that of all. `engine` is as in
        `review`."""
        counts = self._native.review(_query(search), nodes, threads, engine, progress)
        _warn(counts["warnings"])
        return counts

    def report(
        self,
        player: str | None = None,
        *,
        language: Language = "en",
        notation: Notation | None = None,
        **search: Unpack[Conditions],
    ) -> Report:
        """What a player does well and badly. Without a name it is on the games played here against an engine."""
        return Report(*self._native.report(_query({**search, "player": player}), language, notation))

    def get(self, id: int) -> Game:
        record, revision = self._native.get(id)
        game = Game._of(record)
        self._revisions[game] = {id: revision}
        return game

    def add(self, game: Game | Board, *, collection: str | None = None) -> int:
        """Adds a game, even if the library has its like, and gives its id."""
        id, losses = self._native.add(_record_of(game), collection)
        _warn(losses)
        return id

    def save(self, id: int, game: Game) -> None:
        """Saves over a game, and keeps what it was as a version. A change made elsewhere since `get` is an error."""
        revisions = self._revisions.setdefault(game, {})
        revisions[id], losses = self._native.save(id, _record_of(game), revisions.get(id))
        _warn(losses)

    def versions(self, id: int) -> list[dict[str, int]]:
        """The `revision` and `saved_at` of each earlier version, the latest first."""
        return self._native.versions(id)

    def revert(self, id: int, revision: int) -> None:
        self._native.revert(id, revision)

    def delete(self, *ids: int) -> None:
        """The games can be restored for thirty days."""
        self._native.delete(list(ids))

    def restore(self, *ids: int) -> None:
        self._native.restore(list(ids))

    def collections(self) -> list[Json]:
        """Each comes before those inside it."""
        return self._native.collections()

    def create_collection(self, path: str) -> Json:
        return self._native.place_collection(None, path)

    def rename_collection(self, collection: str, new_path: str) -> Json:
        return self._native.place_collection(collection, new_path)

    def delete_collection(self, collection: str) -> int:
        """Also deletes its games that are in no other and were not played here. Gives the id that restores it."""
        return self._native.delete_collection(collection)

    def restore_collection(self, id: int) -> None:
        self._native.restore_collection(id)

    def move(self, *ids: int, to: str | None, stay: bool = False) -> None:
        """Puts games at the end of a collection, or in none. Unless they are to `stay`, they leave all others."""
        self._native.move_games(list(ids), to, stay)
