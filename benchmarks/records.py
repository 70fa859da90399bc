"""Times `riverrook convert` beside pgn-extract and python-chess, each on one thread and checking every move.

The input is the given PGN files repeated to 100 MB. The slower peers get a slice of the same games.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

MEGABYTE = 1_000_000

PYTHON_CHESS = """
import sys, chess.pgn
with open(sys.argv[1], encoding="utf-8") as games:
    while (game := chess.pgn.read_game(games)) is not None:
        assert not game.errors
        if sys.argv[2] == "rewrite":
            print(game, end="\\n\\n")
"""


@dataclass(frozen=True)
class Run:
    megabytes: float
    seconds: float
    processor_seconds: float
    peak_mebibytes: float

    @property
    def speed(self) -> float:
        """Megabytes in a second of processor time."""
        return self.megabytes / self.processor_seconds


def repeat(games: bytes, megabytes: int, folder: Path) -> Path:
    path = folder / f"{megabytes}.pgn"
    with path.open("wb") as file:
        while file.tell() < megabytes * MEGABYTE:
            file.write(games)
    return path


def measure(command: list[str], games: Path) -> Run:
    """GNU time takes the peak memory, since a child of Python would inherit Python's."""
    report = games.with_suffix(".time")
    timed = ["time", "--format", "%U %S %M", "--output", str(report)]
    start = time.perf_counter()
    subprocess.run(
        timed + [part.replace("{}", str(games)) for part in command],
        stdout=subprocess.DEVNULL,
        check=True,
    )
    seconds = time.perf_counter() - start
    user, system, kibibytes = map(float, report.read_text().split())
    return Run(games.stat().st_size / MEGABYTE, seconds, user + system, kibibytes / 1024)


def show(task: str, program: str, run: Run, ours: Run) -> None:
    cells = [
        task,
        program,
        f"{run.megabytes:.0f}",
        f"{run.seconds:.2f}",
        f"{run.processor_seconds:.2f}",
    ]
    cells += [
        f"{run.speed:.2f}",
        f"{ours.speed / run.speed:.1f}",
        f"{run.peak_mebibytes:.1f}",
    ]
    print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, nargs="+", help="chess games in UTF-8, all legal")
    parser.add_argument("--riverrook", default="target/release/riverrook")
    arguments = parser.parse_args()
    games = b"".join(path.read_bytes() + b"\n\n" for path in arguments.pgn)
    extract = shutil.which("pgn-extract", path=os.environ["PATH"] + os.pathsep + "/usr/games")
    if extract is None:
        sys.exit("pgn-extract is missing")

    print("| Task | Program | MB | Seconds | Processor seconds | MB/s | Riverrook's lead | Peak MiB |")
    print("|---|---|--:|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        files = {megabytes: repeat(games, megabytes, Path(folder)) for megabytes in [2, 20, 100, 1000]}
        for task, our_flags, extract_flags in [
            ("check", ["--check"], ["-r"]),
            ("rewrite", [], []),
        ]:
            convert = [arguments.riverrook, "convert", "--strict", *our_flags, "{}"]
            ours = measure(convert, files[100])
            show(task, "Riverrook", ours, ours)
            show(
                task,
                "pgn-extract",
                measure([extract, "--quiet", *extract_flags, "{}"], files[20]),
                ours,
            )
            show(
                task,
                "python-chess",
                measure([sys.executable, "-c", PYTHON_CHESS, "{}", task], files[2]),
                ours,
            )
        tenfold = measure(convert, files[1000])
        show(task, "Riverrook", tenfold, tenfold)


if __name__ == "__main__":
    main()
