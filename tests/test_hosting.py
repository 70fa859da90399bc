"""The two modes: guards, isolation, limits, logs, shutdown, and the manual's nginx configuration."""

import re
import shutil
import signal
import socket
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
from conftest import ROOT, require
from serving import HUMAN, QUICK, SLOW, Client, moves, serve, wait_for
from websockets.exceptions import ConnectionClosed, InvalidStatus

NEW_GAME = {"white": HUMAN, "black": HUMAN}


@pytest.fixture(scope="module")
def home(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("home") / "data") as server:
        yield server


@pytest.fixture(scope="module")
def public(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("public") / "data", "--public") as server:
        yield server


def socket_status(client, **options):
    with pytest.raises(InvalidStatus) as refusal, client.socket(**options):
        pass
    return refusal.value.response.status_code


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "localhost.other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_at_home_another_site_is_refused(home, headers):
    client = home.client()
    assert client.refusal("GET", "/api/games", headers=headers) == (403, "forbidden")
    assert client.refusal("POST", "/api/games", NEW_GAME, headers=headers) == (403, "forbidden")


@pytest.mark.parametrize("name", ["127.0.0.1", "localhost", "[::1]"])
def test_at_home_the_page_itself_is_answered(home, name):
    host = f"{name}:{home.port}"
    headers = {"Host": host, "Origin": f"http://{host}", "Sec-Fetch-Site": "same-origin"}
    answer = home.client().request("POST", "/api/games", NEW_GAME, headers)
    assert (answer.status, answer.headers["Set-Cookie"]) == (201, None)
    assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]


def test_another_site_gets_no_socket_in_either_mode(home, public):
    for server in home, public:
        assert socket_status(server.client(), origin="http://other.example") == 403


def test_in_public_another_site_may_ask_but_not_act(public):
    client, headers = public.client(), {"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}
    assert client.request("GET", "/api/board.svg", headers=headers).status == 200
    assert client.refusal("POST", "/api/games", NEW_GAME, headers=headers) == (403, "forbidden")


def test_a_server_that_cannot_start_says_why(run, home, tmp_path):
    for flags, cause in [
        (["--host", "0.0.0.0"], "add --public"),
        (["--port", home.port], f"cannot listen on 127.0.0.1:{home.port}"),
        (["--port", 0, "--engine", f"command={tmp_path}/absent"], "cannot start"),
    ]:
        done = run("serve", "--data", tmp_path, *flags, check=False)
        assert done.returncode != 0
        assert cause in done.stderr


def test_a_visitor_can_neither_read_nor_change_anothers_games(binary, run, tmp_path):
    run("library", "import", "-", "--data", tmp_path / "data", stdin="1. d4 *")
    with serve(binary, tmp_path / "data", "--public") as server:
        owner, stranger = server.client(), server.client()
        game = owner.play(owner.new_game(black=QUICK), "e4")
        for cookie in stranger.headers["Cookie"], "riverrook=", "riverrook=' OR 1":
            for number in 1, game["id"]:
                stranger.headers["Cookie"], path = cookie, f"/api/games/{number}"
                for method, tail in (
                    ("GET", ""),
                    ("GET", "/record"),
                    ("GET", "/export"),
                    ("DELETE", ""),
                    ("POST", "/restore"),
                ):
                    assert stranger.refusal(method, path + tail, headers={"Cookie": cookie}) == (404, "not-found")
                assert stranger.attempt(game | {"id": number}, "take-back").status == 404
                with stranger.socket() as line:
                    line.send("follow", id=number)
                    assert line.receive("error")["code"] == "not-found"
            assert (stranger.get("/api/games")["total"], stranger.get("/api/export")) == (0, b"")
        assert stranger.post("/api/import", owner.get("/api/export"))["imported"] == 1
        assert owner.state(game) == game
        assert owner.get("/api/games")["total"] == 1
    assert owner.headers["Cookie"].split("=")[1] not in server.log.read_text()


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
        assert socket_status(client) == 429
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
        for _ in range(1000):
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


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_ends_searches_closes_sockets_and_keeps_the_game(binary, tmp_path, stop):
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        game = client.play(client.new_game(black=SLOW), "e4")
        with client.socket(follow=game) as line:
            line.send("go", revision=game["revision"])
            wait_for(server.is_computing)
            server.process.send_signal(stop)
            with pytest.raises(ConnectionClosed) as closed:
                line.receive("error")
        assert (closed.value.rcvd.code, server.process.wait(30)) == (1001, 0)
    assert re.search(r"POST /api/games/1/actions 200 [\d.]+ ms", server.log.read_text())
    assert [file.name for file in (tmp_path / "data").iterdir()] == ["library.sqlite"]
    with serve(binary, tmp_path / "data") as server:
        assert server.client().state(game) == game


def test_a_log_that_nobody_reads_holds_nothing_up(binary, tmp_path):
    command = [binary, "serve", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            client = Client(int(process.stdout.readline().split(b":")[-1]))
            assert {client.request("GET", "/" + "x" * 4000).status for _ in range(100)} == {404}
        finally:
            process.kill()


def test_the_manuals_nginx_configuration_works(public, tmp_path):
    nginx = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
    require(nginx, "nginx")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    site = re.search(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)[1]
    site = site.replace("listen 443 ssl", f"listen 127.0.0.1:{port}").replace(":8765", f":{public.port}")
    site = re.sub(r"ssl_certificate.*", "", site)
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"])
    config = tmp_path / "nginx.conf"
    config.write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {site} }}"
    )

    def is_up():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    with subprocess.Popen([nginx, "-p", tmp_path, "-c", config, "-e", "stderr"]) as proxy:
        try:
            wait_for(is_up)
            client, origin = Client(port), f"http://127.0.0.1:{port}"
            game = client.post("/api/games", {"white": QUICK, "black": HUMAN}, headers={"Origin": origin})
            with client.socket(follow=game, origin=origin) as line:
                assert len(moves(line.engine_move(game))) == 1
            assert Client(port).get("/api/games")["total"] == 0
            assert client.post("/api/import", b"1. e4 *\n" + b" " * 1_000_000)["imported"] == 1
            assert client.refusal("POST", "/api/import", b" " * 1_100_000) == (413, "too-large")
        finally:
            proxy.terminate()


def test_the_cookie_is_secure_behind_https(public):
    answer = Client(public.port).request("GET", "/api/server", headers={"X-Forwarded-Proto": "https"})
    assert re.fullmatch(r"riverrook=[0-9a-f]{32};.*HttpOnly; SameSite=Lax; Secure", answer.headers["Set-Cookie"])
