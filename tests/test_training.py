"""Daily training, over HTTP and in the terminal."""

import json
import shutil
import sqlite3
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import chess
import chess.syzygy
import pytest
from serving import serve

DAY = "2030-03-01"
# Either rook can begin the ladder.
LADDER = '[FEN "7k/8/8/8/8/8/R7/1R4K1 w - - 0 1"]\n\n{Use the seventh.} 1. Ra7 Kg8 2. Rb8# 1-0\n\n'
SUITE = """\
6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "back rank";
7k/8/8/8/8/8/R7/1R4K1 w - - dm 2; id "mate";
4k3/8/4p3/3p4/8/8/3Q4/4K3 w - - am Qxd5; id "avoid";
4k3/8/8/3q4/8/8/3R4/4K3 w - - id "bare";
"""
OPENINGS = "1. e4 (1. d4 d5 2. Nf3 e6 3. c4) (1. Nf3 d5 2. d4 e6 3. g3) (1. f3?? e5 2. g4) e5 2. Nf3 {Attacks e5.} *"


@pytest.fixture
def client(binary, tmp_path):
    with serve(binary, tmp_path / "data") as server:
        yield server.client()


def enrol(client, text, name="book/file.pgn", **fields):
    client.post("/api/import", text.encode(), name=name)
    top = next(it for it in client.get("/api/collections")["collections"] if it["path"] == name.split("/")[0])
    return client.post("/api/training/decks", {"collection_id": top["id"], **fields})["id"]


def training(client, today=DAY, **query):
    while (answer := client.get("/api/training", today=today, **query))["unread"]:
        pass
    return answer


def due(client, **query):
    return [client.get(f"/api/training/exercises/{id}") for id in training(client, **query)["queue"]]


def play(client, exercise, move, today=DAY):
    body = {"place": exercise["place"], "move": move, "today": today}
    return client.post(f"/api/training/exercises/{exercise['id']}/moves", body)


def solution(client, exercise):
    body = {"place": exercise["place"], "today": DAY}
    return client.post(f"/api/training/exercises/{exercise['id']}/solution", body)["line"]


def line(exercise):
    return " ".join(ply["text"] for ply in exercise["position"]["moves"])


def test_a_problem_is_played_from_its_record_and_comes_back_ever_later(client):
    enrol(client, LADDER + "1. e4 e5 *")
    [problem] = due(client)
    assert (problem["goal"], problem["goal_moves"], line(problem)) == ("mate", 2, "")
    assert "seventh" not in json.dumps(problem)
    first = play(client, problem, "Ra7")
    assert (first["result"], first["reply"]["text"], first["comment"]) == ("continues", "Kg8", None)

    today, gaps = date.fromisoformat(DAY), []
    for _ in range(3):
        assert training(client, today)["due"] == 1
        last = play(client, first["exercise"], "Rb8", str(today))
        assert (last["result"], last["comment"]) == ("solved", "Use the seventh.")
        gaps.append((date.fromisoformat(last["exercise"]["due"]) - today).days)
        assert training(client, today)["done"] == training(client, today + timedelta(1))["streak"] == 1
        today += timedelta(gaps[-1])
        assert training(client, today - timedelta(1))["due"] == 0
    assert gaps[0] == 3 and gaps[1] > 2 * gaps[0] and gaps[2] > 2 * gaps[1]

    # A failure keeps it due until it is solved without help, and shortens the next gap.
    wrong = play(client, first["exercise"], "Rh7", str(today))["exercise"]
    assert wrong["place"]["helped"] and training(client, today)["due"] == 1
    again = play(client, first["exercise"], "Rb8", str(today))["exercise"]
    assert 0 < (date.fromisoformat(again["due"]) - today).days < gaps[1]


def test_another_mate_is_accepted_and_played_out_against_the_engine(client):
    enrol(client, LADDER)
    [problem] = due(client)
    other = play(client, problem, "Rb7")
    assert (other["result"], other["alternative"]) == ("continues", True)
    assert play(client, other["exercise"], "Ra8")["result"] == "solved"
    assert play(client, problem, "Rb8+")["exercise"]["position"]["turn"] == "white"
    path = f"/api/training/exercises/{problem['id']}/moves"
    assert client.refusal("POST", path, {"move": "Qa1"}) == (400, "illegal-move")
    assert client.refusal("POST", path, {"move": "Ra7", "today": "soon"}) == (400, "bad-request")


def test_an_epd_suite_is_judged_by_its_operations_or_else_by_the_engine(client):
    enrol(client, SUITE, "suite/all.epd")
    back_rank, mate, avoid, bare = due(client)
    assert (back_rank["title"], mate["goal_moves"]) == ("back rank", 2)
    assert [ply["text"] for ply in solution(client, back_rank)] == ["Ra8#"]
    for exercise, move, result in [
        (back_rank, "Ra2", "wrong"),
        (back_rank, "Ra8", "solved"),
        (mate, "Ra7", "continues"),
        (avoid, "Qxd5", "wrong"),
        (bare, "Rd3", "wrong"),
    ]:
        assert play(client, exercise, move)["result"] == result, move
    assert play(client, avoid, "Qe3")["result"] != "wrong" != play(client, bare, "Rxd5")["result"]


def test_the_decks_share_the_new_exercises_and_follow_their_collections(client):
    big = enrol(client, "".join(f'[Title "{n}"]\n{LADDER}' for n in range(30)), "big/1.pgn")
    enrol(client, SUITE, "small/all.epd")
    client.post("/api/training/settings", {"new_per_day": 6})
    assert [deck["due"] for deck in training(client)["decks"]] == [3, 3]
    first = due(client)[0]
    play(client, play(client, first, "Ra7")["exercise"], "Rb8")
    assert [deck["due"] for deck in training(client)["decks"]] == [2, 3]
    assert (training(client, "2030-03-02")["new"], training(client, deck=big, more="true")["due"]) == (6, 29)

    def counts():
        return [(deck["total"], deck["seen"]) for deck in training(client)["decks"]]

    client.post("/api/import", f'[Title "late"]\n{LADDER}'.encode(), name="big/2.pgn")
    assert counts() == [(31, 1), (4, 0)]
    collection = training(client)["decks"][0]["source"]["collection_id"]
    for path, hidden in [(f"games/{first['game_id']}", [(30, 0), (4, 0)]), (f"collections/{collection}", [(4, 0)])]:
        client.call("DELETE", f"/api/{path}")
        assert client.refusal("GET", f"/api/training/exercises/{first['id']}") == (404, "not-found")
        assert counts() == hidden
        client.post(f"/api/{path}/restore")
        assert counts() == [(31, 1), (4, 0)]
    client.call("DELETE", f"/api/training/decks/{big}")
    assert counts() == [(4, 0)]


def test_a_repertoire_joins_transpositions_and_follows_edits(run, client, tmp_path):
    enrol(client, OPENINGS, side="white")
    exercises = due(client)
    assert list(map(line, exercises)) == ["", "e4 e5", "d4 d5", "d4 d5 Nf3 e6", "Nf3 d5"]
    results = [play(client, exercises[3], move)["result"] for move in ["c4", "g3", "e3"]]
    assert results == ["solved", "solved", "wrong"]
    assert play(client, exercises[0], "f3")["result"] == "wrong"
    assert play(client, exercises[1], "Nf3")["comment"] == "Attacks e5."

    def left(*moves):
        game = client.new_game(moves=moves)
        found = client.get(f"/api/games/{game['id']}/review")["repertoire"]
        return [(it["ply"], it["by"], it["expected"]) for it in found]

    assert left("e4", "c5", "Nf3") == [(1, "black", ["e5"])]
    assert left("e4", "e5", "f4") == [(2, "white", ["Nf3"])]
    assert left("d4", "e6", "Nf3", "d5", "c4", "c5") == [(5, "black", [])]
    assert left("e4", "e5") == []

    (tmp_path / "new.pgn").write_text("1. e4 e5 2. f4 *")
    run("library", "--data", tmp_path / "data", "edit", 1, "--file", tmp_path / "new.pgn")
    assert play(client, exercises[1], "f4")["result"] == "solved"
    assert training(client)["decks"][0]["total"] == 2


def test_in_xiangqi_a_mirrored_line_is_the_same(client):
    enrol(client, "1. 炮二平五 (1. 炮八平五 马２进３ 2. 兵七进一) 马８进７ 2. 马二进三 *", side="white")
    start, second = due(client)
    assert play(client, start, "b2e2")["result"] == "solved"
    assert [play(client, second, move)["result"] for move in ["g3g4", "c3c4"]] == ["solved", "wrong"]
    game = client.new_game(game="xiangqi", moves=["b2e2", "b9c7", "b0c2", "a9b9"])
    assert client.get(f"/api/games/{game['id']}/review")["repertoire"][0]["ply"] == 3


@pytest.mark.parametrize("name", ["queen", "chariot-advisors", "hold-advisor-pawn"])
def test_best_play_reaches_an_endings_goal(client, name):
    client.post("/api/training/decks", {"ending": name})
    [exercise] = due(client)
    step = {"result": "continues", "exercise": exercise}
    while step["result"] == "continues":
        step = play(client, step["exercise"], solution(client, step["exercise"])[0]["move"])
    assert step["result"] == "solved"
    assert (step["outcome"] is not None and step["outcome"]["result"] != "1/2-1/2") == (exercise["goal"] == "win")


def test_a_slip_is_told_exactly_when_syzygy_says_so(client, data):
    with chess.syzygy.open_tablebase(data / "chess/syzygy") as tables:
        for name, kept in [("pawn", 2), ("hold-pawn", 0)]:
            deck = client.post("/api/training/decks", {"ending": name})["id"]
            [exercise] = due(client, deck=deck)
            board = chess.Board(exercise["position"]["fen"])
            assert tables.probe_wdl(board) == kept
            for move in board.legal_moves:
                after = board.copy()
                after.push(move)
                has_slipped = -tables.probe_wdl(after) < kept
                assert (play(client, exercise, move.uci())["result"] == "wrong") == has_slipped


def test_a_released_librarys_puzzles_are_in_the_queue_with_their_attempts(binary, tmp_path):
    folder = shutil.copytree(Path(__file__).with_name("releases") / "c5c61a1/library", tmp_path / "data")
    with closing(sqlite3.connect(folder / "library.sqlite")) as old, old:
        old.execute("UPDATE puzzles SET status = 'solved', attempts = 2, tried_at = ? WHERE id = 1", [86400 * 21974])
    with serve(binary, folder) as server:
        client = server.client()
        [chosen] = due(client, puzzles="1,999")
        assert (chosen["attempts"], chosen["puzzle"]["id"], chosen["due"]) == (2, 1, "2030-03-04")
        assert chosen["id"] not in training(client)["queue"]
        assert chosen["id"] in training(client, "2030-03-04")["queue"]
        client.post("/api/puzzles/1/attempts", {"move": None, "today": DAY})
        assert chosen["id"] in training(client)["queue"]
        assert play(client, chosen, solution(client, chosen)[0]["move"])["exercise"]["puzzle"]["solved"]


def test_on_a_public_server_the_training_is_its_owners_alone(binary, tmp_path):
    with serve(binary, tmp_path / "data", "--public") as server:
        owner, stranger = server.client(), server.client()
        deck = enrol(owner, OPENINGS, side="white")
        exercise = f"/api/training/exercises/{training(owner)['queue'][0]}"
        assert training(stranger)["decks"] == []
        for method, path, body in [
            ("GET", exercise, None),
            ("POST", f"{exercise}/solution", {}),
            ("DELETE", f"/api/training/decks/{deck}", None),
            ("POST", "/api/training/decks", {"game_id": 1}),
            ("POST", "/api/training/decks", {"collection_id": 1}),
        ]:
            assert stranger.refusal(method, path, body) == (404, "not-found")
        enrol(stranger, "1. c4 *", side="white")
        assert play(stranger, due(stranger)[0], "e4")["result"] == "wrong"


def test_the_command_enrols_drills_and_says_what_is_due(run, tmp_path):
    def train(*arguments, **options):
        return run("library", "--data", tmp_path / "data", "train", "--today", DAY, *arguments, **options)

    assert "nothing to train" in train().stdout
    (tmp_path / "mates.pgn").write_text(LADDER)
    run("library", "--data", tmp_path / "data", "import", tmp_path / "mates.pgn")
    assert "Due today: 1, of which 1 new." in train("problems", "mates").stdout
    said = train("drill", stdin="Qa1\nhelp\nsolution\nRa7\nRb8\nRa7\nRb8\n").stdout
    assert "> Type a move, or solution" in said
    for words in ["Mate in 2.", "Solution: Ra7 Kg8 Rb8#", "with help", "comes back on 2030-03-02", "Solved today: 1."]:
        assert words in said
    assert json.loads(train("endings", "rook", "--json").stdout)["due"] == 1
    assert "unknown ending" in train("endings", "knight", check=False).stderr
