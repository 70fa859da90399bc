"""Replays what a review claims, and fails an assertion at whatever is false. It shares no code with the explainer."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, takewhile
from typing import Any

import chess.syzygy
import pyffish
from boards import WORTH, Board, between, other, renumbered
from engines import data
from features import FEATURES, Sight
from scenes import MOVE_LIMIT, Scene, follow, is_capture, taken

Json = dict[str, Any]
CHECKS: dict[str, Callable[..., None]] = {}
# These describe the end of a forced mate, whatever moves led there.
MATING_PATTERNS = {"back-rank", "facing-kings", "blocked-leg", "pinned-defender", "cannon-screen", "doubled-cannons"}


def check(function: Callable[..., None]) -> None:
    CHECKS[function.__name__.replace("_", "-")] = function


def syzygy_result(board: Board) -> int:
    """For the side to move: 1, 0 or -1."""
    with chess.syzygy.open_tablebase(str(data("chess/syzygy"))) as tables:
        return int(tables.probe_wdl(chess.Board(board.fen)) / 2)


@check
def undefended(scene: Scene, target: str) -> None:
    scene.wins_next(target)
    assert not scene.board.attackers(target, other(scene.attacker))
    assert not any(scene.boards[scene.ply + 1].captures_on(target))


@check
def cheaper_attacker(scene: Scene, attacker: str, target: str) -> None:
    scene.takes_next(target)
    assert scene.moves[scene.ply][:2] == attacker and scene.board.worth(attacker) < scene.board.worth(target)


@check
def outnumbered(scene: Scene, target: str) -> None:
    scene.wins_next(target)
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
    assert board.is_threatened(target) and board.safe_moves(target) == 0


@check
def removes_defender(scene: Scene, defender: str, target: str) -> None:
    board, move, reply = scene.board, *scene.moves[scene.ply : scene.ply + 2]
    assert board.pieces[defender][0] != scene.attacker and board.attacks(defender, target) and scene.is_lost(target)
    has_left = reply[:2] == defender and not scene.boards[scene.ply + 2].attacks(reply[2:4], target)
    assert move[2:4] == defender or has_left


@check
def overloaded(scene: Scene, defender: str, target: str, other: str) -> None:
    CHECKS["removes-defender"](scene, defender, target)
    scene.takes_next(other)
    assert scene.board.attacks(defender, other) and scene.moves[scene.ply + 1][:4] == defender + other


@check
def double_threat(scene: Scene, target: str, other: str) -> None:
    assert target != other and all(map(scene.board.is_threatened, (target, other))) and scene.is_lost(target)


@check
def hunted(scene: Scene, attacker: str, target: str) -> None:
    scene.hits(attacker, target)
    assert scene.moves[scene.ply - 1][2:4] == attacker and scene.is_lost(target)


@check
def threat(scene: Scene, attacker: str, target: str) -> None:
    scene.hits(attacker, target)
    assert scene.ply == 1 and scene.moves[0][2:4] == attacker and scene.board.is_threatened(target)
    after_reply = follow(target, scene.boards[1:3], scene.moves[1:])[-1]
    assert after_reply and not scene.boards[2].can_be_won(after_reply)


@check
def tempo(scene: Scene, attacker: str, target: str) -> None:
    scene.hits(attacker, target)
    assert scene.ply == 1 and (scene.moves[0][2:4], scene.moves[1][:2]) == (attacker, target)
    assert scene.board.pieces[target][1] == "king" or scene.board.is_threatened(target)
    assert scene.moves[0] not in scene.other_moves[:4], "the other line has it too"


@check
def in_between(scene: Scene, target: str) -> None:
    boards, moves = scene.past[:-1] + scene.boards[: scene.ply + 1], scene.past_moves + scene.moves[: scene.ply]
    assert moves[-1][2:4] == target and taken(*boards[-2:]) and any(scene.board.captures_on(target))
    first, reply, second = scene.moves[scene.ply : scene.ply + 3]
    assert first[2:4] != target == second[2:4] and reply[:2] != target and scene.is_forced(scene.ply + 1)


@check
def en_passant(scene: Scene, target: str) -> None:
    move = scene.moves[scene.ply]
    assert scene.board.pieces[target] == (other(scene.attacker), "pawn") and target == move[2] + move[1]
    assert move[2:4] not in scene.board.pieces and target not in scene.boards[scene.ply + 1].pieces


@check
def costly_pawn(scene: Scene, pawn: str, target: str) -> None:
    boards, moves = scene.boards[scene.ply :], scene.moves[scene.ply :]
    assert scene.board.pieces[pawn] == (scene.attacker, "pawn") and scene.board.worth(target) > 1
    # A pawn that promotes is followed no further than its last square.
    last = [at for at in follow(pawn, boards, moves) if at][-1]
    ends = {last} | {move[2:4] for move in moves if move[:2] == last and len(move) == 5}
    grave = [at for at in follow(target, boards, moves) if at][-1]
    assert grave in ends and scene.board.rank(grave, scene.attacker) >= 7 and scene.is_lost(target)


@check
def exchange(scene: Scene, upshot: str) -> None:
    (boards, moves), side, end = scene.path, scene.attacker, scene.board
    start = boards[0]
    assert all(map(is_capture, boards[int(scene.is_refutation) :], moves[int(scene.is_refutation) :]))
    if upshot == "pawn-ending":
        assert end.game == "chess" and not end.fighters and scene.other_boards[:7][-1].fighters
        return
    gone = {start.pieces[at][0]: at for at in start.pieces if follow(at, boards, moves)[-1] is None}
    won, given = gone[other(side)], gone[side]
    assert len(start.pieces) - len(end.pieces) == 2 and abs(start.worth(won) - start.worth(given)) < 1
    assert any(follow(at, scene.other_boards[:7], scene.other_moves)[-1] for at in (won, given)), "both lines make it"
    middle = "de" if end.game == "chess" else "e"
    tests = {
        "ends-attack": lambda: won in start.king_attackers(other(side)) and len(start.king_attackers(other(side))) > 1,
        "ahead": lambda: min(start.lead(side), end.lead(side)) >= 1,
        "bishop-pair": lambda: [len(end.squares(owner, "bishop")) for owner in (side, other(side))] == [2, 1],
        "active-piece": lambda: start.safe_moves(won) >= start.safe_moves(given) + 3,
        "idle-piece": lambda: start.is_home(given) and not start.is_home(won),
        "centre-pawn": lambda: start.pieces[won][1] == "pawn" and won[0] in middle and given[0] not in middle,
    }
    assert tests[upshot](), upshot


def check_feature(scene: Scene, kind: str, target: str, other: str | None = None, file: str | None = None) -> None:
    """It holds, and at no time in the other line's first four plies."""
    assert FEATURES[kind](Sight(scene.board, scene.attacker, target, other, file))
    if kind == "opposition" and len(scene.board.pieces) <= 4:
        assert syzygy_result(scene.board) != -syzygy_result(scene.board.after("0000")), "it decides nothing"
    nowhere: list[str | None] = [None] * 5
    origins = (square and scene.origin(square) for square in (target, other))
    targets, others = (follow(at, scene.other_boards, scene.other_moves) if at else nowhere for at in origins)
    for board, at, second in list(zip(scene.other_boards, targets, others, strict=False))[1:5]:
        # These are about one square, or about one guard more that is gone.
        is_another = kind in ("passed-pawn", "crossed-horse") and at != target
        if guard := {"missing-advisor": "advisor", "missing-elephant": "bishop"}.get(kind):
            owner = scene.board.pieces[target][0]
            is_another = len(board.squares(owner, guard)) > len(scene.board.squares(owner, guard))
        if at and not is_another:
            assert not FEATURES[kind](Sight(board, scene.attacker, at, second, file)), "the other line has it too"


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
    assert board.turn != scene.attacker and board.is_lost and scene.ply < 2 * moves
    # A longer mate takes an engine to prove.
    for defence in map(scene.boards[1].after, scene.boards[1].legal) if moves <= 2 else ():
        tries = chain(defence.checks(), defence.legal)
        assert moves == 2 and any(defence.after(move).is_lost for move in tries), "the mate can be avoided"


@check
def mate_threat(scene: Scene) -> None:
    assert scene.board.turn != scene.attacker and scene.board.faces_mate
    assert all(map(scene.is_forced, range(1, scene.ply, 2))), "it could have been forestalled"


@check
def checks(scene: Scene, count: int) -> None:
    assert [board.in_check for board in scene.boards[1 : scene.ply + 1 : 2]] == [True] * count and count > 1
    for board in scene.boards[1 : scene.ply : 2]:
        assert all(any(board.after(reply).checks()) for reply in board.legal), "the checks can be stopped"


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
    scene.draw_is_forced()


@check
def repetition(scene: Scene) -> None:
    *earlier, now = (board.key for board in scene.past + scene.boards[1 : scene.ply + 1])
    assert now in earlier
    scene.draw_is_forced()


@check
def perpetual(scene: Scene) -> None:
    moves = [renumbered(move, 1) for move in scene.past_moves + scene.moves[: scene.ply]]
    is_over, score = pyffish.is_optional_game_end("xiangqi", scene.past[0].fen, moves)
    assert is_over and score != 0 and (score > 0) == (scene.board.turn == scene.attacker)
    assert all(len(board.legal) == 1 for board in scene.boards[1 : scene.ply : 2]), "the loser had a choice"


@check
def move_limit(scene: Scene) -> None:
    assert scene.ply == 0 and scene.board.quiet_plies >= MOVE_LIMIT[scene.board.game] and not scene.board.is_lost


@check
def limit_near(scene: Scene, plies: int) -> None:
    assert scene.board.quiet_plies + plies == MOVE_LIMIT[scene.board.game]


@check
def count_restarts(scene: Scene) -> None:
    assert scene.ply == 1 and scene.board.quiet_plies == 0 < scene.other_boards[1].quiet_plies


@check
def known_ending(scene: Scene, is_won: bool) -> None:
    assert syzygy_result(scene.board) * (1 if scene.board.turn == scene.attacker else -1) == is_won
    assert all(map(scene.is_forced, range(1, scene.ply, 2))), "the ending can be avoided"


def replay(start: Board, moves: list[str]) -> list[Board]:
    return list(accumulate(moves, Board.after, initial=start))


def check_claim(claim: Json, scene: Scene) -> None:
    facts = {name: value for name, value in claim.items() if name not in ("line", "ply", "kind")}
    for name, piece in facts.items():
        if isinstance(piece, dict):
            assert scene.board.pieces.get(piece["square"]) == (piece["side"], piece["role"]), f"no such {name}"
            if piece["side"] != scene.attacker and not (claim["kind"] in MATING_PATTERNS and scene.board.is_lost):
                scene.is_unaided(piece["square"])
            facts[name] = piece["square"]
    if claim["kind"] in FEATURES:
        check_feature(scene, claim["kind"], **facts)
    else:
        CHECKS[claim["kind"]](scene, **facts)


def false_claims(game: Json) -> Iterator[str]:
    """Describes each claim of a reviewed game that does not hold."""
    moves = [reviewed["move"] for reviewed in game["moves"]]
    boards = replay(Board(game["game"], game["start_fen"], game["chess960"]), moves)
    for ply, reviewed in enumerate(game["moves"]):
        for claim in reviewed["claims"]:
            refutation, best = ([step["move"] for step in reviewed[name]] for name in ("refutation", "best_line"))
            is_refutation = claim["line"] == "refutation"
            line, rival = (refutation, best) if is_refutation else (best, [reviewed["move"], *refutation])
            start = ply + is_refutation
            try:
                past, own, others = boards[: start + 1], replay(boards[start], line), replay(boards[ply], rival)
                check_claim(claim, Scene(past, moves[:start], own, line, claim["ply"], others, rival, is_refutation))
            except AssertionError as error:
                yield f"{boards[start].fen} {line}: {claim} {error}"
