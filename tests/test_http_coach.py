"""The coach's routes: reviews, verdicts, hints and puzzles."""

import io
import json

import chess.pgn
import pytest
from serving import QUICK, serve

# Black overlooks mate in one, and White then overlooks it too.
MISSED_MATE = ("e4", "e5", "Bc4", "Nc6", "Qh5", "Nf6", "Qf3")
LONGER = b"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O Be7 6. Re1 *"


@pytest.fixture
def server(binary, tmp_path):
    with serve(binary, tmp_path / "data") as server:
        yield server


@pytest.fixture
def client(server):
    return server.client()


def reviewed(client, game_id, **query):
    while not (review := client.post(f"/api/games/{game_id}/review", **query))["done"]:
        pass
    return review


def test_a_review_fills_in_outlives_the_server_and_equals_the_commands(binary, run, tmp_path):
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        client.post("/api/import", LONGER)
        assert client.get("/api/games/1/review")["moves"] == []
        part = client.post("/api/games/1/review")
        assert not part["done"] and 0 < len(part["moves"]) < part["plies"] == 11
        assert client.get("/api/games")["games"][0]["accuracy"] is None
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        assert client.get("/api/games/1/review") == part
        whole = reviewed(client, 1)
        assert client.get("/api/games")["games"][0]["accuracy"] == whole["accuracy"]
    (printed,) = json.loads(run("review", "-", "--json", stdin=LONGER.decode()).stdout)["games"]
    assert (printed["moves"], printed["accuracy"]) == (whole["moves"], whole["accuracy"])


def test_a_mistake_becomes_a_puzzle_that_comes_back_until_solved(client):
    game = client.play(client.new_game(), *MISSED_MATE)
    review = reviewed(client, game["id"])
    assert [move["motifs"][0] for move in review["moves"][5:]] == ["allows-mate", "misses-mate"]
    polish = client.get("/api/games/1/review", language="pl")["moves"][6]["explanation"]
    assert polish == "Był mat w 1: Qxf7#."

    # Black's move is a puzzle too, though there were several defences.
    defence, puzzle = sorted(client.get("/api/puzzles")["puzzles"], key=lambda puzzle: puzzle["ply"])
    client.call("DELETE", f"/api/puzzles/{defence['id']}")
    assert (puzzle["ply"], puzzle["played"], puzzle["side"]) == (6, "Qf3", "white")
    assert client.post("/api/position", puzzle["position"])["fen"] == game["position"]["moves"][5]["fen"]
    assert client.get("/api/puzzles", game="xiangqi") == {"puzzles": [], "unsolved": 0, "solved": 0}
    hint = client.post("/api/coach/hint", puzzle["position"])
    assert (hint["idea"], hint["piece"], hint["text"]) == ("Look for mate in 1.", "Move the queen on h5.", "Qxf7#")

    path = f"/api/puzzles/{puzzle['id']}"
    wrong = client.post(f"{path}/attempts", {"move": "d3"})
    assert wrong["verdict"]["refutation"][0]["text"] == "Nxh5" and "Qxf7" not in wrong["verdict"]["explanation"]
    assert client.refusal("POST", f"{path}/attempts", {"move": "Ke3"}) == (400, "illegal-move")
    assert not client.post(f"{path}/attempts", {"move": "Qxf7", "helped": True})["puzzle"]["solved"]
    assert client.post(f"{path}/attempts", {"move": None})["puzzle"]["attempts"] == 3
    assert client.post(f"{path}/attempts", {"move": "h5f7"})["puzzle"]["solved"]
    assert client.get("/api/puzzles")["solved"] == 1

    client.call("DELETE", path)
    client.post("/api/games/1/review")
    assert client.get("/api/puzzles")["puzzles"] == []
    assert client.refusal("DELETE", path) == (404, "not-found")


def test_a_review_follows_its_game_and_an_engines_mistakes_are_no_puzzles(client):
    game = client.new_game(white=QUICK, moves=MISSED_MATE)
    assert reviewed(client, game["id"])["moves"][6]["judgement"] == "blunder"
    assert [puzzle["side"] for puzzle in client.get("/api/puzzles")["puzzles"]] == ["black"]
    game = client.act(client.play(game, "d6"), "take-back")
    client.play(game, "Nd4")
    assert client.get("/api/games")["games"][0]["accuracy"] is None
    kept = client.get("/api/games/1/review")
    assert (len(kept["moves"]), kept["plies"], kept["done"]) == (7, 8, False)

    pgn = client.get("/api/games/1/review/export")
    assert chess.pgn.NAG_BLUNDER in list(chess.pgn.read_game(io.StringIO(pgn.decode())).mainline())[6].nags
    assert "复盘在终局前已停止" in client.get("/api/games/1/review/export", format="html", language="zh").decode()


def test_the_guard_names_a_blunder_and_lets_any_sound_move_pass(client):
    def judge(move, **query):
        return client.post("/api/coach/judge", {"position": {"game": "xiangqi"}, "move": move}, **query)

    assert judge("H2+3")["good"] and judge("炮八平五")["good"]
    assert judge("C2+4", language="vi", notation="vietnamese")["text"] == "P2.4"
    mated = {"moves": ["f3", "e5", "g4", "Qh4"]}
    blunder = client.post("/api/coach/judge", {"position": {"moves": ["f3", "e5"]}, "move": "g4"})
    assert (blunder["judgement"], blunder["marks"][0]) == ("blunder", {"from": "d8", "to": "h4"})
    assert client.refusal("POST", "/api/coach/hint", mated) == (409, "game-over")
    assert client.refusal("POST", "/api/coach/hint", {}, language="de") == (400, "bad-request")
    assert client.refusal("POST", "/api/coach/hint", {}, notation="wxf") == (400, "bad-request")
    assert client.refusal("POST", "/api/coach/judge", {"position": {}, "move": "0000"}) == (400, "illegal-move")


def test_on_a_public_server_reviews_and_puzzles_are_their_owners_alone(binary, tmp_path):
    with serve(binary, tmp_path / "data", "--public") as server:
        owner, stranger = server.client(), server.client()
        game = owner.new_game(fen="6k1/5ppp/8/8/8/8/r4PPP/1R4K1 w - - 0 1", moves=["h3"])
        reviewed(owner, game["id"])
        assert owner.get("/api/puzzles")["unsolved"] == 1
        assert stranger.get("/api/puzzles")["unsolved"] == 0
        for method, path, body in [
            ("GET", "/api/games/1/review", None),
            ("POST", "/api/games/1/review", None),
            ("GET", "/api/games/1/review/export", None),
            ("POST", "/api/puzzles/1/attempts", {"move": "Rb8"}),
            ("DELETE", "/api/puzzles/1", None),
        ]:
            assert stranger.refusal(method, path, body) == (404, "not-found")
        owner.call("DELETE", "/api/games/1")
        assert owner.get("/api/puzzles")["unsolved"] == 0
        owner.post("/api/games/1/restore")
        assert owner.get("/api/puzzles")["unsolved"] == 1
