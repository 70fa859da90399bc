"""What a search should find, with the evaluation that it uses."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass

from riverrook import _native
from riverrook._native import Board
from riverrook.pieces import WHITE


def sign(board: Board) -> int:
    return 1 if board.turn == WHITE else -1


def same(one: float, other: float) -> bool:
    return math.isclose(one, other, abs_tol=1e-9)


@dataclass(frozen=True)
class Reference:
    evaluate: Callable[[str], float]
    """From a FEN to its value for White."""
    is_negamax: bool
    """Whether the search gives values for the side to move, and not for White."""
    piece: float
    """About what a knight is worth."""


class Solution:
    """Every node's minimax value for the side to move, with a mate as infinity.

    The lab would round the values, and a student's evaluation may well count in pawns and their fractions.
    """

    def __init__(self, fen: str, depth: int, reference: Reference) -> None:
        self._fen, self._depth, self._evaluate = fen, depth, reference.evaluate
        self._leaves = {0.0}
        # No position here is this uneven, but a quiescence search at a leaf may find a mate.
        self._mate_above = 8 * reference.piece
        self.values: dict[tuple[str, ...], float] = {}
        self._solve(Board(fen), ())
        ordinary = [abs(leaf) for leaf in self._leaves if abs(leaf) <= self._mate_above]
        self._mate_above = 1.5 * max(reference.piece, *ordinary)

    def _solve(self, board: Board, line: tuple[str, ...]) -> float:
        moves = board.legal_moves
        value = -math.inf
        if not moves:
            value = 0 if board.game == "chess" and not board.is_check() else -math.inf
        elif len(line) == self._depth:
            leaf = self._evaluate(board.fen())
            self._leaves.add(leaf)
            value = sign(board) * self.plain(leaf)
        else:
            for move in moves:
                board.push(move)
                value = max(value, -self._solve(board, (*line, move)))
                board.pop()
        self.values[line] = value
        return value

    def plain(self, value: float) -> float:
        """Takes any value far beyond the evaluation's as a mate, whatever score the search gives to one."""
        return math.copysign(math.inf, value) if abs(value) > self._mate_above else value

    def has_mate(self) -> bool:
        return any(map(math.isinf, self.values.values()))

    def lab_nodes(self, algorithm: str) -> int:
        # Only the order of the values, and their side of a draw, decide what is cut off.
        ranks = {value: rank for rank, value in enumerate(sorted(self._leaves))}
        eval = ("ranks", lambda board: ranks[self._evaluate(board.fen())] - ranks[0])
        return int(_native.lab_search(Board(self._fen), algorithm, eval, self._depth, None, 0, False)["nodes"])
