"""UCI and UCCI line by line: ordering, dialects and bad input."""

import queue
import re
import subprocess
import threading
from pathlib import Path

import pyffish
import pytest

XIANGQI_START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w - - 0 1"
# Red's king has one move, d0d1 counting ranks from 0.
ONE_MOVE = "4k4/9/9/9/9/9/9/9/9/3K5 w"


class Connection:
    def __init__(self, program):
        self.process = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.lines = queue.Queue()
        threading.Thread(target=lambda: [self.lines.put(line.decode().strip()) for line in self.process.stdout]).start()

    def send(self, commands):
        self.process.stdin.write((commands if isinstance(commands, bytes) else commands.encode()) + b"\n")
        self.process.stdin.flush()

    def ask(self, commands, until=("bestmove", "nobestmove")):
        self.send(commands)
        lines = [self.lines.get(timeout=20)]
        while not lines[-1].startswith(until):
            lines.append(self.lines.get(timeout=20))
        return lines

    def best(self, commands):
        return self.ask(commands)[-1].split()[1]

    def is_holding(self):
        """Whether a search answers `isready` and keeps its move to itself, even when it has nothing left to do."""
        threading.Event().wait(0.2)
        return not any(line.startswith("bestmove") for line in self.ask("isready", "readyok"))


@pytest.fixture
def connect(binary):
    connections = []

    def connect(suffix=""):
        connections.append(Connection(binary + suffix))
        return connections[-1]

    yield connect
    for connection in connections:
        connection.process.stdin.close()
        assert connection.process.wait(timeout=20) == 0


@pytest.mark.parametrize("go, release", [("go infinite", "stop"), ("go", "stop"), ("go ponder depth 1", "ponderhit")])
def test_the_move_is_held_until_released(connect, go, release):
    engine = connect()
    engine.send(f"position fen 7k/8/6K1/8/8/8/8/R7 w\n{go}")
    assert engine.is_holding()
    assert engine.best(release) == "a1a8"


def test_every_go_gets_one_move_however_stop_arrives(connect):
    engine = connect()
    assert any(line.startswith("info depth 7") for line in engine.ask("stop\ngo depth 7"))
    lines = engine.ask("go infinite\nstop\ngo ponder wtime 9000\nstop\n" * 50 + "quit", "bestmove")
    while sum(line.startswith("bestmove") for line in lines) < 100:
        lines.append(engine.lines.get(timeout=20))
    assert "bestmove (none)" not in lines


@pytest.mark.parametrize(
    "limit",
    [
        *[
            "wtime 100",
            "btime 100",
            "wtime 0 btime 0",
            "wtime -5 btime 9",
            "wtime 1 winc 2000",
            "movetime 0",
            "depth 0",
        ],
        *["nodes 1", "depth x", "depth", "mate 0", "wtime 50 movestogo 0", "wtime 99999999999999999999999 depth 2"],
    ],
)
def test_any_limit_gives_a_score_and_a_move(connect, limit):
    *infos, best = connect().ask(f"\tjunk  go  {limit}\r")
    assert " score " in infos[-1]
    assert best.split()[1] == infos[-1].split(" pv ")[1].split()[0]


@pytest.mark.parametrize(
    "position, cause",
    [
        ("position fen 8/8/8/8/8/8/8/8 w", "has no king"),
        ("position startpos moves e2e4 e2e4", 'move 2, "e2e4", is illegal'),
        ("position startpos moves e2e4 e7e5q", "is illegal"),
        (b"position startpos moves \xff\xfe", "is illegal"),
        ("position", "needs `startpos` or `fen FEN`"),
        ("position startpos e2e4", "needs `startpos` or `fen FEN`"),
        (f"position fen {XIANGQI_START}", "set UCI_Variant to xiangqi"),
        pytest.param("position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 6000, "at most 20000 plies", id="plies"),
        pytest.param("position startpos moves" + " " * 2**20, "at most 1048576 bytes", id="bytes"),
    ],
)
def test_a_refused_position_gets_a_message_and_no_move(connect, position, cause):
    engine = connect()
    engine.send(position)
    lines = engine.ask("go depth 1")
    assert lines[0].startswith("info string") and cause in lines[0]
    assert lines[-1] == "bestmove (none)"
    assert engine.best("position startpos\ngo depth 1") != "(none)"


@pytest.mark.parametrize(
    "line, cause",
    [
        ("setoption name Hash value 0", "Hash must be from 1 to"),
        ("setoption name threads value many", "threads must be from 1 to 1024"),
        ("setoption name Move Overhead value -1", "Move Overhead must be from 0 to 5000"),
        ("setoption name Ponder value maybe", "true or false"),
        ("setoption name UCI_Variant value shogi", "choose chess or xiangqi"),
        ("setoption name Contempt value 1", 'no option "Contempt"'),
        ("setoption name EvalFile value no  such file", "no  such file: cannot read"),
        ("setoption name EvalFile value /dev/zero", "not a Riverrook network"),
        ("xyzzy", "unknown command"),
    ],
)
def test_a_bad_line_gets_a_message(connect, line, cause):
    message, ready = connect().ask(f"{line}\nisready", "readyok")
    assert message.startswith("info string") and cause in message
    assert ready == "readyok"


def test_eval_file_changes_the_network_and_empty_restores_it(connect, run, tmp_path):
    data, network = tmp_path / "games", tmp_path / "my net.nnue"
    run("train", "generate", "-o", data, "--positions", 20000, "--nodes", 1, "--seed", 1, "--threads", 1)
    run("train", "fit", data, "-o", network, "--width", 32, "--epochs", 1, "--batch", 256)
    engine = connect()

    def nodes(path):
        lines = engine.ask(f"setoption name EvalFile value {path}\ngo depth 7")
        assert not any("info string" in line for line in lines)
        return lines[-2].split(" nodes ")[1].split()[0]

    assert nodes("<empty>") != nodes(network)
    assert nodes("<empty>") == nodes("")


def test_a_network_may_be_set_before_its_game_and_outlives_a_refused_one(connect):
    network = Path(__file__).parent.parent / "crates/engine/networks/xiangqi.nnue"
    commands = [f"EvalFile value {network}", "EvalFile value missing", "UCI_Variant value xiangqi"]
    lines = connect().ask("".join(f"setoption name {command}\n" for command in commands) + "isready", "readyok")
    assert len(lines) == 3 and "for xiangqi" in lines[0] and "cannot read" in lines[1]


def test_go_says_what_it_skips(connect):
    lines = connect().ask("go movetime=50 depth 2 searchmoves e2e5")
    assert '"movetime=50"' in lines[0] and '"e2e5" is not a legal move' in lines[1]
    assert lines[-1] != "bestmove (none)"


def test_perft_counts_and_can_be_stopped(connect):
    engine = connect()
    assert engine.ask("go perft 3", "Nodes")[-1] == "Nodes searched: 8902"
    assert engine.ask("go perft 20\nisready", "readyok") == ["readyok"]
    assert engine.ask("stop", "info") == ["info string perft was stopped"]


def test_the_option_decides_how_castling_is_written(connect):
    position = "position fen r3k2r/8/8/8/8/8/8/R3K2R w HAha - 0 1\ngo depth 1 searchmoves e1h1"
    engine = connect()
    assert engine.best(position) == "e1g1"
    assert engine.best(f"setoption name UCI_Chess960 value true\n{position}") == "e1h1"


def test_piped_commands_run_in_order_to_the_end(run):
    output = run(stdin="\ufeffuci\r\ngo depth 6\nposition startpos moves e2e4\ngo depth 6\ngo infinite").stdout
    assert output.count("bestmove") == 3
    assert output.count("info depth 6 ") >= 2
    assert "uciok" in output


@pytest.mark.parametrize(
    "suffix, opening, move",
    [
        ("", "uci\nsetoption name UCI_Variant value xiangqi\nposition", "d1d2"),
        ("", "ucci\nposition", "d0d1"),
        ("", "uci\n", "d0d1"),
        ("-xiangqi", "uci\nposition", "d0d1"),
        ("-xiangqi", "uci\nsetoption name UCI_Variant value xiangqi\nposition", "d0d1"),
    ],
)
def test_each_xiangqi_dialect_counts_ranks_its_own_way(connect, suffix, opening, move):
    assert connect(suffix).best(f"{opening} fen {ONE_MOVE}\ngo depth 2") == move


def test_a_xiangqi_game_is_legal_for_pyffish(connect):
    engine, moves = connect(), []
    engine.send("setoption name UCI_Variant value xiangqi")
    while len(moves) < 60 and (legal := pyffish.legal_moves("xiangqi", XIANGQI_START, moves)):
        moves.append(engine.best(f"position startpos moves {' '.join(moves)}\ngo nodes 3000"))
        assert moves[-1] in legal


def test_ucci(connect):
    engine = connect()
    assert "option usemillisec type check default false" in engine.ask("ucci", "ucciok")
    settings = "setoption usemillisec true\nsetoption Hash 4\nsetoption style risky\nsetoption newgame\nisready"
    assert engine.ask(settings, "readyok") == ["readyok"]
    assert engine.ask("position startpos moves h2e2\ngo time 200 increment 5 opptime 9")[-1].startswith("bestmove")

    score, answer = engine.ask("position fen 4k4/9/9/9/9/9/9/9/9/R2K5 w\ngo depth 0")
    assert int(score.removeprefix("info depth 0 score ")) > 100
    assert answer == "nobestmove"

    assert engine.ask(f"position fen {ONE_MOVE}\nbanmoves d0d1\ngo depth 2")[-1] == "nobestmove"
    assert engine.best(f"position fen {ONE_MOVE}\ngo nodes 100") == "d0d1"

    losing = "position fen 4k4/9/9/9/9/9/9/9/9/R2K5 b"
    assert engine.ask(f"{losing}\ngo draw depth 4")[-1].endswith(" draw")
    assert engine.ask(f"{losing}\ngo ponder depth 4\nponderhit draw")[-1].endswith(" draw")
    assert not engine.ask(f"{losing[:-1]}w\ngo draw depth 4")[-1].endswith(" draw")

    engine.send("position startpos\ngo depth infinite")
    assert engine.is_holding()
    assert engine.ask("quit", "bye")[-2].startswith("bestmove")


def test_ucci_has_its_own_answers(connect):
    engine = connect()
    engine.ask("ucci", "ucciok")
    assert engine.ask("stop") == ["nobestmove"]
    assert engine.ask("xyzzy", "info") == ['info message unknown command "xyzzy"']
    assert engine.ask("probe startpos moves h2e2", "pophash") == ["pophash"]

    best, _, reply = engine.ask("position startpos\ngo depth 6")[-1].split()[1:]
    [found] = engine.ask(f"probe startpos moves {best}", "pophash")
    assert re.fullmatch(rf"pophash bestmove {reply}( (lower|upper)bound -?\d+ depth \d+)+", found)
    assert engine.ask("probe nonsense", "pophash")[0].startswith("info message")

    assert engine.ask("go depth infinite\nprobe startpos", "pophash")[-1] == "pophash"
    assert engine.ask("stop")[-1].startswith("bestmove")
    assert engine.ask("isready", "readyok") == ["readyok"]


def test_a_win_by_perpetual_check_scores_below_a_mate_in_ucci(connect):
    checks = "position fen 3k5/R8/9/9/9/9/9/9/9/5K3 w moves a8a9 d9d8 a9a8 d8d9 a8a9 d9d8 a9a8"
    assert connect().ask(f"ucci\n{checks}\ngo depth 4")[-2].startswith("info depth 4 score 9900 pv d8d9")
