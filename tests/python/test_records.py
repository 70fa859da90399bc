"""Games and their files, against python-chess and the `convert` command."""

import copy
import io
import json
import pickle
import tempfile

import chess.pgn
import pytest
import riverrook
from riverrook import Board, Game, RecordError, RecordWarning, parse_games, read_games, write_games

ANNOTATED = """[Event "Łódź"]
[White "A"]
[Result "1-0"]

{Start} 1. e4! {[%clk 0:01:30] [%eval 0.3] Best} e5 ({Or} 1... c5 2. Nf3 (2. c3) d6) (1... e6) 2. Nf3 $14 1-0
"""


def tree(node):
    return node.board().fen(), node.nags, node.clock(), [(child.san(), tree(child)) for child in node.variations]


def test_a_tree_is_read_and_written_as_python_chess_does():
    [ours], theirs = parse_games(ANNOTATED), chess.pgn.read_game(io.StringIO(ANNOTATED))
    assert tree(ours) == tree(theirs) == tree(chess.pgn.read_game(io.StringIO(str(ours))))
    first = ours.next()
    assert (ours.comment, first.comment, first.variations[1].starting_comment) == ("Start", "Best", "Or")
    assert (first.eval().cp, ours.headers["Event"], ours.result, ours.opening().code) == (30, "Łódź", "1-0", "C40")
    twin = pickle.loads(pickle.dumps(ours))
    assert (tree(twin), twin.headers) == (tree(ours), ours.headers)


@pytest.mark.filterwarnings("ignore::riverrook.RecordWarning")
@pytest.mark.parametrize("pattern", ["*.xqf", "*.pgn"])
def test_real_files_are_read_as_the_command_reads_them(run, data, pattern):
    paths = [path for path in sorted((data / "xiangqi").rglob(pattern)) if path.stat().st_size < 50_000][:5]
    assert paths
    for path in paths:
        converted = json.loads(run("convert", path, "--json").stdout)["games"]
        assert [(game.mainline_moves(), game.end().board().fen(), game.result) for game in read_games(path)] == [
            (game["moves"], game["final_fen"], game["result"]) for game in converted
        ]


@pytest.mark.parametrize("name", ["game.pgn", "game.xqf", "game.ubb"])
def test_a_new_game_survives_each_format(tmp_path, name):
    game = Game(Board(game="xiangqi"))
    game.headers.update(Red="红方", Result="0-1")
    game.add_line(["C2=5", "H8+7"]).comment = "屏风马"
    game.add_variation("E3+5")
    write_games(Board(game="xiangqi"), tmp_path / name)
    write_games(game, tmp_path / name)
    [read] = read_games(str(tmp_path / name))
    assert (tree(read), read.headers["Red"], read.result, read.end().comment) == (tree(game), "红方", "0-1", "屏风马")
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_file_of_another_kind_is_not_replaced(tmp_path):
    (path := tmp_path / "notes.txt").write_text("milk, eggs")
    with pytest.raises(FileExistsError, match="left as it is"):
        write_games(Board(), path)
    assert path.read_text() == "milk, eggs"


def test_open_files_and_legacy_encodings(tmp_path):
    path = tmp_path / "game.pgn"
    write_games(parse_games("C2=5 H8+7"), path, notation="chinese", encoding="gbk")
    assert "炮二平五".encode("gbk") in path.read_bytes()
    for file in (path.open("rb"), path.open(encoding="gbk")):
        with file:
            assert next(riverrook.iter_games(file)).mainline_moves() == ["h2e2", "h9g7"]


def test_a_text_file_takes_text():
    write_games(parse_games("C2=5"), file := io.StringIO(), notation="chinese")
    assert "炮二平五" in file.getvalue()


def test_a_large_file_is_streamed():
    file = io.BytesIO(ANNOTATED.encode() * 20_000)
    assert next(riverrook.iter_games(file)).result == "1-0"
    assert file.tell() < len(file.getvalue()) / 2


def test_a_fault_is_a_warning_at_the_callers_line():
    with pytest.warns(RecordWarning, match="move 2. .*Ke3.* is illegal") as caught:
        [game] = parse_games("1. e4 e5 2. Ke3 Nc6")
    assert (game.mainline_moves(), game.errors) == (["e2e4", "e7e5"], [str(caught[0].message)])
    assert caught[0].filename == __file__


def test_unreadable_files(tmp_path):
    with pytest.raises(FileNotFoundError):
        read_games(tmp_path / "games.zip")
    (tmp_path / "games.zip").write_bytes(b"PK\x03\x04")
    with pytest.raises(RecordError, match=r"games\.zip: this is a zip archive"):
        read_games(tmp_path / "games.zip")
    with pytest.raises(UnicodeDecodeError):
        read_games(io.TextIOWrapper(io.BytesIO(b"1. e4 {\xff}"), encoding="utf-8"))


def test_a_refused_write_keeps_the_old_file(tmp_path):
    path = tmp_path / "game.xqf"
    path.write_text("old")
    for games, words in [([], "no game"), (Board(), "is chess"), ([Game(Board(game="xiangqi"))] * 2, "only one game")]:
        with pytest.raises(RecordError, match=words):
            write_games(games, path)
    assert path.read_text() == "old"


def test_a_line_with_an_illegal_move_adds_nothing():
    game = Game()
    with pytest.raises(riverrook.IllegalMoveError):
        game.add_line(["e4", "e4"])
    assert game.variations == ()


def test_a_line_branches_off_where_it_parts():
    game = Game()
    game.add_line("e4 e5")
    game.add_line(["e4", "c5"])
    with pytest.raises(TypeError):
        game.add_variation("d4", comment=None)
    assert str(game).endswith("1. e4 e5 (1... c5) *")


@pytest.mark.parametrize("variant", ["Casual", "xiangqi", "Chess960"])
def test_a_copy_is_whole_whatever_its_texts(variant):
    game = Game()
    game.add_line("e4 e5 Nf3 Nf6 Bc4 Bc5 O-O").comment = "a } b"
    game.add_variation("d4").starting_comment = "or {"
    game.headers["Variant"], game.nags = variant, {14}
    for twin in copy.copy(game), pickle.loads(pickle.dumps(game)):
        assert (twin.kind, twin.mainline_moves(), twin.nags) == ("chess", game.mainline_moves(), {14})
        assert (twin.end().comment, twin.variations[1].starting_comment) == ("a } b", "or {")
        assert twin.headers == game.headers
        assert twin.headers is not game.headers


def test_an_open_file_is_written_as_its_mode_and_name_say(tmp_path):
    with tempfile.NamedTemporaryFile("w+") as file:
        write_games(Board(), file)
        file.seek(0)
        assert file.read().startswith("[Event")
    with open(tmp_path / "game.xqf", "wb") as file:
        write_games(Board(game="xiangqi"), file)
    assert (tmp_path / "game.xqf").read_bytes().startswith(b"XQ")


def test_the_text_after_a_fault_stays_with_the_game():
    with pytest.warns(riverrook.RecordWarning, match="Nf5"):
        [game] = riverrook.parse_games("1. e4 e5 2. Nf3 Nf5 3. d4 *")
    assert game.unread == [riverrook.Unread("illegal", False, "2...", "Nf5", "Nf5 3. d4")]
    assert "cut short at move 2..." in repr(game)
    reviewed = riverrook.review(game, nodes=100)
    assert "2... Nf5" in str(reviewed)
    with pytest.warns(riverrook.RecordWarning, match="Nf5"):
        assert riverrook.parse_games(reviewed.game.pgn())[0].unread == game.unread
