"""Getting a move out of a script's function, whether that chooses moves or scores positions."""

from __future__ import annotations

import random
import reprlib
import threading
from dataclasses import dataclass
from numbers import Real
from typing import Any

from riverrook import _native
from riverrook._native import Board
from riverrook._script.source import CHOOSERS, SCORERS, Function, ScriptError
from riverrook.analysis import Score
from riverrook.errors import MoveError
from riverrook.pieces import WHITE

USUAL_ALGORITHM = "iterative"
# Python is too slow for more in a quick game.
USUAL_DEPTH = 3
MAX_DEPTH = 64


class NoLegalMoveError(ScriptError):
    """The function returned something else."""


class _StoppedError(Exception):
    pass


@dataclass
class Mover:
    name: str
    function: Function
    place: str
    algorithm: str
    stop: threading.Event
    seed: int

    def __post_init__(self) -> None:
        # Under any other name, its first answer tells.
        self._scores = True if self.name in SCORERS else False if self.name in CHOOSERS else None
        self._shuffler = random.Random(self.seed)

    def answer(self, board: Board, limits: dict[str, int]) -> list[str]:
        """The lines that answer `go`."""
        if not self._scores:
            result = self.function(board.copy())
            self._scores = self._scores is None and isinstance(result, Real)
            if not self._scores:
                return [f"bestmove {self._legal(board, result)}"]
        try:
            run = self._search(board, limits, self._score_unless_stopped)
        except _StoppedError:
            run = self._search(board, {"depth": 1}, self.function)
        score, sign = Score._from_json(run["score"]), 1 if board.turn == WHITE else -1
        value = f"cp {sign * (score.cp or 0)}" if score.mate is None else f"mate {sign * score.mate}"
        move = run["move"]
        return [f"info depth {run['depth']} nodes {run['nodes']} score {value} pv {move}", f"bestmove {move}"]

    def _legal(self, board: Board, result: Any) -> str:
        try:
            board.push(result)
        except (MoveError, TypeError):
            pass
        else:
            if (move := board.pop()) in board.legal_moves:
                return move.uci()
        if result is None:
            problem = "None; every path through it must end in `return move`"
        elif isinstance(result, str) or hasattr(result, "uci"):
            problem = f"{reprlib.repr(str(result))}, which is not one of board.legal_moves in {board.fen()}"
        else:
            problem = f"{reprlib.repr(result)}, but must return one of board.legal_moves"
        raise NoLegalMoveError(f"{self.place}: {self.name} returned {problem}")

    def _search(self, board: Board, limits: dict[str, int], score: Function) -> dict[str, Any]:
        depth = limits.get("depth", None if self.algorithm else USUAL_DEPTH)
        return _native.lab_search(
            board,
            self.algorithm or USUAL_ALGORITHM,
            (self.name, score),
            depth and min(depth, MAX_DEPTH),
            limits.get("movetime"),
            self._shuffler.getrandbits(64),
            True,
            limits.get("nodes"),
        )

    def _score_unless_stopped(self, board: Board) -> Any:
        if self.stop.is_set():
            raise _StoppedError
        return self.function(board)
