"""What OpenBench and lichess-bot ask of an engine."""

import re

import chess
import chess.engine
from chess.engine import Limit


def genfens(run, arguments):
    lines = run(f"genfens {arguments}", "quit").stdout.splitlines()
    return [line.removeprefix("info string genfens ") for line in lines]


def test_genfens_gives_different_playable_openings_for_each_seed(run):
    fens = genfens(run, f"20 seed {2**64 - 1} book None some extras")
    assert len(set(fens)) == 20
    assert all(len(fen.split()) == 6 and chess.Board(fen).is_valid() for fen in fens)
    assert fens[:3] == genfens(run, f"3 seed {2**64 - 1} book None") != genfens(run, "3 seed 1 book None")


def test_genfens_goes_on_from_a_book(run, tmp_path):
    book = tmp_path / "book.epd"
    book.write_bytes('\ufeff4k3/pppp4/8/8/8/8/PPPP4/4K3 w - - id "a";\r\n\r\n'.encode())
    assert [len(chess.Board(fen).piece_map()) for fen in genfens(run, f"3 seed 1 book {book}")] == [10] * 3
    book.write_text(f"{chess.STARTING_FEN}\nnonsense\n")
    assert "line 2" in genfens(run, f"3 seed 1 book {book}")[0]
    assert "needs a count" in genfens(run, "many")[0]


def test_bench_ends_with_a_count_that_repeats(run):
    first, second = (run("bench", "--depth", 4).stdout.splitlines()[-1] for _ in range(2))
    assert re.fullmatch(r"\d+ nodes \d+ nps", first) and first.split()[0] == second.split()[0]


def test_the_default_options_of_lichess_bot_are_accepted(binary):
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}
    with chess.engine.SimpleEngine.popen_uci(binary) as engine:
        engine.configure(options)
        clock = Limit(white_clock=0.001, black_clock=60, white_inc=1, black_inc=1)
        assert engine.play(chess.Board(), clock, ponder=True).move in chess.Board().legal_moves
