"""The two modes: guards, isolation, logs, shutdown, and the manual's nginx configuration."""

import re
import shutil
import signal
import socket
import subprocess

import pytest
from conftest import ROOT, require
from serving import HUMAN, QUICK, SLOW, Client, heavy_games, import_until_refused, moves, serve, wait_for
from websockets.exceptions import ConnectionClosed

NEW_GAME = {"white": HUMAN, "black": HUMAN}


@pytest.fixture(scope="module")
def public(binary, tmp_path_factory):
    with serve(binary, tmp_path_factory.mktemp("public") / "data", "--public", "--trusted-proxy=127.0.0.1") as server:
        yield server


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
        assert server.client().socket_refusal(origin="http://other.example") == 403


def test_in_public_another_site_may_ask_but_not_act(public):
    client, headers = public.client(), {"Origin": "https://other.example", "Sec-Fetch-Site": "cross-site"}
    assert client.request("GET", "/api/board.svg", headers=headers).status == 200
    assert client.refusal("POST", "/api/games", NEW_GAME, headers=headers) == (403, "forbidden")


def test_a_server_that_cannot_start_says_why(run, home, tmp_path):
    for flags, cause in [
        (["--host", "0.0.0.0"], "add --public"),
        (["--trusted-proxy", "127.0.0.1"], "--public"),
        (["--public", "--trusted-proxy", "proxy.example"], "give an IP address or a network"),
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
            forged = {"X-Forwarded-For": "127.0.0.3"}
            assert "one address" in import_until_refused(lambda: Client(port, "127.0.0.2", forged))
            assert Client(port, "127.0.0.3").post("/api/import", heavy_games())["imported"] == 8
        finally:
            proxy.terminate()


def test_the_cookie_is_secure_behind_https(public):
    answer = Client(public.port).request("GET", "/api/server", headers={"X-Forwarded-Proto": "https"})
    token, *attributes = answer.headers["Set-Cookie"].split("; ")
    assert re.fullmatch(r"riverrook=[0-9a-f]{32}", token)
    assert set(attributes) == {"HttpOnly", "SameSite=Lax", "Secure", "Path=/", "Max-Age=34560000"}
