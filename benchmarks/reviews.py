"""What the review's benchmarks share: their games, and running `riverrook review`."""

import json
import math
import re
import subprocess
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import chess.pgn
from engines import data, riverrook

Json = dict[str, Any]


def chess_games() -> list[chess.pgn.Game]:
    """The first 50 games of ten plies or more in the shared files from Lichess: amateurs, mostly at blitz."""
    games = []
    for name in ("lichess-database.pgn", "lichess-user-export.pgn"):
        with data(f"chess/records/{name}").open(encoding="utf-8") as file:
            while game := chess.pgn.read_game(file):
                games.append(game)
    return [game for game in games if game.end().ply() >= 10][:50]


def peoples_games(game: str) -> str:
    if game == "chess":
        return "\n\n".join(map(str, chess_games()))
    return data("xiangqi/records/san-pychess-rank1.pgn").read_text(encoding="utf-8")


def fresh_games(game: str) -> str:
    """Every second game of people's, by file. The explanations were built on the others."""
    files = {
        "chess": {"lichess-database.pgn": 1, "lichess-user-export.pgn": 0},
        "xiangqi": {"san-pychess-rank1.pgn": 1, "zh-utf8-15-games.pgn": 1},
    }
    games = []
    for name, first in files[game].items():
        command = [riverrook(), "convert", str(data(f"{game}/records/{name}")), "--to", "pgn"]
        pgn = subprocess.run(command, stdout=subprocess.PIPE, check=True, encoding="utf-8").stdout
        games += re.split(r"(?<=\n\n)(?=\[\w+ \")", pgn)[first::2]
    return "\n".join(games)


def levels_games(game: str, levels: tuple[int, int], count: int) -> str:
    with TemporaryDirectory() as folder:
        pgn = Path(folder, "games.pgn")
        players = [f"level={level}" for level in levels]
        flags = ["--game", game, "--games", str(count), "--seed", "1", "--pgn", str(pgn)]
        subprocess.run([riverrook(), "match", *players, *flags], check=True, capture_output=True)
        return pgn.read_text(encoding="utf-8")


def review(pgn: str, *flags: str) -> list[Json]:
    command = [riverrook(), "review", "-", "--json", *flags]
    return list(
        json.loads(subprocess.run(command, input=pgn.encode(), stdout=subprocess.PIPE, check=True).stdout)["games"]
    )


def win_percent(cp: float) -> float:
    return 100 / (1 + math.exp(-0.00368208 * max(-10_000, min(cp, 10_000))))


def share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})"
