"""Plays Riverrook against other engines, its last release and itself, and prints a table of the scores.

usage: ladder.py [ROW...]   Only the rows whose names hold one of these texts. All of them take about 10 core-hours.

$STOCKFISH names Stockfish 17.1, compiled for the machine, and $RELEASE the program of the last release. The other
engines are Debian's. It needs quiet cores, and fills them all.
"""

import json
import os
import subprocess
import sys
from dataclasses import dataclass

from engines import GAMES, data, peer, riverrook

FORFEITS = ("time", "crash", "stall", "illegal-move")
# Without these a peer loses on time at such clocks. The overhead is the same as Riverrook's.
FAIRY_OPTIONS = ",option.Minimum Thinking Time=0,option.Move Overhead=10"
ETHEREAL_OPTIONS = ",option.MoveOverhead=10"


@dataclass(frozen=True)
class Row:
    name: str
    game: str
    program: str | None
    """Debian's name for it, or the variable that holds its path. `None` is Riverrook itself."""
    settings: str = ""
    clock: str = "2+0.02"
    games: int = 200
    threads: int = 1


ROWS = (
    Row("Stockfish 17.1", "chess", "$STOCKFISH"),
    Row("Stockfish 17.1", "chess", "$STOCKFISH", clock="10+0.1", games=100),
    *(Row("Riverrook 0.1", game, "$RELEASE", games=400) for game in GAMES),
    *(Row("Riverrook 0.1", game, "$RELEASE", clock="10+0.1", games=100) for game in GAMES),
    Row("Fairy-Stockfish 11.1", "chess", "fairy-stockfish", FAIRY_OPTIONS),
    Row("Ethereal 12", "chess", "ethereal-chess", ETHEREAL_OPTIONS),
    Row("Stockfish 15.1 without its network", "chess", "stockfish", ",option.Use NNUE=false"),
    Row("Stockfish 15.1", "chess", "stockfish"),
    Row("Ethereal 12", "chess", "ethereal-chess", ETHEREAL_OPTIONS, clock="10+0.1", games=100),
    Row("Fairy-Stockfish 11.1", "xiangqi", "fairy-stockfish", FAIRY_OPTIONS),
    Row(
        "Fairy-Stockfish 11.1 with ten times the clock",
        "xiangqi",
        "fairy-stockfish",
        FAIRY_OPTIONS + ",tc=20+0.2",
        games=100,
    ),
    Row("Fairy-Stockfish 11.1", "xiangqi", "fairy-stockfish", FAIRY_OPTIONS, clock="10+0.1", games=100),
    Row("Itself, two threads against one", "chess", None, clock="1+0.01", threads=2),
    Row("Itself, two threads against one", "xiangqi", None, clock="1+0.01", threads=2),
)


def opponent(row: Row) -> str:
    if row.program is None:
        return "engine=riverrook"
    if not row.program.startswith("$"):
        return f"command={peer(row.program)}"
    return "command=" + (os.environ.get(row.program[1:]) or sys.exit(f"set {row.program} to the path of {row.name}"))


def play(program: str, row: Row, against: str) -> list[str]:
    players = [f"engine=riverrook,threads={row.threads}", against + row.settings]
    concurrency = max(1, (os.cpu_count() or 1) // row.threads)
    terms = ["--game", row.game, "--tc", row.clock, "--games", str(row.games), "--adjudicate", "--json"]
    terms += ["--openings", str(data(f"{row.game}/openings.epd")), "--concurrency", str(concurrency)]
    result = json.loads(subprocess.run([program, "match", *players, *terms], stdout=subprocess.PIPE, check=True).stdout)

    elo = "" if result["elo"] is None else f"{result['elo']:+.0f} ± {result['elo_error']:.0f}"
    ours, theirs = (sum(player["losses"][cause] for cause in FORFEITS) for player in result["players"])
    chases = result["games"] - result["without_chase"]["games"]
    chase = f"{chases}; {result['without_chase']['score']:.1%} without" if chases else ""
    games = f"{result['wins']}, {result['draws']}, {result['losses']}"
    return [f"{result['score']:.1%}", games, elo, f"{ours}, {theirs}", chase]


def main() -> None:
    titles = {row: f"{row.game} | {row.name} | {row.clock}" for row in ROWS}
    opponents = {row: opponent(row) for row in ROWS if any(text in titles[row] for text in sys.argv[1:] or [""])}
    program = riverrook()
    print(
        "| Game | Opponent | Clock | Score | Won, drawn, lost | Elo (95%) | Forfeits: ours, theirs | Ended by chase |"
    )
    print("|---|---|---|--:|---|--:|---|---|")
    for row, against in opponents.items():
        print(f"| {titles[row]} | {' | '.join(play(program, row, against))} |", flush=True)


if __name__ == "__main__":
    main()
