"""How a public server treats its other visitors while one client takes all that it can.

Each case has a fresh server. Two visitors play meanwhile: one at the greedy client's own address, and one at another.
"""

import asyncio
import random
import resource
import sys
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from greedy import CASES, Case, Greedy
from local_server import DEPTH_4, HUMAN, Client, engine_reply, peak_mib, serve

LONGEST_WAIT_MS = 500
MOST_MEMORY_MIB = 400
PAUSE_SECONDS = 0.1


@dataclass
class Waits:
    """In milliseconds: until a move is confirmed, and until the engine has replied to it."""

    moves: list[float] = field(default_factory=list)
    replies: list[float] = field(default_factory=list)


def play(port: int, address: str, begun: Path, ended: Path) -> Waits:
    """Arrives as the page does, once the abuse has begun, and plays short games until it ends. A refusal raises."""
    while not begun.exists():
        time.sleep(0.01)
    client, rng, waits = Client(port, address), random.Random(1), Waits()
    client.call("/api/server")
    while not ended.exists():
        game = client.call("/api/games", {"white": HUMAN, "black": DEPTH_4})
        with client.follow(game) as socket:
            while game["position"]["legal"] and game["revision"] < 20 and not ended.exists():
                start = time.perf_counter()
                game = engine_reply(socket, client.move(game, rng))
                waits.moves.append(client.milliseconds)
                waits.replies.append((time.perf_counter() - start) * 1e3)
                time.sleep(PAUSE_SECONDS)
    return waits


def take(port: int, case: Case, begun: Path, ended: Path) -> Counter[str]:
    """Runs in a process of its own, so that the players time the server and not this interpreter."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    try:
        return asyncio.run(Greedy(port, case.cookies).run(case, begun.touch))
    finally:
        begun.touch()
        ended.touch()


def measure(binary: str, folder: Path, case: Case) -> bool:
    """Prints a row of the table, and says whether it meets the targets."""
    folder.mkdir()
    marks = folder / "begun", folder / "ended"
    # A client that makes up cookies can use up its address's share, and so shut out its neighbours.
    addresses = ["127.0.0.2"] if case.cookies == "new" else ["127.0.0.1", "127.0.0.2"]
    with serve(binary, folder / "data", "--public") as (port, pid), ProcessPoolExecutor(1) as process:
        answers = process.submit(take, port, case, *marks)
        with ThreadPoolExecutor() as threads:
            players = list(threads.map(lambda address: play(port, address, *marks), addresses))
        memory = peak_mib(pid)
    stored = (folder / "data/library.sqlite").stat().st_size / 2**20
    moves = [wait for player in players for wait in player.moves]
    reply = max(wait for player in players for wait in player.replies)
    counts = ", ".join(f"{count} {answer}" for answer, count in sorted(answers.result().items()))
    print(f"| {case.name} | {max(moves):.0f} ms | {reply:.0f} ms | {memory:.0f} MiB | {stored:.0f} MiB |", flush=True)
    print(f"  {len(moves)} moves were played, and the client got {counts or 'no answer'}", file=sys.stderr)
    return reply <= LONGEST_WAIT_MS and memory < MOST_MEMORY_MIB


def abuse(binary: str, folder: Path) -> None:
    print("| The client | Slowest move | With the engine's reply | Peak memory | Library |\n|---|--:|--:|--:|--:|")
    missed = [case.name for number, case in enumerate(CASES) if not measure(binary, folder / f"abuse{number}", case)]
    if missed:
        raise SystemExit(f"past {LONGEST_WAIT_MS} ms or {MOST_MEMORY_MIB} MiB: {'; '.join(missed)}")
