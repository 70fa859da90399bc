"""Positions of both games by other people's rules, python-chess's and pyffish's, for checking Riverrook's claims."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property

import chess
import pyffish

ROLES = dict(zip("pnbrqkac", ["pawn", "knight", "bishop", "rook", "queen", "king", "advisor", "cannon"], strict=True))
WORTH: dict[str, dict[str, float]] = {
    "chess": {"pawn": 1, "knight": 3, "bishop": 3, "rook": 5, "queen": 9, "king": 1000},
    "xiangqi": {"pawn": 1, "advisor": 2, "bishop": 2, "knight": 4, "cannon": 4.5, "rook": 9, "king": 1000},
}

Piece = tuple[str, str]
Pieces = Mapping[str, Piece]


def other(side: str) -> str:
    return "black" if side == "white" else "white"


def between(one: str, two: str) -> list[str] | None:
    """The squares between two on a rank, a file or a diagonal."""
    files, ranks = ord(two[0]) - ord(one[0]), int(two[1]) - int(one[1])
    length = max(abs(files), abs(ranks))
    if length == 0 or {abs(files), abs(ranks)} - {0, length}:
        return None
    return [shifted(one, files * step // length, ranks * step // length) for step in range(1, length)]


def shifted(square: str, files: int, ranks: int) -> str:
    return f"{chr(ord(square[0]) + files)}{int(square[1]) + ranks}"


def renumbered(move: str, by: int) -> str:
    """pyffish counts ranks from 1."""
    return re.sub(r"\d+", lambda rank: str(int(rank[0]) + by), move)


class Board:
    """A position that never changes. Squares and moves are in Riverrook's coordinates."""

    def __init__(self, game: str, fen: str, chess960: bool = False) -> None:
        self.game, self.fen, self.chess960 = game, fen, chess960
        self.turn = "white" if fen.split()[1] == "w" else "black"

    @cached_property
    def pieces(self) -> Pieces:
        rows = re.sub(r"\d", lambda gap: "." * int(gap[0]), self.fen.split()[0]).split("/")
        return {
            f"{'abcdefghi'[file]}{rank}": ("white" if letter.isupper() else "black", ROLES[letter.lower()])
            for rank, row in enumerate(reversed(rows), int(self.game == "chess"))
            for file, letter in enumerate(row)
            if letter != "."
        }

    @cached_property
    def legal(self) -> list[str]:
        if self.game == "chess":
            return [move.uci() for move in self._chess().legal_moves]
        return [renumbered(move, -1) for move in pyffish.legal_moves("xiangqi", self.fen, [])]

    @property
    def in_check(self) -> bool:
        return bool(self.attackers(self.king(self.turn), other(self.turn)))

    def king(self, side: str) -> str:
        return next(square for square, piece in self.pieces.items() if piece == (side, "king"))

    def squares(self, side: str, role: str) -> list[str]:
        return [square for square, piece in self.pieces.items() if piece == (side, role)]

    @property
    def fighters(self) -> list[str]:
        """The pieces of both sides that roam the board."""
        return [square for square in self.pieces if 3 <= self.worth(square) < 1000]

    def rank(self, square: str, side: str) -> int:
        """As a side counts, from 1."""
        from_white = int(square[1]) + (self.game == "xiangqi")
        return from_white if side == "white" else (9 if self.game == "chess" else 11) - from_white

    def is_home(self, square: str) -> bool:
        start = chess.STARTING_FEN if self.game == "chess" else pyffish.start_fen("xiangqi")
        return Board(self.game, start).pieces.get(square) == self.pieces[square]

    def lead(self, side: str) -> float:
        return sum(self.worth(square) * (1 if owner == side else -1) for square, (owner, _) in self.pieces.items())

    def can_be_won(self, square: str, paid: float = 0) -> bool:
        """Whether the side to move gains more than `paid` by taking a piece, even if it is taken back."""

        def cost(move: str) -> float:
            return self.worth(move[:2]) if any(self.after(move).captures_on(square)) else 0

        return any(self.worth(square) - paid > cost(move) for move in self.captures_on(square))

    def is_threatened(self, square: str) -> bool:
        """Whether a piece of the side to move would be won if it passed."""
        return not self.in_check and self.after("0000").can_be_won(square)

    def safe_moves(self, square: str) -> int:
        board = self if self.pieces[square][0] == self.turn else self.after("0000")
        moves = (move for move in board.legal if move[:2] == square)
        return sum(not board.after(move).can_be_won(move[2:4], board.worth(move[2:4])) for move in moves)

    def king_attackers(self, side: str) -> list[str]:
        """The pieces that attack the squares beside the other king, or its palace."""
        king, pieces = self.king(other(side)), self.fighters
        if self.game == "chess":
            zone = [chess.square_name(at) for at in chess.SquareSet(chess.BB_KING_ATTACKS[chess.parse_square(king)])]
        else:
            zone = [file + rank for file in "def" for rank in ("789" if side == "white" else "012")]
            pieces += self.squares(side, "pawn")
        return [at for at in pieces if self.pieces[at][0] == side and any(self.attacks(at, near) for near in zone)]

    def checks(self) -> Iterator[str]:
        if self.game == "chess":
            board = self._chess()
            return (move.uci() for move in board.legal_moves if board.gives_check(move))
        return (move for move in self.legal if pyffish.gives_check("xiangqi", self.fen, [renumbered(move, 1)]))

    @property
    def is_lost(self) -> bool:
        return not self.legal and (self.in_check or self.game == "xiangqi")

    @property
    def faces_mate(self) -> bool:
        """Whether the side to move would be mated at once if it passed."""
        again = self.after("0000")
        return not self.in_check and any(again.after(move).is_lost for move in again.checks())

    @property
    def quiet_plies(self) -> int:
        return int(self.fen.split()[4])

    @property
    def key(self) -> list[str]:
        """The same for positions that the rule on repetition counts as one."""
        return self.fen.split()[:4]

    def worth(self, square: str) -> float:
        return WORTH[self.game][self.pieces[square][1]] if square in self.pieces else 0

    def after(self, move: str) -> "Board":
        if move == "0000":
            placement, turn, *rest = self.fen.split()
            fen = " ".join([placement, "b" if turn == "w" else "w", rest[0], "-", *rest[2:]])
        elif move not in self.legal:
            raise AssertionError(f"{move} is illegal in {self.fen}")
        elif self.game == "chess":
            board = self._chess()
            board.push_uci(move)
            fen = board.fen()
        else:
            fen = pyffish.get_fen("xiangqi", self.fen, [renumbered(move, 1)])
        return Board(self.game, fen, self.chess960)

    def captures_on(self, square: str) -> Iterator[str]:
        return (move for move in self.legal if move[2:4] == square)

    def without(self, square: str) -> Pieces:
        return {at: piece for at, piece in self.pieces.items() if at != square}

    def attackers(self, target: str, side: str) -> list[str]:
        return [square for square, piece in self.pieces.items() if piece[0] == side and self.attacks(square, target)]

    def attacks(self, square: str, target: str, pieces: Pieces | None = None) -> bool:
        """Whatever pins there are. `pieces` stands in for those on the board."""
        pieces = pieces or self.pieces
        if self.game == "xiangqi":
            return xiangqi_attacks(pieces, square, target)
        board = chess.BaseBoard(None)
        for at, (side, role) in pieces.items():
            board.set_piece_at(chess.parse_square(at), chess.Piece(chess.PIECE_NAMES.index(role), side == "white"))
        return chess.parse_square(target) in board.attacks(chess.parse_square(square))

    def _chess(self) -> chess.Board:
        return chess.Board(self.fen, chess960=self.chess960)


def xiangqi_attacks(pieces: Pieces, square: str, target: str) -> bool:
    """pyffish gives only legal moves, so attacks are worked out from the rules here."""
    side, role = pieces[square]
    files, ranks = ord(target[0]) - ord(square[0]), int(target[1]) - int(square[1])
    shape, advance = sorted([abs(files), abs(ranks)]), ranks if side == "white" else -ranks
    own_rank = int(target[1]) if side == "white" else 9 - int(target[1])
    in_palace = target[0] in "def" and own_rank <= 2
    screens = sum(at in pieces for at in between(square, target) or [])
    match role:
        case "rook" | "cannon":
            return shape[0] == 0 < shape[1] and screens == (role == "cannon")
        case "knight":
            return shape == [1, 2] and shifted(square, int(files / 2), int(ranks / 2)) not in pieces
        case "bishop":
            return shape == [2, 2] and screens == 0 and own_rank <= 4
        case "advisor":
            return shape == [1, 1] and in_palace
        case "king":
            return shape == [0, 1] and in_palace
        case _:
            return shape == [0, 1] and (advance == 1 or (advance == 0 and own_rank >= 5))
