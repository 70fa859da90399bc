"""What the engine benchmarks share: building Riverrook, finding its peers, and a small UCI client."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GAMES = ("chess", "xiangqi")


def riverrook() -> str:
    """The program named by $RIVERROOK, or else the default release build."""
    if "RIVERROOK" in os.environ:
        return os.environ["RIVERROOK"]
    subprocess.run(["cargo", "build", "--quiet", "--release", "--bin", "riverrook"], cwd=ROOT, check=True)
    return str(ROOT / "target/release/riverrook")


def peer(name: str) -> str:
    path = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/games"]))
    return path or sys.exit(f"{name} is not installed; Debian has a package of that name")


def data(relative: str) -> Path:
    path = ROOT.parent / "shared/data" / relative
    return path if path.exists() else sys.exit(f"{path} is missing")


class Engine:
    """A running UCI engine. Xiangqi moves count ranks from 1."""

    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def ask(self, commands: str, until: str) -> list[str]:
        """Sends commands, and returns the output up to the first line that starts with `until`."""
        assert self.process.stdin and self.process.stdout
        print(commands, file=self.process.stdin, flush=True)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(until):
                return lines
        raise EOFError(f"{self.process.args!r} ended before {until!r}")

    def search(self, position: str, limit: str) -> tuple[str, list[str]]:
        """The best move from a fresh start, and the words of the last `info` line that has a score."""
        self.ask("ucinewgame\nisready", "readyok")
        lines = self.ask(f"position {position}\ngo {limit}", "bestmove")
        return lines[-1].split()[1], [line for line in lines if " score " in line][-1].split()

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024


def after(words: list[str], name: str) -> int:
    """The number that follows a word of an `info` line."""
    return int(words[words.index(name) + 1])


@contextmanager
def running(program: str, game: str, options: Mapping[str, int] | None = None) -> Iterator[Engine]:
    settings = {**({"UCI_Variant": game} if game != "chess" else {}), **(options or {})}
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        engine = Engine(process)
        commands = ["uci", *(f"setoption name {name} value {value}" for name, value in settings.items()), "isready"]
        engine.ask("\n".join(commands), "readyok")
        yield engine
