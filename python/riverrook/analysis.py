"""What a search finds."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, overload

from riverrook.moves import Move
from riverrook.pieces import Color


@dataclass(frozen=True, repr=False)
class Score:
    """A score from White's (Red's) side: either centipawns, or the moves until mate, negative when Black mates."""

    cp: int | None = None
    mate: int | None = None
    winner: Color | None = None
    """Given only when `mate` is 0, which has no sign to show it."""

    @classmethod
    def _from_json(cls, score: dict[str, Any]) -> Score:
        return cls(score.get("cp"), score.get("mate"), Color[score["winner"].upper()] if "winner" in score else None)

    def is_mate(self) -> bool:
        return self.mate is not None

    @overload
    def score(self, *, mate_score: int) -> int: ...
    @overload
    def score(self, *, mate_score: None = None) -> int | None: ...
    def score(self, *, mate_score: int | None = None) -> int | None:
        """The centipawns. A mate gives `None`, or to compare and plot it, `mate_score` less the moves until mate."""
        if self.mate is None:
            return self.cp or 0
        if mate_score is None:
            return None
        white_mates = self.mate > 0 or self.winner is Color.WHITE
        return (mate_score if white_mates else -mate_score) - self.mate

    def __str__(self) -> str:
        """`+0.35`, `#3`, `#-2`, or the result once it is mate."""
        if self.mate is None:
            return f"{(self.cp or 0) / 100:+.2f}"
        return f"#{self.mate}" if self.mate else "1-0" if self.winner else "0-1"

    def __repr__(self) -> str:
        return f"Score({', '.join(f'{name}={value!r}' for name, value in vars(self).items() if value is not None)})"


@dataclass(frozen=True)
class Line:
    """A move's score, and the best play by both sides that starts with it."""

    score: Score
    pv: list[Move]


@dataclass(frozen=True)
class Analysis:
    """The result of `Engine.analyse`."""

    best: Move | None
    """`None` if there is no legal move."""
    depth: int
    nodes: int
    seconds: float
    lines: list[Line]
    """At least one, and the best first."""

    @property
    def score(self) -> Score:
        return self.lines[0].score

    @property
    def pv(self) -> list[Move]:
        return self.lines[0].pv
