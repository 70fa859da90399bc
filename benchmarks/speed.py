"""Prints Riverrook's speed beside Debian's Stockfish and Fairy-Stockfish. Run it on a quiet Linux machine."""

import argparse
import json
import os
import subprocess
import time
from collections.abc import Callable
from functools import partial

from engines import GAMES, ROOT, after, peer, riverrook, running

RUNS = 3
PEERS = {"chess": "stockfish", "xiangqi": "fairy-stockfish"}
PERFT_DEPTHS = {"chess": 6, "xiangqi": 5}
SAMPLED_PLIES = (0, 14, 28, 42, 56, 70)
MOVETIME_MS = 400
HASH_MIB = 64


def native_build() -> str:
    command = ["cargo", "build", "--quiet", "--release", "--bin", "riverrook", "--no-default-features"]
    environment = {**os.environ, "RUSTFLAGS": "-C target-cpu=native", "CARGO_TARGET_DIR": str(ROOT / "target/native")}
    subprocess.run(command, cwd=ROOT, env=environment, check=True)
    return str(ROOT / "target/native/release/riverrook")


def best_of(*measures: Callable[[], float]) -> list[float]:
    """The highest result of each measure. They take turns, so that a slow spell hits all of them."""
    return [max(results) for results in zip(*([measure() for measure in measures] for _ in range(RUNS)), strict=True)]


def own_perft_rate(program: str, game: str) -> float:
    report = json.loads(subprocess.check_output([program, "perft", str(PERFT_DEPTHS[game]), "--game", game, "--json"]))
    return float(report["nodes"] / report["seconds"])


def peer_perft_rate(program: str, game: str) -> float:
    with running(program, game) as engine:
        started = time.perf_counter()
        lines = engine.ask(f"position startpos\ngo perft {PERFT_DEPTHS[game]}", "Nodes searched")
        return int(lines[-1].split()[-1]) / (time.perf_counter() - started)


def sample_positions(game: str) -> list[str]:
    """Positions from one game of the peer against itself, so that they owe nothing to Riverrook."""
    moves: list[str] = []
    with running(peer(PEERS[game]), game) as engine:
        while len(moves) <= max(SAMPLED_PLIES):
            move, _ = engine.search(f"startpos moves {' '.join(moves)}", "depth 8")
            if move == "(none)":
                break
            moves.append(move)
    return [f"startpos moves {' '.join(moves[:plies])}" for plies in SAMPLED_PLIES if plies < len(moves)]


def search_rate(program: str, game: str, positions: list[str], threads: int = 1) -> float:
    with running(program, game, {"Threads": threads, "Hash": 16}) as engine:
        reports = [engine.search(position, f"movetime {MOVETIME_MS}")[1] for position in positions]
    return 1000 * sum(after(words, "nodes") for words in reports) / sum(after(words, "time") for words in reports)


def start_up_ms(program: str, game: str) -> float:
    started = time.perf_counter()
    with running(program, game):
        return 1000 * (time.perf_counter() - started)


def mib_beyond_hash(program: str, game: str) -> float:
    with running(program, game, {"Threads": 2, "Hash": HASH_MIB}) as engine:
        engine.search("startpos", "movetime 1000")
        return engine.peak_mib() - HASH_MIB


def print_rates(what: str, ours: float, other: str, theirs: float) -> None:
    print(f"| {what} | {ours / 1e6:.2f} M | {other} {theirs / 1e6:.2f} M | {ours / theirs:.2f} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-native", action="store_true", help="skip the second build, with target-cpu=native")
    native = None if parser.parse_args().no_native else native_build()
    ours = riverrook()

    print("| What | Riverrook | Beside | Ratio |\n|---|---|---|---|")
    for game in GAMES:
        name, theirs, positions = PEERS[game], peer(PEERS[game]), sample_positions(game)
        own, other = best_of(partial(own_perft_rate, ours, game), partial(peer_perft_rate, theirs, game))
        print_rates(f"{game}: perft {PERFT_DEPTHS[game]}, nodes a second", own, name, other)

        contenders = [(ours, 1), (theirs, 1), (ours, 2), *([(native, 1)] if native else [])]
        one, other, two, *tuned = best_of(*(partial(search_rate, each, game, positions, n) for each, n in contenders))
        print_rates(f"{game}: search, nodes a second", one, name, other)
        print_rates(f"{game}: search on two threads", two, "one thread", one)
        for rate in tuned:
            print_rates(f"{game}: search, default build", one, "`target-cpu=native`", rate)

        own, other = (min(start_up_ms(program, game) for _ in range(RUNS)) for program in (ours, theirs))
        print(f"| {game}: start to `readyok` | {own:.0f} ms | {name} {other:.0f} ms | |")
        own, other = (mib_beyond_hash(program, game) for program in (ours, theirs))
        print(f"| {game}: memory beyond `Hash`, two threads | {own:.0f} MiB | {name} {other:.0f} MiB | |")


if __name__ == "__main__":
    main()
