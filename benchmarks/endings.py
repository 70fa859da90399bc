"""Plays won endings from random starts without tablebases. Riverrook and a peer each attack once from every start."""

import argparse
import random
import re
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import chess
from engines import peer, riverrook
from ladder import FAIRY_OPTIONS

PALACE_FILES = range(3, 6)
ADVISOR_POINTS = [(0, 3), (0, 5), (1, 4), (2, 3), (2, 5)]


def against_bare_king(pieces: str, rng: random.Random) -> str:
    """White is to move, has no two bishops on one colour, and has nothing within the other king's reach."""
    while True:
        board = chess.Board.empty()
        squares = rng.sample(chess.SQUARES, len(pieces) + 2)
        board.set_piece_map(dict(zip(squares, map(chess.Piece.from_symbol, f"kK{pieces}"), strict=True)))
        bishops_differ = board.bishops.bit_count() < 2 or (board.bishops & chess.BB_DARK_SQUARES).bit_count() == 1
        if board.is_valid() and bishops_differ and not board.attacks_mask(squares[0]) & board.occupied_co[chess.WHITE]:
            return board.fen()


def chariot_against_advisors(rng: random.Random) -> str:
    """Red is to move. The generals stand on different files, and the chariot is at home and off the other's file."""
    black_file, red_file = rng.sample(PALACE_FILES, 2)
    placed = {(rng.randrange(3), black_file): "k", (rng.randrange(7, 10), red_file): "K"}
    placed |= dict.fromkeys(rng.sample([point for point in ADVISOR_POINTS if point not in placed], 2), "a")
    at_home = [(row, file) for row in range(5, 10) for file in range(9) if file != black_file]
    placed[rng.choice([point for point in at_home if point not in placed])] = "R"
    rows = "/".join("".join(placed.get((row, file), ".") for file in range(9)) for row in range(10))
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), rows) + " w - - 0 1"


ENDINGS: dict[str, tuple[str, Callable[[random.Random], str]]] = {
    "Queen": ("chess", partial(against_bare_king, "Q")),
    "Rook": ("chess", partial(against_bare_king, "R")),
    "Two bishops": ("chess", partial(against_bare_king, "BB")),
    "Bishop and knight": ("chess", partial(against_bare_king, "BN")),
    "Chariot against two advisors": ("xiangqi", chariot_against_advisors),
}


def play(game: str, starts: list[str], clock: str) -> list[int]:
    """The attacks that Riverrook won, and those that the peer did."""
    opponent = peer("stockfish") if game == "chess" else peer("fairy-stockfish") + FAIRY_OPTIONS
    with tempfile.TemporaryDirectory() as folder:
        openings, games = Path(folder, "starts.epd"), Path(folder, "games.pgn")
        openings.write_text("\n".join(starts))
        terms = ["--game", game, "--tc", clock, "--games", str(2 * len(starts)), "--openings", str(openings)]
        players = ["engine=riverrook,name=ours", f"command={opponent},name=theirs"]
        subprocess.run([riverrook(), "match", *players, *terms, "--pgn", str(games)], capture_output=True, check=True)
        results = re.findall(r'\[(?:White|Red) "(\w+)"\].*?\[Result "(.*?)"\]', games.read_text(), re.DOTALL)
    return [results.count((attacker, "1-0")) for attacker in ("ours", "theirs")]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--starts", type=int, default=20, help="for each ending (default: %(default)s)")
    parser.add_argument("--tc", default="2+0.02", help="the clock (default: %(default)s)")
    arguments, rng = parser.parse_args(), random.Random(0)
    print("| Ending | Starts | Riverrook wins | The peer wins |\n|---|--:|--:|--:|")
    for name, (game, random_start) in ENDINGS.items():
        ours, theirs = play(game, [random_start(rng) for _ in range(arguments.starts)], arguments.tc)
        print(f"| {name} | {arguments.starts} | {ours} | {theirs} |", flush=True)


if __name__ == "__main__":
    main()
