"""A server that a benchmark starts for itself on loopback, and a well-behaved client of it."""

import http.client
import json
import random
import statistics
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from socket import create_connection
from typing import Any

from websockets.sync.client import ClientConnection, connect

HUMAN = {"type": "human"}
DEPTH_4 = {"type": "engine", "depth": 4}


class Client:
    """One connection, kept alive as a browser's is."""

    def __init__(self, port: int, address: str = "127.0.0.1") -> None:
        self.port, self.source = port, (address, 0)
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600, source_address=self.source)
        self.headers: dict[str, str] = {}
        self.milliseconds = 0.0

    def fetch(self, path: str, body: bytes | None = None) -> bytes:
        start = time.perf_counter()
        self.connection.request("GET" if body is None else "POST", path, body, self.headers)
        response = self.connection.getresponse()
        content = response.read()
        self.milliseconds = (time.perf_counter() - start) * 1e3
        if response.status >= 300:
            raise RuntimeError(f"{path}: {response.status} {content!r}")
        if cookie := response.headers["Set-Cookie"]:
            self.headers["Cookie"] = cookie.split(";")[0]
        return content

    def call(self, path: str, body: object = None) -> Any:
        return json.loads(self.fetch(path, None if body is None else json.dumps(body).encode()))

    def move(self, game: Any, rng: random.Random) -> Any:
        action = {"type": "move", "move": rng.choice(game["position"]["legal"])["move"]}
        return self.call(f"/api/games/{game['id']}/actions", {"revision": game["revision"], "action": action})

    @contextmanager
    def follow(self, game: Any) -> Iterator[ClientConnection]:
        stream = create_connection(("127.0.0.1", self.port), source_address=self.source)
        with connect(f"ws://127.0.0.1:{self.port}/api/socket", sock=stream, additional_headers=self.headers) as socket:
            socket.send(json.dumps({"type": "follow", "id": game["id"]}))
            yield socket


@contextmanager
def serve(binary: str, data: Path, *flags: str) -> Iterator[tuple[int, int]]:
    """Gives the server's port and process id."""
    command = [binary, "serve", "--port", "0", "--data", str(data), *flags]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        try:
            assert process.stdout
            yield int(process.stdout.readline().split(b":")[-1]), process.pid
        finally:
            process.terminate()


def spread(times: list[float]) -> str:
    p99 = statistics.quantiles(times, n=100, method="inclusive")[98]
    return f"median {statistics.median(times):.1f} ms, p99 {p99:.1f}, worst {max(times):.1f} (of {len(times)})"


def peak_mib(pid: int) -> float:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def engine_reply(socket: ClientConnection, game: Any) -> Any:
    """Lets the engine move in the game that `socket` follows, unless that is over."""
    revision = game["revision"]
    socket.send(json.dumps({"type": "go", "revision": revision}))
    while game["position"]["legal"] and game["revision"] <= revision:
        message = json.loads(socket.recv(60))
        if message["type"] == "error":
            raise RuntimeError(message)
        game = message if message.get("revision", 0) > revision else game
    return game
