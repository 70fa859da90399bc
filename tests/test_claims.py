"""The claims checker accepts what is true, and catches what rests on the opponent's help."""

import sys

import pytest
from conftest import ROOT

sys.path.append(str(ROOT / "benchmarks"))
from claims import false_claims


def spot(side, role, square):
    return {"side": side, "role": role, "square": square}


def faults(fen, move, refutation, best, ply, kind, **facts):
    lines = {"refutation": refutation, "best_line": best}
    reviewed = {name: [{"move": step} for step in line.split()] for name, line in lines.items()}
    reviewed |= {"move": move, "claims": [{"line": "refutation", "ply": ply, "kind": kind, **facts}]}
    game = "chess" if fen.count("/") == 7 else "xiangqi"
    return " ".join(false_claims({"game": game, "start_fen": fen, "chess960": False, "moves": [reviewed]}))


def test_a_repetition_must_be_forced():
    fen = "6k1/6p1/8/7Q/8/8/qr4PP/7K b - - 0 1"
    assert not faults(fen, "b2b3", "h5e8 g8h7 e8h5 h7g8", "b2b1", 4, "repetition")
    fen = "6k1/8/8/8/8/8/r7/1N4K1 b - - 0 1"
    assert "can be avoided" in faults(fen, "a2a4", "b1d2 a4a5 d2b1 a5a4", "a2a1", 4, "repetition")


def test_a_fork_must_not_be_walked_into():
    pieces = {
        "attacker": spot("white", "knight", "c7"),
        "target": spot("black", "rook", "a8"),
        "other": spot("black", "king", "e8"),
    }
    line = "c3d5 {} d5c7 e8d7 c7a8"
    assert not faults("r3k3/7p/8/8/8/2N5/P7/4K3 b - - 0 1", "h7h6", line.format("h6h5"), "e8d7", 3, "fork", **pieces)
    helped = faults("1r2k3/7p/8/8/8/2N5/P7/4K3 b - - 0 1", "h7h6", line.format("b8a8"), "e8d7", 3, "fork", **pieces)
    assert "b8a8 was not forced" in helped


def test_a_mate_must_be_forced():
    fen = "6k1/5ppp/8/8/8/p7/1R6/6K1 b - - 0 1"
    assert "can be avoided" in faults(fen, "a3a2", "b2b1 g8h8 b1b8", "a3b2", 3, "mate", moves=2)


@pytest.mark.parametrize(("best", "fault"), [("h9g7 h0g2", ""), ("i6i5 e2e6", "the other line has it too")])
def test_a_feature_must_set_the_lines_apart(best, fault):
    fen = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C2C4/9/RNBAKABNR b - - 1 1"
    found = faults(fen, "a6a5", "e2e6 h9g7", best, 1, "hollow-cannon", target=spot("white", "cannon", "e6"))
    assert fault in found and bool(found) == bool(fault)


def test_the_move_limit_must_be_reached():
    fen = "3r2k1/5pp1/7p/8/8/8/5PPP/Q5K1 w - - {} 90"
    assert not faults(fen.format(99), "a1b1", "d8d7", "h2h3", 0, "move-limit")
    assert faults(fen.format(98), "a1b1", "d8d7", "h2h3", 0, "move-limit")
