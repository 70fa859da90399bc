"""The engine under a real client: python-chess."""

import random
import time

import chess
import chess.engine
import psutil
import pytest
from chess.engine import Limit, Mate


@pytest.fixture
def engine(binary):
    with chess.engine.SimpleEngine.popen_uci(binary) as engine:
        yield engine


@pytest.mark.parametrize("chess960", [False, True])
def test_a_whole_game_on_the_clock_with_pondering(engine, chess960):
    engine.configure({"Threads": 2, "Hash": 8, "Move Overhead": 1, "UCI_ShowWDL": True})
    board = chess.Board.from_chess960_pos(301) if chess960 else chess.Board()
    clock = Limit(white_clock=0.2, black_clock=0.2, white_inc=0.002, black_inc=0.002)
    while not board.is_game_over(claim_draw=True):
        result = engine.play(board, clock, ponder=True, info=chess.engine.INFO_ALL)
        assert result.info["pv"][0] == result.move
        assert result.info["wdl"].white().total() == 1000
        board.push(result.move)
        if result.ponder and not board.is_game_over(claim_draw=True):
            board.push(result.ponder)
    assert board.ply() > 10


def test_lines_are_legal_distinct_and_best_first(engine):
    rng, board = random.Random(1), chess.Board()
    for _ in range(40):
        lines = engine.analyse(board, Limit(depth=6), multipv=4)
        assert len({line["pv"][0] for line in lines}) == len(lines) == min(4, board.legal_moves.count())
        scores = [line["score"].relative for line in lines]
        assert scores == sorted(scores, reverse=True)
        for line in lines:
            board.variation_san(line["pv"])
        board.push(rng.choice(list(board.legal_moves)))


def test_a_mate_score_comes_with_a_line_of_that_length_ending_in_mate(engine, data):
    checked = 0
    for line in (data / "chess/mates.epd").read_text().splitlines()[::2]:
        fen, shortest = line.rstrip(";").split(" bm #")
        board = chess.Board(fen)
        info = engine.analyse(board, Limit(depth=12, nodes=60_000), game=fen)
        mate = info["score"].relative.mate()
        if mate is None or info.get("lowerbound"):
            continue
        assert mate * int(shortest) > 0 and abs(mate) >= abs(int(shortest)), line
        assert len(info["pv"]) == (2 * mate - 1 if mate > 0 else -2 * mate), line
        for move in info["pv"]:
            board.push(move)
        assert board.is_checkmate(), line
        checked += 1
    assert checked >= 20


def test_root_moves_restrict_the_search(engine):
    allowed = [chess.Move.from_uci(move) for move in ("a2a3", "h2h4")]
    assert engine.play(chess.Board(), Limit(depth=5), root_moves=allowed).move in allowed
    assert engine.play(chess.Board(), Limit(depth=5), root_moves=[]).move is None


def test_a_finished_game_has_a_score_and_no_move(engine):
    mated, stalemated = chess.Board("R6k/8/7K/8/8/8/8/8 b - - 0 1"), chess.Board("7k/5Q2/8/8/8/8/8/K7 b - - 0 1")
    assert engine.analyse(mated, Limit(depth=3))["score"].relative == Mate(0)
    assert engine.analyse(stalemated, Limit(depth=3))["score"].relative.score() == 0
    assert engine.play(mated, Limit(depth=3)).move is None


def test_a_root_drawn_by_rule_still_gets_a_move(engine):
    assert engine.play(chess.Board("7k/8/8/8/8/8/8/KR6 w - - 140 90"), Limit(depth=3)).move


def test_endless_analysis_runs_until_it_is_stopped(engine):
    with engine.analysis(chess.Board("7k/8/6K1/8/8/8/8/R7 w - - 0 1")) as analysis:
        assert analysis.get()["score"].relative == Mate(1)
        time.sleep(0.1)
        analysis.stop()
        assert analysis.wait().move == chess.Move.from_uci("a1a8")


def test_a_large_hash_table_is_in_memory_by_readyok(engine):
    engine.configure({"Hash": 256})
    engine.ping()
    assert psutil.Process(engine.transport.get_pid()).memory_info().rss > 256 << 20
