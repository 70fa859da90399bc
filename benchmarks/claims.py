"""Replays what a review claims, and fails an assertion at whatever is false. It shares no code with the explainer."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import accumulate, takewhile
from typing import Any

import pyffish
from boards import WORTH, Board, between, other, renumbered

Json = dict[str, Any]
CHECKS: dict[str, Callable[..., None]] = {}


@dataclass
class Scene:
    """A line, and the ply of it that a claim is about."""

    # From the start of the game to the start of the line.
    past: list[Board]
    past_moves: list[str]
    boards: list[Board]
    moves: list[str]
    ply: int

    @property
    def board(self) -> Board:
        return self.boards[self.ply]

    @property
    def attacker(self) -> str:
        return self.boards[0].turn

    def takes_next(self, square: str) -> None:
        assert self.board.turn == self.attacker and self.moves[self.ply][2:4] == square, "it is not taken"
        assert self.board.pieces[square][0] != self.attacker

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


def check(function: Callable[..., None]) -> None:
    CHECKS[function.__name__.replace("_", "-")] = function


def taken(before: Board, after: Board) -> list[str]:
    def theirs(board: Board) -> Counter[str]:
        return Counter(role for side, role in board.pieces.values() if side != before.turn)

    return list((theirs(before) - theirs(after)).elements())


def can_be_won(board: Board, square: str, paid: float) -> bool:
    def cost(move: str) -> float:
        return board.worth(move[:2]) if any(board.after(move).captures_on(square)) else 0

    return any(board.worth(square) - paid > cost(move) for move in board.captures_on(square))


@check
def undefended(scene: Scene, target: str) -> None:
    scene.takes_next(target)
    assert not scene.board.attackers(target, other(scene.attacker))
    assert not any(scene.boards[scene.ply + 1].captures_on(target))


@check
def cheaper_attacker(scene: Scene, attacker: str, target: str) -> None:
    scene.takes_next(target)
    assert scene.moves[scene.ply][:2] == attacker and scene.board.worth(attacker) < scene.board.worth(target)


@check
def outnumbered(scene: Scene, target: str) -> None:
    scene.takes_next(target)
    attackers, defenders = (scene.board.attackers(target, side) for side in (scene.attacker, other(scene.attacker)))
    assert len(attackers) > len(defenders)


@check
def underdefended(scene: Scene, target: str) -> None:
    scene.takes_next(target)
    run = takewhile(
        lambda step: step[1][2:4] == target, zip(scene.boards[scene.ply :], scene.moves[scene.ply :], strict=False)
    )
    assert sum(board.worth(target) * (1 if board.turn == scene.attacker else -1) for board, _ in run) >= 1


@check
def recapture(scene: Scene, target: str) -> None:
    scene.takes_next(target)
    assert scene.ply == 0 and scene.past_moves[-1][2:4] == target and taken(*scene.past[-2:])


@check
def bad_exchange(scene: Scene, target: str, took: str) -> None:
    CHECKS["recapture"](scene, target)
    assert taken(*scene.past[-2:]) == [took] and WORTH[scene.board.game][took] < scene.board.worth(target)


@check
def fork(scene: Scene, attacker: str, target: str, other: str) -> None:
    scene.hits(attacker, target, other)
    assert scene.moves[scene.ply - 1][2:4] == attacker and target != other and scene.is_lost(target)


@check
def pin(scene: Scene, attacker: str, target: str, behind: str) -> None:
    scene.lines_up(attacker, target, behind)
    assert scene.board.worth(behind) > scene.board.worth(target) and (scene.is_lost(target) or scene.is_lost(behind))


@check
def pinned_defender(scene: Scene, attacker: str, defender: str, behind: str) -> None:
    scene.lines_up(attacker, defender, behind)
    square, board = scene.moves[scene.ply - 1][2:4], scene.board
    assert board.attacks(defender, square) and board.worth(behind) > board.worth(defender)
    for move in board.captures_on(square):
        assert move[:2] != defender or board.after(move).attacks(attacker, behind)


@check
def skewer(scene: Scene, attacker: str, front: str, target: str) -> None:
    scene.lines_up(attacker, front, target)
    scene.hits(attacker, front)
    assert scene.board.worth(front) >= scene.board.worth(target) and scene.is_lost(target)


@check
def discovered_attack(scene: Scene, attacker: str, target: str) -> None:
    scene.hits(attacker, target)
    before = scene.boards[scene.ply - 1]
    assert before.pieces.get(attacker) == scene.board.pieces[attacker] and not before.attacks(attacker, target)


@check
def trapped(scene: Scene, target: str) -> None:
    board = scene.board
    assert board.turn != scene.attacker and not board.in_check and scene.is_lost(target)
    assert can_be_won(board.after("0000"), target, 0)
    for move in board.legal:
        assert move[:2] != target or can_be_won(board.after(move), move[2:4], board.worth(move[2:4])), move


@check
def removes_defender(scene: Scene, defender: str, target: str) -> None:
    board, move, reply = scene.board, *scene.moves[scene.ply : scene.ply + 2]
    assert board.pieces[defender][0] != scene.attacker and board.attacks(defender, target) and scene.is_lost(target)
    has_left = reply[:2] == defender and not scene.boards[scene.ply + 2].attacks(reply[2:4], target)
    assert move[2:4] == defender or has_left


@check
def cannon_screen(scene: Scene, attacker: str, screen: str, target: str) -> None:
    scene.hits(attacker, target)
    assert scene.board.pieces[attacker][1] == "cannon" and screen in (between(attacker, target) or [])


@check
def doubled_cannons(scene: Scene, attacker: str, screen: str) -> None:
    CHECKS["cannon-screen"](scene, attacker, screen, scene.board.king(other(scene.attacker)))
    assert scene.board.pieces[screen] == (scene.attacker, "cannon")


@check
def blocked_leg(scene: Scene, horse: str, blocker: str) -> None:
    board, square = scene.board, scene.moves[scene.ply - 1][2:4]
    assert board.game == "xiangqi" and board.pieces[horse] == (other(scene.attacker), "knight")
    assert horse + square not in board.legal and not board.attacks(horse, square)
    assert board.attacks(horse, square, board.without(blocker))


@check
def facing_kings(scene: Scene, defender: str, to: str, captures: bool) -> None:
    board = scene.board
    assert board.game == "xiangqi" and board.attacks(defender, to) and defender + to not in board.legal
    assert board.pieces[defender][0] == board.turn and captures == (to in board.pieces)
    pieces = {**board.without(defender), to: board.pieces[defender]}
    red, black = (square for square, (_, role) in pieces.items() if role == "king")
    assert red[0] == black[0] and not any(square in pieces for square in between(red, black) or [])


@check
def back_rank(scene: Scene, target: str) -> None:
    board = scene.board
    back, second = "12" if board.turn == "white" else "87"
    assert target == board.king(board.turn) and target[1] == back and not board.legal
    assert any(square[1] == back for square in board.attackers(target, scene.attacker))
    ahead = [file + second for file in "abcdefgh" if abs(ord(file) - ord(target[0])) <= 1]
    assert all(board.pieces.get(square, ("",))[0] == board.turn for square in ahead)


@check
def mate(scene: Scene, moves: int) -> None:
    board = scene.board
    assert board.turn != scene.attacker and not board.legal and (board.in_check or board.game == "xiangqi")
    assert scene.ply < 2 * moves


@check
def mate_threat(scene: Scene) -> None:
    assert scene.board.turn != scene.attacker and not scene.board.in_check
    again = scene.board.after("0000")
    assert any(end.in_check and not end.legal for end in map(again.after, again.legal))


@check
def checks(scene: Scene, count: int) -> None:
    assert [board.in_check for board in scene.boards[1 : scene.ply + 1 : 2]] == [True] * count and count > 1


@check
def promotion(scene: Scene, to: str) -> None:
    assert scene.board.turn == scene.attacker and re.fullmatch(f"..{to}[qrbn]", scene.moves[scene.ply])


@check
def material(scene: Scene, won: list[str], given: list[str], with_move: bool) -> None:
    first, last = (Counter(board.pieces.values()) for board in (scene.past[-2 if with_move else -1], scene.board))

    def lost(side: str) -> Counter[str]:
        return Counter(role for owner, role in (first - last).elements() if owner == side)

    theirs, ours, worth = lost(other(scene.attacker)), lost(scene.attacker), WORTH[scene.board.game]
    assert (Counter(won), Counter(given)) == (theirs - ours, ours - theirs)
    assert sum(map(worth.__getitem__, won)) >= sum(map(worth.__getitem__, given)) + 1
    assert scene.ply == len(scene.moves) or not taken(*scene.boards[scene.ply : scene.ply + 2]), "the exchange goes on"


@check
def stalemate(scene: Scene) -> None:
    assert scene.board.game == "chess" and not scene.board.legal and not scene.board.in_check


@check
def repetition(scene: Scene) -> None:
    *earlier, now = (board.fen.split()[:4] for board in scene.past + scene.boards[1 : scene.ply + 1])
    assert now in earlier


@check
def perpetual(scene: Scene) -> None:
    moves = [renumbered(move, 1) for move in scene.past_moves + scene.moves[: scene.ply]]
    is_over, score = pyffish.is_optional_game_end("xiangqi", scene.past[0].fen, moves)
    assert is_over and score != 0 and (score > 0) == (scene.board.turn == scene.attacker)


def replay(start: Board, moves: list[str]) -> list[Board]:
    return list(accumulate(moves, Board.after, initial=start))


def check_claim(claim: Json, past: list[Board], past_moves: list[str], moves: list[str]) -> None:
    scene = Scene(past, past_moves, replay(past[-1], moves), moves, claim["ply"])
    facts = {name: value for name, value in claim.items() if name not in ("line", "ply", "kind")}
    for name, piece in facts.items():
        if isinstance(piece, dict):
            assert scene.board.pieces.get(piece["square"]) == (piece["side"], piece["role"]), f"no such {name}"
            facts[name] = piece["square"]
    CHECKS[claim["kind"]](scene, **facts)


def false_claims(game: Json) -> Iterator[str]:
    """Describes each claim of a reviewed game that does not hold."""
    moves = [reviewed["move"] for reviewed in game["moves"]]
    boards = replay(Board(game["game"], game["start_fen"], game["chess960"]), moves)
    for ply, reviewed in enumerate(game["moves"]):
        for claim in reviewed["claims"]:
            start = ply + (claim["line"] == "refutation")
            line = [step["move"] for step in reviewed[claim["line"]]]
            try:
                check_claim(claim, boards[: start + 1], moves[:start], line)
            except AssertionError as error:
                yield f"{boards[start].fen} {line}: {claim} {error}"
