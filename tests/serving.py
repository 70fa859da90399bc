"""A running server and a client of it. The client checks every JSON answer against the server's OpenAPI document."""

import http.client
import json
import re
import subprocess
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode, urlsplit

import jsonschema
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

HUMAN = {"type": "human"}
QUICK = {"type": "engine", "depth": 2}
SLOW = {"type": "engine", "depth": 100}


@contextmanager
def serve(binary, data, *flags, **options):
    log = Path(data).with_suffix(".log")
    command = [binary, "serve", "--port", "0", "--data", str(data), *flags]
    with (
        log.open("a") as errors,
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=errors, **options) as process,
    ):
        try:
            url = process.stdout.readline().decode().strip()
            assert url, log.read_text()
            yield Server(process, urlsplit(url).port, log)
        finally:
            process.kill()
    assert "panicked" not in log.read_text()


def wait_for(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)


class Server:
    def __init__(self, process, port, log):
        self.process, self.port, self.log = process, port, log

    def client(self, checked=True):
        client = Client(self.port)
        client.document = client.get("/api/openapi.json") if checked else None
        return client

    def is_computing(self):
        def is_runnable():
            states = []
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
                try:
                    states.append((thread / "stat").read_text().rpartition(")")[2].split()[0])
                except OSError:
                    continue
            time.sleep(0.02)
            return "R" in states

        return all(is_runnable() for _ in range(5))


class Answer:
    def __init__(self, response):
        self.status, self.headers, self.body = response.status, response.headers, response.read()
        self.json = json.loads(self.body) if self.headers.get_content_type() == "application/json" else None


class Client:
    """One browser: it keeps its cookie. Its address is one of loopback's."""

    def __init__(self, port, address="127.0.0.1", headers=()):
        self.port, self.address, self.headers, self.document = port, address, dict(headers), None

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60, source_address=(self.address, 0))

    def request(self, method, path, body=None, headers=None, **query):
        if isinstance(body, dict):
            body = json.dumps(body).encode()
        with closing(self.connect()) as connection:
            connection.request(method, f"{path}?{urlencode(query)}", body, self.headers | (headers or {}))
            answer = Answer(connection.getresponse())
        if cookie := answer.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        if self.document and answer.status >= 400:
            self.check(answer.json, {"$ref": "#/components/schemas/Failure"})
        elif self.document and path.startswith("/api/"):
            operation = self.document["paths"][re.sub(r"/\d+", "/{id}", path)][method.lower()]
            content = operation["responses"][str(answer.status)].get("content", {})
            self.check(answer.json, content.get("application/json", {}).get("schema", {}))
        return answer

    def check(self, value, schema):
        jsonschema.Draft202012Validator(schema | {"components": self.document["components"]}).validate(value)

    def call(self, method, path, body=None, **query):
        answer = self.request(method, path, body, **query)
        assert answer.status < 300, answer.body
        return answer.body if answer.json is None else answer.json

    def get(self, path, **query):
        return self.call("GET", path, **query)

    def post(self, path, body=None, **query):
        return self.call("POST", path, body, **query)

    def refusal(self, method, path, body=None, **options):
        answer = self.request(method, path, body, **options)
        assert answer.status >= 400, answer.body
        return answer.status, answer.json["code"]

    def new_game(self, white=HUMAN, black=HUMAN, time_control=None, **position):
        return self.post(
            "/api/games", {"white": white, "black": black, "position": position, "time_control": time_control}
        )

    def attempt(self, game, action, **fields):
        body = {"revision": game["revision"], "action": {"type": action, **fields}}
        return self.request("POST", f"/api/games/{game['id']}/actions", body)

    def act(self, game, action, **fields):
        answer = self.attempt(game, action, **fields)
        assert answer.status == 200, answer.body
        return answer.json

    def play(self, game, *moves):
        for move in moves:
            game = self.act(game, "move", move=move)
        return game

    def state(self, game):
        return self.get(f"/api/games/{game['id']}")

    @contextmanager
    def socket(self, follow=None, **options):
        url = f"ws://127.0.0.1:{self.port}/api/socket"
        with connect(url, additional_headers=self.headers, proxy=None, max_queue=None, **options) as connection:
            socket = Socket(self, connection)
            if follow:
                socket.send("follow", id=follow["id"])
                socket.receive("game")
            yield socket

    def socket_refusal(self, **options):
        with pytest.raises(InvalidStatus) as refusal, self.socket(**options):
            pass
        return refusal.value.response.status_code


class Socket:
    def __init__(self, client, connection):
        self.client, self.connection = client, connection

    def send(self, kind, **fields):
        self.connection.send(json.dumps({"type": kind, **fields}))

    def receive(self, kind, accept=lambda message: True):
        """The next such message. An error that was not asked for fails the test."""
        deadline = time.monotonic() + 60
        while True:
            message = json.loads(self.connection.recv(deadline - time.monotonic()))
            if self.client.document:
                self.client.check(message, {"$ref": "#/components/schemas/ServerMessage"})
            if message["type"] == kind and accept(message):
                return message
            assert message["type"] != "error", message

    def engine_move(self, game):
        self.send("go", revision=game["revision"])
        return self.receive("game", lambda state: state["revision"] > game["revision"])


def heavy_games():
    """Eight new games that are quick to read and take 0.8 MB to store: the search index spells each ligature out."""
    return "".join(f'[White "{"ﷺ" * 2500}"]\n[Round "{uuid.uuid4()}"]\n1. e4 *\n\n' for _ in range(8)).encode()


def import_until_refused(client):
    """Imports with what `client` gives each time, and returns the words of the refusal."""
    for _ in range(200):
        answer = client().request("POST", "/api/import", heavy_games())
        if answer.status != 200:
            assert (answer.status, answer.json["code"]) == (507, "storage-limit")
            return answer.json["error"]
    raise AssertionError("nothing was refused")


def moves(game):
    return [ply["move"] for ply in game["position"]["moves"]]
