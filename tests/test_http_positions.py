"""The routes that store nothing, against python-chess and the public data."""

import csv
import io
import random
import socket
from xml.etree import ElementTree

import chess
import chess.pgn
import openapi_spec_validator
import pytest
from serving import serve, wait_for

MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w Q - 0 1"


@pytest.fixture(scope="module")
def server(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("positions") / "data") as server:
        yield server


@pytest.fixture
def client(server):
    return server.client()


def test_the_openapi_document_is_valid_and_the_manual_names_every_route(client, request):
    openapi_spec_validator.validate(client.document)
    manual = (request.path.parent.parent / "docs/http-api.md").read_text()
    routes = [f"`{method.upper()} {path}`" for path, methods in client.document["paths"].items() for method in methods]
    assert "`GET /api/move`" in routes
    assert [route for route in routes if route not in manual] == []


@pytest.mark.parametrize("chess960", [False, True])
def test_positions_agree_with_python_chess(server, chess960):
    client, rng = server.client(checked=False), random.Random(1)
    board = chess.Board.from_chess960_pos(700) if chess960 else chess.Board()
    spec = {"fen": board.fen(), "chess960": chess960, "moves": []}
    for _ in range(100):
        position = client.post("/api/position", spec)
        assert {(move["move"], move["text"]) for move in position["legal"]} == {
            (board.uci(move), board.san(move)) for move in board.legal_moves
        }
        assert (position["fen"], position["check"]) == (board.fen(shredder=chess960), board.is_check())
        if board.is_game_over():
            break
        move = rng.choice(sorted(board.legal_moves, key=str))
        spec["moves"].append(board.san_and_push(move))


def test_a_position_has_its_captures_opening_and_notation(client):
    position = client.post("/api/position", {"moves": ["e4", "a6", "e5", "d5", "exd6", "0000"]})
    assert [ply["captured"] for ply in position["moves"]] == [None] * 4 + ["p", None]
    position = client.post("/api/position", {"game": "xiangqi", "moves": ["Pháo 2 bình 5"]}, notation="chinese")
    assert (position["moves"][0]["move"], position["moves"][0]["text"]) == ("h2e2", "炮二平五")
    assert "中炮" in position["opening"]["chinese"]


def test_a_losing_repetition_is_marked_before_it_is_played(server, data):
    client, losses = server.client(checked=False), 0
    for case in csv.DictReader((data / "xiangqi/repetition.tsv").open(), delimiter="\t"):
        played = case["moves"].split()
        end = client.post("/api/position", {"fen": case["fen"], "moves": played})
        if end["outcome"] is None or end["outcome"]["reason"] not in ("perpetual-check", "perpetual-chase"):
            continue
        loser = "white" if end["outcome"]["result"] == "0-1" else "black"
        last = len(played) - (2 if end["turn"] == loser else 1)
        for ply, is_marked in [(last, True), (last % 2, False)]:
            legal = client.post("/api/position", {"fen": case["fen"], "moves": played[:ply]})["legal"]
            assert {move["move"]: move["loses"] for move in legal}[played[ply]] == is_marked, case["id"]
        losses += 1
    assert losses > 50


def test_faults_are_listed_for_the_editor(client):
    spec = {"fen": "P7/8/8/8/8/8/8/4K3 w - - 0 1"}
    faults = client.post("/api/position/faults", spec)["faults"]
    assert [(fault["code"], fault["side"], fault["piece"], fault["square"]) for fault in faults] == [
        ("misplaced", "white", "P", "a8"),
        ("missing-king", "black", None, None),
    ]
    assert client.request("POST", "/api/position", spec).json["faults"] == faults
    assert client.post("/api/position/faults", {}) == {"faults": []}


def test_a_refusal_carries_the_values_to_word_it_by(client):
    [fault] = client.post("/api/position/faults", {"fen": "4k3/8/8/8/8/8/7/4K3 w"})["faults"]
    assert fault["syntax"] == {"part": "squares", "rank": 2, "needed": 8, "found": 7}
    slip = client.request("POST", "/api/position", {"moves": ["e4", "e5", "Sf4"]}, letters="polish").json
    assert (slip["move"], slip["candidates"]) == ("Sf4", ["Sa3", "Sc3", "Se2", "Sf3", "Sh3"])
    assert client.request("POST", "/api/lab/evaluation", {"position": {}, "tables": "\npawn"}).json["line"] == 2


def test_castling_is_spelled_out_for_the_page(client):
    fen = "r3k2r/8/8/8/8/8/8/R3K3 w Qk - 0 1"
    assert client.post("/api/position/castling", {"fen": fen}) == {"claimed": "Qk", "possible": "Qkq"}
    shuffled = {"fen": "rk3r2/8/8/8/8/8/8/RK3R2 w Fa - 0 1", "chess960": True}
    assert client.post("/api/position/castling", shuffled) == {"claimed": "Kq", "possible": "KQkq"}
    assert client.post("/api/position/castling", {"game": "xiangqi"}) == {"claimed": "", "possible": ""}
    position = client.post("/api/position", {"fen": fen, "moves": ["O-O-O"]})
    assert position["moves"][0]["castling"] == "queenside"
    assert {legal["move"]: legal["alias"] for legal in position["legal"] if "alias" in legal} == {"e8g8": "e8h8"}


def test_the_engine_gives_a_move_and_a_score_for_white(client):
    best = client.get("/api/move", game="", fen=MATE_IN_ONE, moves="", depth=3)
    assert (best["move"], best["score"]) == ("a1a8", {"mate": 1})
    assert client.get("/api/move", moves="1. f3 e5 2. g4", movetime=200)["score"] == {"mate": -1}
    mated = client.get("/api/move", fen=MATE_IN_ONE, moves="Ra8#")
    assert (mated["move"], mated["score"]) == (None, {"mate": 0, "winner": "white"})
    legal = client.post("/api/position", {"game": "xiangqi", "moves": ["h2e2"]})["legal"]
    assert client.get("/api/move", game="xiangqi", moves="C2=5", depth=4)["move"] in [move["move"] for move in legal]


@pytest.mark.parametrize(
    ("method", "path", "body", "query", "status", "cause"),
    [
        ("GET", "/api/move", None, {"fen": "nonsense"}, 400, "invalid chess position"),
        ("GET", "/api/move", None, {"game": "go"}, 400, "expected `chess` or `xiangqi`"),
        ("GET", "/api/move", None, {"moves": "e4 e4"}, 400, "move 2 of the list"),
        ("GET", "/api/move", None, {"depth": 0}, 400, "depth must be from 1"),
        ("GET", "/api/move", None, {"depth": "deep"}, 400, "depth"),
        ("GET", "/api/move", None, {"movetime": 60001}, 400, "limit of 60000 ms"),
        ("GET", "/api/move", None, {"level": 21}, 400, "a level must be from 1 to 20, not 21"),
        ("GET", "/api/move", None, {"nodes": 100, "depth": 1, "dept": 2}, 400, "unknown parameter `dept`, `nodes`"),
        ("GET", "/api/move", None, {"chess960": "true"}, 400, "chess960 needs a fen"),
        ("GET", "/api/board.svg", None, {"chess960": "true"}, 400, "chess960 needs a fen"),
        ("POST", "/api/import", b"1. e4 *", {"encoding": "klingon"}, 400, "unknown encoding"),
        ("POST", "/api/import", b"1. e4 *", {"ranks": 1}, 400, "`ranks`"),
        ("GET", "/api/games", None, {"from": 2025, "to": 2020}, 400, "from 2025 to 2020"),
        ("POST", "/api/position", b"{", {}, 400, "cannot read the JSON"),
        ("POST", "/api/position", b"[" * 100_000, {}, 400, "cannot read the JSON"),
        ("POST", "/api/position", {"move": ["e4"]}, {}, 400, "unknown field `move`"),
        ("POST", "/api/position", {"moves": ["e4", "f6", "Qh5", "0000"]}, {}, 400, "cannot pass"),
        ("POST", "/api/position", {"moves": ["0000"] * 20_001}, {}, 413, "20,000 plies"),
        ("POST", "/api/position", {}, {"notation": "wxf"}, 400, "chess has no wxf notation"),
        ("POST", "/api/records/read", b"", {}, 400, "no game was found"),
        ("POST", "/api/records/read", b"1. e4 *", {"index": 1}, 400, "below 1"),
        ("GET", "/api/games/first", None, {}, 404, "is a number"),
        ("GET", "/api/socket", None, {}, 400, "upgrade"),
        ("GET", "/api/nothing", None, {}, 404, "nothing at"),
        ("PUT", "/api/position", None, {}, 405, "does not take PUT"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_input_names_its_cause(client, method, path, body, query, status, cause):
    answer = client.request(method, path, body, **query)
    assert answer.status == status
    assert cause in answer.json["error"]


def test_a_picture_is_svg(client):
    picture = client.get("/api/board.svg", moves="e4")
    assert ElementTree.fromstring(picture).tag == "{http://www.w3.org/2000/svg}svg"
    assert client.get("/api/board.svg", moves="e4", flip="true") != picture


@pytest.mark.parametrize("name", ["nested-variations", "lichess-analysed", "broadcast-clocks", "cutechess-960"])
def test_a_tree_comes_back_from_the_page_unchanged(client, run, data, name):
    path = data / f"chess/records/{name}.pgn"
    record = client.post("/api/records/read", path.read_bytes())["record"]
    written = client.post("/api/records/write", record).decode()
    assert run("convert", path, "--to", "pgn").stdout.startswith(written)
    game = chess.pgn.read_game(io.StringIO(written))
    assert not game.errors
    assert game.end().board().board_fen() in [node["fen"].split()[0] for node in record["nodes"]]


def test_a_written_file_reports_its_losses_and_a_bad_tree_is_refused(client):
    record = client.post("/api/records/read", "1. 炮二平五 $1 马８进７".encode("gbk"))["record"]
    answer = client.request("POST", "/api/records/write", record, format="xqf")
    assert answer.body.startswith(b"XQ")
    assert "glyphs" in answer.headers["Riverrook-Loss"]
    for node, code in [({"parent": 2, "move": "h0g2"}, "bad-record"), ({"parent": 1, "move": "a0a9"}, "illegal-move")]:
        assert client.refusal("POST", "/api/records/write", record | {"nodes": [*record["nodes"], node]}) == (400, code)


def test_analysis_deepens_and_a_new_request_replaces_it(client):
    with client.socket() as line:
        line.send("analyse", id=1, position={"game": "xiangqi"}, lines=3)
        deeper = line.receive("analysis", lambda analysis: analysis["depth"] >= 3)
        assert (len(deeper["lines"]), deeper["done"]) == (3, False)
        line.connection.send("not JSON")
        assert line.receive("error")["code"] == "bad-request"
        line.send("analyse", id=2, position={"fen": MATE_IN_ONE}, depth=3)
        last = line.receive("analysis", lambda analysis: analysis["done"])
        assert (last["id"], last["lines"]) == (2, [{"score": {"mate": 1}, "pv": ["a1a8"], "text": ["Ra8#"]}])


def test_a_client_that_leaves_stops_its_search(server, client):
    with client.socket() as line:
        line.send("analyse", id=1, position={})
        wait_for(server.is_computing)
    wait_for(lambda: not server.is_computing())
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(b"GET /api/move?movetime=60000 HTTP/1.1\r\nHost: localhost\r\n\r\n")
        wait_for(server.is_computing)
    wait_for(lambda: not server.is_computing())


def test_a_typed_move_is_read_in_the_users_letters_and_answered_in_their_notation(client):
    assert client.post("/api/position", {"moves": ["Sf3"]})["moves"][0]["move"] == "g1f3"
    assert client.post("/api/position", {"moves": ["e4", "e5", "Se2"]}, letters="polish")["moves"][2]["text"] == "Ne2"
    vietnamese = {"game": "xiangqi", "moves": ["P2-5", "M8.7", "P5.4"]}
    assert client.post("/api/position", vietnamese)["moves"][2]["move"] == "e2e6"
    slip = client.request("POST", "/api/position", {"game": "xiangqi", "moves": ["P2.8"]}, notation="vietnamese")
    assert {text[:2] for text in slip.json["candidates"]} == {"P2"}
