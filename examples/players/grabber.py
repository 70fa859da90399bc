"""Takes the most valuable piece that it can, whatever follows."""

import random

from _values import VALUES
from riverrook import Board, Move


def choose_move(board: Board) -> Move:
    def gain(move: Move) -> int:
        victim = board.piece_type_at(move.to_square)
        return VALUES[board.game][victim] if victim else 0

    return max(board.legal_moves, key=lambda move: (gain(move), random.random()))
