"""Reviewing the games of a search, and the report on a player, from the command line and over HTTP."""

import json
import shutil
import signal
import sqlite3
import subprocess
from collections import Counter
from contextlib import closing

import chess.pgn
import pytest
from conftest import ROOT
from serving import QUICK, serve

MARKUP = "<img src=x onerror=alert(1)>"
CLUB = f"""
[White "{MARKUP}"][Black "Łi"][Date "2025.01.01"] 1. e4 {{[%clk 0:05:00]}} e5 {{[%clk 0:05:00]}} 2. Bc4
Nc6 {{[%clk 0:02:00]}} 3. Qh5 Nf6 {{[%clk 0:00:09]}} 4. Qxf7# 1-0

[White "Lin"][Black "Li"][Date "2025.02.01"] 1. e4 e5 2. Qh5 Nc6 3. Bc4 Nd4 4. Qxf7# 1-0

[White "Li"][Black "Lin"][Date "2025.03.01"] 1. e4 f6 2. d4 g5 3. Qh5# 1-0

[White "Li, A"][Black "Li, B"] 1. d4 d5 1/2-1/2

[Game "Chinese Chess"][Red "Li"][Black "吕  钦"] 1. C2=5 H8+7 2. C5+4 H7+5 0-1
"""


@pytest.fixture
def library(run, tmp_path):
    return lambda *arguments, **options: run("library", *arguments, "--data", tmp_path / "data", **options)


@pytest.fixture
def club(library):
    library("import", "-", stdin=CLUB)
    return library


def ask(library, *arguments):
    return json.loads(library(*arguments, "--json").stdout)


def record(results):
    return [results[name] for name in ["games", "wins", "draws", "losses"]]


def rows(tmp_path, sql):
    with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as database:
        return database.execute(sql).fetchall()


def test_results_count_before_any_review(club):
    report = ask(club, "report", "--player", "li")
    assert (record(report), report["unclear"], report["reviewed"], report["motifs"]) == ([4, 1, 0, 3], 1, 0, [])
    assert report["names"] == [{"name": "Li", "games": 3}, {"name": "Łi", "games": 1}]
    assert [(it["name"], it["ids"]) for it in report["outcomes"]] == [("wins", [3]), ("losses", [2, 1, 5])]
    sides = [(it["game"], it["side"], it["ids"]) for it in report["sides"]]
    assert sides == [("chess", "white", [3]), ("chess", "black", [2, 1]), ("xiangqi", "white", [5])]
    assert [it.get("name") for it in report["periods"]] == [None, "2025-01", "2025-02", "2025-03"]
    assert record(ask(club, "report", "--player", "呂欽")) == [1, 1, 0, 0]
    assert '"Li" (4)' in club("report", check=False).stderr
    assert "no game" in club("report", "--player", "nobody").stderr
    assert "no game" in club("review", "--player", "nobody").stderr


def test_a_review_is_done_once_and_makes_only_the_players_puzzles(club, tmp_path):
    review = ["review", "--nodes", 2000, "--player"]
    assert ask(club, *review, "li")["reviewed"] == 5
    assert club(*review, "li").stdout == "Reviewed 0 games; 5 already reviewed.\n"
    assert rows(tmp_path, "SELECT game_id, played FROM puzzles WHERE game_id < 5 ORDER BY 1") == [
        (1, "g8f6"),
        (2, "c6d4"),
    ]
    assert ask(club, *review, "lin")["reviewed"] == 0
    assert (3, "g7g5") in rows(tmp_path, "SELECT game_id, played FROM puzzles")

    report = ask(club, "report", "--player", "li")
    assert report["motifs"][0] == {
        "motif": "allows-mate",
        "count": 2,
        "positions": [{"id": 2, "ply": 5}, {"id": 1, "ply": 5}],
    }
    clocks = [(it["name"], it["moves"], it["mistakes"]) for it in report["clocks"]]
    assert clocks == [("over-half", 1, 0), ("under-half", 1, 0), ("under-tenth", 1, 1)]
    board = chess.Board()
    for move in ["e4", "e5", "Qh5", "Nc6", "Bc4"]:
        board.push_san(move)
    assert [(it["fen"], it["games"]) for it in report["exits"]] == [(board.fen(), 2)]


@pytest.mark.parametrize("flags", [[], ["--public"]])
def test_a_single_review_knows_the_user_from_their_other_games(binary, tmp_path, flags):
    mated = '[White "{}"][Black "{}"] 1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'
    pairs = [("Rival", "Me"), ("ME", "Rival"), ("Other", "Me"), ("Other", "Stranger")]
    with serve(binary, tmp_path / "data", *flags) as server:
        client = server.client()
        client.post("/api/import", "".join(mated.format(*pair) for pair in pairs).encode())
        client.post("/api/import", b"1. e4 c5 *", name="sicilian.pgn")
        client.post("/api/training/decks", {"game_id": 5, "side": "black"})
        assert client.get("/api/games/2/review")["learner"] is None
        assert client.post("/api/backlog/1", {"search": {"player": "me"}, "nodes": 2000})["done"]

        reviews = [client.post(f"/api/games/{id}/review") for id in [2, 3, 4]]
        assert all(review["done"] for review in reviews)
        assert [(it["learner"], len(it["repertoire"])) for it in reviews] == [("white", 0), ("black", 1), (None, 1)]
        assert {it["game_id"] for it in client.get("/api/puzzles")["puzzles"] if it["side"] == "black"} == {1, 3, 4}

        assert client.post("/api/backlog", {"search": {"player": "rival"}})["waiting"] == [2, 1]
        if flags:
            stranger = server.client()
            stranger.post("/api/import", mated.format("Me", "Rival").encode())
            assert stranger.get("/api/games/6/review")["learner"] is None


def test_a_game_without_an_accuracy_is_listed_without_one(library, tmp_path):
    library("import", "-", stdin='[White "Rival"][Black "Me"] 1. e4 1-0')
    library("review", "--nodes", 200)
    library("report", "--player", "me", "-o", tmp_path / "me.html")
    page = (tmp_path / "me.html").read_text()
    assert "Rival" in page and "accuracy \N{EN DASH}" not in page


@pytest.mark.parametrize(
    ("file", "player"), [("chess/records/kasparov-deep-blue.pgn", "Kasparov"), ("xiangqi/records/iccs-utf8.pgn", None)]
)
def test_the_report_agrees_with_the_games_own_reviews(run, library, data, file, player):
    library("import", data / file)
    player = player or ask(library, "list")["games"][0]["black"]
    library("review", "--nodes", 200)
    motifs, accuracies = Counter(), []
    for game in json.loads(run("review", data / file, "--nodes", 200, "--json").stdout)["games"]:
        side = "black" if player in game["tags"]["Black"] else "white"
        motifs.update(motif for move in game["moves"] if move["side"] == side for motif in move["motifs"])
        accuracies.append(game["accuracy"][side])
    report = ask(library, "report", "--player", player)
    assert motifs and {it["motif"]: it["count"] for it in report["motifs"]} == motifs
    assert report["accuracy"] == pytest.approx(sum(accuracies) / len(accuracies), abs=0.01)


def test_results_agree_with_python_chess(library, data):
    path, results = data / "chess/records/morphy-bom-crlf.pgn", Counter()
    with path.open(encoding="utf-8-sig") as file:
        while tags := chess.pgn.read_headers(file):
            if ("Morphy, Paul" in tags["White"]) != (is_black := "Morphy, Paul" in tags["Black"]):
                results[tags["Result"][::-1] if is_black and "/" not in tags["Result"] else tags["Result"]] += 1
    library("import", path)
    report = ask(library, "report", "--player", "paul morphy")
    assert results.total() > 100
    assert record(report) == [results.total(), results["1-0"], results["1/2-1/2"], results["0-1"]]


def test_ctrl_c_keeps_what_is_done(binary, library, data, tmp_path):
    library("import", data / "chess/records/twic.pgn")
    command = [binary, "library", "review", "--nodes", "300", "--json", "--data", tmp_path / "data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline().startswith("Reviewed 1 of")
        process.send_signal(signal.SIGINT)
        counts = json.loads(process.communicate(timeout=60)[0])
    assert process.returncode != 0 and counts["remaining"] > 0
    assert sum(game["accuracy"] is not None for game in ask(library, "list")["games"]) == counts["reviewed"]


def test_the_file_has_names_as_text_and_replaces_only_a_report(club, tmp_path):
    club("review", "--nodes", 500)
    for language, words in [
        ("en", "Allowing mate"),
        ("pl", "Debiut"),
        ("vi", "Báo"),
        ("th", "เกม"),
        ("zh", "招致杀棋"),
    ]:
        club("report", "--player", "li", "--language", language, "-o", tmp_path / "me.html")
        page = (tmp_path / "me.html").read_text()
        assert words in page and "&lt;img" in page and "<img" not in page
    (tmp_path / "notes.html").write_text("mine")
    assert club("report", "--player", "li", "-o", tmp_path / "notes.html", check=False).returncode != 0


def test_a_review_that_the_release_saved_counts_without_a_search(library, tmp_path):
    shutil.copytree(ROOT / "tests/releases/c5c61a1/library", tmp_path / "data")
    report = ask(library, "report", "--player", "muller")
    assert (report["reviewed"], report["accuracy"]) == (1, 26.29)
    assert rows(tmp_path, "SELECT id FROM digests") == [(4,)]
    assert ask(library, "review", "--player", "muller")["reviewed"] == 0


def test_a_visitor_reviews_and_practises_only_their_own_games(binary, tmp_path):
    with serve(binary, tmp_path / "data", "--public") as server:
        client, stranger = server.client(), server.client()
        client.post("/api/import", CLUB.encode())
        client.act(client.play(client.new_game(black=QUICK), "e2e4"), "resign", side="white")
        assert record(client.get("/api/report")) == [1, 0, 0, 1]
        assert client.get("/api/players")["played_here"] == 1

        search = {"player": "lin"}
        assert client.post("/api/backlog", {"search": search}) == {"games": 2, "done": 0, "waiting": [3, 2]}
        assert client.post("/api/backlog/2", {"search": search, "nodes": 2000})["done"]
        assert client.post("/api/backlog", {"search": search})["waiting"] == [3]
        assert client.get("/api/puzzles")["puzzles"] == []

        figure = {"report": {"search": {"player": "li"}}, "figure": "motifs:allows-mate"}
        assert b"/review?id=2&amp;ply=6" in client.post("/api/report/figure", figure)
        made = client.post("/api/report/puzzles", figure)
        assert made == client.post("/api/report/puzzles", figure) and len(made["puzzles"]) == 1
        assert client.get("/api/report", player="li")["reviewed"] == 1

        assert stranger.get("/api/players") == {"names": [], "played_here": 0}
        assert stranger.post("/api/report/charts", {"search": search})["games"] == 0
        assert stranger.refusal("POST", "/api/backlog/2", {}) == (404, "not-found")
        assert stranger.refusal("POST", "/api/report/puzzles", figure) == (404, "not-found")
