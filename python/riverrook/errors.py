"""What the package raises. Every error is a `ValueError` whose message says why."""

from __future__ import annotations

from collections.abc import Sequence


class RiverrookError(ValueError):
    """The base of all errors below."""


class ArgumentError(RiverrookError):
    """An unknown name, a number out of range, or a player that cannot be started."""


class InvalidPositionError(RiverrookError):
    """A FEN that cannot be read, or a position that the rules do not allow. `faults` lists all that is wrong."""

    def __init__(self, message: str, faults: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.faults = list(faults)


class MoveError(RiverrookError):
    """A text that does not name exactly one legal move. `candidates` are the legal moves that come closest."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


class InvalidMoveError(MoveError):
    """The text is not a move in any notation of the game."""


class IllegalMoveError(MoveError):
    """The move cannot be played in this position."""


class AmbiguousMoveError(MoveError):
    """The text fits several legal moves."""


class NoMoveError(RiverrookError, IndexError):
    """There is no move to take back, or none to play."""


class EngineError(RiverrookError):
    """The engine chosen for a review cannot be started, or has crashed, hung or given an illegal line."""


class EvaluationError(RiverrookError):
    """An evaluation function returned something that is not a score."""


class LibraryError(RiverrookError):
    """The library lacks a game or a collection, refuses a change, or cannot be used."""


class RecordError(RiverrookError):
    """A file that holds no game, or a game that a format cannot hold."""


class RecordWarning(UserWarning):
    """A part of a game that could not be read, or written."""
