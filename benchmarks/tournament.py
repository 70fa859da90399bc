"""Prints a tournament's own cost a move beside python-chess's, its memory, and its ratings beside statsmodels'.

Costs are in processor time, without the engines'. It needs Linux and `pip install statsmodels`.
"""

import json
import math
import os
import subprocess
import tempfile
import time
from pathlib import Path

import chess.engine
import chess.pgn
import numpy as np
import psutil  # type: ignore[import-untyped]
import statsmodels.api as sm  # type: ignore[import-not-found]
from engines import riverrook

GAMES_A_PAIR = 10
MOST_MOVES = 60
ELO_PER_LOGIT = 400 / math.log(10)


def read_games(path: Path) -> list[chess.pgn.Game]:
    with path.open() as file:
        return list(iter(lambda: chess.pgn.read_game(file), None))


def own_cost(program: str, folder: Path) -> float:
    """Seconds a move among three outside engines, with the PGN and the job file written."""
    pgn, players = folder / "cost.pgn", [f"command={program},depth=1"] * 3
    flags = ["--games", str(GAMES_A_PAIR), "--max-moves", str(MOST_MOVES), "--seed", "1", "--pgn", str(pgn)]
    command = [program, "tournament", *players, *flags]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        # Until the process is reaped, its own time can be told from its children's.
        os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
        times = psutil.Process(process.pid).cpu_times()
    moves = sum(node.emt() is not None for game in read_games(pgn) for node in game.mainline())
    return float(times.user + times.system) / moves


def python_cost(program: str, folder: Path) -> float:
    """The same for a loop over python-chess, from the same openings."""
    games, moves = read_games(folder / "cost.pgn"), 0
    start = chess.engine.SimpleEngine.popen_uci
    with start(program) as white, start(program) as black, (folder / "python.pgn").open("w") as pgn:
        started = time.process_time()
        for game in games:
            board = chess.Board()
            for node in game.mainline():
                if node.emt() is None:
                    board.push(node.move)
            last = board.ply() + 2 * MOST_MOVES
            while board.ply() < last and not (board.is_game_over() or board.is_repetition()):
                engine = white if board.turn else black
                played = engine.play(board, chess.engine.Limit(depth=1), game=game, info=chess.engine.INFO_SCORE)
                assert played.move
                board.push(played.move)
                moves += 1
            print(chess.pgn.Game.from_board(board), end="\n\n", file=pgn)
        return (time.process_time() - started) / moves


def print_memory(program: str, folder: Path) -> None:
    """Five random players, whose games all differ. The peak would only show the program's start."""
    flags = ["--games", "20000", "--moves", "e4", "--max-moves", "3", "--job", str(folder / "memory.job")]
    command = [program, "tournament", *["algorithm=random"] * 5, *flags]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr
        for games, _ in zip(range(1, 100_001), process.stderr, strict=False):
            if games in (1000, 10_000, 100_000):
                print(f"{games:7,} games  {psutil.Process(process.pid).memory_info().rss / 2**20:.1f} MiB", flush=True)
        process.kill()


def largest_rating_gap(program: str, folder: Path, pairings: list[str]) -> float:
    """Between the tournament's ratings and a binomial regression on the games in its PGN."""
    players = [f"engine=riverrook,hash=1,nodes={nodes}" for nodes in (60, 30, 40, 50, 80, 100)]
    pgn = folder / f"ratings{len(pairings)}.pgn"
    flags = ["--games", "16", "--adjudicate", "--seed", "1", "--pgn", str(pgn), "--json", *pairings]
    table = json.loads(subprocess.check_output([program, "tournament", *players, *flags], stderr=subprocess.DEVNULL))
    names, games = [player["name"] for player in table["players"]], [game.headers for game in read_games(pgn)]
    seats = [[(game["White"] == name) - (game["Black"] == name) for name in names[1:]] for game in games]
    points = [{"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[game["Result"]] for game in games]
    fitted = ELO_PER_LOGIT * np.append(0, sm.GLM(points, seats, family=sm.families.Binomial()).fit().params)
    return float(np.abs(fitted - fitted.mean() - [player["elo"] for player in table["players"]]).max())


def main() -> None:
    program = riverrook()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        print(f"Riverrook     {1000 * own_cost(program, folder):.2f} ms a move (target 1)", flush=True)
        print(f"python-chess  {1000 * python_cost(program, folder):.2f} ms a move", flush=True)
        for label, pairings in [("round robin", []), ("gauntlet", ["--gauntlet"])]:
            gap = largest_rating_gap(program, folder, pairings)
            print(f"A {label}'s ratings are within {gap:.2f} Elo of statsmodels' (target 5)", flush=True)
        print_memory(program, folder)


if __name__ == "__main__":
    main()
