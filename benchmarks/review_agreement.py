"""Compares the review's judgements with Stockfish's over 50 games played on Lichess."""

import argparse
import hashlib
import json
import os
import sys
from pathlib import Path

import chess.engine
import chess.pgn
from engines import peer
from reviews import Json, chess_games, peoples_games, review, share, win_percent

STOCKFISH_NODES = 150_000
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "riverrook/stockfish"


def stockfish_scores(game: chess.pgn.Game) -> list[Json]:
    """White's score at the start and after each move. The game is searched backwards, as Lichess does it."""
    board = game.end().board()
    name = f"{STOCKFISH_NODES} {game.board().fen()} {[move.uci() for move in board.move_stack]}"
    cached = CACHE / f"{hashlib.sha256(name.encode()).hexdigest()[:20]}.json"
    if not cached.exists():
        print("Stockfish analyses", game.headers["Site"], file=sys.stderr)
        scores: list[Json] = []
        with chess.engine.SimpleEngine.popen_uci(peer("stockfish"), timeout=120) as engine:
            while True:
                score = engine.analyse(board, chess.engine.Limit(nodes=STOCKFISH_NODES))["score"].white()
                scores.insert(0, {"cp": score.score(mate_score=100_000), "mate": score.is_mate()})
                if not board.move_stack:
                    break
                board.pop()
        CACHE.mkdir(parents=True, exist_ok=True)
        cached.write_text(json.dumps(scores))
    return list(json.loads(cached.read_text()))


def is_blunder(before: Json, after: Json, sign: int) -> bool:
    """Lichess's rule, for the side whose scores have this sign."""
    had, has = sign * before["cp"], sign * after["cp"]
    if before["mate"] and had > 0:
        return bool(has <= 700)
    if after["mate"] and has < 0:
        return bool(had >= -700)
    return win_percent(had) - win_percent(has) >= 15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stockfish-only", action="store_true", help=f"only fill the cache, {CACHE}")
    games = chess_games()
    references = [stockfish_scores(game) for game in games]
    if parser.parse_args().stockfish_only:
        return

    confirmed, flagged, pairs = [], [], []
    for reviewed, scores in zip(review(peoples_games("chess")), references, strict=True):
        for move, before, after in zip(reviewed["moves"], scores[:-1], scores[1:], strict=True):
            sign = 1 if move["side"] == "white" else -1
            if move["judgement"] == "blunder":
                confirmed.append(win_percent(sign * before["cp"]) - win_percent(sign * after["cp"]) >= 10)
            if is_blunder(before, after, sign):
                flagged.append(move["judgement"] in ("mistake", "blunder"))
            if "cp" in move["score"]:
                pairs.append((move["score"]["cp"], win_percent(after["cp"])))

    def distance(factor: float) -> float:
        return sum(abs(win_percent(factor * cp) - theirs) for cp, theirs in pairs) / len(pairs)

    closest = min((percent / 100 for percent in range(50, 201, 2)), key=distance)
    print(f"{len(games)} games, {sum(len(scores) - 1 for scores in references)} moves")
    print(f"Riverrook's blunders that lose ten points or more by Stockfish: {share(confirmed)}")
    print(f"Stockfish's blunders that Riverrook calls a mistake or worse:   {share(flagged)}")
    print(f"Mean distance between the two graphs: {distance(1):.1f} points")
    print(f"Scores times {closest:.2f} would be the closest, at {distance(closest):.1f} points")


if __name__ == "__main__":
    main()
