"""Checks that the review's winning chances come true in games between two players of a club level."""

import math

from engines import GAMES
from reviews import Json, levels_games, review, win_percent

LEVEL = 9
# With 400 games the factor varies by a tenth from one sample to the next.
GAMES_PLAYED = 2000
NODES = 200
# Beyond this the game is decided, and says little about the scale.
MOST_CP = 600
POINTS = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def likeliest_factor(games: list[Json]) -> float:
    """The factor on the review's scores that best predicts the results."""
    scores = [(move["score"].get("cp", math.inf), POINTS[game["result"]]) for game in games for move in game["moves"]]
    undecided = [(cp, points) for cp, points in scores if abs(cp) < MOST_CP]

    def likelihood(factor: float) -> float:
        forecasts = ((win_percent(factor * cp) / 100, points) for cp, points in undecided)
        return sum(points * math.log(chance) + (1 - points) * math.log(1 - chance) for chance, points in forecasts)

    return max((percent / 100 for percent in range(30, 201, 2)), key=likelihood)


def main() -> None:
    for game in GAMES:
        games = review(levels_games(game, (LEVEL, LEVEL), GAMES_PLAYED), "--nodes", str(NODES))
        print(f"{game}: scores times {likeliest_factor(games):.2f} would predict the results best", flush=True)


if __name__ == "__main__":
    main()
