"""The methods of `Library` for daily training."""

from __future__ import annotations

import datetime
from collections.abc import Iterable
from typing import Any, Literal

from riverrook._native import Library, Trainer
from riverrook._types import GameName, Language, Notation

Json = dict[str, Any]


def _turn(exercise: Json, move: str | None, today: datetime.date | None) -> Json:
    return {"place": exercise["place"], "move": move, "today": today and today.isoformat()}


class Training:
    _native: Library

    @property
    def _trainer(self) -> Trainer:
        return Trainer(self._native)

    def training(
        self,
        *,
        today: datetime.date | None = None,
        game: GameName | None = None,
        kind: Literal["mistake", "problem", "repertoire", "ending"] | None = None,
        deck: int | None = None,
        more: bool = False,
        puzzles: Iterable[int] | None = None,
    ) -> Json:
        """Today's `queue` of exercise ids, the `decks` and the progress. `more` lifts the limit on new exercises."""
        ids = None if puzzles is None else ",".join(map(str, puzzles))
        query = {"today": today and today.isoformat(), "game": game, "kind": kind, "deck": deck, "more": more}
        return self._trainer.overview({**query, "puzzles": ids})

    def train_problems(self, games: str | int) -> int:
        """Adds a collection's set-up positions to the training, or a game's by its id. Gives the deck's id."""
        return self._enrol(games, None)

    def train_repertoire(self, games: str | int, side: Literal["white", "black"]) -> int:
        """Makes a collection, or a game by its id, the repertoire for one side. Gives the deck's id."""
        return self._enrol(games, side)

    def train_ending(self, name: str) -> int:
        """Adds one of `training()["endings"]`, and gives the deck's id."""
        return self._trainer.enrol(None, {"ending": name})

    def remove_deck(self, deck: int) -> None:
        """Its games stay, and so does its progress, should it be added again."""
        self._trainer.remove(deck)

    def set_new_per_day(self, limit: int) -> None:
        self._trainer.configure({"new_per_day": limit})

    def exercise(self, id: int, *, notation: Notation | None = None) -> Json:
        """An exercise's `position` and `goal`, without its answer."""
        return self._trainer.open(id, {"notation": notation})

    def play_exercise(
        self,
        exercise: Json,
        move: str,
        *,
        today: datetime.date | None = None,
        language: Language | None = None,
        notation: Notation | None = None,
    ) -> Json:
        """Gives the move's `result`, the `reply`, and the `exercise` from which to go on."""
        voice = {"language": language, "notation": notation}
        return self._trainer.play(exercise["id"], _turn(exercise, move, today), voice)

    def exercise_solution(
        self, exercise: Json, *, today: datetime.date | None = None, notation: Notation | None = None
    ) -> Json:
        """Gives the `line`, and the `exercise` from which to go on. It counts as a failed attempt."""
        return self._trainer.solution(exercise["id"], _turn(exercise, None, today), {"notation": notation})

    def _enrol(self, games: str | int, side: str | None) -> int:
        if isinstance(games, str):
            return self._trainer.enrol(games, {"side": side})
        return self._trainer.enrol(None, {"game_id": games, "side": side})
