"""The `lab` command and the textbook players, beside the same algorithms written on python-chess."""

import csv
import json
import math
import signal
import subprocess
from xml.etree import ElementTree

import chess
import pytest

ALGORITHMS = ["random", "greedy", "minimax", "alphabeta", "ordered", "iterative", "transposition", "quiescence"]
MATERIAL = {chess.PAWN: 100, chess.KNIGHT: 300, chess.BISHOP: 300, chess.ROOK: 500, chess.QUEEN: 900, chess.KING: 0}
SVG = "{http://www.w3.org/2000/svg}"


def rows(run, *flags):
    return json.loads(run("lab", "--json", *flags).stdout)["runs"]


class Student:
    """Alpha-beta on material, in the form with a maximiser and a minimiser."""

    def __init__(self, captures_first):
        self.captures_first, self.nodes, self.leaves, self.cutoffs = captures_first, 0, 0, 0

    def rank(self, board, move):
        if not (self.captures_first and board.is_capture(move)):
            return 0, 0, move.uci()
        victim = board.piece_type_at(move.to_square) or chess.PAWN
        return -MATERIAL[victim], MATERIAL[board.piece_type_at(move.from_square)], move.uci()

    def search(self, board, depth, alpha=-math.inf, beta=math.inf):
        self.nodes += 1
        moves = sorted(board.legal_moves, key=lambda move: self.rank(board, move))
        sign = 1 if board.turn else -1
        if not moves or depth == 0:
            self.leaves += 1
            if not moves:
                return -sign * (10**6 + depth) * board.is_check(), None
            return sum(MATERIAL[it.piece_type] * (1 if it.color else -1) for it in board.piece_map().values()), None
        best, choice = -sign * math.inf, None
        for move in moves:
            board.push(move)
            value, _ = self.search(board, depth - 1, alpha, beta)
            board.pop()
            if sign * value > sign * best:
                best, choice = value, move.uci()
            alpha, beta = (max(alpha, value), beta) if board.turn else (alpha, min(beta, value))
            if alpha >= beta:
                self.cutoffs += 1
                break
        return best, choice


@pytest.mark.parametrize(
    "fen",
    ["r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1", "4k2r/6P1/8/8/2pP4/8/1p6/R3K3 b Qk d3 0 1"],
)
def test_a_students_program_gets_the_same_row(run, fen):
    for row in rows(run, "--fen", fen, "--algorithm", "alphabeta,ordered", "--eval", "material", "--depth", "1-3"):
        student = Student(row["algorithm"] == "ordered")
        score, move = student.search(chess.Board(fen), row["depth"])
        internal = student.nodes - student.leaves
        expected = {"move": move, "score": {"cp": score}, "internal": internal}
        expected |= {"nodes": student.nodes, "leaves": student.leaves, "cutoffs": student.cutoffs}
        assert {key: row[key] for key in expected} == expected
        assert row["branching"] == pytest.approx((student.nodes - 1) / internal)


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_the_table_csv_chart_and_tree_say_the_same(run, game, tmp_path):
    flags = ["--game", game, "--algorithm", "engine,minimax,alphabeta", "--depth", "1-2"]
    expected = rows(run, *flags)
    assert [row["leaves"] is None for row in expected] == [True] * 2 + [False] * 4
    table = run("lab", *flags, "--chart", tmp_path / "chart.svg", "--tree", tmp_path / "tree.svg").stdout
    listed = sorted((words[0], words[2], words[3].replace(",", "")) for words in map(str.split, table.splitlines()[1:]))
    written = csv.DictReader(run("lab", *flags, "--csv").stdout.splitlines())
    for found in listed, sorted((row["algorithm"], row["depth"], row["nodes"]) for row in written):
        assert found == sorted((row["algorithm"], str(row["depth"]), str(row["nodes"])) for row in expected)

    chart = ElementTree.parse(tmp_path / "chart.svg")
    assert {"engine (nodes)", "minimax, tables", "alpha-beta's best case"} <= {it.text for it in chart.iter()}
    assert len(chart.findall(f"{SVG}circle")) == 2 * len(expected)
    assert len(ElementTree.parse(tmp_path / "tree.svg").findall(f"{SVG}g[@class='node']")) == expected[-1]["nodes"]


def test_a_mate_has_its_own_column(run):
    flags = ["--fen", "kbK5/pp6/1P6/8/8/8/8/R7 w", "--algorithm", "minimax", "--eval", "material", "--depth", "2-3"]
    written = csv.DictReader(run("lab", *flags, "--csv").stdout.splitlines())
    assert [(row["cp"] == "", row["mate"]) for row in written] == [(False, ""), (True, "2")]


@pytest.mark.parametrize("depth", [1, 2])
def test_a_search_that_overruns_its_time_is_skipped(run, depth):
    queens = "qqqqkqqq/qqqqqqqq/8/8/8/8/QQQQQQQQ/QQQQKQQQ w"
    flags = ["--fen", queens, "--algorithm", "quiescence", "--depth", depth, "--max-seconds", 0.05, "--json"]
    report = json.loads(run("lab", *flags).stdout)
    assert (report["runs"], report["interrupted"]) == ([], False)
    assert report["skipped"] == [{"algorithm": "quiescence", "eval": "tables", "depth": depth, "estimate": 0.05}]


def test_a_large_tree_is_cut_and_says_so(run, tmp_path):
    done = run("lab", "--algorithm", "minimax", "--depth", 3, "--tree", tmp_path / "tree.svg")
    for text in done.stderr, (tmp_path / "tree.svg").read_text():
        assert "9,323 nodes and the limit is 2,000, so it is cut below ply 2: 421 are drawn" in text


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_finished_rows(binary, tmp_path, stop):
    command = [binary, "lab", "--algorithm", "greedy,minimax", "--depth", "9", "--json", "--csv", tmp_path / "a.csv"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "minimax with tables at depth 9 will take about" in process.stderr.readline()
        process.send_signal(stop)
        report = json.loads(process.communicate(timeout=30)[0])
    assert ([row["algorithm"] for row in report["runs"]], report["interrupted"]) == (["greedy"], True)
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_table_file_changes_the_score_and_the_player(run, tmp_path, encoding):
    path = tmp_path / "mine.txt"
    text = run("eval", "--eval", "material", "--print-tables").stdout
    path.write_text("# Zoë's\n" + text.replace("pawn 100", "pawn -7"), encoding=encoding, newline="\r\n")
    assert json.loads(run("eval", "--tables", path, "--moves", "e4 d5 exd5", "--json").stdout) == {"cp": -7}
    (row,) = rows(run, "--tables", path, "--moves", "e4 d5", "--algorithm", "greedy")
    assert (row["move"], row["score"]) == ("a2a3", {"cp": 0})
    both = rows(run, "--tables", path, "--eval", "tables", "--algorithm", "greedy")
    assert [row["eval"] for row in both] == ["tables", str(path)]
    assert "named twice" in run("lab", "--tables", path, "--csv", tmp_path / "." / path.name, check=False).stderr
    assert (
        "greedy (mine.txt)" in run("match", f"algorithm=greedy,tables={path}", "algorithm=random", "--games", 1).stdout
    )


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--algorithm", "minimax,best"], "choose " + ", ".join([*ALGORITHMS, "engine"])),
        (["--eval", "luck"], "choose material, tables, network"),
        (["--depth", "4-2"], "a rising range"),
        (["--depth", "0"], "from 1 to 64"),
        (["--tables", "BAD"], "bad.txt: line 2: this row has 3 numbers"),
        (["--network", "BAD", "--eval", "material"], "--network is for the evaluation `network`"),
        (["--chart", "NOWHERE", "--tree", "NOWHERE"], "a.svg is named twice"),
        (["--chart", "a.png"], "pictures are drawn as SVG"),
        (["--json", "--csv"], "only one of"),
        (["--depth", "20", "--chart", "NOWHERE"], "cannot write"),
        (["--algorithm", "engine", "--tree", "NOWHERE"], "needs a textbook algorithm"),
    ],
)
def test_bad_input_is_refused_with_the_cause(run, tmp_path, flags, cause):
    paths = {"BAD": tmp_path / "bad.txt", "NOWHERE": tmp_path / "missing/a.svg"}
    paths["BAD"].write_text("pawn 100\n1 2 3\n")
    done = run("lab", *(paths.get(flag, flag) for flag in flags), check=False)
    assert (done.returncode != 0, done.stdout) == (True, "")
    assert cause in done.stderr


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_every_combination_plays(run, game):
    for algorithm in ALGORITHMS:
        white, black = (f"algorithm={algorithm},eval={name},depth=1" for name in ("material", "network"))
        flags = ["--game", game, "--white", white, "--black", black, "--max-moves", 2, "--seed", 1, "--json"]
        assert len(json.loads(run("selfplay", *flags).stdout)["moves"]) == 8


def test_a_match_ends_in_a_score_and_repeats_by_its_seed(run, tmp_path):
    def play(name, *flags):
        players = ["algorithm=alphabeta,eval=material,depth=2", "algorithm=random"]
        run_flags = ["--games", 6, "--seed", 1, "--pgn", tmp_path / name, "--json", *flags]
        result = json.loads(run("match", *players, *run_flags).stdout)
        assert result["wins"] > result["losses"]
        games = (tmp_path / name).read_text().split("[Event ")[1:]
        return {" ".join(word for word in game.split("\n\n")[1].split() if word[0].isalpha()) for game in games}

    assert play("one.pgn") == play("two.pgn", "--concurrency", 2)
    assert len(play("same-opening.pgn", "--moves", "e4")) == 6


def test_a_deep_algorithm_keeps_to_its_clock(run):
    players = ["algorithm=minimax,depth=20", "algorithm=quiescence"]
    flags = ["--games", 2, "--tc", "1", "--time-margin", 5000, "--max-moves", 3, "--json"]
    assert json.loads(run("match", *players, *flags).stdout)["endings"]["time"] == 0
