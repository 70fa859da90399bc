"""The `riverrook` and `riverrook-xiangqi` commands, and `python -m riverrook`."""

import os
import signal
import sys

from riverrook._native import run_command


def main() -> int:
    return _run("riverrook", "chess")


def main_xiangqi() -> int:
    return _run("riverrook-xiangqi", "xiangqi")


def _run(name: str, game: str) -> int:
    # Python's handler only leaves a note for the interpreter, which will not run again until the command is over.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    # Scripts and `riverrook cluster` need the interpreter in which this package and Ray are installed.
    os.environ.setdefault("RIVERROOK_PYTHON", sys.executable)
    return run_command([name, *sys.argv[1:]], game)


if __name__ == "__main__":
    sys.exit(main())
