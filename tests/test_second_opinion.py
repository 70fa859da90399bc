"""`analyse` and `review` with an outside engine."""

import json
import os
import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import chess.engine
import psutil
import pytest
from conftest import ROOT, require
from serving import serve

sys.path.append(str(ROOT / "benchmarks"))
from claims import false_claims

SCHOLAR = "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n"
CANNONS = '[Game "Chinese Chess"]\n\n1. C2=5 A6+5 2. C5+4 E7+5 3. C8+7 *\n\n'
SET_UP = '[FEN "r3kb1r/pp1qpppp/2n2n2/3p1b2/3P4/1Q2PN2/PP3PPP/RNB1KB1R w KQkq - 0 1"]\n\n1. Qxb7 Rb8 2. Qa6 Nb4 *\n\n'
REPEATED = "1. Nf3 Nf6 2. Ng1 Ng8 3. Nf3 Nf6 4. Ng1 Ng8 5. f3 e5 6. g4 Qh4# 0-1\n\n"


def installed(name):
    path = shutil.which(name, path=f"{os.environ['PATH']}:/usr/games")
    require(path, name)
    return path


@pytest.fixture(scope="module")
def stockfish():
    return installed("stockfish")


@pytest.fixture
def faulty(stockfish, tmp_path):
    """Gives the player with a fault, and checks afterwards that none of its processes is left."""
    pids, mock = tmp_path / "pids", Path(__file__).with_name("mock_adviser.py")
    yield lambda fault: f"command={sys.executable},arg={mock},arg={stockfish},arg={fault},arg={pids},timeout=4"
    assert not [pid for pid in pids.read_text().split() if psutil.pid_exists(int(pid))]


@pytest.fixture
def review(run):
    def review(pgn, player, *flags):
        done = run("review", "-", "--json", "--nodes", 2000, "--threads", 1, "--engine", player, *flags, stdin=pgn)
        return json.loads(done.stdout)["games"]

    return review


def test_analyse_gives_the_lines_that_python_chess_hears(run, stockfish):
    flags = ("--moves", "e4", "--depth", 8, "--lines", 3, "--json")
    found = json.loads(run("analyse", "--engine", f"command={stockfish}", *flags).stdout)
    board = chess.Board()
    board.push_san("e4")
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        heard = engine.analyse(board, chess.engine.Limit(depth=8), multipv=3)
    lines = [{"score": {"cp": it["score"].white().score()}, "pv": [move.uci() for move in it["pv"]]} for it in heard]
    assert (found["lines"], found["depth"], found["best"]) == (lines, 8, lines[0]["pv"][0])
    assert found.keys() == json.loads(run("analyse", *flags).stdout).keys()


@pytest.mark.parametrize("protocol", ["uci", "ucci"])
def test_xiangqi_is_analysed_and_reviewed_in_both_protocols(run, review, protocol):
    player = f"command={installed('fairy-stockfish')},protocol={protocol}"
    flags = ("--fen", "3k5/9/9/9/9/9/9/9/R8/4K4 w", "--depth", 6, "--lines", 2, "--json")
    lines = json.loads(run("analyse", "--engine", player, *flags).stdout)["lines"]
    assert (len(lines), lines[0]["score"]) == (2, {"mate": 1})
    (game,) = review(CANNONS, player)
    assert game["done"] and game["engine"].startswith("Fairy-Stockfish")
    assert game["moves"][4]["explanation"] and not list(false_claims(game))


def test_a_review_is_the_same_on_any_number_of_threads(run, review, stockfish):
    pgn, player = SCHOLAR + SET_UP + REPEATED, f"command={stockfish}"
    games = review(pgn, player)
    assert all(game["done"] and not list(false_claims(game)) for game in games)
    assert games[0]["moves"][5]["motifs"] == games[2]["moves"][10]["motifs"] == ["allows-mate"]
    threaded = run("review", "-", "--json", "--threads", 4, "--engine", f"{player},nodes=2000", stdin=pgn)
    assert json.loads(threaded.stdout)["games"] == games


@pytest.mark.parametrize("fault", ["short", "no-line"])
def test_short_lines_are_continued(review, faulty, fault):
    (game,) = review("1. e4 e5 2. Nf3 Qh4 3. Nxh4 *", faulty(fault))
    assert "hangs-piece" in game["moves"][3]["motifs"] and len(game["moves"][3]["refutation"]) > 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("illegal", "a line with the illegal move"),
        ("no-score", "without a score"),
        ("crash", "out of cheese"),
        ("hang", "stalled"),
    ],
)
def test_a_fault_gives_an_error_and_no_review(run, faulty, fault, cause):
    for command in [("review", "-", "--threads", 1), ("analyse",)]:
        done = run(*command, "--nodes", 2000, "--engine", faulty(fault), stdin=SCHOLAR, check=False)
        assert (done.returncode, done.stdout) == (1, "") and cause in done.stderr, done.stderr


def test_what_cannot_review_is_refused(run, stockfish):
    for player, pgn, cause in [
        ("algorithm=minimax", SCHOLAR, "textbook algorithm"),
        (f"command={stockfish},depth=5", SCHOLAR, "not by a depth"),
        (f"command={stockfish}", CANNONS, "does not play xiangqi"),
        ("command=/absent/engine", SCHOLAR, "cannot start"),
    ]:
        done = run("review", "-", "--threads", 1, "--engine", player, stdin=pgn, check=False)
        assert done.returncode == 1 and cause in done.stderr, done.stderr


def test_a_library_is_reviewed_until_the_engine_fails(run, tmp_path, stockfish, faulty):
    data = ("--data", tmp_path / "data")
    (tmp_path / "games.pgn").write_text(SCHOLAR + REPEATED)
    run("library", "import", tmp_path / "games.pgn", *data)
    command = ("library", "review", *data, "--nodes", 2000, "--threads", 1, "--json", "--engine")
    assert "out of cheese" in run(*command, faulty("crash"), check=False).stderr
    assert json.loads(run(*command, f"command={stockfish},name=Fish").stdout)["reviewed"] == 2
    with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as library:
        assert [json.loads(row[0])["engine"] for row in library.execute("SELECT searches FROM reviews")] == ["Fish"] * 2


def test_a_saved_review_is_all_one_engines(binary, tmp_path, stockfish, faulty):
    engines = ["--engine", f"command={stockfish},name=Fish", "--engine", f"{faulty('crash')},name=Fragile"]
    with serve(binary, tmp_path / "data", *engines) as server:
        client = server.client()
        assert client.get("/api/server")["advisers"][0] == {"name": "Fish", "games": ["chess"]}
        game = client.new_game(moves=["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6", "O-O", "Be7"])
        path = f"/api/games/{game['id']}/review"
        own = client.post(path)
        begun = client.post(path, engine="Fish")
        assert (begun["engine"], begun["done"], "engine" in own) == ("Fish", False, False)
        whole = client.post(path)
        assert (whole["engine"], whole["done"]) == ("Fish", True)
        for name, code in [(f"command={stockfish}", "bad-request"), ("Fragile", "engine-failed")]:
            assert client.request("POST", path, engine=name).json["code"] == code
        assert client.get(path) == whole

        with client.socket() as socket:
            socket.send("analyse", id=1, position={"moves": ["f3", "e5", "g4"]}, depth=4, lines=2, engine="Fish")
            lines = socket.receive("analysis", lambda message: message["done"])["lines"]
            assert (len(lines), lines[0]["text"]) == (2, ["Qh4#"])
    with serve(binary, tmp_path / "data") as server:
        assert server.client().post(path) == whole
        assert server.client().post(path, engine="riverrook") == own
