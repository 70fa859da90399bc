"""`python -m riverrook.checker FILE`: checks the searches in a Python file."""

from __future__ import annotations

import argparse
import inspect
import re
import runpy
import sys
from pathlib import Path

from riverrook.checker import check
from riverrook.checker.watch import place_of
from riverrook.errors import ArgumentError

_SEARCH = re.compile(r"mini_?max|nega_?max|alpha_?beta", re.IGNORECASE)


def main() -> int:
    parser = argparse.ArgumentParser(
        prog="python -m riverrook.checker",
        description="Checks your minimax or alpha-beta against the lab's. The file is run, and is not sandboxed.",
    )
    parser.add_argument("file", type=Path)
    parser.add_argument("functions", nargs="*", help="by default those named minimax, negamax or alphabeta")
    parser.add_argument("--game", choices=["chess", "xiangqi"], default="chess")
    parser.add_argument("--eval", metavar="FUNCTION", help="the file's evaluation, from White's side")
    parser.add_argument("--seconds", type=float, default=10, help="the limit for each search (default: 10)")
    options = parser.parse_intermixed_args()
    file = options.file
    if not file.is_file():
        parser.error(f"{file} is not a file")
    sys.path.insert(0, str(file.resolve().parent))
    try:
        names = runpy.run_path(str(file))
    except (Exception, SystemExit) as error:
        place = "" if isinstance(error, SyntaxError) else f" ({place_of(error)})"
        print(f"{file} cannot be loaded: {type(error).__name__}: {error}{place}", file=sys.stderr)
        return 1
    searches = options.functions or [it for it in names if _SEARCH.search(it) and inspect.isfunction(names[it])]
    if not searches:
        parser.error(f"{file} has no minimax, negamax or alphabeta: give your function's name after the file's")
    for name in filter(None, [*searches, options.eval]):
        if not callable(names.get(name)):
            parser.error(f"{file} has no function {name}")
    statuses = set()
    for name in searches:
        try:
            result = check(names[name], game=options.game, eval=names.get(options.eval), seconds=options.seconds)
        except ArgumentError as error:
            print(f"not checked: {error}", file=sys.stderr)
        else:
            print(result, end="\n\n")
            statuses.add(0 if result else 1)
    return max(statuses, default=2)


if __name__ == "__main__":
    sys.exit(main())
