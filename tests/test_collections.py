"""Folders, collections, editing and the explorer, from the command line and over HTTP."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
from collections import Counter, defaultdict
from contextlib import closing

import chess.pgn
import pytest
from serving import serve, wait_for


@pytest.fixture
def library(run, tmp_path):
    return lambda *arguments, **options: run("library", *arguments, "--data", tmp_path / "data", **options)


def ask(library, *arguments):
    return json.loads(library(*arguments, "--json").stdout)


def titles(library, *flags):
    return [(game["collection"], game["title"]) for game in ask(library, "list", *flags)["games"]]


@pytest.fixture
def book(tmp_path):
    folder = tmp_path / "橘中秘"
    (folder / "卷 1").mkdir(parents=True)
    for name in ["卷 1/10.pgn", "卷 1/2.pgn", "序.pgn"]:
        (folder / name).write_text("1. C2=5 H8+7 *", encoding="utf-8")
    return folder


def test_a_folders_other_files_are_named_and_cost_nothing(library, book):
    (book / "cover.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01")
    (book / "more.zip").write_bytes(b"PK\x03\x04")
    (book / "卷 1/loop").symlink_to(book)
    (book / "gone.pgn").symlink_to("nowhere")
    os.mkfifo(book / "pipe")
    report = ask(library, "import", book)
    skipped = [os.path.basename(file["file"]) for file in report["skipped"]]
    assert (report["imported"], sorted(skipped)) == (3, ["cover.png", "gone.pgn", "loop", "more.zip", "pipe"])
    assert titles(library, "--collection", "橘中秘") == [("橘中秘/卷 1", "2"), ("橘中秘/卷 1", "10"), ("橘中秘", "序")]
    assert library("import", book).stdout == "Imported 0 games; 3 already in the library; 5 files skipped.\n"


def test_a_folder_without_games_and_an_unknown_collection_are_errors(library, tmp_path):
    (tmp_path / "empty").mkdir()
    for arguments, cause in [
        (["import", tmp_path / "empty"], "no game was found in this folder"),
        (["list", "--collection", "absent"], 'no collection "absent"'),
    ]:
        done = library(*arguments, check=False)
        assert done.returncode != 0 and cause in done.stderr


def test_collections_are_made_filled_renamed_and_deleted_with_undo(library, book):
    library("import", book)
    library("collections", "create", "Class")
    library("collections", "move", "Class", 3, 1)
    library("collections", "rename", "卷 1", "Class/Homework")
    assert titles(library, "--collection", "class") == [("Class/Homework", "10"), ("Class", "序"), ("Class", "2")]
    undo = library("collections", "delete", "Class").stdout.split(": library ")[1].split()
    assert titles(library) == []
    library(*undo)
    assert [(it["path"], it["games"]) for it in ask(library, "collections")["collections"]] == [
        ("Class", 3),
        ("Class/Homework", 1),
        ("橘中秘", 0),
    ]


def test_an_edit_can_be_undone(library, book):
    library("import", book / "序.pgn")
    library("edit", 1, "--tag", 'Title=<b>"a" \\ b</b>', "--tag", "Result=0-1")
    assert titles(library, "--result", "0-1") == [("序", '<b>"a" \\ b</b>')]
    assert "Earlier versions: 1, 0." in library("edit", 1, "--revert", 0).stdout
    assert titles(library, "--result", "*") == [("序", "序")]


def test_the_explorer_counts_as_python_chess_does(binary, library, data, tmp_path):
    path, results = data / "chess/records/twic.pgn", defaultdict(lambda: defaultdict(Counter))
    with path.open(encoding="latin-1") as file:
        for game in iter(lambda: chess.pgn.read_game(file), None):
            board, played = game.board(), set()
            for move in game.mainline_moves():
                played.add((board.epd(), move.uci()))
                board.push(move)
            for position, move in played:
                results[position][move][game.headers["Result"]] += 1
    library("import", path)
    shared = {fen: moves for fen, moves in results.items() if sum(it.total() for it in moves.values()) > 1}
    assert len(shared) > 100
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        for fen, moves in shared.items():
            found = client.post("/api/explorer", {"position": {"fen": fen}})["moves"]
            assert {it["move"]: [it["games"], it["white"], it["draws"], it["black"]] for it in found} == {
                move: [tally.total(), tally["1-0"], tally["1/2-1/2"], tally["0-1"]] for move, tally in moves.items()
            }, fen
    assert ask(library, "explore", "--moves", "d4 Nf6 c4 e6") == ask(library, "explore", "--moves", "c4 e6 d4 Nf6") | {
        "fen": "rnbqkb1r/pppp1ppp/4pn2/8/2PP4/8/PP2PPPP/RNBQKBNR w KQkq - 0 3"
    }


def test_visitors_see_only_their_own(binary, tmp_path):
    with serve(binary, tmp_path, "--public") as server:
        one, other = server.client(), server.client()
        one.post("/api/import", b"1. e4 e5 1-0", name="Secrets/a.pgn")
        (collection,) = one.get("/api/collections")["collections"]
        entry = one.get("/api/games/1/entry")
        assert [client.post("/api/explorer", {})["games"] for client in (one, other)] == [1, 0]
        assert other.get("/api/collections") == {"collections": []}
        for method, path, body in [
            ("GET", "/api/games/1/entry", None),
            ("POST", "/api/games/1/entry", {"revision": 0, "record": entry["record"]}),
            ("POST", "/api/games/1/revert", {"revision": 0, "version": 0}),
            ("POST", "/api/collections/move", {"games": [1], "to": None}),
            ("POST", f"/api/collections/{collection['id']}", {"name": "Mine"}),
            ("DELETE", f"/api/collections/{collection['id']}", None),
        ]:
            assert other.refusal(method, path, body) == (404, "not-found"), path


def test_a_kill_during_the_upgrade_loses_nothing(binary, library, data, tmp_path):
    (tmp_path / "data").mkdir()
    file = shutil.copyfile(data.parent / "released/c5c61a1/library/library.sqlite", tmp_path / "data/library.sqlite")
    with closing(sqlite3.connect(file)) as old, old:
        # Enough copies of its games for the upgrade to spill into the log before it ends.
        for table in ["games", "records"]:
            columns = ", ".join(row[1] for row in old.execute(f"PRAGMA table_info({table})").fetchall()[1:])
            copies = "WITH RECURSIVE copies (n) AS (SELECT 1 UNION SELECT n + 1 FROM copies WHERE n < 250)"
            old.execute(f"{copies} INSERT INTO {table} SELECT id + 100 * n, {columns} FROM {table}, copies")
        old.execute("UPDATE games SET opening_folded = opening_folded || hex(zeroblob(10000)) WHERE id > 100")
        before = old.execute("SELECT id, pgn FROM records").fetchall()
    log = tmp_path / "data/library.sqlite-wal"
    with subprocess.Popen([binary, "library", "list", "--data", tmp_path / "data"], stdout=subprocess.DEVNULL) as run:
        wait_for(lambda: log.exists() and log.stat().st_size > 100_000)
        run.kill()
    with closing(sqlite3.connect(file)) as killed:
        assert killed.execute("PRAGMA user_version").fetchone() == (2,)
    games = ask(library, "list")["games"]
    explored = [ask(library, "explore", "--game", game)["games"] for game in ("chess", "xiangqi")]
    assert len(games) == len(before) == sum(explored)
    with closing(sqlite3.connect(file)) as upgraded:
        assert upgraded.execute("SELECT id, pgn FROM records").fetchall() == before


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' names are always Unicode")
def test_names_in_gbk_are_read_and_chinese_numbers_keep_their_order(library, tmp_path):
    folder = tmp_path / os.fsdecode("棋谱".encode("gbk"))
    names = ["第一局 顺炮横车", "第二局 中炮对屏风马", "第三局", "第十局"]
    for name in names:
        file = folder / os.fsdecode(f"残局/{name}.pgn".encode("gbk"))
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("1. C2=5 H8+7 *", encoding="utf-8")
    library("import", folder)
    assert titles(library, "--collection", "棋谱") == [("棋谱/残局", name) for name in names]


def test_an_export_named_as_another_format_is_said_to_be_pgn(library, book, tmp_path):
    library("import", book)
    assert "an export is PGN" in library("export", "-o", tmp_path / "book.xqf").stderr
    assert library("export", "-o", tmp_path / "book.pgn").stderr == ""
