"""Measures the server: first load, moves, and in public mode a crowd and abuse.

It starts its own servers on loopback, with libraries in a temporary folder. Linux only, for /proc.
"""

import argparse
import json
import random
import re
import tempfile
import threading
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from abuse import abuse
from local_server import DEPTH_4, HUMAN, Client, engine_reply, peak_mib, serve, spread
from websockets.sync.client import connect

GAMES = ["chess", "xiangqi"]
CROWD_MOVES = 10


def first_load(binary: str, folder: Path) -> None:
    """Follows every asset that the page or another asset names, so it counts more than any one view loads."""
    with serve(binary, folder / "load") as (port, _):
        client, paths, size = Client(port), ["/play"], 0
        for path in paths:
            client.headers = {}
            names = re.findall(rb"[\w.-]+-[\w-]{8}\.(?:js|css|woff2|svg|png)\b", client.fetch(path))
            paths += sorted({f"/assets/{name.decode()}" for name in names} - set(paths))
            client.headers = {"Accept-Encoding": "gzip"}
            size += len(client.fetch(path))
    print(f"first load: at most {size / 1000:.0f} KB compressed, in {len(paths)} files")


def moves(binary: str, folder: Path) -> None:
    with (
        serve(binary, folder / "moves") as (port, _),
        connect(f"ws://127.0.0.1:{port}/api/socket", proxy=None, max_queue=None) as socket,
    ):
        client, rng = Client(port), random.Random(1)
        for kind in GAMES:
            socket.send(json.dumps({"type": "analyse", "id": 1, "position": {"game": kind}}))
            socket.recv()
            times: list[float] = []
            while len(times) < 500:
                game = client.call("/api/games", {"white": HUMAN, "black": HUMAN, "position": {"game": kind}})
                while game["position"]["legal"] and game["revision"] < 125:
                    game = client.move(game, rng)
                    times.append(client.milliseconds)
            print(f"{kind} move while the engine thinks: {spread(times)}")


def watch_health(port: int, until: Path) -> list[float]:
    """Runs in a process of its own, so that it times the server and not the crowd's interpreter."""
    client, times = Client(port), []
    while not until.exists():
        client.fetch("/api/health")
        times.append(client.milliseconds)
        time.sleep(0.005)
    return times


def visit(port: int, number: int, together: threading.Barrier, waits: list[float]) -> None:
    """Asks once for a move, then plays a game against depth 4 with no pause for thought, as the page would."""
    client, rng, kind = Client(port), random.Random(number), GAMES[number % 2]
    together.wait()
    client.call(f"/api/move?game={kind}&depth=4")
    waits.append(client.milliseconds)
    game = client.call("/api/games", {"white": HUMAN, "black": DEPTH_4, "position": {"game": kind}})
    with client.follow(game) as socket:
        while game["position"]["legal"] and game["revision"] < 2 * CROWD_MOVES:
            start = time.perf_counter()
            game = engine_reply(socket, client.move(game, rng))
            waits.append((time.perf_counter() - start) * 1e3)


def crowd(binary: str, folder: Path) -> None:
    visitors = 200
    with serve(binary, folder / "crowd", "--public") as (port, pid), ProcessPoolExecutor(1) as watcher:
        health = watcher.submit(watch_health, port, folder / "done")
        waits: list[float] = []
        together, start = threading.Barrier(visitors), time.perf_counter()
        with ThreadPoolExecutor(visitors) as pool:
            visits = [pool.submit(visit, port, number, together, waits) for number in range(visitors)]
        seconds = time.perf_counter() - start
        (folder / "done").touch()
        failures = [visit.exception() for visit in visits if visit.exception()]
        print(f"crowd: {visitors - len(failures)} of {visitors} answered throughout, in {seconds:.1f} s", *failures[:1])
        print(f"crowd: wait for the engine's move: {spread(waits)}")
        print(f"crowd: peak memory {peak_mib(pid):.0f} MiB; /api/health: {spread(health.result())}")


def main() -> None:
    parts = ["load", "moves", "crowd", "abuse"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/riverrook")
    parser.add_argument("--only", choices=parts, action="append")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        for name, part in zip(parts, [first_load, moves, crowd, abuse], strict=True):
            if name in (arguments.only or parts):
                part(arguments.binary, Path(folder))


if __name__ == "__main__":
    main()
