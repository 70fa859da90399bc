"""Counts the test positions that Riverrook and its peers solve, one thread each, and prints a table."""

import argparse
import re
from dataclasses import dataclass

import chess
from engines import after, data, peer, riverrook, running

SUITES = ("chess/wac", "chess/ecmgcp", "chess/arasan2024", "chess/mates", "xiangqi/mates")
PEERS = {"chess": "stockfish", "xiangqi": "fairy-stockfish"}


@dataclass
class Problem:
    fen: str
    # None if the suite names no move, so that only the score counts.
    solutions: list[str] | None
    # Negative if the side to move is the one mated.
    mate: int | None = None


def chess_problem(line: str) -> Problem:
    if mate := re.fullmatch(r"(.*) bm #(-?\d+);", line):
        return Problem(f"{mate[1]} 0 1", None, int(mate[2]))
    board, operations = chess.Board.from_epd(line)
    named = operations.get("bm") or operations["am"]
    assert isinstance(named, list)
    moves = named if "bm" in operations else [move for move in board.legal_moves if move not in named]
    return Problem(board.fen(), [move.uci() for move in moves])


def xiangqi_problem(line: str) -> Problem | None:
    """A mate whose length and first moves are proved, with ranks counted from 1."""
    fen, *rest = line.split(" ;")
    fields = dict(field.split(" ", 1) for field in rest)
    if fields["proof"] != "exact":
        return None
    moves = re.sub(r"\d", lambda rank: str(int(rank[0]) + 1), fields["bm"])
    return Problem(fen, moves.split(), int(fields["mate"]))


def solve(program: str, game: str, problems: list[Problem], limit: str) -> str:
    solved = exact = too_short = 0
    with running(program, game) as engine:
        for problem in problems:
            move, words = engine.search(f"fen {problem.fen}", limit)
            mate = after(words, "mate") if "mate" in words else 0
            sees_mate = mate * (problem.mate or 0) > 0
            solved += sees_mate if problem.solutions is None else move in problem.solutions
            exact += mate == problem.mate
            too_short += sees_mate and abs(mate) < abs(problem.mate or 0)
    return f"{solved}; {exact} exact, {too_short} too short" if problems[0].mate else str(solved)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help="only those whose names hold one of these texts")
    parser.add_argument("--only", choices=["riverrook", "peer"], help="only this engine")
    parser.add_argument("--limit", default="movetime 1000", help="what follows `go` (default: %(default)s)")
    arguments = parser.parse_args()
    print("| Suite | Positions | Riverrook | Peer |\n|---|--:|--:|--:|")
    for suite in SUITES:
        if not any(text in suite for text in arguments.suites or [""]):
            continue
        game, lines = suite.split("/")[0], data(f"{suite}.epd").read_text().splitlines()
        problems = list(filter(None, map(chess_problem if game == "chess" else xiangqi_problem, lines)))
        ours = "" if arguments.only == "peer" else solve(riverrook(), game, problems, arguments.limit)
        theirs = "" if arguments.only == "riverrook" else solve(peer(PEERS[game]), game, problems, arguments.limit)
        print(f"| {suite} | {len(problems)} | {ours} | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
