"""Prints the speed of one perft, written in Python, on Riverrook's board, python-chess's and pyffish.

Install a release wheel first: scripts/release wheel && scripts/python -m pip install --force-reinstall dist/*.whl
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Any

import chess
import pyffish
import riverrook

RUNS = 3
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"
# pyffish takes milliseconds a position, so it gets the shallower trees.
CASES = [
    ("chess start", "python-chess", chess.STARTING_FEN, 4),
    ("chess Kiwipete", "python-chess", KIWIPETE, 3),
    ("chess start", "pyffish", chess.STARTING_FEN, 3),
    ("xiangqi start", "pyffish", riverrook.Board(game="xiangqi").fen(), 3),
]


class PyffishBoard:
    """pyffish has no board, but takes a FEN and moves. Pushing and popping cost it next to nothing."""

    def __init__(self, fen: str) -> None:
        self.variant, self.fen = riverrook.Board(fen).game, fen
        self.moves: list[str] = []
        self.push, self.pop = self.moves.append, self.moves.pop

    @property
    def legal_moves(self) -> Any:
        return pyffish.legal_moves(self.variant, self.fen, self.moves)


def perft(board: Any, depth: int, plays_last_ply: bool) -> int:
    if depth == 0:
        return 1
    if depth == 1 and not plays_last_ply:
        return len(list(board.legal_moves))
    leaves = 0
    for move in board.legal_moves:
        board.push(move)
        leaves += perft(board, depth - 1, plays_last_ply)
        board.pop()
    return leaves


def timed(count: Callable[[], int]) -> tuple[float, int]:
    started = time.process_time()
    leaves = count()
    return time.process_time() - started, leaves


def main() -> None:
    peers: dict[str, Callable[[str], Any]] = {"python-chess": chess.Board, "pyffish": PyffishBoard}
    print("| Perft | Last ply | Riverrook, leaves a second | Beside | Ratio |\n|---|---|--:|--:|--:|")
    for name, peer, fen, depth in CASES:
        for plays_last_ply in (True, False):
            counts = [partial(perft, new(fen), depth, plays_last_ply) for new in (riverrook.Board, peers[peer])]
            runs = [[timed(count) for count in counts] for _ in range(RUNS)]
            (ours, leaves), (theirs, their_leaves) = map(min, zip(*runs, strict=True))
            assert leaves == their_leaves, f"{name}: {leaves} leaves, but {their_leaves} by {peer}"
            how = "played" if plays_last_ply else "counted"
            rates = f"{leaves / ours:,.0f} | {peer} {leaves / theirs:,.0f} | {theirs / ours:.1f}"
            print(f"| {name}, depth {depth} | {how} | {rates} |", flush=True)


if __name__ == "__main__":
    main()
