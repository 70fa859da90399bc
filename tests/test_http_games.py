"""Playing, watching and keeping games over HTTP and the socket."""

import io
import json
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import chess.pgn
import psutil
import pytest
from serving import HUMAN, QUICK, SLOW, moves, serve, wait_for

MOCK = f"command={sys.executable},arg={Path(__file__).with_name('mock_engine.py')},arg=chess"


@pytest.fixture(scope="module")
def server(binary, tmp_path_factory):
    engines = ["--engine", f"{MOCK},arg=crash,name=Fragile"]
    with serve(binary, tmp_path_factory.mktemp("games") / "data", *engines) as server:
        yield server


@pytest.fixture
def client(server):
    return server.client()


def outcome(game):
    return game["position"]["outcome"] and tuple(game["position"]["outcome"].values())


def test_a_game_is_played_to_its_end_and_exported(client):
    name = '<b>"Zoë"</b> \\ \'; --'
    game = client.play(client.new_game(white={"type": "human", "name": name}), "f3", "e7e5", "g4", "Qh4")
    assert (outcome(game), game["position"]["legal"]) == (("0-1", "checkmate"), [])
    assert client.attempt(game, "move", move="a3").json["code"] == "game-over"
    assert client.get("/api/games", player=name)["games"][0]["white"] == client.state(game)["white"]["name"] == name
    exported = chess.pgn.read_game(io.StringIO(client.get(f"/api/games/{game['id']}/export").decode()))
    assert exported.end().board().is_checkmate()
    assert exported.headers["Result"] == "0-1"


def test_a_refused_action_changes_nothing(client):
    start = client.new_game(black=QUICK, moves=["Nf3", "a6", "d3", "a5"])
    assert client.attempt(start, "move", move="e5").json["code"] == "illegal-move"
    assert client.attempt(start, "move", move="0000").json["code"] == "illegal-move"
    assert client.attempt(start, "move", move="Nd2").json["candidates"] == ["Nbd2", "Nfd2"]
    assert client.attempt(start, "resign", side="black").json["code"] == "not-your-turn"
    assert client.attempt(start, "offer-draw").json["code"] == "draw-declined"
    assert client.state(start) == start
    game = client.play(start, "e4")
    assert client.attempt(start, "move", move="e3").json["code"] == "stale"
    assert client.attempt(game, "move", move="e5").json["code"] == "not-your-turn"
    assert client.state(game) == game


@pytest.mark.parametrize(
    "changes",
    [
        {"black": {"type": "engine", "engine": "stockfish"}},
        {"black": {"type": "engine", "command": "stockfish"}},
        {"black": {"type": "engine", "network": "file.bin"}},
        {"black": {"type": "engine", "depth": 0}},
        {"black": {"type": "engine", "engine": "Fragile"}, "position": {"chess960": True}},
        {"white": {"type": "human", "name": "two\nlines"}},
        {"time_control": {"initial": 0, "increment": 0}},
        {"time_control": {"initial": 1, "increment": 2**64 - 1}},
    ],
)
def test_an_impossible_game_is_refused(client, changes):
    assert client.refusal("POST", "/api/games", {"white": HUMAN, "black": HUMAN} | changes) == (400, "bad-request")


@pytest.mark.parametrize(("kind", "move"), [("chess", "e4"), ("xiangqi", "C2=5")])
def test_an_engine_answers_and_a_take_back_undoes_both_moves(client, kind, move):
    start = client.new_game(black=QUICK, game=kind)
    assert client.attempt(start, "take-back").json["code"] == "nothing-to-take-back"
    with client.socket(follow=start) as line:
        game = line.engine_move(client.play(start, move))
    assert [report["depth"] for report in game["reports"]] == [None, 2]
    assert client.state(game)["reports"] == game["reports"]
    resigned = client.act(game, "resign", side="white")
    assert outcome(client.state(resigned)) == ("0-1", "resignation")
    assert client.act(resigned, "take-back")["position"] == start["position"]
    assert b"Termination" not in client.get(f"/api/games/{game['id']}/export")


def test_a_take_back_stops_the_engine(server, client):
    game = client.play(client.new_game(black=SLOW), "e4")
    with client.socket(follow=game) as line:
        line.send("go", revision=game["revision"])
        wait_for(server.is_computing)
        game = client.act(game, "take-back")
        wait_for(lambda: not server.is_computing())
    assert moves(client.state(game)) == []


def test_two_tabs_that_both_say_go_get_one_move_each_time(client):
    game = client.new_game(white=QUICK, black=QUICK, chess960=True)
    with client.socket(follow=game) as first, client.socket(follow=game) as second:
        for ply in range(1, 7):
            second.send("go", revision=game["revision"])
            game = first.engine_move(game)
            assert len(moves(game)) == game["revision"] == ply
        assert moves(second.receive("game", lambda state: state["revision"] == 6)) == moves(game)


def test_an_engine_takes_a_draw_when_it_is_losing_and_people_always_do(client):
    game = client.new_game(black=QUICK, fen="4k3/p7/8/8/8/8/8/QQ2K3 b - - 0 1")
    with client.socket(follow=game) as line:
        assert outcome(client.act(line.engine_move(game), "offer-draw")) == ("1/2-1/2", "agreement")
    assert outcome(client.act(client.new_game(), "offer-draw")) == ("1/2-1/2", "agreement")


@pytest.mark.parametrize(("fen", "result"), [(None, "1-0"), ("q3k3/8/8/8/8/8/8/4K3 w - - 0 1", "1/2-1/2")])
def test_a_flag_is_judged_by_the_rules(client, fen, result):
    game = client.new_game(time_control={"initial": 300, "increment": 2000}, fen=fen)
    with client.socket(follow=game) as line:
        game = client.play(game, "Ke2" if fen else "e4")
        game = line.receive("game", outcome)
    assert outcome(game) == outcome(client.state(game)) == (result, "timeout")
    assert (game["white"]["remaining"], game["black"]["remaining"], game["running"]) == (2300, 0, None)


def test_a_clock_runs_only_while_the_game_is_followed(client):
    game = client.play(client.new_game(time_control={"initial": 600_000, "increment": 0}), "e4")
    with client.socket(follow=game):
        wait_for(lambda: client.state(game)["black"]["spent"] >= 100)
    wait_for(lambda: client.state(game)["running"] is None)
    paused = client.state(game)["black"]
    time.sleep(0.05)
    game = client.play(game, "e5")
    assert game["black"] == paused
    assert game["reports"][1]["spent"] == 600_000 - paused["remaining"] >= 100


def test_an_outside_engine_that_crashes_costs_no_game(client):
    assert client.get("/api/server")["engines"] == ["Fragile"]
    game = client.new_game(white={"type": "engine", "engine": "Fragile"})
    with client.socket(follow=game) as line:
        game = client.play(line.engine_move(game), "e5")
        line.send("go", revision=game["revision"])
        assert line.receive("error")["code"] == "engine-failed"
        assert client.state(game)["revision"] == game["revision"]
        assert moves(line.engine_move(game))[:2] == ["a2a3", "e7e5"]


def test_an_outside_engine_is_offered_only_the_game_that_it_plays(client):
    request = {"white": HUMAN, "black": {"type": "engine", "engine": "Fragile"}, "position": {"game": "xiangqi"}}
    assert client.refusal("POST", "/api/games", request) == (400, "bad-request")


def test_the_library_imports_searches_deletes_and_restores(binary, tmp_path, data):
    with serve(binary, tmp_path / "data") as server:
        client, file = server.client(), (data / "xiangqi/records/zh-gbk-master.pgn").read_bytes()
        client.new_game()
        assert client.refusal("POST", "/api/import", b"\x00\x01\x00\x02\x00\x00\x03") == (400, "bad-record")
        first = client.post("/api/import", file)["first"]
        assert client.post("/api/import", file)["duplicates"] == 1
        report = client.post("/api/import", b'[White "A"]\n\n1. e4 e5 2. Ke3 1-0\n\n[White "B"]\n\n1. d4 *')
        assert (report["imported"], report["warning_count"]) == (2, 1)

        page = client.get("/api/games", limit=2)
        assert ([game["white"] for game in page["games"]], page["total"]) == (["B", "A"], 3)
        assert [game["white"] for game in client.get("/api/games", before=page["next"])["games"]] == ["于幼华"]
        game = client.get(f"/api/games/{first}")
        assert outcome(game) == ("0-1", "recorded")
        assert client.attempt(game, "take-back").status == 409
        assert len(client.get(f"/api/games/{first}/record")["nodes"]) == len(moves(game))
        assert client.get("/api/games", fen=game["position"]["moves"][40]["fen"])["total"] == 1
        assert client.get("/api/export", game="chess", limit=1).count(b"[Event") == 1

        everything = client.get("/api/export")
        client.call("DELETE", f"/api/games/{first}")
        assert client.refusal("GET", f"/api/games/{first}") == (404, "not-found")
        assert client.get("/api/games")["total"] == 2
        client.post(f"/api/games/{first}/restore")
        assert client.get("/api/export") == everything


def test_of_rival_moves_through_two_processes_exactly_one_is_made(binary, tmp_path):
    with (
        serve(binary, tmp_path / "data") as one,
        serve(binary, tmp_path / "data") as other,
        ThreadPoolExecutor(4) as pool,
    ):
        clients = [one.client(checked=False), other.client(checked=False)] * 2
        game = clients[0].new_game(game="xiangqi")
        for _ in range(12):
            legal = game["position"]["legal"]
            rivals = [
                pool.submit(tab.attempt, game, "move", move=move["move"])
                for tab, move in zip(clients, legal, strict=False)
            ]
            made, *refused = sorted((rival.result() for rival in rivals), key=lambda answer: answer.status)
            assert {answer.json["code"] for answer in refused} <= {"stale"}
            assert moves(made.json)[:-1] == moves(game)
            game = made.json
            assert clients[0].state(game) == clients[1].state(game) == game


def test_a_saved_game_finds_its_outside_engine_by_program_and_runs_no_other(binary, tmp_path):
    program = f"{MOCK},arg=crash"
    with serve(binary, tmp_path / "data", "--engine", f"{program},name=Old") as server:
        game = server.client().new_game(white={"type": "engine", "engine": "Old"})
    with serve(binary, tmp_path / "data") as server, server.client().socket(follow=game) as line:
        line.send("go", revision=game["revision"])
        assert "riverrook serve --engine" in line.receive("error")["error"]
    flags = ["--engine", "engine=riverrook,depth=2,name=Old", "--engine", f"{program},name=New"]
    with serve(binary, tmp_path / "data", *flags) as server, server.client().socket(follow=game) as line:
        assert moves(line.engine_move(game)) == ["a2a3"]


def test_a_game_against_the_built_in_engine_needs_no_flags_to_go_on(binary, tmp_path):
    bob = "engine=riverrook,nodes=500,threads=2,hash=400,name=Bob"
    with serve(binary, tmp_path / "data", "--engine", bob) as server:
        game = server.client().new_game(white={"type": "engine", "engine": "Bob"})
    with serve(binary, tmp_path / "data") as server, server.client().socket(follow=game) as line:
        game = line.engine_move(game)
        # A library does not get to choose how much memory is taken.
        assert psutil.Process(server.process.pid).memory_info().rss < 400 << 20
    assert (game["white"]["name"], len(moves(game))) == ("Bob", 1)


@pytest.mark.parametrize(
    ("name", "spec"),
    [
        ("Riverrook (500 nodes)", "engine=riverrook,nodes=500"),
        ("Riverrook (level 3, depth 2, 0.05 s a move)", "engine=riverrook,level=3,depth=2,movetime=50"),
        ("Riverrook (mine.nnue, depth 2)", None),
        ('Stockfish "17"', None),
    ],
)
def test_an_older_library_gets_the_settings_that_it_kept_only_as_a_name(binary, tmp_path, name, spec):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as library:
        library.executescript((Path(__file__).parent / "libraries/2.sql").read_text("utf-8"))
        change = "UPDATE records SET session = json_set(session, '$.black', json(?), '$.outcome', NULL) WHERE id = 1"
        library.execute(change, [json.dumps({"type": "engine", "engine": name})])
        library.commit()
        with serve(binary, tmp_path / "data") as server:
            game = server.client().get("/api/games/1")
            with server.client().socket(follow=game) as line:
                if spec:
                    assert len(moves(line.engine_move(game))) == len(moves(game)) + 1
        [session] = library.execute("SELECT session FROM records WHERE id = 1").fetchone()
    assert json.loads(session).get("specs") == (spec and {"black": spec})


@pytest.mark.parametrize("count", [512, 513, 1024])
def test_a_long_import_is_one_file_from_end_to_end(binary, tmp_path, count):
    file = b'[White "Twin"]\n\n1. e4 *\n\n' * (count - 1) + b'[White "Last"]\n\n1. e4 e5 2. Ke3 *\n'
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        report = client.post("/api/import", file, name="long.pgn")
        assert (report["imported"], report["duplicates"], report["first"]) == (count, 0, 1)
        assert [f"game {count}" in warning for warning in report["warnings"]] == [True]
        assert [(it["name"], it["games"]) for it in client.get("/api/collections")["collections"]] == [("long", count)]
        assert client.post("/api/import", file, name="long.pgn")["duplicates"] == count
