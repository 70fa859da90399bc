"""The ways in which one client overloads a server, for `abuse.py`. It speaks only to loopback."""

import asyncio
import json
import secrets
from collections import Counter
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

# Which cookie the client sends: always the same, none, or a new one each time.
Cookies = Literal["one", "none", "new"]

MEGABYTE = 1_000_000
PIECE = 65_536
UPGRADE = (
    "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)
HUGE_TREE = b"e4" + b"(d4)" * (MEGABYTE // 4)
# The largest games that a public server takes.
LARGEST_TREE = b"e4" + b"(d4)" * 19_999
LONGEST_LINE = ["b0c2", "b9c7", "c2b0", "c7b9"] * 249 + ["b0c2", "b9c7", "a3a4", "a6a5"]


def megabyte_of(game: str) -> bytes:
    """Copies of a game that the library does not take for duplicates."""
    copies = MEGABYTE // (len(game.encode()) + 40)
    return "".join(f'[Round "{secrets.token_hex(8)}"]\n{game} *\n\n' for _ in range(copies)).encode()


def swelling_games() -> bytes:
    """The library's search index spells out each of these ligatures in 18 letters."""
    return megabyte_of(f'[White "{"ﷺ" * 2500}"]\n1. e4')


@dataclass(frozen=True)
class Request:
    head: bytes
    body: bytes = b""

    async def write(self, writer: asyncio.StreamWriter) -> None:
        """In pieces, or asyncio would keep a copy of every upload."""
        with suppress(ConnectionError):
            writer.write(self.head)
            for start in range(0, len(self.body), PIECE):
                await writer.drain()
                writer.write(self.body[start : start + PIECE])


@dataclass(frozen=True)
class Case:
    name: str
    cookies: Cookies
    act: Callable[["Greedy"], Coroutine[None, None, None]]
    seconds: float = 6
    fills_library: bool = False


class Greedy:
    """Each method starts its loops, which go on to the end of the case."""

    def __init__(self, port: int, cookies: Cookies) -> None:
        self.port, self.cookies, self.token = port, cookies, secrets.token_hex(16)
        self.answers: Counter[str] = Counter()
        self.loops: list[asyncio.Task[None]] = []

    async def run(self, case: Case, on_begun: Callable[[], None]) -> Counter[str]:
        if case.fills_library:
            await self.fill_library()
        self.loops.append(asyncio.create_task(case.act(self)))
        await asyncio.sleep(0.5)
        on_begun()
        await asyncio.sleep(case.seconds)
        for loop in self.loops:
            if loop.done():
                loop.result()
        return self.answers

    def request(
        self, path: str, body: bytes = b"", headers: str = "", own_cookie: bool = False, missing: int = 0
    ) -> Request:
        token = self.token if self.cookies == "one" or own_cookie else secrets.token_hex(16)
        if self.cookies != "none":
            headers += f"Cookie: riverrook={token}\r\n"
        line = f"{'POST' if body else 'GET'} {path} HTTP/1.1"
        headers += f"Host: 127.0.0.1\r\nContent-Length: {len(body) + missing}\r\n"
        return Request(f"{line}\r\n{headers}\r\n".encode(), body)

    async def send(self, request: Request, linger: float = 0) -> None:
        """Reads only the status. If that is no refusal, it keeps the connection for `linger` seconds more."""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writing, status = asyncio.create_task(request.write(writer)), ""
        try:
            with suppress(ConnectionError):
                status = (await reader.readline())[9:12].decode()
            self.answers[status or "closed"] += 1
            await asyncio.sleep(linger if "100" < status < "300" else 0)
        finally:
            writing.cancel()
            writer.transport.abort()

    def repeat(self, connections: int, request: Callable[[], Request], linger: float = 0, pause: float = 0.05) -> None:
        async def loop() -> None:
            while True:
                await self.send(request(), linger)
                await asyncio.sleep(pause)

        self.loops += [asyncio.create_task(loop()) for _ in range(connections)]

    async def fill_library(self) -> None:
        """The largest tree becomes game 1."""
        comments = [megabyte_of(f"e4 {{{'word ' * 99_000}}}") for _ in range(9)]
        for file in HUGE_TREE, LARGEST_TREE, *comments:
            await self.send(self.request("/api/import", file, own_cookie=True))

    async def unread_trees(self) -> None:
        self.repeat(20, lambda: self.request("/api/games/1/record", own_cookie=True), linger=60)

    async def unread_exports(self) -> None:
        self.repeat(15, lambda: self.request("/api/export", own_cookie=True), linger=60)

    async def reads(self) -> None:
        self.repeat(8, lambda: self.request("/api/records/read", HUGE_TREE))
        self.repeat(8, lambda: self.request("/api/records/read", LARGEST_TREE), linger=60)

    async def imports(self) -> None:
        self.repeat(10, lambda: self.request("/api/import", swelling_games()))

    async def long_games(self) -> None:
        human = {"type": "human"}
        position = {"game": "xiangqi", "moves": LONGEST_LINE}
        game = json.dumps({"white": human, "black": human, "position": position}).encode()
        self.repeat(50, lambda: self.request("/api/games", game), linger=1)

    async def searches(self) -> None:
        path = f"/api/move?game=xiangqi&movetime=5000&moves={','.join(LONGEST_LINE)}"
        self.repeat(300, lambda: self.request(path), pause=1)

    async def lab_trees(self) -> None:
        tree = json.dumps({"position": {"game": "xiangqi"}, "algorithm": "alphabeta", "depth": 4}).encode()
        self.repeat(20, lambda: self.request("/api/lab/tree", tree), linger=60)

    async def sockets(self) -> None:
        self.repeat(800, lambda: self.request("/api/socket", headers=UPGRADE), linger=60, pause=60)

    async def unfinished_uploads(self) -> None:
        body = b" " * (MEGABYTE - 1)
        self.repeat(500, lambda: self.request("/api/import", body, missing=1), pause=60)

    async def half_sent_heads(self) -> None:
        self.repeat(1000, lambda: Request(b"GET /api/games HTTP/1.1\r\nX: " + b"x" * 15_000), pause=60)

    async def everything(self) -> None:
        """In turn, so that each gets through before the last has taken all the connections."""
        heavy = self.unread_exports, self.lab_trees, self.unread_trees, self.reads, self.imports, self.long_games
        for act in *heavy, self.searches, self.sockets, self.unfinished_uploads:
            await act()
            await asyncio.sleep(1)
        await self.half_sent_heads()


CASES = [
    Case(
        "stores a 1 MB tree and the largest allowed, asks on 20 connections, reads nothing",
        "one",
        Greedy.unread_trees,
        fills_library=True,
    ),
    Case("leaves 15 exports unread", "one", Greedy.unread_exports, fills_library=True),
    Case("has 16 large records read at once", "one", Greedy.reads),
    Case("imports 1 MB files that swell when stored, ten at a time", "one", Greedy.imports),
    Case("does the same without a cookie", "none", Greedy.imports),
    Case("starts games of 1,000 plies, 50 at a time, without a cookie", "none", Greedy.long_games),
    Case("asks for 300 searches of 5 s, without a cookie", "none", Greedy.searches),
    Case("leaves 20 of the lab's trees unread, without a cookie", "none", Greedy.lab_trees),
    Case("opens 800 sockets, without a cookie", "none", Greedy.sockets),
    Case("leaves 500 uploads of 1 MB unfinished, without a cookie", "none", Greedy.unfinished_uploads),
    Case("leaves 1,000 requests half sent, until they are cut off", "none", Greedy.half_sent_heads, seconds=22),
    Case("does all this at once, with ever new cookies", "new", Greedy.everything, seconds=18, fills_library=True),
]
