"""A public server's limits, as a client meets them. The sums of the shares and the timeouts are tested in Rust."""

import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from serving import HUMAN, QUICK, Client, heavy_games, import_until_refused, moves, serve, wait_for
from websockets.exceptions import ConnectionClosed

NEW_GAME = {"white": HUMAN, "black": HUMAN}
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]
OVERSIZED = {
    "1000 plies": " ".join(SHUFFLE * 251),
    "20000 moves": "1. e4 " + "(1. d4 d5) " * 10_000,
    "8 KiB of tags": f'[White "{"x" * 9000}"] 1. e4',
    "512 KiB as PGN": "1. e4 {" + "word " * 110_000 + "}",
}


@pytest.fixture(scope="module")
def public(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("public") / "data", "--public") as server:
        yield server


def with_new_cookie(server, address):
    return Client(server.port, address, {"Cookie": f"riverrook={secrets.token_hex(16)}"})


def test_an_upload_past_the_limit_is_refused(public, home):
    client, too_much = public.client(), b"1. e4 *\n\n" + b" " * 2**20
    assert client.refusal("POST", "/api/import", too_much) == (413, "too-large")
    assert client.refusal("POST", "/api/import", iter([too_much])) == (413, "too-large")
    assert client.get("/api/games")["total"] == 0
    answer = home.client().request("POST", "/api/import", headers={"Content-Length": str(2**28 + 1)})
    assert "256 MiB" in answer.json["error"]
    with client.socket() as line, pytest.raises(ConnectionClosed):
        line.connection.send(too_much.decode())
        line.receive("error")


def test_a_visitors_games_are_capped(public):
    client = public.client()
    answer = client.request("POST", "/api/import", b"1. e4 *\n\n" * 250)
    assert (answer.status, answer.json["code"]) == (409, "too-many-games")
    assert "after 200 games, which are kept" in answer.json["error"]
    kept = client.get("/api/games", fen="rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1")
    assert kept["total"] == 200
    first = kept["games"][0]["id"]
    assert client.refusal("POST", "/api/games", NEW_GAME) == (409, "too-many-games")
    client.call("DELETE", f"/api/games/{first}")
    client.new_game()
    client.play(client.new_game(), "d4")
    assert client.get("/api/games")["total"] == 200


def test_a_visitors_searches_and_sockets_are_capped_and_a_search_ends_by_itself(public):
    client = public.client()
    assert "5000 ms" in client.request("GET", "/api/move", movetime=5001).json["error"]
    with ExitStack() as stack:
        lines = [stack.enter_context(client.socket()) for _ in range(8)]
        assert client.socket_refusal() == 429
        for line in lines[:2]:
            line.send("analyse", id=1, position={})
            line.receive("analysis")
        answer = client.request("GET", "/api/move", depth=1)
        assert (answer.status, answer.headers["Retry-After"]) == (429, "1")
        assert public.client().get("/api/move", depth=1)["move"]
        for number in range(2, 20):
            lines[1].send("analyse", id=number, position={}, depth=4)
        lines[1].receive("analysis", lambda analysis: analysis["id"] == 19 and analysis["done"])
        assert lines[0].receive("analysis", lambda analysis: analysis["done"])["seconds"] > 4


def test_a_visitors_rate_is_capped(public):
    client = public.client(checked=False)
    client.get("/api/server")
    with client.socket() as line:
        for _ in range(300):
            line.send("follow", id=None)
        assert "50 requests a second" in line.receive("error")["error"]
    assert public.client().get("/api/server")["public"]


def test_a_crowd_is_answered(public):
    with ThreadPoolExecutor(40) as pool:
        answers = pool.map(lambda _: Client(public.port).get("/api/move", depth=2), range(40))
    assert len({answer["move"] for answer in answers}) == 1


def test_more_games_at_once_than_there_are_workers_all_go_on(public):
    def visit(_):
        client = Client(public.port)
        game = client.new_game(black=QUICK, game="xiangqi")
        with client.socket(follow=game) as line:
            for _ in range(3):
                game = line.engine_move(client.play(game, game["position"]["legal"][0]["move"]))
        return len(moves(game))

    with ThreadPoolExecutor(40) as pool:
        assert list(pool.map(visit, range(40))) == [6] * 40


@pytest.mark.parametrize("limit", OVERSIZED)
def test_a_game_past_a_limit_is_refused_in_public_and_not_at_home(public, home, limit):
    client, game = public.client(checked=False), f"{OVERSIZED[limit]} *\n\n".encode()
    for path in "/api/records/read", "/api/import":
        answer = client.request("POST", path, game)
        assert answer.status == 413 and limit in answer.json["error"]
    report = client.post("/api/import", game + b'[Event "Next"] 1. d4 *')
    assert (report["imported"], report["warning_count"]) == (1, 1)
    assert report["warnings"][0].startswith("game 1 is left out") and limit in report["warnings"][0]
    assert home.client(checked=False).post("/api/import", game)["imported"] == 1


def test_a_list_of_moves_is_capped(public, home):
    client, too_many = public.client(checked=False), SHUFFLE * 251
    assert client.refusal("POST", "/api/position", {"moves": too_many}) == (413, "too-large")
    assert client.refusal("GET", "/api/board.svg", moves=" ".join(too_many)) == (413, "too-large")
    assert len(home.client(checked=False).post("/api/position", {"moves": too_many})["moves"]) == 1004


def test_a_game_is_not_played_past_the_limit(public):
    client = public.client(checked=False)
    game = client.play(client.new_game(white=QUICK, moves=[*SHUFFLE * 249, "e4", "e5", "d4"]), "d5")
    with client.socket(follow=game) as line:
        line.send("go", revision=game["revision"])
        assert "1000 plies" in line.receive("error")["error"]
    assert client.attempt(client.new_game(moves=moves(game)), "move", move="Nf3").status == 413
    assert client.act(game, "resign", side="black")["position"]["outcome"]["result"] == "1-0"


def test_a_long_head_is_refused_in_public_and_not_at_home(public, home):
    padding = {"X-Padding": "x" * 40_000}
    assert Client(public.port).request("GET", "/api/health", headers=padding).status == 431
    assert Client(home.port).request("GET", "/api/health", headers=padding).status == 200


def test_a_large_game_that_is_stored_already_still_opens(binary, run, tmp_path):
    run("library", "import", "-", "--data", tmp_path / "data", stdin=OVERSIZED["1000 plies"])
    token = secrets.token_hex(16)
    with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as library, library:
        library.execute("UPDATE games SET owner = ?", [token])
    with serve(binary, tmp_path / "data", "--public") as server:
        client = Client(server.port, headers={"Cookie": f"riverrook={token}"})
        assert len(client.get("/api/games/1/record")["nodes"]) == len(moves(client.get("/api/games/1"))) == 1004


def test_a_days_imports_are_capped_with_a_cookie_and_without(public):
    visitor = with_new_cookie(public, "127.0.0.2")
    assert "one visitor is limited to storing 8 MiB" in import_until_refused(lambda: visitor)
    assert len(moves(visitor.play(visitor.new_game(), "e4"))) == 1

    def newcomer():
        # The header is not believed, since no proxy is trusted.
        return Client(public.port, "127.0.0.2", {"X-Forwarded-For": f"2001:db8:{secrets.token_hex(2)}::1"})

    assert "without a cookie, one address is limited to storing 16 MiB" in import_until_refused(newcomer)
    assert Client(public.port, "127.0.0.3").post("/api/import", heavy_games())["imported"] == 8


def test_the_library_is_capped_and_what_it_holds_stays(binary, tmp_path):
    with serve(binary, tmp_path / "data", "--public", "--max-storage=2") as server:
        importer, player = server.client(), server.client(checked=False)
        assert "limited to 2 MiB" in import_until_refused(lambda: importer)
        kept = importer.get("/api/export")
        long_game = NEW_GAME | {"position": {"moves": SHUFFLE * 250}}
        answers = (player.request("POST", "/api/games", long_game) for _ in range(199))
        assert next(answer.json for answer in answers if answer.status != 201)["code"] == "storage-limit"
        assert kept and importer.get("/api/export") == kept
        with closing(sqlite3.connect(tmp_path / "data/library.sqlite")) as library:
            [(size,)] = library.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        assert 1.9 * 2**20 < size <= 2 * 2**20
        importer.call("DELETE", "/api/games/1")


def test_unfinished_uploads_hold_only_their_share_of_memory(public):
    address, large = "127.0.0.4", b"1. e4 *" + b" " * 50_000

    def is_refused():
        return Client(public.port, address).request("POST", "/api/records/read", large).status == 429

    with ExitStack() as stack:
        for _ in range(40):
            connection = stack.enter_context(closing(Client(public.port, address).connect()))
            connection.request("POST", "/api/import", b"1. e4", {"Content-Length": str(2**20)})
        wait_for(is_refused)
        assert Client(public.port, address).new_game()
        assert with_new_cookie(public, address).post("/api/records/read", large)["count"] == 1
    wait_for(lambda: not is_refused())


def test_unread_answers_hold_only_their_share_of_memory(public):
    client = public.client(checked=False)
    # JSON spells each of these quotes with two bytes, and the system's buffers take less than the whole.
    number = client.post("/api/import", b"1. e4 {" + b'"' * 500_000 + b"} *")["first"]
    with ExitStack() as stack:
        statuses = []
        for _ in range(20):
            connection = stack.enter_context(closing(client.connect()))
            connection.request("GET", f"/api/games/{number}/record", headers=client.headers)
            answer = stack.enter_context(connection.getresponse())
            statuses.append(answer.status)
        assert statuses == [200] * 16 + [429] * 4
        assert b"one visitor is limited to 16 MiB for uploads, waiting games and unread answers" in answer.read()
        assert len(moves(client.play(client.new_game(), "e4"))) == 1
    wait_for(lambda: client.request("GET", f"/api/games/{number}/record").status == 200)
