"""Plays any legal move."""

import random

from riverrook import Board, Move


def choose_move(board: Board) -> Move:
    return random.choice(board.legal_moves)
