"""Counts material, and leaves the search to the lab."""

from _values import VALUES
from riverrook import WHITE, Board


def evaluate(board: Board) -> int:
    values = VALUES[board.game]
    return sum(values[piece.piece_type] * (1 if piece.color == WHITE else -1) for piece in board.piece_map().values())
