"""Counts the tactical positions that Riverrook and Fairy-Stockfish solve, one thread each."""

import argparse
import re
from dataclasses import dataclass

import chess
from engines import GAMES, after, data, peer, riverrook, running


@dataclass
class Problem:
    fen: str
    solutions: list[str]
    mate: int | None = None


def chess_problems() -> list[Problem]:
    problems = []
    for line in data("chess/wac.epd").read_text().splitlines():
        board, operations = chess.Board.from_epd(line)
        moves = operations["bm"]
        assert isinstance(moves, list)
        problems.append(Problem(board.fen(), [move.uci() for move in moves]))
    return problems


def xiangqi_problems() -> list[Problem]:
    """The mates whose length and first moves are proved, with ranks counted from 1."""
    problems = []
    for line in data("xiangqi/mates.epd").read_text().splitlines():
        fen, *rest = line.split(" ;")
        fields = dict(field.split(" ", 1) for field in rest)
        if fields["proof"] == "exact":
            moves = re.sub(r"\d", lambda rank: str(int(rank[0]) + 1), fields["bm"])
            problems.append(Problem(fen, moves.split(), int(fields["mate"])))
    return problems


def solve(program: str, game: str, problems: list[Problem], limit: str) -> str:
    missed, exact = [], 0
    with running(program, game) as engine:
        for number, problem in enumerate(problems, 1):
            move, words = engine.search(f"fen {problem.fen}", limit)
            if move not in problem.solutions:
                missed.append(number)
            elif "mate" in words and after(words, "mate") == problem.mate:
                exact += 1
    distances = f", {exact} with the exact distance" if problems[0].mate else ""
    return f"{len(problems) - len(missed)} of {len(problems)}{distances}; missed {missed}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--only", choices=["riverrook", "peer"], help="only this engine")
    parser.add_argument("--limit", default="movetime 1000", help="what follows `go` (default: %(default)s)")
    arguments = parser.parse_args()
    for game in [arguments.game] if arguments.game else GAMES:
        problems = chess_problems() if game == "chess" else xiangqi_problems()
        if arguments.only != "peer":
            print(f"{game}, Riverrook: {solve(riverrook(), game, problems, arguments.limit)}", flush=True)
        if arguments.only != "riverrook":
            print(f"{game}, Fairy-Stockfish: {solve(peer('fairy-stockfish'), game, problems, arguments.limit)}")


if __name__ == "__main__":
    main()
