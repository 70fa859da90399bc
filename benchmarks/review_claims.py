"""Replays every claim that reviews make, and counts the mistakes and blunders that get a named cause."""

import argparse
import random
import sys
from collections import Counter

from claims import false_claims
from engines import GAMES
from reviews import Json, fresh_games, levels_games, review, share

# That material is won says what happens, but not how.
NO_CAUSE = {"loses-material", "misses-material"}
LEVELS = (6, 8)


def measure(title: str, games: list[Json], shown: int) -> int:
    """Prints the figures of some reviews, and returns the number of false claims."""
    flagged = [move for game in games for move in game["moves"] if move["judgement"]]
    faults = [set(move["motifs"]) for move in flagged if move["judgement"] != "inaccuracy"]
    false = [description for game in games for description in false_claims(game)]
    claims = sum(len(move["claims"]) for move in flagged)
    motifs = Counter(motif for move in flagged for motif in move["motifs"])
    print(
        f"{title}: {len(games)} games, {len(flagged)} flagged moves, {claims} claims, {len(false)} false",
        *false,
        sep="\n",
    )
    print(f"  mistakes and blunders with a named cause: {share([bool(motifs - NO_CAUSE) for motifs in faults])}")
    print(f"  or at least the material that is won: {share([bool(motifs) for motifs in faults])}")
    print("  " + ", ".join(f"{motif} {count}" for motif, count in motifs.most_common()), flush=True)
    for move in random.Random(1).sample(flagged, min(shown, len(flagged))):
        print(f"  {move['text']}, {move['judgement']}: {move['explanation']}")
    return len(false)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=GAMES, help="only this game")
    parser.add_argument("--read", type=int, default=0, metavar="N", help="also print N explanations of each set")
    arguments = parser.parse_args()
    false = 0
    for game in [arguments.game] if arguments.game else GAMES:
        false += measure(f"{game}, people's games", review(fresh_games(game)), arguments.read)
        # There are few people's games of xiangqi.
        if game == "xiangqi":
            false += measure(f"{game}, levels {LEVELS}", review(levels_games(game, LEVELS, 12)), arguments.read)
    sys.exit(false > 0)


if __name__ == "__main__":
    main()
