"""Game review: how accurate each side was, and why its mistakes were mistakes."""

from __future__ import annotations

import html
from dataclasses import dataclass, field
from typing import Any, Literal

from riverrook import _native
from riverrook._native import Board
from riverrook._types import GameName, Language, Notation
from riverrook.analysis import Score
from riverrook.game import Game, _record_of
from riverrook.moves import Move
from riverrook.pieces import Color


@dataclass(frozen=True)
class Accuracy:
    """From 0 to 100. A side that has made no move has none."""

    white: float | None
    black: float | None


@dataclass(frozen=True)
class ReviewedMove:
    """A move of the main line. Only one with a `judgement` has `motifs` and an `explanation`."""

    number: int
    side: Color
    move: Move
    text: str
    score: Score
    """After the move."""
    chances: float
    """White's winning chances after the move, from 0 to 100."""
    best: Move | None
    judgement: Literal["inaccuracy", "mistake", "blunder"] | None
    motifs: list[str]
    explanation: str | None

    @classmethod
    def _from_json(cls, move: dict[str, Any], game: GameName) -> ReviewedMove:
        own = {name: move[name] for name in cls.__dataclass_fields__}
        own.update(side=Color[move["side"].upper()], score=Score._from_json(move["score"]))
        own.update(move=Move.from_uci(move["move"], game), best=move["best"] and Move.from_uci(move["best"], game))
        return cls(**own)


@dataclass(frozen=True)
class Review:
    """The result of `review`. It prints as text, and a notebook shows it with pictures."""

    accuracy: Accuracy
    moves: list[ReviewedMove] = field(repr=False)
    game: Game
    """A copy of the game with the scores, the explanations and the better lines."""
    _text: str = field(repr=False)
    _html: str = field(repr=False)

    def html(self) -> str:
        """A web page that needs no other file."""
        return self._html

    def __str__(self) -> str:
        return self._text.rstrip()

    def _repr_html_(self) -> str:
        return _framed("Review", self._html)


def _framed(title: str, page: str) -> str:
    """A frame keeps the page's styles away from the notebook."""
    frame = f'title="{title}" width="100%" height="600" style="border: 0"'
    return f'<div><iframe {frame} srcdoc="{html.escape(page)}"></iframe></div>'


def review(
    game: Game | Board,
    *,
    nodes: int | None = None,
    movetime: int | None = None,
    threads: int = 1,
    language: Language = "en",
    notation: Notation | None = None,
    engine: str | None = None,
) -> Review:
    """Reviews a game's main line, or the moves on a board, with `nodes` or `movetime` milliseconds a position.

    `engine` is a player as in a match, such as `"command=stockfish"`, that searches in Riverrook's place.
    """
    record = _record_of(game)
    report, annotated, summary, page = _native.review_game(record, nodes, movetime, threads, language, notation, engine)
    moves = [ReviewedMove._from_json(move, record.game) for move in report["moves"]]
    errors = game.errors if isinstance(game, Game) else []
    return Review(Accuracy(**report["accuracy"]), moves, Game._of(annotated, errors), summary, page)
