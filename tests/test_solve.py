"""`riverrook solve`."""

import json
import shutil
import signal
import subprocess
import sys

import chess
import chess.engine
import pytest
from conftest import require

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
LADDER = "7k/8/8/8/8/8/R7/1R2K3 w - -"
CHARIOTS = "4k4/R8/9/9/9/9/9/9/9/3K4R w - - 0 1"

# The halfmove clock of a position tells it what to do.
WAVERING = """
import sys, time
for line in sys.stdin:
    words = line.split()
    if words[0] == "uci":
        print("uciok")
    elif words[0] == "isready":
        print("readyok")
    elif words[0] == "position":
        order = words[6] if "R3K3" in line else "audition"
    elif words[0] == "go":
        if order == "1":
            sys.exit("out of cheese")
        if order == "2":
            time.sleep(60)
        for depth, move in enumerate(["a1a8", "a1a2", "a1a8", "a1a7", "a1a8"], 1):
            print(f"info depth {depth} score cp 1 nodes {depth * 100} pv {move}")
        print("bestmove", {"audition": "e8f7", "3": "a1h8", "4": "a1a2"}.get(order, "a1a8"))
    sys.stdout.flush()
"""


@pytest.fixture
def solve(run):
    def solve(lines, *flags):
        return json.loads(run("solve", "-", "--json", *(flags or ["--depth", 4]), stdin="\n".join(lines)).stdout)

    return solve


@pytest.fixture
def wavering(tmp_path):
    (tmp_path / "engine.py").write_text(WAVERING)
    return f"command={sys.executable},arg={tmp_path / 'engine.py'},protocol=uci"


def column(report, name):
    return [position[name] for position in report["positions"]]


def test_each_operation_is_judged(solve):
    cases = {
        f"{BACK_RANK} bm Ra8#;": True,
        f"{BACK_RANK} bm a1a7, a1a8": True,
        f"{BACK_RANK} bm Ra7;": False,
        f"{BACK_RANK} am Ra7;": True,
        f"{BACK_RANK} am Ra8;": False,
        f"{BACK_RANK} dm 1": True,
        f"{LADDER} dm 2;": True,
        f"{LADDER} bm #3;": True,
        f"{LADDER} dm 1;": False,
        f"{LADDER} dm -2;": False,
        "7k/R7/8/8/8/8/8/1R2K3 b - - bm #-1;": True,
    }
    report = solve(cases, "--depth", 8)
    assert column(report, "solved") == list(cases.values())
    assert (report["solved"], report["total"]) == (7, 11)
    assert report["positions"][-1]["score"] == {"mate": 1}


@pytest.mark.parametrize("move", ["i0i9", "I0-I9", "R1+9", "车一进九", "X1.9", "Xe 1 tiến 9", "i1i10"])
def test_xiangqi_moves_may_be_in_any_notation(solve, move):
    report = solve([f"{CHARIOTS} ;bm {move}"])
    assert (report["game"], column(report, "expected"), column(report, "move")) == ("xiangqi", ["bm R1+9"], ["i0i9"])


def test_no_line_is_dropped(run):
    faults = {
        "6k1/5ppp/8/8/8/8/8/R3K4 w - - bm Ra8;": "rank 1",
        "garbage bm e4;": "does not start with a position",
        "6k1/5ppp bm Ra8;": "does not start with a position",
        f'{BACK_RANK} id "bare";': "no bm, am or dm",
        f"{BACK_RANK} ? bm Ra8;": '"? bm Ra8" is no operation',
        f"{BACK_RANK} bm Ra8 Qh5;": "Qh5",
        f"{BACK_RANK} bm Ra7; bm Ra8;": "twice",
        f"{BACK_RANK} dm soon;": "soon",
        "R5k1/5ppp/8/8/8/8/8/4K3 b - - dm 1;": "no legal move",
        f"{CHARIOTS} ;dm 1": "xiangqi",
    }
    done = run("solve", "-", "--depth", 1, "--json", stdin="\n".join(["# A suite", "", f"{BACK_RANK} dm 1;", *faults]))
    report = json.loads(done.stdout)
    assert column(report, "line") == list(range(3, 14))
    assert (report["solved"], report["unusable"], done.stderr.count("warning")) == (1, 10, 10)
    for error, words in zip(column(report, "error")[1:], faults.values(), strict=True):
        assert words in error


@pytest.mark.parametrize(
    ("text", "flags", "words"),
    [
        ("", [], "no position"),
        (BACK_RANK, [], "line 1: the position has no bm"),
        (f"{BACK_RANK} dm 1;", ["--engine", "command=/no/engine"], "cannot start"),
        (f"{BACK_RANK} dm 1;", ["--engine", "level=3,tc=10"], "not by a clock"),
    ],
)
def test_bad_input_is_an_error(run, text, flags, words):
    done = run("solve", "-", *flags, stdin=text, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert words in done.stderr


def test_a_solution_counts_from_when_it_was_kept_and_a_failure_costs_one_position(solve, wavering):
    lines = [f"{BACK_RANK} bm Ra8 Ra7; hmvc {order};" for order in (0, 1, 0, 2, 3, 4, 0)]
    report = solve(lines, "--engine", f"{wavering},timeout=2", "--depth", 5)
    assert column(report, "status") == ["solved", "failed", "solved", "failed", "failed", "unsolved", "solved"]
    assert column(report, "depth") == [3, None, 3, None, None, None, 3]
    assert (report["positions"][0]["nodes"], report["positions"][0]["searched"]["nodes"]) == (300, 500)


def test_ctrl_c_keeps_what_is_finished(binary, wavering, tmp_path):
    (tmp_path / "suite.epd").write_text("".join(f"{BACK_RANK} bm Ra8; hmvc {order};\n" for order in (0, 2, 0)))
    command = [binary, "solve", tmp_path / "suite.epd", "--engine", wavering, "--depth", "5"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        assert "solved" in process.stdout.readline() + process.stdout.readline()
        process.send_signal(signal.SIGINT)
        summary = process.stdout.read()
    assert "solved 1 of 1" in summary
    assert "2 not tried" in summary


def test_python_chess_sees_the_same_solutions(solve, data):
    stockfish = shutil.which("stockfish") or shutil.which("/usr/games/stockfish")
    require(stockfish, "stockfish")
    lines, expected = (data / "chess/wac.epd").read_text().splitlines()[:12], []
    with chess.engine.SimpleEngine.popen_uci(stockfish, timeout=60) as engine:
        for line in lines:
            (board, operations), found = chess.Board.from_epd(line), None
            with engine.analysis(board, chess.engine.Limit(depth=7), game=line) as search:
                for info in search:
                    if "pv" in info:
                        found = found or (info["depth"], info["nodes"]) if info["pv"][0] in operations["bm"] else None
                expected.append((search.wait().move.uci(), *(found or (None, None))))
    report = solve(lines, "--engine", f"command={stockfish}", "--depth", 7)
    assert [(it["move"], it["depth"], it["nodes"]) for it in report["positions"]] == expected
