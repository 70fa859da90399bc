"""The `library` command, and what the library survives."""

import http.client
import io
import json
import random
import resource
import signal
import sqlite3
import subprocess
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

import chess.pgn
import pytest
from serving import moves, serve, wait_for


@pytest.fixture
def library(run, tmp_path):
    return lambda *arguments, **options: run("library", *arguments, "--data", tmp_path / "data", **options)


def listed(library, *flags):
    return json.loads(library("list", "--json", *flags).stdout)["games"]


def query(tmp_path, sql):
    with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as connection:
        return connection.execute(sql).fetchall()


def numbered_games(first, count):
    line = "1. C2=5 H8+7 2. H2+3 R9=8 3. R1=2 H2+3 *"
    return "".join(f'[Game "Chinese Chess"]\n[Red "{number}"]\n\n{line}\n\n' for number in range(first, first + count))


def test_a_ccbridge_librarys_categories_become_collections(library, data):
    library("import", data / "xiangqi/ccbridge/tournament.cbl")
    collections = json.loads(library("collections", "--json").stdout)["collections"]
    counts = {collection["path"]: collection["games"] for collection in collections}
    assert (counts["tournament"], counts["tournament/中炮对鸳鸯炮"]) == (37, 1)


def test_searches_agree_with_python_chess(library, data):
    path = data / "chess/records/twic.pgn"
    with path.open(encoding="latin-1") as file:
        games = list(iter(lambda: chess.pgn.read_game(file), None))
    library("import", path)
    positions = [[node.board().epd() for node in list(game.mainline())[:4]] for game in games]
    name, date = games[0].headers["Black"].split(",")[0], games[len(games) // 2].headers["Date"]
    for flags, matches in [
        ([], [True] * len(games)),
        (["--player", name.upper()], [name in game.headers["White"] + game.headers["Black"] for game in games]),
        (["--result", "0-1"], [game.headers["Result"] == "0-1" for game in games]),
        (["--from", date], [game.headers["Date"] >= date for game in games]),
        (["--to", date], [game.headers["Date"] <= date for game in games]),
        (["--fen", positions[0][1]], [positions[0][1] in line for line in positions]),
    ]:
        expected = [number for number, is_match in enumerate(matches, 1) if is_match]
        assert [game["id"] for game in listed(library, *flags)] == expected[::-1] != [], flags
    exported = io.StringIO(library("export").stdout)
    assert [list(chess.pgn.read_game(exported).mainline_moves()) for _ in games] == [
        list(game.mainline_moves()) for game in games
    ]


def test_delete_restore_and_export_by_id(library, tmp_path):
    library("import", "-", stdin=numbered_games(1, 3))
    assert "no game 9" in library("delete", 1, 9, check=False).stderr
    library("delete", 2, 3)
    assert "no game 2" in library("export", 2, check=False).stderr
    library("restore", 3)
    assert [game["white"] for game in listed(library)] == ["3", "1"]
    library("export", 3, "--output", tmp_path / "out.pgn")
    assert (tmp_path / "out.pgn").read_text() == library("export", "--player", "3").stdout
    assert "holds a database" in library("export", "-o", tmp_path / "data/library.sqlite", check=False).stderr


def test_a_bad_file_does_not_cost_the_others_and_names_stay_text(library, tmp_path):
    (tmp_path / "empty.pgn").touch()
    done = library(
        "import", tmp_path / "absent", tmp_path / "empty.pgn", "-", stdin='[White "\x1b[2J"]\n\n1. e4 *', check=False
    )
    assert (done.returncode, done.stdout) == (1, "Imported 1 game.\n")
    assert "empty.pgn: no game was found" in done.stderr
    assert "2 of 3 files" in done.stderr
    assert "\x1b" not in library("list").stdout + library("export").stdout


@pytest.mark.parametrize("command", [["list"], ["export"], ["delete", 1], ["restore", 1]])
def test_only_an_import_makes_a_library(library, tmp_path, command):
    done = library(*command, check=False)
    assert done.returncode == 1
    assert f"there is no library in {tmp_path / 'data'}" in done.stderr
    assert not (tmp_path / "data").exists()


def test_dates_the_wrong_way_round_are_refused(library):
    library("import", "-", stdin='[Date "2020.05.17"]\n\n1. e4 *')
    for first, last in [("2025", "2020"), ("2020-06", "2020-05-31"), ("2020-05-18", "2020-05-17")]:
        assert "wrong way round" in library("list", "--from", first, "--to", last, check=False).stderr
    for first, last in [("2020-05", "2020"), ("2020", "2020-05"), ("2020-05-17", "2020-05-17")]:
        assert len(listed(library, "--from", first, "--to", last)) == 1


def test_a_full_disk_is_reported_and_loses_nothing(binary, tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, resource.RLIM_INFINITY))

    with serve(binary, tmp_path / "data", preexec_fn=limit_file_size) as server:
        client, choose = server.client(), random.Random(1).choice
        game = client.new_game(game="xiangqi")
        while (answer := client.attempt(game, "move", move=choose(game["position"]["legal"])["move"])).status == 200:
            game = answer.json
        assert (answer.status, game["revision"] > 0) == (500, True)
        assert "disk is full" in answer.json["error"]
        assert client.state(game) == game
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
        client.act(game, "take-back")


def test_fifty_kills_lose_nothing_that_was_acknowledged(library, binary, tmp_path):
    rng, acknowledged, imports, faults = random.Random(4), {}, [], []

    def play(client, seed):
        choose = random.Random(seed).choice
        while True:
            game = client.new_game(game="xiangqi")
            while game["position"]["legal"]:
                game = client.play(game, choose(game["position"]["legal"])["move"])
                acknowledged[game["id"]] = moves(game)
                moved.set()

    def upload(client, seed):
        for first in range(seed * 10**6, (seed + 1) * 10**6, 20):
            client.post("/api/import", numbered_games(first, 20).encode())
            imports.append(first)

    def until_killed(work, *arguments):
        try:
            with suppress(OSError, http.client.HTTPException):
                work(*arguments)
        except AssertionError as fault:
            faults.append(fault)

    for kill in range(50):
        with serve(binary, tmp_path / "data") as server:
            moved = threading.Event()
            workers = [
                threading.Thread(target=until_killed, args=(work, server.client(checked=False), kill))
                for work in (play, upload)
            ]
            for worker in workers:
                worker.start()
            assert moved.wait(60), faults
            time.sleep(rng.uniform(0, 0.1))
        assert server.process.returncode == -signal.SIGKILL
        for worker in workers:
            worker.join()

    assert not faults
    with serve(binary, tmp_path / "data") as server:
        client = server.client(checked=False)
        for number, played in acknowledged.items():
            assert moves(client.get(f"/api/games/{number}"))[: len(played)] == played
    assert query(tmp_path, "PRAGMA integrity_check") == [("ok",)]
    names = {int(name) for (name,) in query(tmp_path, "SELECT white FROM records WHERE session IS NULL")}
    assert names >= {first + offset for first in imports for offset in range(20)} != set()
    assert len(names) % 20 == 0
    indexed = library("explore", "--game", "xiangqi", "--moves", "C2=5 H8+7 H2+3 R9=8 R1=2 H2+3", "--json")
    assert json.loads(indexed.stdout)["games"] == len(names)


@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_an_import_cut_short_is_finished_by_running_it_again(binary, library, tmp_path, stop):
    library("import", "-", check=False)  # Makes the library, for the query below.
    (tmp_path / "games.pgn").write_text(numbered_games(0, 3000))
    command = [binary, "library", "import", tmp_path / "games.pgn", "--data", tmp_path / "data"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        wait_for(lambda: query(tmp_path, "SELECT 1 FROM games LIMIT 1"))
        process.send_signal(stop)
    assert json.loads(library("import", tmp_path / "games.pgn", "--json").stdout)["duplicates"] > 0
    assert [int(game["white"]) for game in listed(library)] == list(reversed(range(3000)))


@pytest.mark.parametrize("dump", sorted(Path(__file__).with_name("libraries").iterdir()), ids=lambda path: path.stem)
def test_a_library_of_every_released_format_opens(binary, tmp_path, dump):
    (tmp_path / "data").mkdir()
    with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as connection:
        connection.executescript(dump.read_text())
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        played, imported = client.get("/api/games/1"), client.get("/api/games/2")
        assert played["position"]["outcome"] == {"result": "0-1", "reason": "resignation"}
        assert (played["white"]["remaining"], played["black"]["player"]) == (61_000, {"type": "engine", "depth": 2})
        assert [node["move"] for node in client.get("/api/games/2/record")["nodes"]] == ["h2e2", "h9g7", "g0e2"]
        assert client.get("/api/games", player="zoe")["total"] == 1
        # The stored keys are still the rules' keys, castling rights and en passant included.
        for game in played, imported:
            for ply in game["position"]["moves"]:
                assert [found["id"] for found in client.get("/api/games", fen=ply["fen"])["games"]] == [game["id"]]
        # Format 1 had no reviews. Later ones hold a finished review of the first game, and two puzzles.
        has_reviews = dump.stem != "1"
        assert client.get("/api/games/1/review")["done"] == has_reviews
        assert [puzzle["played"] for puzzle in client.get("/api/puzzles")["puzzles"]] == ["Nf3", "h3"] * has_reviews
        assert client.post("/api/games/2/review")["done"]
        assert moves(client.act(played, "take-back")) == ["e2e4", "g8f6", "e4e5", "d7d5"]


def test_the_text_after_a_typo_goes_wherever_the_game_does(binary, library, run, tmp_path):
    library("import", "-", stdin='[White "A"]\n\n1. e4 e5 2. Nf3 Nf5 {why} 3. d4 1-0')
    fault = {"cause": "illegal", "variation": False, "number": "2...", "word": "Nf5", "text": "Nf5 {why} 3. d4"}
    assert 'cut short at move 2... "Nf5" is illegal here' in library("list").stdout
    assert listed(library)[0]["unread"] == [fault]

    exported = library("export").stdout
    theirs = chess.pgn.read_game(io.StringIO(exported))
    assert not theirs.errors and "3. d4" in str(theirs)
    for command in ["convert"], ["review", "--nodes", 100]:
        done = run(*command, "-", "--json", stdin=exported)
        assert json.loads(done.stdout)["games"][0]["unread"] == [fault]
        assert '"Nf5" is illegal here' in done.stderr

    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        for path in "", "/record", "/review":
            assert client.get(f"/api/games/1{path}")["unread"] == [fault]
