"""What OpenBench and lichess-bot ask of an engine."""

import io
import re

import chess
import chess.engine
import chess.pgn
import pytest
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


def follows(fen, start):
    """Whether two plies lead from `start` to `fen`, counters and castling rights included."""
    for first in start.legal_moves:
        board = start.copy()
        board.push(first)
        for second in board.legal_moves:
            board.push(second)
            if board == chess.Board(fen, chess960=start.chess960):
                return True
            board.pop()
    return False


@pytest.mark.parametrize("counters", ["7 31", '7 31; c0 "1 2";', "bm Ke2; fmvn 31; hmvc 7;"])
def test_genfens_keeps_the_move_counters(run, tmp_path, counters):
    book, position = tmp_path / "book.epd", "4k1n1/8/8/p7/P7/8/8/1N2K3 b - -"
    book.write_text(f"{position} {counters}\n")
    [fen] = genfens(run, f"1 seed 1 book {book}")
    assert follows(fen, chess.Board(f"{position} 7 31"))


@pytest.mark.parametrize("name", ["DFRC.epd", "chess960_book.epd", "Fischer.epd"])
def test_genfens_knows_a_chess960_book_by_its_name(run, tmp_path, name):
    start = chess.Board("rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/NQBRKBRN w KQkq - 0 1", chess960=True)
    (tmp_path / name).write_text(start.epd())
    [fen] = genfens(run, f"1 seed 1 book {tmp_path / name}")
    assert follows(fen, start)


def test_genfens_goes_on_from_the_ends_of_a_pgn_books_games(run, tmp_path):
    games = [
        '[Event "?"]\n[Result "*"]\n\n1. e4 {best (by test)\n[%eval 0.2]} e5 (1... c5 2. Nf3 (2. c3)) 2.Nf3!? $1 Nc6 *',
        '[Event "no result"]\n\n1. e4 e6 2. Nf3 Nf6 3. Bd3 Be7 ; a remark\n4. 0-0 O-O',
        '[SetUp "1"]\n[FEN "4k1n1/8/8/p7/P7/8/8/1N2K3 b - - 7 31"]\n\n31... Kd7 1/2-1/2',
    ]
    book = tmp_path / "book.pgn"
    book.write_bytes("\n\n".join(games).replace("\n", "\r\n").encode())
    ends = [chess.pgn.read_game(io.StringIO(game)).end().board() for game in games]
    sources = [[follows(fen, end) for end in ends].index(True) for fen in genfens(run, f"12 seed 1 book {book}")]
    assert set(sources) == {0, 1, 2}
    book.write_text("1. e4 e5 *\n\n1. e4 e4 *")
    assert "line 3" in genfens(run, f"1 seed 1 book {book}")[0]


def test_bench_ends_with_a_count_that_repeats(run):
    first, second = (run("bench", "--depth", 4).stdout.splitlines()[-1] for _ in range(2))
    assert re.fullmatch(r"\d+ nodes \d+ nps", first) and first.split()[0] == second.split()[0]


def test_the_default_options_of_lichess_bot_are_accepted(binary):
    options = {"Move Overhead": 100, "Threads": 4, "Hash": 512, "SyzygyPath": "./syzygy/", "UCI_ShowWDL": True}
    with chess.engine.SimpleEngine.popen_uci(binary) as engine:
        engine.configure(options)
        clock = Limit(white_clock=0.001, black_clock=60, white_inc=1, black_inc=1)
        assert engine.play(chess.Board(), clock, ponder=True).move in chess.Board().legal_moves
