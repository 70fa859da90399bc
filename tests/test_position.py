"""`show`, `eval`, `analyse`, `perft` and `bench`, with python-chess and pyffish as the judges."""

import json
import os
import random
import re
import subprocess
from xml.etree import ElementTree

import chess
import pyffish
import pytest


@pytest.fixture
def report(run):
    return lambda *arguments: json.loads(run(*arguments, "--json").stdout)


@pytest.mark.parametrize("seed", range(6))
def test_show_agrees_with_python_chess(report, seed):
    rng = random.Random(seed)
    board = chess.Board.from_chess960_pos(rng.randrange(960)) if seed % 2 else chess.Board()
    start = ["--fen", board.fen(), *(["--chess960"] if board.chess960 else [])]
    while not board.is_game_over() and board.ply() < 200:
        board.push(rng.choice(list(board.legal_moves)))
        if board.ply() % 9 == 0 or board.is_game_over():
            shown = report("show", *start, "--moves", " ".join(move.uci() for move in board.move_stack))
            assert (shown["fen"], shown["check"]) == (board.fen(), board.is_check())
            assert {(each["move"], each["text"]) for each in shown["legal"]} == {
                (move.uci(), board.san(move)) for move in board.legal_moves
            }


@pytest.mark.parametrize("seed", range(3))
def test_show_agrees_with_pyffish(report, seed):
    rng, fen = random.Random(seed), pyffish.start_fen("xiangqi")
    for ply in range(120):
        legal = pyffish.legal_moves("xiangqi", fen, [])
        if ply % 6 == 0:
            from_zero = {re.sub(r"\d+", lambda rank: str(int(rank[0]) - 1), move) for move in legal}
            assert {each["move"] for each in report("show", "--fen", fen)["legal"]} == from_zero, fen
        if not legal:
            break
        fen = pyffish.get_fen("xiangqi", fen, [rng.choice(legal)])


def test_show_gives_the_outcome_and_a_picture(report, tmp_path):
    shown = report("show", "--moves", "1. f3 e5 2. g4 Qh4#", "--svg", tmp_path / "board.svg")
    assert shown["outcome"] == {"result": "0-1", "reason": "checkmate"}
    assert ElementTree.parse(tmp_path / "board.svg").getroot().tag.endswith("svg")


def test_scores_are_from_whites_side(report):
    black_has_a_rook = ["--fen", "r3k3/8/8/8/8/8/8/4K3 b"]
    assert report("eval", *black_has_a_rook, "--eval", "material") == {"cp": -500}
    assert report("eval", *black_has_a_rook)["cp"] < -200
    assert report("analyse", "--moves", "f3 e5 g4", "--depth", 4)["lines"] == [{"score": {"mate": -1}, "pv": ["d8h4"]}]
    mated = report("analyze", "--fen", "3k5/R8/9/9/9/9/9/9/9/4K4 b")
    assert (mated["best"], mated["lines"][0]["score"]) == (None, {"mate": 0, "winner": "white"})


def test_perft_divides(report):
    counts = report("perft", 3, "--game", "xiangqi", "--divide")
    assert counts["nodes"] == sum(counts["divide"].values()) == 79666


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_bench_is_the_same_on_every_kernel(binary, game):
    signatures = set()
    for kernel in ["avx512", "avx2", "portable"]:
        command = [binary, "bench", "--game", game, "--depth", "6"]
        output = subprocess.check_output(command, env={**os.environ, "RIVERROOK_KERNEL": kernel}, text=True)
        signatures.add(re.fullmatch(r"(\d+) nodes \d+ nps", output.splitlines()[-1])[1])
    assert "portable kernel" in output
    assert len(signatures) == 1


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (["show", "--fen", "8/8/8/8/8/8/8/8 w"], "White has no king; Black has no king"),
        (["show", "--moves", "e4 e4"], "move 2"),
        (["show", "--notation", "wxf"], "wxf"),
        (["show", "--game", "xiangqi", "--chess960"], "Chess960"),
        (["eval", "--eval", "mobility"], "choose material, tables, network"),
        (["analyse", "--depth", "0"], "1..=120"),
        (["analyse", "--network", __file__], "not a Riverrook network"),
    ],
)
def test_bad_input_names_the_cause(run, arguments, cause):
    done = run(*arguments, check=False)
    assert done.returncode != 0 and not done.stdout
    assert cause in done.stderr


def test_a_closed_pipe_ends_a_command_quietly(binary):
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run([binary, "show"], stdout=writing, stderr=subprocess.PIPE, check=False)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")
