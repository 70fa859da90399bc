"""How a game ends by its rules."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum

from riverrook.pieces import Color


class Termination(str, Enum):
    """Why a game is over. The values are the `reason` that the commands give."""

    CHECKMATE = "checkmate"
    STALEMATE = "stalemate"
    """A draw in chess, a loss in xiangqi."""
    INSUFFICIENT_MATERIAL = "insufficient-material"
    REPETITION = "repetition"
    """A third occurrence of the position that is nobody's fault."""
    PERPETUAL_CHECK = "perpetual-check"
    PERPETUAL_CHASE = "perpetual-chase"
    MOVE_LIMIT = "move-limit"
    """100 plies without a capture or a pawn move in chess; 120 without a capture in xiangqi."""

    # python-chess's names. It tells a claimed draw from an automatic one, and here every draw is automatic.
    THREEFOLD_REPETITION = REPETITION
    FIVEFOLD_REPETITION = REPETITION
    FIFTY_MOVES = MOVE_LIMIT
    SEVENTYFIVE_MOVES = MOVE_LIMIT

    def __str__(self) -> str:
        return self.value

    def __repr__(self) -> str:
        return f"Termination.{self.name}"


@dataclass(frozen=True)
class Outcome:
    """The end of a game. A `winner` of `None` is a draw."""

    termination: Termination
    winner: Color | None

    def result(self) -> str:
        """`1-0`, `0-1` or `1/2-1/2`."""
        return {Color.WHITE: "1-0", Color.BLACK: "0-1", None: "1/2-1/2"}[self.winner]
