"""The lab's routes and socket messages."""

import json

import pytest
from serving import HUMAN, moves, serve, wait_for

RANDOM = {"type": "algorithm", "algorithm": "random"}
GREEDY = {"type": "algorithm", "algorithm": "greedy", "eval": "material"}
ENDLESS = {"type": "algorithm", "algorithm": "minimax", "depth": 20}
XIANGQI = {"game": "xiangqi", "moves": ["h2e2"]}


@pytest.fixture(scope="module")
def server(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("lab") / "data") as server:
        yield server


@pytest.fixture(scope="module")
def client(server):
    return server.client()


def events(socket, **request):
    socket.send("experiment", id=1, **request)
    found = [socket.receive("experiment")]
    while found[-1]["event"] != "done":
        found.append(socket.receive("experiment"))
    return found


def untimed(row):
    return row | {"seconds": None}


def test_the_experiment_and_the_tree_give_the_commands_rows(run, client):
    flags = ["--game", "xiangqi", "--moves", "h2e2", "--algorithm", "ordered,engine", "--depth", "1-2", "--json"]
    report = json.loads(run("lab", *flags).stdout)
    with client.socket() as socket:
        begun, *middle, done = events(socket, position=XIANGQI, algorithms=["ordered", "engine"], to=2)
    assert (begun["best_case"], done["complete"]) == (report["best_case"], True)
    rows = [untimed(event["run"]) for event in middle if event["event"] == "row"]
    assert rows == [untimed(report["runs"][index]) for index in (0, 2, 1, 3)]

    tree = client.post("/api/lab/tree", {"position": XIANGQI, "algorithm": "ordered", "depth": 2})
    assert (untimed(tree["run"]), tree["shown_plies"], len(tree["nodes"])) == (rows[2], None, rows[2]["nodes"])
    assert sum(step["reason"] == "cut-off" for step in tree["steps"]) == rows[2]["cutoffs"]


def test_a_tree_is_cut_at_the_limit(server):
    tree = server.client(checked=False).post("/api/lab/tree", {"position": XIANGQI, "algorithm": "minimax", "depth": 3})
    assert (tree["max_nodes"], tree["shown_plies"]) == (20_000, 2)
    assert len(tree["nodes"]) < 20_000 < tree["run"]["nodes"] == tree["nodes"][0]["nodes"]


def test_the_abstract_tree_is_cut_off_as_on_the_blackboard(client):
    leaves = [3, 12, 8, 2, 4, 6, 14, 5, 2]
    tree = client.post("/api/lab/toy-tree", {"algorithm": "alphabeta", "branching": 3, "leaves": leaves})
    assert [node["value"]["cp"] for node in tree["nodes"] if node["ply"] == 2] == [3, 12, 8, 2, 14, 5, 2]
    assert (tree["run"]["move"], tree["run"]["score"]) == ("0", {"cp": 3})


def test_the_shares_add_up_and_own_tables_count(client):
    position = {"moves": ["e4"]}
    tables = client.post("/api/lab/evaluation", {"position": position})
    assert tables["cp"] == sum(piece["share"] for piece in tables["pieces"]) == 40
    assert {"square": "e7", "piece": "p", "share": -80, "value": 100, "bonus": -20} in tables["pieces"]
    own = tables["text"].replace("   0   0   0  20  20   0", "   0   0   0  20  25   0")
    assert client.post("/api/lab/evaluation", {"position": position, "tables": own})["cp"] == 45

    network = client.post("/api/lab/evaluation", {"position": position, "eval": "network"})
    shares = {piece["piece"]: piece["share"] for piece in network["pieces"]}
    assert (shares["K"], network["tables"]) == (None, [])
    assert shares["q"] < shares["p"] < 0 < shares["N"] < shares["Q"]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/api/lab/tree", {"position": {}, "algorithm": "best", "depth": 1}, "`alphabeta`, `ordered`"),
        ("/api/lab/tree", {"position": {}, "algorithm": "minimax", "depth": 0}, "from 1 to 64"),
        ("/api/lab/tree", {"position": {}, "algorithm": "minimax", "depth": 1, "max_nodes": 20_001}, "20000"),
        ("/api/lab/toy-tree", {"algorithm": "minimax", "branching": 1, "leaves": [1]}, "from 2 to 5"),
        ("/api/lab/evaluation", {"position": {}, "tables": "pawn 1\nknave 2"}, "line 2"),
        ("/api/games", {"white": HUMAN, "black": RANDOM | {"tables": "tables/chess.txt"}}, "line 1"),
        ("/api/games", {"white": HUMAN, "black": RANDOM | {"network": "a.nnue"}}, "unknown field"),
    ],
)
def test_bad_input_is_refused_with_the_cause(client, path, body, cause):
    answer = client.request("POST", path, body)
    assert (answer.status, cause in answer.json["error"]) == (400, True), answer.body


def test_a_person_plays_an_algorithm(client):
    game = client.play(client.new_game(black=GREEDY, moves=["e4", "d5"]), "a3")
    assert game["black"]["name"] == "greedy (material)"
    with client.socket(follow=game) as socket:
        assert moves(socket.engine_move(game))[-1] == "d5e4"


def test_a_match_ends_in_a_score(client):
    with client.socket() as socket:
        socket.send("match", id=4, position={}, players=[GREEDY, HUMAN], games=2)
        assert "a person cannot" in socket.receive("error")["error"]
        socket.send("match", id=5, position=XIANGQI, players=[GREEDY, GREEDY], games=20, seed=1)
        last = socket.receive("match", lambda update: update["done"])
    assert (last["id"], last["wins"] + last["draws"] + last["losses"]) == (5, 20)
    assert 20 / (1 + 10 ** (-last["elo"] / 400)) == pytest.approx(last["wins"] + last["draws"] / 2)
    assert (last["elo_error"] > 0, last["repeated"]) == (True, 0)


def test_a_match_from_a_forced_position_is_one_pair_of_evidence(client):
    with client.socket() as socket:
        socket.send("match", id=1, position={"fen": "7k/8/8/8/8/8/6q1/7K w"}, players=[GREEDY, GREEDY], games=20)
        last = socket.receive("match", lambda update: update["done"])
    assert (last["draws"], last["repeated"], last["elo_error"] > 200) == (20, 18, True)


def test_any_run_stops_at_once(server, client):
    with client.socket() as socket:
        for kind, request in [
            ("experiment", {"algorithms": ["minimax"], "from": 9, "to": 9, "max_seconds": 1e12}),
            ("match", {"players": [ENDLESS, ENDLESS], "games": 2}),
        ]:
            socket.send(kind, id=1, position={}, **request)
            socket.receive(kind)
            wait_for(server.is_computing)
            socket.send("stop")
            wait_for(lambda: not server.is_computing())


def test_a_public_server_keeps_its_time_limit(binary, tmp_path):
    with serve(binary, tmp_path / "data", "--public") as server:
        first, second = server.client(), server.client()
        with first.socket() as contest, first.socket() as experiment:
            contest.send("match", id=1, position={}, players=[ENDLESS, RANDOM], games=1000)
            found = events(experiment, position={}, algorithms=["minimax"], max_seconds=1e12, **{"from": 9, "to": 9})
            assert [event["event"] for event in found if event["event"] != "running"] == ["begun", "skipped", "done"]
            tree = second.post("/api/lab/tree", {"position": {}, "algorithm": "minimax", "depth": 20, "max_nodes": 9})
            assert not tree["finished"]
            assert contest.receive("match", lambda update: update["done"])["wins"] == 0
