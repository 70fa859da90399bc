"""What the pieces are worth. The underscore keeps this file out of a tournament."""

from riverrook import ADVISOR, BISHOP, CANNON, CHARIOT, ELEPHANT, HORSE, KING, KNIGHT, PAWN, QUEEN, ROOK

VALUES = {
    "chess": {KING: 0, PAWN: 100, KNIGHT: 300, BISHOP: 300, ROOK: 500, QUEEN: 900},
    "xiangqi": {KING: 0, PAWN: 100, ADVISOR: 200, ELEPHANT: 200, HORSE: 400, CANNON: 450, CHARIOT: 900},
}
