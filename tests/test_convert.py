"""`riverrook convert`, against other programs that read the same formats."""

import importlib.util
import io
import json
import os
import random
import re
import shutil
import subprocess

import chess.pgn
import pyffish
import pytest
from conftest import require

XIANGQI_GAME = "1. C2=5 H8+7 *\n"
BAD_THEN_GOOD = "1. e4 e5\n2. Ke3 *\n1. d4 *\n"


def games(run, *arguments, **options):
    return json.loads(run("convert", "--json", *arguments, **options).stdout)["games"]


def chess_samples(data):
    paths = sorted((data / "chess/records").glob("*.pgn"))
    return [path for path in paths if not path.name.startswith("variant-")]


def count_moves(game):
    count, pending = 0, [game]
    while pending:
        variations = pending.pop().variations
        count += len(variations)
        pending += variations
    return count


def test_python_chess_reads_the_same_trees_and_writes_the_same_san(run, data):
    paths = [path for path in chess_samples(data) if path.name != "longest-game.pgn"]
    pgn = io.StringIO(run("convert", *paths).stdout)
    for ours in games(run, *paths):
        theirs = chess.pgn.read_game(pgn)
        assert not theirs.errors
        assert count_moves(theirs) == len(ours.get("tree", ours["moves"]))
        board = theirs.board()
        assert [move.uci() for move in theirs.mainline_moves()] == ours["moves"]
        assert [board.san_and_push(move) for move in theirs.mainline_moves()] == ours["texts"]
        assert theirs.headers["Result"] == ours["result"]
    assert chess.pgn.read_game(pgn) is None


def test_pgn_extract_accepts_every_game(run, data, tmp_path):
    program = shutil.which("pgn-extract", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    require(program, "pgn-extract")
    written = tmp_path / "all.pgn"
    run("convert", *chess_samples(data), "--output", written)
    command = [program, "--quiet", "--allownullmoves", "-w", "100000", written]
    done = subprocess.run(command, capture_output=True, check=True, timeout=60)
    # Some samples are problems that end in mate and give no result.
    assert re.sub(r"Warning: Result of \* is inconsistent.*\n.*\n.*\n", "", done.stderr.decode()) == ""
    assert done.stdout.count(b"[Event ") == written.read_bytes().count(b"[Event ") > 600


def test_cchess_opens_xqf(run, data, tmp_path):
    require(importlib.util.find_spec("cchess"), "cchess")
    import cchess

    for name in [
        "zh-gbk-handicap-comments.pgn",
        "zh-big5-black-first.pgn",
        "v12-variations.xqf",
        "v18-no-moves.xqf",
    ]:
        sample, written = data / "xiangqi/records" / name, tmp_path / "game.xqf"
        run("convert", sample, "--output", written)
        [ours] = games(run, sample)
        theirs = cchess.read_from_xqf(written)
        assert theirs.init_board.to_fen().split()[:2] == ours["start_fen"].split()[:2]
        assert (theirs.dump_iccs_moves() or [[]])[0] == ours["moves"]
        assert theirs.info.get("red", "") == ours["tags"].get("Red", "")
        assert theirs.info["result"] == ours["result"]


@pytest.mark.parametrize(
    "fen",
    [
        pyffish.start_fen("xiangqi"),
        "5k3/9/2P6/2P3P2/2P3P2/2p3p2/2p3p2/6p2/9/4K4 w - - 0 1",
        "2bak4/9/3a5/2P4n1/2b4n1/2B4R1/2P4R1/3A4c/8c/2BA1K3 w - - 0 1",
    ],
)
def test_wxf_is_written_as_fairy_stockfish_writes_it(run, fen):
    rng, text, expected = random.Random(1), "", []
    for _ in range(12):
        moves = pyffish.legal_moves("xiangqi", fen, [])
        text += "".join(f"{fen} moves {move}\n" for move in moves)
        expected += [pyffish.get_san("xiangqi", fen, move, False, pyffish.NOTATION_XIANGQI_WXF) for move in moves]
        fen = pyffish.get_fen("xiangqi", fen, [rng.choice(moves)])
    assert [game["texts"][0] for game in games(run, "-", "--ranks", 1, stdin=text)] == expected


def test_a_fault_is_a_warning_unless_strict(run, tmp_path):
    source, output = tmp_path / "in.pgn", tmp_path / "out.pgn"
    source.write_text(BAD_THEN_GOOD)
    done = run("convert", source, "--json")
    assert [game["moves"] for game in json.loads(done.stdout)["games"]] == [
        ["e2e4", "e7e5"],
        ["d2d4"],
    ]
    assert done.stderr == f'warning: {source}: game 1, line 2, move 2. "Ke3" is illegal here; try Ke2\n'

    output.write_text("old")
    assert run("convert", source, "--strict", "--output", output, check=False).returncode == 1
    assert output.read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["in.pgn", "out.pgn"]


@pytest.mark.parametrize(
    ("stdin", "arguments", "cause"),
    [
        ("", [], "no game was found"),
        ('[Variant "Atomic"] 1. e4 *', [], "Atomic"),
        ("1. e4 *", ["--to", "xqf"], "only xiangqi"),
        ("1. e4 *", ["--notation", "chinese"], "chess has no chinese notation"),
        ("1. e4 *", ["--games", "2"], "--games"),
        ("1. e4 *", ["--output-encoding", "utf-16"], "UTF-16"),
        ("1. e4 *", ["missing.pgn"], "missing.pgn"),
    ],
)
def test_failure_names_its_cause_and_writes_nothing(run, tmp_path, stdin, arguments, cause):
    done = run(
        "convert",
        "-",
        *arguments,
        "--output",
        tmp_path / "out",
        stdin=stdin,
        check=False,
    )
    assert done.returncode == 1
    assert cause in done.stderr.splitlines()[-1]
    assert not list(tmp_path.iterdir())


def test_json_is_closed_after_a_failure(run):
    done = run("convert", "-", "--json", "--notation", "chinese", stdin="1. e4 *", check=False)
    assert done.returncode == 1
    assert json.loads(done.stdout)["games"][0]["texts"] == ["e4"]


@pytest.mark.parametrize(("name", "advice"), [("a.svg", "show --svg"), ("a.cbr", ".xqf"), ("a.CBL", ".xqf")])
def test_an_extension_that_cannot_be_written_is_refused(run, tmp_path, name, advice):
    done = run("convert", "-", "--output", tmp_path / name, stdin=XIANGQI_GAME, check=False)
    assert done.returncode == 1
    assert advice in done.stderr
    assert not list(tmp_path.iterdir())


def test_a_file_can_replace_itself(run, tmp_path):
    path = tmp_path / "game.pgn"
    path.write_text(XIANGQI_GAME)
    path.chmod(0o640)
    run(
        "convert",
        path,
        "--notation",
        "chinese",
        "--output-encoding",
        "gbk",
        "--name-openings",
        "--output",
        path,
    )
    assert "1. 炮二平五 马８进７ *" in path.read_text("gbk")
    assert '[ECCO "B05"]' in path.read_text("gbk")
    assert path.stat().st_mode & 0o777 == 0o640


def test_several_games_go_to_a_folder_or_are_reported(run, tmp_path):
    two = XIANGQI_GAME + "1. P7+1 *\n"
    assert (
        "game 2: an XQF file holds one game" in run("convert", "-", "-o", tmp_path / "game-0001.xqf", stdin=two).stderr
    )
    run("convert", "-", "--to", "xqf", "--output", tmp_path, stdin=two)
    assert [game["texts"][0] for game in games(run, *sorted(tmp_path.iterdir()))] == [
        "C2=5",
        "C2=5",
        "P7+1",
    ]
    assert [game["texts"] for game in games(run, "-", "--games", 2, stdin=two)] == [["P7+1"]]


def test_check_counts(run):
    assert run("convert", "-", "--check", stdin=BAD_THEN_GOOD).stdout == "games: 2, moves: 3, faults: 1\n"


@pytest.mark.parametrize("to", ["pgn", "json"])
def test_a_closed_pipe_ends_quietly(binary, tmp_path, to):
    path = tmp_path / "many.pgn"
    path.write_text(XIANGQI_GAME * 5000)
    with subprocess.Popen(
        [binary, "convert", path, "--to", to],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as done:
        done.stdout.close()
        assert done.stderr.read() == b""
    assert done.returncode == 0


@pytest.mark.parametrize("other", ["My games\n\n", "% private\n"])
def test_text_that_belongs_to_no_game_is_not_written_over(run, tmp_path, other):
    path, text = tmp_path / "a.pgn", other + '[Event "a"]\n\n1. e4 *\n'
    path.write_text(text)
    assert run("convert", path, "--strict").stderr == ""
    assert run("convert", path, "--output", path, check=False).returncode == 1
    assert path.read_text() == text
