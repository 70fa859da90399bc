"""The features of a position that explanations name, each as a test of the board. They favour `side`."""

from collections.abc import Callable
from dataclasses import dataclass

from boards import Board, between, other, shifted

FEATURES: dict[str, Callable[["Sight"], bool]] = {}


@dataclass
class Sight:
    """A piece that a claim points to, with the second piece or the file that it names."""

    board: Board
    side: str
    target: str
    other: str | None = None
    file: str | None = None

    def own(self, role: str) -> list[str]:
        return self.board.squares(self.side, role)

    def theirs(self, role: str) -> list[str]:
        return self.board.squares(other(self.side), role)

    def is_own(self, role: str, game: str | None = None) -> bool:
        return self.target in self.own(role) and game in (None, self.board.game)

    def is_theirs(self, role: str, game: str | None = None) -> bool:
        return self.target in self.theirs(role) and game in (None, self.board.game)

    @property
    def rank(self) -> int:
        """As the piece's own side counts, from 1."""
        return self.board.rank(self.target, self.board.pieces[self.target][0])

    @property
    def king(self) -> str:
        return self.board.king(other(self.side))

    def pawns_ahead(self, *files: int) -> list[str]:
        ahead = (pawn for pawn in self.theirs("pawn") if self.board.rank(pawn, self.side) > self.rank)
        return [pawn for pawn in ahead if ord(pawn[0]) - ord(self.target[0]) in files]

    def screens(self) -> list[str] | None:
        """What stands between a cannon and the other king on their file."""
        if not self.is_own("cannon") or self.target[0] != self.king[0]:
            return None
        return [square for square in between(self.target, self.king) or [] if square in self.board.pieces]

    def is_king_in_centre(self, may_castle: bool) -> bool:
        has_right = any(letter.isupper() == (self.side == "black") for letter in self.board.fen.split()[2].strip("-"))
        is_central = self.is_theirs("king", "chess") and self.target[0] in "def" and self.rank <= 2
        return is_central and bool(self.own("queen")) and has_right == may_castle


def feature(test: Callable[[Sight], bool]) -> None:
    FEATURES[test.__name__.replace("_", "-")] = test


@feature
def hollow_cannon(sight: Sight) -> bool:
    return sight.screens() == [] and len(between(sight.target, sight.king) or []) > 1


@feature
def central_cannon(sight: Sight) -> bool:
    return [sight.board.pieces[screen][0] for screen in sight.screens() or []] == [other(sight.side)] * 2


@feature
def bottom_cannon(sight: Sight) -> bool:
    is_on_rank = sight.is_own("cannon") and sight.rank == 10 and sight.king[1] == sight.target[1]
    return is_on_rank and sight.target[0] in "abhi" and bool(sight.own("rook"))


@feature
def opposition(sight: Sight) -> bool:
    is_opposed = sight.target in (shifted(sight.king, *step) for step in ((0, 2), (0, -2), (2, 0), (-2, 0)))
    return sight.is_own("king", "chess") and is_opposed and not sight.board.fighters and sight.board.turn != sight.side


@feature
def shelter(sight: Sight) -> bool:
    cover = [pawn for pawn in sight.theirs("pawn") if pawn[0] == sight.file]
    is_near = sight.file is not None and abs(ord(sight.file) - ord(sight.target[0])) <= 1
    is_on_wing = sight.is_theirs("king", "chess") and sight.rank <= 2 and sight.target[0] not in "de"
    is_bare = all(sight.board.rank(pawn, other(sight.side)) > 3 for pawn in cover)
    return is_on_wing and is_near and is_bare and bool(sight.own("queen"))


@feature
def cannot_castle(sight: Sight) -> bool:
    return sight.is_king_in_centre(may_castle=False) and len(sight.board.fighters) >= 8


@feature
def uncastled(sight: Sight) -> bool:
    return sight.is_king_in_centre(may_castle=True) and len(sight.board.fighters) >= 8


@feature
def exposed_king(sight: Sight) -> bool:
    if sight.is_theirs("king", "chess"):
        return sight.rank > 2 and bool(sight.own("queen"))
    return sight.is_theirs("king") and (sight.target[0], sight.rank) != ("e", 1) and bool(sight.own("rook"))


@feature
def missing_advisor(sight: Sight) -> bool:
    is_exploited = sight.other in sight.own("rook") and len(sight.own("rook") + sight.own("knight")) > 1
    is_out = sight.other is not None and sight.board.rank(sight.other, sight.side) > 1
    return sight.is_theirs("king", "xiangqi") and len(sight.theirs("advisor")) < 2 and is_exploited and is_out


@feature
def missing_elephant(sight: Sight) -> bool:
    return sight.is_theirs("king", "xiangqi") and len(sight.theirs("bishop")) < 2 and sight.other in sight.own("cannon")


@feature
def palace_horse(sight: Sight) -> bool:
    return sight.is_theirs("knight", "xiangqi") and (sight.target[0], sight.rank) == ("e", 2)


@feature
def passed_pawn(sight: Sight) -> bool:
    return sight.is_own("pawn", "chess") and not sight.pawns_ahead(-1, 0, 1)


@feature
def far_passed_pawn(sight: Sight) -> bool:
    return FEATURES["passed-pawn"](sight) and sight.rank >= 6


@feature
def crossed_pawn(sight: Sight) -> bool:
    return sight.is_own("pawn", "xiangqi") and 6 <= sight.rank < 10


@feature
def bind(sight: Sight) -> bool:
    board, pinned = sight.board, sight.other
    if (
        pinned not in board.fighters
        or board.pieces[sight.target][0] != sight.side
        or board.attacks(pinned, sight.target)
    ):
        return False
    greater = (
        at for at, (side, _) in board.pieces.items() if side != sight.side and board.worth(at) > board.worth(pinned)
    )
    bared = [
        at for at in greater if board.attacks(sight.target, at, board.without(pinned)) > board.attacks(sight.target, at)
    ]
    return any(
        board.worth(at) > board.worth(sight.target) or not board.attackers(at, other(sight.side)) for at in bared
    )


@feature
def king_attacker(sight: Sight) -> bool:
    attackers = sight.board.king_attackers(sight.side)
    needed = 2 if sight.own("queen") or sight.board.game == "xiangqi" else 3
    return sight.target in attackers and len(attackers) >= needed


@feature
def seventh_rank(sight: Sight) -> bool:
    return sight.is_own("rook", "chess") and sight.rank == 7


@feature
def deep_chariot(sight: Sight) -> bool:
    return sight.is_own("rook", "xiangqi") and sight.rank >= 7


@feature
def outpost(sight: Sight) -> bool:
    is_central = sight.is_own("knight", "chess") and sight.rank >= 5 and sight.target[0] not in "ah"
    return is_central and not sight.pawns_ahead(-1, 1)


@feature
def crossed_horse(sight: Sight) -> bool:
    return sight.is_own("knight", "xiangqi") and sight.rank >= 6 and sight.target[0] not in "ai"


@feature
def doubled_pawns(sight: Sight) -> bool:
    return sight.is_theirs("pawn", "chess") and sum(pawn[0] == sight.file for pawn in sight.theirs("pawn")) > 1


@feature
def isolated_pawn(sight: Sight) -> bool:
    is_alone = all(abs(ord(pawn[0]) - ord(sight.target[0])) != 1 for pawn in sight.theirs("pawn"))
    return (
        sight.is_theirs("pawn", "chess") and is_alone and len(sight.theirs("pawn")) > 2 and bool(sight.board.fighters)
    )


@feature
def slow_chariot(sight: Sight) -> bool:
    return sight.is_theirs("rook", "xiangqi") and sight.board.is_home(sight.target)


@feature
def undeveloped(sight: Sight) -> bool:
    return (sight.is_theirs("knight") or sight.is_theirs("bishop", "chess")) and sight.board.is_home(sight.target)


@feature
def shut_out(sight: Sight) -> bool:
    board = sight.board
    is_theirs = sight.target in board.fighters and board.pieces[sight.target][0] != sight.side
    is_pinned = any(FEATURES["bind"](Sight(board, sight.side, at, sight.target)) for at in board.fighters)
    if not is_theirs or board.in_check or board.is_home(sight.target) or is_pinned:
        return False
    return board.safe_moves(sight.target) <= 1


@feature
def edge_knight(sight: Sight) -> bool:
    return sight.is_theirs("knight") and sight.target[0] in ("ah" if sight.board.game == "chess" else "ai")


@feature
def open_file(sight: Sight) -> bool:
    is_free = all(piece[0] != sight.file for piece in sight.own("pawn") + sight.theirs("rook"))
    return sight.is_own("rook", "chess") and sight.target[0] == sight.file and is_free


@feature
def rib_file(sight: Sight) -> bool:
    return sight.is_own("rook", "xiangqi") and sight.target[0] in "df" and sight.rank > 1


@feature
def river_rank(sight: Sight) -> bool:
    along = (file + sight.target[1] for file in "abcdefghi")
    free = sum(at not in sight.board.pieces and sight.board.attacks(sight.target, at) for at in along)
    return sight.is_own("rook", "xiangqi") and sight.rank in (5, 6) and free >= 5


@feature
def pawn_break(sight: Sight) -> bool:
    is_pawn = sight.is_own("pawn", "chess") and sight.other in sight.theirs("pawn")
    return is_pawn and sight.other is not None and sight.board.attacks(sight.target, sight.other)


@feature
def centre_pawn(sight: Sight) -> bool:
    is_central = sight.is_own("pawn", "chess") and sight.target[0] in "de" and sight.rank >= 4
    return is_central and bool(sight.pawns_ahead(-1, 0, 1))


@feature
def space(sight: Sight) -> bool:
    is_advanced = sight.is_own("pawn", "chess") and sight.target[0] not in "de" and sight.rank >= 5
    return is_advanced and bool(sight.pawns_ahead(-1, 0, 1))


@feature
def active_king(sight: Sight) -> bool:
    is_ending = len(sight.board.fighters) <= 4 and not sight.own("queen") + sight.theirs("queen")
    is_further = sight.rank >= 4 and sight.rank > sight.board.rank(sight.king, other(sight.side))
    return sight.is_own("king", "chess") and is_ending and is_further
