"""Scores random small endings, with no tablebase given. A draw should be within a pawn, and a win over two.

Chess is checked against Syzygy, through python-chess. Xiangqi is checked against the textbooks' verdicts, which hold
for a defence that is set: the starts have the guards on their usual points, pawns still high, and nothing under attack.
Even so a start may allow a quick mate, so a draw counts as won where Fairy-Stockfish finds one.
"""

import argparse
import random
import re
from collections import Counter

import chess
import chess.syzygy
import pyffish
from engines import Engine, after, data, peer, riverrook, running

# Red's pieces in capitals, and whether Red wins.
TEXTBOOK = {
    **dict.fromkeys(["P", "N", "R", "CA", "Na", "Raa", "Rbb", "Raab", "Rabb", "CAa", "CAaa", "PPaa", "PPbb"], True),
    **dict.fromkeys(["Rn", "Rnaa", "Rp"], True),
    **dict.fromkeys(["C", "Ca", "Pa", "Pb", "Naa", "Nab", "Nbb", "Raabb", "CAbb", "CAaabb", "PPaabb"], False),
    **dict.fromkeys(["Rr", "Nn", "Cc", "RAABBaabb"], False),
}
# Points as (row from Black's side, file). The first guard of a kind takes one of the first list, and the second one of
# the second.
GUARD_POINTS = {
    "a": ([(1, 4)], [(0, 3), (0, 5)]),
    "b": ([(2, 4)], [(0, 2), (0, 6), (4, 2), (4, 6)]),
    "A": ([(8, 4)], [(9, 3), (9, 5)]),
    "B": ([(7, 4)], [(9, 2), (9, 6)]),
}
ROWS = {"P": (3, 4), "p": (5, 6)}


def chess_start(rng: random.Random) -> chess.Board:
    while True:
        board = chess.Board.empty()
        pieces = map(chess.Piece.from_symbol, ["K", "k", *rng.choices("PNBRQpnbrq", k=rng.choice([1, 2, 2, 2, 2]))])
        board.set_piece_map(dict(zip(rng.sample(chess.SQUARES, 4), pieces, strict=False)))
        board.turn = rng.random() < 0.5
        if board.is_valid() and not board.is_game_over():
            return board


def xiangqi_start(pieces: str, rng: random.Random) -> str:
    while True:
        points = [(0, rng.choice([3, 4, 5])), (9, rng.choice([3, 4, 5]))]
        for place, piece in enumerate(pieces):
            rows = ROWS.get(piece, range(5, 10) if piece.isupper() else range(5))
            anywhere = [(row, file) for row in rows for file in range(9)]
            points.append(
                rng.choice(GUARD_POINTS[piece][pieces[:place].count(piece)] if piece in GUARD_POINTS else anywhere)
            )
        placed = dict(zip(points, f"kK{pieces}", strict=True))
        rows_text = "/".join("".join(placed.get((row, file), ".") for file in range(9)) for row in range(10))
        board = re.sub(r"\.+", lambda gap: str(len(gap[0])), rows_text)
        if (
            len(placed) == len(points)
            and not kings_face(placed)
            and all(is_quiet(f"{board} {side} - - 0 1") for side in "wb")
        ):
            return f"{board} {rng.choice('wb')} - - 0 1"


def kings_face(placed: dict[tuple[int, int], str]) -> bool:
    return any([placed[point] for point in sorted(placed) if point[1] == file] == ["k", "K"] for file in range(9))


def is_quiet(fen: str) -> bool:
    moves = pyffish.legal_moves("xiangqi", fen, [])
    takes = any(pyffish.is_capture("xiangqi", fen, [], move) for move in moves)
    return bool(moves) and not takes and not pyffish.gives_check("xiangqi", fen, [])


def agrees(engine: Engine, fen: str, result: int, nodes: int) -> bool:
    """`result` is 1, 0 or -1 for the side to move."""
    _, info = engine.search(f"fen {fen}", f"nodes {nodes}")
    score = 10_000 * after(info, "mate") if "mate" in info else after(info, "cp")
    return abs(score) < 100 if result == 0 else result * score > 200


def mate_found(engine: Engine, fen: str) -> int:
    _, info = engine.search(f"fen {fen}", "nodes 100000")
    return max(-1, min(1, after(info, "mate"))) if "mate" in info else 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chess", type=int, default=1000, help="positions in all")
    parser.add_argument("--xiangqi", type=int, default=20, help="positions of each ending")
    parser.add_argument("--nodes", type=int, default=50_000)
    arguments, rng = parser.parse_args(), random.Random(1)
    counts: Counter[tuple[str, bool, bool]] = Counter()
    with running(riverrook(), "chess") as engine, chess.syzygy.open_tablebase(str(data("chess/syzygy"))) as tables:
        for board in (chess_start(rng) for _ in range(arguments.chess)):
            result = int(tables.probe_wdl(board) / 2)
            counts["chess", result != 0, agrees(engine, board.fen(), result, arguments.nodes)] += 1
    with running(riverrook(), "xiangqi") as engine, running(peer("fairy-stockfish"), "xiangqi") as fairy:
        for pieces, wins in TEXTBOOK.items():
            for fen in (xiangqi_start(pieces, rng) for _ in range(arguments.xiangqi)):
                result = (1 if " w " in fen else -1) if wins else mate_found(fairy, fen)
                is_right = agrees(engine, fen, result, arguments.nodes)
                counts["xiangqi", result != 0, is_right] += 1
                if not is_right:
                    print(f"{pieces}, a {'win' if wins else 'draw'} by the textbook: {fen}")
    for game, wins in sorted({key[:2] for key in counts}):
        right, total = counts[game, wins, True], counts[game, wins, True] + counts[game, wins, False]
        print(f"{game} {'wins' if wins else 'draws'}: {right} of {total}, {right / total:.1%}")


if __name__ == "__main__":
    main()
