"""Checks the perft suites in full: every count up to a limit, and a sample of the larger ones."""

import argparse
import json
import random
import subprocess
import sys

from engines import data, riverrook

SUITES = {"chess/perft.epd": [], "chess/perft960.epd": ["--chess960"], "xiangqi/perft.epd": []}
LARGEST_SAMPLED = 6_000_000_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--limit", type=int, default=100_000_000, help="check every count up to this")
    parser.add_argument("--sample", type=int, default=4, help="larger counts to check in each suite")
    arguments = parser.parse_args()
    program, wrong = riverrook(), 0
    for suite, flags in SUITES.items():
        lines = [line.split(";") for line in data(suite).read_text().splitlines()]
        counts = [(fen, field.split()[0][1:], int(field.split()[1])) for fen, *fields in lines for field in fields]
        small = [count for count in counts if count[2] <= arguments.limit]
        large = [count for count in counts if arguments.limit < count[2] <= LARGEST_SAMPLED]
        large = random.Random(0).sample(large, min(arguments.sample, len(large)))
        for fen, depth, expected in small + large:
            nodes = json.loads(subprocess.check_output([program, "perft", depth, "--fen", fen, "--json", *flags]))[
                "nodes"
            ]
            if nodes != expected:
                print(f"{fen}: depth {depth} gives {nodes}, not {expected}")
                wrong += 1
        print(f"{suite}: checked {len(small)} counts and {len(large)} larger ones", flush=True)
    sys.exit(f"{wrong} counts are wrong" if wrong else 0)


if __name__ == "__main__":
    main()
