"""Counts the test positions that Riverrook and its peers solve, one thread each, and prints a table."""

import argparse
import json
import re
import subprocess
from typing import Any

from engines import data, peer, riverrook

SUITES = ("chess/wac", "chess/ecmgcp", "chess/arasan2024", "chess/mates", "xiangqi/mates")
PEERS = {"chess": "stockfish", "xiangqi": "fairy-stockfish"}


def solve(lines: list[str], player: str, limit: str) -> str:
    name, value = limit.split()
    command = [riverrook(), "solve", "-", "--engine", player, f"--{name}", value, "--json"]
    report = json.loads(subprocess.check_output(command, input="\n".join(lines).encode()))
    mates = [mate for mate in map(mate_lengths, report["positions"]) if mate]
    if not mates:
        return str(report["solved"])
    seen = [(abs(stated), abs(announced)) for stated, announced in mates if stated * announced > 0]
    exact = sum(announced == stated for stated, announced in seen)
    too_short = sum(announced < stated for stated, announced in seen)
    return f"{report['solved']}; {len(seen)} mates seen, {exact} exact, {too_short} too short"


def mate_lengths(position: dict[str, Any]) -> tuple[int, int] | None:
    """The mate that the suite states and the one that the engine announced, or 0, both for the side to move."""
    stated = re.search(r"dm (-?\d+)", position["expected"] or "")
    if not stated:
        return None
    sign = -1 if position["fen"].split()[1] == "b" else 1
    return int(stated[1]), sign * (position["score"] or {}).get("mate", 0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="only those whose names hold one of these texts")
    parser.add_argument("--only", choices=["riverrook", "peer"], help="only this engine")
    parser.add_argument("--limit", default="movetime 1000", help="depth, nodes or movetime (default: %(default)s)")
    arguments = parser.parse_args()
    print("| Suite | Positions | Riverrook | Peer |\n|---|--:|--:|--:|")
    for suite in SUITES:
        if not any(text in suite for text in arguments.suites or [""]):
            continue
        # Some xiangqi mates are not proved to be the shortest, and may have other first moves.
        lines = [line for line in data(f"{suite}.epd").read_text().splitlines() if ";proof bound" not in line]
        ours = "" if arguments.only == "peer" else solve(lines, "engine=riverrook", arguments.limit)
        theirs = ""
        if arguments.only != "riverrook":
            theirs = solve(lines, f"command={peer(PEERS[suite.split('/')[0]])}", arguments.limit)
        print(f"| {suite} | {len(lines)} | {ours} | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
