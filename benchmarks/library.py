"""Measures the library at 100,000 and at 1,000,000 games that all differ: import, searches, explorer and report."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from engines import GAMES
from local_server import Client, serve

# The generator gives this player about 9,000 games in a million.
PLAYER = "player 00000"
SEARCHES: dict[str, dict[str, str]] = {
    "no condition": {},
    "a player": {"player": PLAYER},
    "a player as Black since 2000": {"player": PLAYER, "side": "black", "from": "2000"},
    "no such player": {"player": "nobody"},
    "words of an event": {"text": "open 499 1999"},
    "a word of every game": {"text": "open"},
    "an opening": {"opening": "pawn"},
    "a collection, in order": {"collection": "games"},
    "all, by White": {"sort": "white"},
    "all, by event": {"sort": "event"},
    "all, by date": {"sort": "date", "reverse": "true"},
    "all at once": {"player": "player", "text": "open", "collection": "games", "from": "1980", "sort": "white"},
}


def fill(binary: str, game: str, count: int, folder: Path) -> None:
    file = folder / "games.pgn"
    folder.mkdir(parents=True)
    with file.open("w") as output:
        generator = ["cargo", "run", "--quiet", "--release", "--package", "riverrook-rules", "--example"]
        subprocess.run([*generator, "random_games", game, str(count)], stdout=output, check=True)
    start = time.perf_counter()
    with subprocess.Popen(
        [binary, "library", "import", file, "--data", folder, "--json"], stdout=subprocess.PIPE
    ) as run:
        assert run.stdout and json.load(run.stdout)["imported"] == count
        usage = os.wait4(run.pid, 0)[2]
    seconds, processor = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    print(
        f"  import: {count / seconds:.0f} a second, {count / processor:.0f} a processor second, in "
        f"{usage.ru_maxrss / 1024:.0f} MiB; {file.stat().st_size / 1e6:.0f} MB of PGN make a library of "
        f"{(folder / 'library.sqlite').stat().st_size / 1e6:.0f} MB",
        flush=True,
    )
    file.unlink()


def measure(client: Client, name: str, path: str, body: object = None) -> Any:
    times = []
    for _ in range(5):
        answer = client.call(path, body)
        times.append(client.milliseconds)
    found = answer.get("total", answer["games"])
    print(f"  {name}: {found} games, median {statistics.median(times):.0f} ms, worst {max(times):.0f}", flush=True)
    return answer


def explore(client: Client, game: str) -> None:
    """Follows the commonest line."""
    moves: list[str] = []
    for plies in (0, 1, 4, 10, 20):
        position = {"game": game, "moves": moves}
        while len(moves) < plies:
            moves.append(client.call("/api/explorer", {"position": position})["moves"][0]["move"])
        measure(client, f"explorer after {plies} plies", "/api/explorer", {"position": position})
    for name in ("a player", "a player as Black since 2000"):
        measure(client, f"explorer for {name}", "/api/explorer", {"position": {"game": game}, "search": SEARCHES[name]})


def report(binary: str, folder: Path) -> None:
    """Reviews games of the busiest player, which is quick with few nodes and leaves the report as much to read."""
    search = {"player": PLAYER, "side": "white", "from": "2010"}
    flags = [f"--{name}={value}" for name, value in search.items()]
    subprocess.run([binary, "library", "review", *flags, "--nodes", "50", "--data", folder], check=True)
    times = []
    for _ in range(5):
        start = time.perf_counter()
        printed = subprocess.check_output([binary, "library", "report", *flags, "--json", "--data", folder])
        times.append(time.perf_counter() - start)
    print(f"  report on {json.loads(printed)['games']} games: median {statistics.median(times):.2f} s", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default="target/release/riverrook")
    parser.add_argument("--game", choices=GAMES, action="append")
    parser.add_argument("--games", type=int, action="append", metavar="COUNT")
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="keep the libraries here, and use them again")
    arguments = parser.parse_args()
    for game in arguments.game or GAMES:
        for count in arguments.games or [100_000, 1_000_000]:
            print(f"{game}, {count} games", flush=True)
            with tempfile.TemporaryDirectory() as scratch:
                folder = (arguments.keep or Path(scratch)) / f"{game}-{count}"
                if not folder.exists():
                    fill(arguments.binary, game, count, folder)
                with serve(arguments.binary, folder) as (port, _):
                    client = Client(port)
                    explore(client, game)
                    for name, query in SEARCHES.items():
                        measure(client, f"search for {name}", f"/api/games?{urlencode(query)}")
                report(arguments.binary, folder)


if __name__ == "__main__":
    main()
