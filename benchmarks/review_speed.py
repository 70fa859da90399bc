"""Times the review of 40-move games on two threads at the default setting."""

import json
import os
import subprocess
import time

from engines import GAMES, riverrook
from reviews import peoples_games, review

PLIES = 80
GAMES_TIMED = 3


def forty_move_games(game: str) -> list[str]:
    """The shared games that are long enough, each cut off after its fortieth move."""
    command = [riverrook(), "convert", "-", "--json"]
    done = subprocess.run(command, input=peoples_games(game).encode(), capture_output=True, check=True)
    lines = [record["moves"] for record in json.loads(done.stdout)["games"]]
    return [" ".join(moves[:PLIES]) for moves in lines if len(moves) >= PLIES]


def main() -> None:
    for game in GAMES:
        for moves in forty_move_games(game)[:GAMES_TIMED]:
            started, before = time.perf_counter(), os.times()
            (reviewed,) = review(moves, "--game", game, "--threads", "2")
            seconds, processor = time.perf_counter() - started, os.times().children_user - before.children_user
            flagged = sum(move["judgement"] is not None for move in reviewed["moves"])
            print(f"{game}: {seconds:.1f} s, {processor:.1f} s of processor time, {flagged} flagged moves", flush=True)


if __name__ == "__main__":
    main()
