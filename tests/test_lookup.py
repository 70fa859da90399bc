"""Syzygy tablebases and Polyglot books, against python-chess's own readers."""

import csv
import random
import shutil
from collections import Counter

import chess
import chess.engine
import chess.polyglot
import chess.syzygy
import pytest
from chess.engine import Limit, Wdl


@pytest.fixture
def engine(binary):
    with chess.engine.SimpleEngine.popen_uci(binary) as engine:
        yield engine


@pytest.fixture
def tables(data):
    with chess.syzygy.open_tablebase(str(data / "chess/syzygy")) as tables:
        yield tables


@pytest.fixture
def endings(data):
    with (data / "chess/syzygy/expected.tsv").open() as rows:
        return [(chess.Board(row["fen"]), int(row["wdl"])) for row in csv.DictReader(rows, delimiter="\t")]


def test_each_ending_gets_its_result_and_a_move_that_keeps_it(engine, data, tables, endings):
    engine.configure({"SyzygyPath": str(data / "chess/syzygy"), "UCI_ShowWDL": True})
    for board, wdl in endings:
        if board.is_game_over():
            continue
        info = engine.analyse(board, Limit(depth=2))
        assert info["wdl"].relative == Wdl(*(1000 * (wdl == result) for result in [2, 0, -2])), board.fen()
        board.push(info["pv"][0])
        assert -tables.probe_wdl(board) == wdl, board.fen()


def test_every_move_of_an_ending_can_have_a_line_with_its_own_result(engine, data, tables, endings):
    engine.configure({"SyzygyPath": str(data / "chess/syzygy"), "UCI_ShowWDL": True})
    for board, _ in endings[::7]:
        if board.is_game_over():
            continue
        lines = engine.analyse(board, Limit(depth=2), multipv=200)
        assert {line["pv"][0] for line in lines} == set(board.legal_moves), board.fen()
        results = []
        for line in lines:
            board.push(line["pv"][0])
            results.append(-tables.probe_wdl(board))
            assert line["wdl"].relative == Wdl(*(1000 * (results[-1] == it) for it in [2, 0, -2])), board.fen()
            board.pop()
        assert results == sorted(results, reverse=True), board.fen()


def test_the_hardest_wins_are_won_with_no_search_to_speak_of(engine, data, tables, endings):
    engine.configure({"SyzygyPath": str(data / "chess/syzygy")})
    wins = sorted((board for board, wdl in endings if wdl == 2), key=tables.probe_dtz)
    for board in wins[-5:]:
        winner = board.turn
        while not board.is_game_over(claim_draw=False) and board.halfmove_clock < 100 and not board.is_repetition():
            board.push(engine.play(board, Limit(depth=1)).move)
        assert board.is_checkmate() and board.turn != winner, board.root().fen()


def test_a_win_that_the_move_limit_spoils_is_a_draw(engine, data):
    engine.configure({"SyzygyPath": str(data / "chess/syzygy")})
    for clock, score in [(0, 20_000), (90, 0)]:
        board = chess.Board(f"8/8/8/4k3/8/8/8/KBN5 w - - {clock} 1")
        assert engine.analyse(board, Limit(depth=3))["score"].relative.score() == score


def test_the_search_reaches_the_tables(engine, data):
    engine.configure({"SyzygyPath": str(data / "chess/syzygy")})
    # Taking the rook leaves bishop and knight against a bare king.
    info = engine.analyse(chess.Board("8/8/8/3k4/8/2r5/N7/K5B1 w"), Limit(depth=4))
    assert info["tbhits"] > 0 and info["score"].relative.score() > 10_000
    engine.configure({"SyzygyProbeLimit": 0})
    assert engine.analyse(chess.Board("8/8/8/3k4/8/2r5/N7/K5B1 w"), Limit(depth=4))["tbhits"] == 0


def test_missing_and_damaged_tables_are_named_and_play_goes_on(run, data, tmp_path):
    source = data / "chess/syzygy"
    for name in ["KQvK.rtbw", "KQvK.rtbz"]:
        shutil.copyfile(source / name, tmp_path / name)
    (tmp_path / "KRvK.rtbw").write_bytes(bytes((source / "KRvK.rtbw").stat().st_size))
    (tmp_path / "KRvK.rtbz").write_bytes((source / "KRvK.rtbz").read_bytes()[:-5])
    commands = [f"setoption name SyzygyPath value {tmp_path / 'none'}:{tmp_path}"]
    for piece in "RRQ":
        commands += [f"position fen 8/8/8/4k3/8/8/8/K{piece}6 w", "go depth 2"]
    output = run(stdin="\n".join(commands) + "\n").stdout
    assert "none: No such file" in output and "KRvK.rtbz: unexpected file size" in output
    assert output.count("failed to probe wdl table KRvK") == 1
    assert output.count("bestmove") == 3 and "(none)" not in output and "score cp 20000" in output


def test_book_moves_are_the_books_and_follow_its_weights(engine, data):
    engine.configure({"OwnBook": True, "BookFile": str(data / "chess/book.bin")})
    rng, castled = random.Random(3), 0
    with chess.polyglot.open_reader(data / "chess/book.bin") as book:
        for _ in range(25):
            board = chess.Board()
            while moves := [entry.move for entry in book.find_all(board)]:
                result = engine.play(board, Limit(depth=6), info=chess.engine.INFO_BASIC)
                assert result.move in moves and result.info["depth"] == 1, board.fen()
                castled += board.is_castling(result.move)
                board.push(book.weighted_choice(board, random=rng).move)
            assert engine.play(board, Limit(depth=3), info=chess.engine.INFO_BASIC).info["depth"] == 3
    assert castled
    first = Counter(engine.play(chess.Board(), Limit(depth=6)).move.uci() for _ in range(200))
    assert {move for move, _ in first.most_common(2)} == {"d2d4", "e2e4"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (b"1. e4 e5", "multiple of 16"), (b"b" * 16 + b"a" * 16, "out of order")],
)
def test_a_bad_book_is_named_and_play_goes_on(run, tmp_path, content, cause):
    path = tmp_path / "my book.bin"
    if content is not None:
        path.write_bytes(content)
    output = run(stdin=f"setoption name OwnBook value true\nsetoption name BookFile value {path}\ngo depth 2\n").stdout
    assert cause in output and "info depth 2" in output and "bestmove" in output
