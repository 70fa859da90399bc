"""The line that a claim is about, and the tests of whether the defender could have done otherwise."""

from collections import Counter
from dataclasses import dataclass

from boards import Board, between

MOVE_LIMIT = {"chess": 100, "xiangqi": 120}


@dataclass
class Scene:
    """A line, and the ply of it that a claim is about."""

    # From the start of the game to the start of the line.
    past: list[Board]
    past_moves: list[str]
    boards: list[Board]
    moves: list[str]
    ply: int
    # The line that it is compared with, from the position before the judged move.
    other_boards: list[Board]
    other_moves: list[str]
    is_refutation: bool

    @property
    def path(self) -> tuple[list[Board], list[str]]:
        """The boards and moves up to the ply, from the position before the judged move."""
        before = int(self.is_refutation)
        boards = self.past[len(self.past) - 1 - before : -1] + self.boards[: self.ply + 1]
        return boards, self.past_moves[len(self.past_moves) - before :] + self.moves[: self.ply]

    def is_forced(self, ply: int) -> bool:
        """Whether a reply answers a check, a capture, or a threat to mate or to win the piece that moves."""
        board, move = self.boards[ply], self.moves[ply]
        takes_back = is_capture(board, move) and bool(taken(self.boards[ply - 1], board))
        return board.in_check or takes_back or board.is_threatened(move[:2]) or board.faces_mate

    def is_unaided(self, square: str) -> None:
        """The defender has not put a piece of its own where the claim needs it, of its own free will."""
        for reply in range(1, self.ply, 2):
            trail = follow(self.moves[reply][:2], self.boards[reply : self.ply + 1], self.moves[reply:])
            assert trail[-1] != square or self.is_forced(reply), f"{self.moves[reply]} was not forced"

    def origin(self, square: str) -> str | None:
        boards, moves = self.path
        alike = boards[0].squares(*self.board.pieces[square])
        return next((origin for origin in alike if follow(origin, boards, moves)[-1] == square), None)

    def draw_is_forced(self) -> None:
        proofs = (
            can_force_draw(self.past[:-1], self.boards[:1], self.attacker, self.moves[:1], moves) for moves in range(7)
        )
        assert any(proofs), "the draw can be avoided"

    @property
    def board(self) -> Board:
        return self.boards[self.ply]

    @property
    def attacker(self) -> str:
        return self.boards[0].turn

    def takes_next(self, square: str) -> None:
        assert self.board.turn == self.attacker and self.moves[self.ply][2:4] == square, "it is not taken"
        assert self.board.pieces[square][0] != self.attacker

    def wins_next(self, square: str) -> None:
        self.takes_next(square)
        assert self.ply == 0 or self.is_forced(self.ply - 1), "it was left there of free will"

    def is_lost(self, square: str) -> bool:
        """Whether the attacker takes a piece later in the line, wherever it goes."""
        for board, move in zip(self.boards[self.ply :], self.moves[self.ply :], strict=False):
            if board.turn == self.attacker and move[2:4] == square:
                return True
            if move[:2] == square:
                square = move[2:4]
        return False

    def hits(self, attacker: str, *targets: str) -> None:
        assert self.board.pieces[attacker][0] == self.attacker
        for target in targets:
            assert self.board.pieces[target][0] != self.attacker and self.board.attacks(attacker, target), target

    def lines_up(self, attacker: str, front: str, behind: str) -> None:
        board = self.board
        assert board.pieces[attacker][0] == self.attacker != board.pieces[front][0] == board.pieces[behind][0]
        assert front in (between(attacker, behind) or []) and not board.attacks(attacker, behind)
        assert board.attacks(attacker, behind, board.without(front))


def taken(before: Board, after: Board) -> list[str]:
    def theirs(board: Board) -> Counter[str]:
        return Counter(role for side, role in board.pieces.values() if side != before.turn)

    return list((theirs(before) - theirs(after)).elements())


def is_capture(board: Board, move: str) -> bool:
    return bool(taken(board, board.after(move)))


def follow(square: str, boards: list[Board], moves: list[str]) -> list[str | None]:
    """Where a piece of the first board stands on each."""
    piece, trail = boards[0].pieces[square], [square]
    for board, move in zip(boards[1:], moves, strict=False):
        at = board.king(piece[0]) if piece[1] == "king" else move[2:4] if move[:2] == trail[-1] else trail[-1]
        if board.pieces.get(at) != piece:
            break
        trail.append(at)
    return [*trail, *[None] * (len(boards) - len(trail))]


def can_force_draw(past: list[Board], path: list[Board], side: str, first: list[str], moves_left: int) -> bool:
    """Whether a side gets a draw against every defence, by its `first` move and then by checks."""
    *earlier, board = path
    if not board.legal:
        return not board.is_lost or board.turn != side
    # In xiangqi, to go round by checks is to lose.
    is_circle = board.game == "chess" and any(before.key == board.key for before in earlier)
    is_third = len(path) <= 3 or board.game == "chess"
    is_third = is_third and sum(before.key == board.key for before in past + earlier) >= 2
    if is_circle or is_third or board.quiet_plies >= MOVE_LIMIT[board.game] or len(board.pieces) == 2:
        return True
    if board.turn != side:
        return all(can_force_draw(past, [*path, board.after(move)], side, [], moves_left) for move in board.legal)
    tries = (first or board.checks()) if moves_left else []
    return any(can_force_draw(past, [*path, board.after(move)], side, [], moves_left - 1) for move in tries)
