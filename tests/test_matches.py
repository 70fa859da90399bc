"""`match`, with the built-in engine, real outside engines and mock ones. python-chess and pyffish check the games."""

import json
import math
import re
import signal
import subprocess
import sys
from pathlib import Path

import chess.pgn
import pyffish
import pytest
from conftest import require

QUICK = "engine=riverrook,nodes=200"
# Now and then a random opening allows a mate before a mock has had its turn to misbehave.
SEED = ("--seed", 1)
FORFEITS = ["time", "crash", "stall", "illegal-move"]


def mock(dialect, behaviour="fair", log=None):
    arguments = [Path(__file__).with_name("mock_engine.py"), dialect, behaviour, *([log] if log else [])]
    return f"command={sys.executable}" + "".join(f",arg={argument}" for argument in arguments)


def peer(name):
    require(Path("/usr/games", name).exists(), name)
    return f"command={name}"


@pytest.fixture
def match(run):
    def match(*arguments):
        seed = () if {"--seed", "--openings"} & set(arguments) else SEED
        return json.loads(run("match", *arguments, *seed, "--json").stdout)

    return match


def forfeits(result):
    return [
        {cause: player["losses"][cause] for cause in FORFEITS if player["losses"][cause]}
        for player in result["players"]
    ]


def chess_games(path):
    with path.open() as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    assert not any(game.errors for game in games)
    return games


def test_the_pgn_bears_out_the_score(match, tmp_path):
    pgn = tmp_path / "games.pgn"
    result = match(
        QUICK + ",name=A", QUICK + ",depth=2,name=B", "--games", 6, "--concurrency", 2, "--seed", 1, "--pgn", pgn
    )
    games = sorted(chess_games(pgn), key=lambda game: int(game.headers["Round"]))
    assert [game.headers["White"] for game in games] == list("ABABAB")
    points = []
    for game in games:
        board = game.end().board()
        drawn = board.is_repetition() or board.is_fifty_moves()
        assert game.headers["Result"] == (board.result() if board.is_game_over() or not drawn else "1/2-1/2")
        white = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[game.headers["Result"]]
        points.append(white if game.headers["White"] == "A" else 1 - white)
    assert [result[key] for key in ("wins", "draws", "losses")] == [points.count(value) for value in (1, 0.5, 0)]
    pairs = [first + second for first, second in zip(points[::2], points[1::2], strict=True)]
    assert result["pairs"] == [pairs.count(half / 2) for half in range(5)]
    assert sum(result["endings"].values()) == 6
    total = sum(points)
    assert result["elo"] == (pytest.approx(400 * math.log10(total / (6 - total))) if 0 < total < 6 else None)


def test_stockfish_with_time_odds_in_chess960(match, tmp_path):
    pgn = tmp_path / "games.pgn"
    stockfish = peer("stockfish") + ",option.Use NNUE=false,tc=200+1,depth=2"
    result = match(QUICK, stockfish, "--tc", "100+1", "--chess960", "--games", 2, "--max-moves", 30, "--pgn", pgn)
    assert forfeits(result) == [{}, {}]
    first, second = chess_games(pgn)
    assert first.board().chess960 and first.board() == second.board()
    assert first.headers["WhiteTimeControl"] == second.headers["BlackTimeControl"] == "100+1"
    assert first.headers["BlackTimeControl"] == "200+1"
    assert all(node.eval() and node.clock() > 50 for node in list(first.mainline())[8:])


@pytest.mark.parametrize("settings", [",nodes=300", ",protocol=ucci,depth=2,tc=100", ",protocol=ucci,movetime=20"])
def test_fairy_stockfish_in_xiangqi(match, run, tmp_path, settings):
    pgn = tmp_path / "games.pgn"
    fairy = peer("fairy-stockfish") + settings
    result = match(QUICK, fairy, "--game", "xiangqi", "--games", 2, "--max-moves", 12, "--pgn", pgn)
    assert forfeits(result) == [{}, {}]
    games = json.loads(run("convert", pgn, "--to", "json").stdout)["games"]
    assert len(games) == 2
    for game in games:
        moves = [re.sub(r"\d", lambda rank: str(int(rank[0]) + 1), move) for move in game["moves"]]
        assert len(moves) > 8
        assert pyffish.get_fen("xiangqi", game["start_fen"], moves).split()[0] == game["final_fen"].split()[0]


@pytest.mark.parametrize(
    ("game", "command"),
    [("chess", "-xiangqi"), ("xiangqi", ""), ("xiangqi", "-xiangqi"), ("xiangqi", ",protocol=ucci")],
)
def test_riverrook_plays_as_an_outside_engine_in_each_dialect(match, binary, game, command):
    result = match(f"command={binary}{command}", QUICK, "--game", game, "--nodes", 200, "--games", 2, "--max-moves", 20)
    assert (result["games"], forfeits(result)) == (2, [{}, {}])


@pytest.mark.parametrize(
    ("dialect", "go"),
    [
        ("uci", "go wtime 90000 btime 90000 winc 2000 binc 2000"),
        ("ucci", "go time 90 increment 2 opptime 90 oppincrement 2"),
        ("ucci-strict", "go time 90 increment 2 opptime 90 oppincrement 2"),
        ("ucci-ms", "go time 90000 increment 2000 opptime 90000 oppincrement 2000"),
    ],
)
def test_a_xiangqi_engines_dialect_is_detected(match, tmp_path, dialect, go):
    log = tmp_path / "log"
    result = match(mock(dialect, log=log), QUICK, "--game", "xiangqi", "--tc", "90+2", "--games", 1, "--max-moves", 3)
    assert forfeits(result) == [{}, {}]
    assert go in log.read_text().splitlines()
    assert ("setoption usemillisec true" in log.read_text()) == (dialect == "ucci-ms")


@pytest.mark.parametrize(
    ("behaviour", "limit", "cause", "message"),
    [
        ("crash", "depth=1", "crash", "out of cheese"),
        ("close", "depth=1", "crash", "closed its output"),
        ("endless-line", "depth=1", "crash", "more than 1 MiB"),
        ("illegal", "depth=1", "illegal-move", "illegal move (a1a1[2J)"),
        ("none", "depth=1", "illegal-move", "(none)"),
        ("stall", "tc=1", "stall", "even when told to stop"),
        ("flood", "movetime=1", "stall", "no move within 3.001s"),
        ("late", "tc=1", "time", "wins on time"),
    ],
)
def test_a_failing_engine_loses_that_game_and_the_match_goes_on(run, tmp_path, behaviour, limit, cause, message):
    pgn = tmp_path / "games.pgn"
    done = run("match", QUICK, f"{mock('chess', behaviour)},{limit}", "--games", 2, *SEED, "--pgn", pgn, "--json")
    result = json.loads(done.stdout)
    assert (result["wins"], result["elo"], result["elo_error"]) == (2, None, None)
    assert forfeits(result) == [{}, {cause: 2}]
    assert message in done.stderr
    assert [game.headers["Result"] for game in chess_games(pgn)] == ["1-0", "0-1"]


def test_a_ucci_engine_may_resign(match):
    result = match(mock("ucci-strict", "resign"), QUICK, "--game", "xiangqi", "--games", 2, "--depth", 1)
    assert result["players"][0]["losses"]["resignation"] == 2


@pytest.mark.parametrize(
    ("quiet_plies", "cause", "result"), [(98, "move-limit", "1/2-1/2"), (97, "illegal-move", "0-1")]
)
def test_no_move_after_fifty_quiet_moves_is_a_draw(match, tmp_path, quiet_plies, cause, result):
    pgn, fen = tmp_path / "games.pgn", f"3k5/4a4/8r/9/9/9/9/9/9/R3K4 w - - {quiet_plies} 90"
    played = match(mock("ucci-strict", "nobestmove"), QUICK, "--fen", fen, "--depth", 1, "--games", 1, "--pgn", pgn)
    assert played["endings"][cause] == 1
    assert f'[Result "{result}"]' in pgn.read_text()


@pytest.mark.parametrize(("score", "noted"), [(35, "0.70"), (9995, "#3"), (-9996, "#-2"), (9893, "200.00")])
def test_ucci_scores_are_converted(match, tmp_path, score, noted):
    pgn = tmp_path / "games.pgn"
    limits = ["--game", "xiangqi", "--depth", 1, "--games", 1, "--max-moves", 1]
    match(mock("ucci-strict", f"score={score}"), QUICK, *limits, "--pgn", pgn)
    assert re.search(r"%eval\s(\S+),", pgn.read_text())[1] == noted


def test_riverrooks_own_scores_survive_ucci(match, binary, tmp_path):
    def scores(player, pgn):
        match(player, QUICK, "--fen", "4k4/9/9/9/9/9/9/9/9/R2K5 w", "--nodes", 5000, "--games", 1, "--pgn", pgn)
        return re.findall(r"%eval\s(#\d+),", pgn.read_text())

    assert scores(f"command={binary},protocol=ucci", tmp_path / "a") == scores("engine=riverrook", tmp_path / "b") != []


def test_a_ucci_engine_keeps_to_both_its_depth_and_its_clock(match, tmp_path):
    log = tmp_path / "log"
    player = mock("ucci-strict", "late", log) + ",depth=7,tc=9"
    result = match(player, QUICK, "--game", "xiangqi", "--games", 1, "--max-moves", 3)
    assert forfeits(result) == [{}, {}]
    assert [line for line in log.read_text().splitlines() if line.startswith("go")][1:] == ["go depth 7"] * 3


def test_an_engine_that_ignores_a_node_limit_is_stopped(match):
    result = match(peer("toga2") + ",nodes=300,option.OwnBook=false", QUICK, "--games", 1, "--max-moves", 2)
    assert forfeits(result) == [{}, {}]


def test_repeated_games_are_not_evidence(match, run):
    terms = ["engine=riverrook,nodes=100", "engine=riverrook,nodes=101", "--moves", "e4 e5", "--max-moves", 5]
    once, often = match(*terms, "--games", 2), match(*terms, "--sprt", "0,5", "--concurrency", 2)
    assert (once["repeated"], often["repeated"]) == (0, often["games"] - 2)
    assert [often[key] for key in ("elo", "elo_error", "pairs")] == [once[key] for key in ("elo", "elo_error", "pairs")]
    assert (often["sprt"]["verdict"], often["interrupted"], often["games"] < 200) == (None, False, True)
    assert "Repeated  4 of these games" in run("match", *terms, "--games", 6).stdout


def test_a_lost_chase_is_set_apart(match, run):
    # Red has chased the cannon to the brink of a third repetition, and the script's move completes it.
    position = ["--fen", "3k5/9/1c7/9/9/9/9/9/9/R3K4 w - - 0 1", "--moves", "a0b0 b7c7 b0c0 c7b7 c0b0 b7c7 b0c0 c7b7"]
    script = (
        "while read line; do case $line in uci) echo uciok;; isready) echo readyok;; go*) echo bestmove $move;;"
        " *startpos*) move=d9e8;; *fen*) move=c0b0;; esac; done"
    )
    arguments = [f"command=sh,arg=-c,arg={script},ranks=0,name=Chaser", QUICK, *position, "--games", 1]
    result = match(*arguments)
    assert (result["losses"], result["players"][0]["losses"]["perpetual-chase"]) == (1, 1)
    assert result["without_chase"] == {"wins": 0, "draws": 0, "losses": 0, "games": 0, "score": None}
    assert "Chaser lost 1" in run("match", *arguments).stdout


@pytest.mark.parametrize("name", ["chess/openings.epd", "xiangqi/openings.epd"])
def test_openings_are_taken_from_a_file_in_order(match, run, data, tmp_path, name):
    pgn = tmp_path / "games.pgn"
    match(QUICK, QUICK, "--openings", data / name, "--games", 4, "--max-moves", 1, "--pgn", pgn)
    first, second = (data / name).read_text().splitlines()[:2]
    games = json.loads(run("convert", pgn, "--to", "json").stdout)["games"]
    assert [game["start_fen"] for game in games] == [first, first, second, second]


def test_a_seed_shuffles_a_file_alike_for_any_number_of_games(match, data, tmp_path):
    def starts(games, seed):
        pgn = tmp_path / f"{games}-{seed}.pgn"
        openings = ["--openings", data / "chess/openings.epd", "--seed", seed]
        match(QUICK, QUICK, *openings, "--games", games, "--max-moves", 1, "--pgn", pgn)
        return [game.headers["FEN"] for game in chess_games(pgn)]

    assert starts(8, seed=1)[:4] == starts(4, seed=1) != starts(4, seed=2)


def test_a_full_disk_ends_the_match_with_its_score(run):
    done = run("match", QUICK, QUICK, "--pgn", "/dev/full", "--json", check=False)
    assert done.returncode != 0 and "cannot write /dev/full" in done.stderr
    assert json.loads(done.stdout)["games"] == 1


def test_a_pgn_file_is_added_to_and_can_give_openings(run, tmp_path):
    pgn = tmp_path / "games.pgn"
    pgn.write_text("1. f3 e5 2. g4 Qh4# 0-1")
    done = run("match", QUICK, QUICK, "--openings", pgn, "--opening-plies", 3, "--games", 3, "--pgn", pgn)
    assert "openings are used up" in done.stderr
    assert [game.end().san() for game in chess_games(pgn)] == ["Qh4#"] * 4


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_finished_games(binary, tmp_path, stop):
    pgn = tmp_path / "games.pgn"
    command = [binary, "match", QUICK, mock("chess"), "--games", "100000", "--pgn", pgn, "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("Game 1")
        process.send_signal(stop)
        result = json.loads(process.communicate(timeout=30)[0])
    assert result["interrupted"] and forfeits(result) == [{}, {}]
    assert result["games"] == len(chess_games(pgn)) > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["command=no-such-engine"], "cannot start no-such-engine"),
        (["command=false"], "ended before it answered uci"),
        (["command=cat,timeout=0.2"], "did not answer uci within 200ms"),
        (["command=stockfish,option.Hsah=1"], 'has no option "Hsah"'),
        (["command=stockfish,option.Threads=0"], "a whole number from 1 to"),
        (["command=stockfish", "--game", "xiangqi"], "does not play xiangqi"),
        (["command=toga2", "--game", "xiangqi"], "toga2 does not play xiangqi"),
        ([mock("chess"), "--game", "xiangqi"], "does not play xiangqi"),
        ([mock("uci")], "does not play chess"),
        (["command=fairy-stockfish,ranks=0", "--game", "xiangqi"], "counts the ranks from 1"),
        ([mock("ucci-strict") + ",depth=2,nodes=9", "--game", "xiangqi"], "cannot limit both"),
        (["command=stockfish,protocol=ucci"], "are for xiangqi"),
        ([mock("chess"), "--chess960"], "does not play Chess960"),
        ([f"engine=riverrook,network={__file__}"], "not a Riverrook network"),
        (["level=0"], "a level must be from 1 to 20, not 0"),
        ([QUICK, "--tc", "soon"], "not a time control"),
        ([QUICK, "--sprt", "5,0"], "ELO0 must be below ELO1"),
        ([QUICK, "--openings", "no-such-file"], "cannot read no-such-file"),
        ([QUICK, "--pgn", "no/such/folder.pgn"], "cannot write no/such/folder.pgn"),
        ([QUICK, "--moves", "f3 e5 g4 Qh4"], "the game is over before it starts"),
    ],
)
def test_bad_input_is_refused_before_any_game(run, arguments, cause):
    if named := re.match(r"command=(toga2|[\w-]*stockfish)", arguments[0]):
        peer(named[1])
    done = run("match", QUICK, *arguments, check=False)
    assert done.returncode != 0 and not done.stdout
    assert cause in done.stderr


def test_a_bad_opening_is_named_by_its_line(run):
    openings = f"{chess.STARTING_FEN}\n8/8/8/8/8/8/8/K7 w - - 0 1\n"
    done = run("match", QUICK, QUICK, "--openings", "-", stdin=openings, check=False)
    assert done.returncode != 0
    assert "line 2" in done.stderr and "Black has no king" in done.stderr
