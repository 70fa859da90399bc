"""Prints the speed of the lab's minimax beside the same search on python-chess, and its memory by the size of the tree.

Speeds are in processor time, so other work on the machine matters little. It needs Linux and GNU time.
"""

import json
import resource
import subprocess
import time
from typing import Any

import chess
from engines import GAMES, riverrook

RUNS = 5
DEPTHS = {"chess": 5, "xiangqi": 4}
PYTHON_DEPTH = 3
MATE = 1_000_000
MEMORY_DEPTHS = {"minimax": (2, 4, 6), "transposition": (6, 8, 9)}


class Minimax:
    """Minimax as a careful student writes it: mate and stalemate at every node, and the tables summed at each leaf."""

    def __init__(self, table_file: str) -> None:
        self.leaves = 0
        self.tables: list[tuple[chess.PieceType, chess.Color, list[int]]] = []
        for section in table_file.split("\n\n")[1:]:
            name, value, *bonuses = section.split()
            piece = chess.PIECE_NAMES.index(name)
            scores = [int(value) + int(bonus) for bonus in bonuses]
            self.tables.append((piece, chess.WHITE, [scores[chess.square_mirror(at)] for at in chess.SQUARES]))
            self.tables.append((piece, chess.BLACK, [-score for score in scores]))

    def evaluate(self, board: chess.Board) -> int:
        score = 0
        for piece, color, table in self.tables:
            for square in chess.scan_forward(board.pieces_mask(piece, color)):
                score += table[square]
        return score

    def search(self, board: chess.Board, depth: int) -> int:
        if not any(board.generate_legal_moves()):
            self.leaves += 1
            return (MATE + depth) * (-1 if board.turn else 1) if board.is_check() else 0
        if depth == 0:
            self.leaves += 1
            return self.evaluate(board)
        values = []
        for move in list(board.legal_moves):
            board.push(move)
            values.append(self.search(board, depth - 1))
            board.pop()
        return max(values) if board.turn else min(values)


def lab(program: str, game: str, algorithm: str, depth: int) -> tuple[dict[str, Any], float]:
    """A row, and the processor time that it took, the program's start and its estimates included."""
    command = [program, "lab", "--json", "--game", game, "--algorithm", algorithm, "--depth", str(depth)]
    before = children_seconds()
    (run,) = json.loads(subprocess.check_output(command, stderr=subprocess.DEVNULL))["runs"]
    return run, children_seconds() - before


def children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def own_rate(program: str, game: str) -> float:
    run, seconds = lab(program, game, "minimax", DEPTHS[game])
    return float(run["leaves"] / seconds)


def python_rate(table_file: str, expected: dict[str, Any]) -> float:
    minimax = Minimax(table_file)
    started = time.process_time()
    score = minimax.search(chess.Board(), PYTHON_DEPTH)
    seconds = time.process_time() - started
    assert ({"cp": score}, minimax.leaves) == (expected["score"], expected["leaves"]), "it is not the same search"
    return minimax.leaves / seconds


def peak_mib(program: str, algorithm: str, depth: int) -> tuple[int, float]:
    """A search's nodes and peak memory. GNU time starts it, since a child of Python inherits Python's peak."""
    command = ["time", "--format=%M", program, "lab", "--json", "--algorithm", algorithm, "--depth", str(depth)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    return json.loads(done.stdout)["runs"][0]["nodes"], int(done.stderr.split()[-1]) / 1024


def main() -> None:
    program = riverrook()
    table_file = subprocess.check_output([program, "eval", "--print-tables"], text=True)
    expected, _ = lab(program, "chess", "minimax", PYTHON_DEPTH)
    # The three take turns, so that a slow spell hits all of them.
    rounds = [[python_rate(table_file, expected), *(own_rate(program, game) for game in GAMES)] for _ in range(RUNS)]
    python, own, xiangqi = (max(rates) for rates in zip(*rounds, strict=True))
    print(f"Minimax with tables from the start position, one thread, leaves a second, best of {RUNS}")
    print(f"  python-chess {chess.__version__:8} {python:12,.0f}")
    print(f"  Riverrook, chess      {own:12,.0f}  {own / python:,.0f} times python-chess (target 500)")
    print(f"  Riverrook, xiangqi    {xiangqi:12,.0f}  {xiangqi / own:.2f} of chess (target 0.33)")
    print("Peak memory")
    for algorithm, depths in MEMORY_DEPTHS.items():
        for depth in depths:
            nodes, mib = peak_mib(program, algorithm, depth)
            print(f"  {algorithm:13} depth {depth} {nodes:12,} nodes {mib:6.1f} MiB")


if __name__ == "__main__":
    main()
