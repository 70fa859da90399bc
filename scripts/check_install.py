"""Installs Riverrook in an empty folder by each route, and has it play a move in both games and serve the page.

The routes wheel, sdist and crates take what scripts/release has built. pip-git and cargo-git take the last commit.
"""

from __future__ import annotations

import argparse
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMANDS = {"chess": "riverrook", "xiangqi": "riverrook-xiangqi"}
TIMEOUT = 60
# Windows cannot start a program or open a socket without SYSTEMROOT.
BARE_ENVIRONMENT = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}

PLAY_IN_PYTHON = """
import riverrook
for game in ("chess", "xiangqi"):
    board = riverrook.Board(game=game)
    board.push(riverrook.Engine().analyse(board, depth=4).best)
    board.push(riverrook.lab.search(board, eval=lambda leaf: len(leaf.legal_moves), depth=1).move)
    assert len(riverrook.review(board, nodes=1000).moves) == 2
"""


@dataclass
class Installer:
    """Each route installs into `folder`, and returns the folder of the commands."""

    folder: Path
    dist: Path
    profile: str

    def wheel(self) -> Path:
        commands = self.new_environment()
        self.pip(commands, "--no-index", *self.built("*.whl"), environment=bare(commands))
        return commands

    def sdist(self) -> Path:
        return self.pip_from_source(*self.built("*.tar.gz"))

    def pip_git(self) -> Path:
        return self.pip_from_source(f"git+{ROOT.as_uri()}")

    def cargo_git(self) -> Path:
        return self.cargo_install("--git", ROOT.as_uri(), "riverrook-cli")

    def crates(self) -> Path:
        """Nothing is published, so the unpacked crates stand in for the registry's."""
        for crate in self.built("*.crate"):
            with tarfile.open(crate) as archive:
                archive.extractall(self.folder / "crates", filter="data")
        paths = {path.name.rpartition("-")[0]: path for path in (self.folder / "crates").iterdir()}
        program = paths.pop("riverrook-cli")
        patches = [f"--config=patch.crates-io.{name}.path={json.dumps(str(path))}" for name, path in paths.items()]
        self.build("cargo", "update", "--quiet", "--workspace", "--manifest-path", program / "Cargo.toml", *patches)
        return self.cargo_install("--path", program, *patches)

    def built(self, pattern: str) -> list[Path]:
        return sorted(self.dist.glob(pattern)) or sys.exit(f"there is no {self.dist / pattern}: run scripts/release")

    def new_environment(self) -> Path:
        subprocess.run([sys.executable, "-m", "venv", self.folder / "venv"], check=True)
        return self.folder / "venv" / ("Scripts" if os.name == "nt" else "bin")

    def pip(self, commands: Path, *arguments: str | Path, environment: dict[str, str]) -> None:
        install = [commands / "python", "-m", "pip", "install", "--quiet", "--no-cache-dir", *arguments]
        subprocess.run([*install, "--disable-pip-version-check"], cwd=self.folder, env=environment, check=True)

    def pip_from_source(self, *source: str | Path) -> Path:
        commands = self.new_environment()
        self.forget_own_crates()
        environment = {**build_environment(), "MATURIN_PEP517_ARGS": f"--profile {self.profile}"}
        self.pip(commands, *source, environment=environment)
        return commands

    def cargo_install(self, *source: str | Path) -> Path:
        self.forget_own_crates()
        self.build("cargo", "install", "--quiet", "--locked", "--profile", self.profile, "--root", self.folder, *source)
        return self.folder / "bin"

    def forget_own_crates(self) -> None:
        """Routes share their dependencies. Cargo would take a package's old files for ones that it has compiled."""
        manifest = f"--manifest-path={ROOT / 'Cargo.toml'}"
        self.build("cargo", "clean", "--quiet", manifest, "--profile", self.profile, "--workspace")

    def build(self, *command: str | Path) -> None:
        subprocess.run(command, cwd=self.folder, env=build_environment(), check=True)


ROUTES: dict[str, Callable[[Installer], Path]] = {
    "wheel": Installer.wheel,
    "sdist": Installer.sdist,
    "pip-git": Installer.pip_git,
    "cargo-git": Installer.cargo_git,
    "crates": Installer.crates,
}


def build_environment() -> dict[str, str]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("RIVERROOK", "PYTHON"))}
    target = Path(os.environ.get("CARGO_TARGET_DIR", ROOT / "target/install")).resolve()
    return {**inherited, "CARGO_TARGET_DIR": str(target)}


def bare(commands: Path) -> dict[str, str]:
    """An environment with no Rust, no Node and no settings."""
    return {**BARE_ENVIRONMENT, "PATH": str(commands), "TEMP": tempfile.gettempdir()}


def check(commands: Path, folder: Path) -> None:
    def start(name: str, *arguments: str) -> subprocess.Popen[str]:
        command, pipe = [str(commands / name), *arguments], subprocess.PIPE
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8", cwd=folder, env=bare(commands))

    for game, name in COMMANDS.items():
        shown = json.loads(start(name, "show", "--json").communicate(timeout=TIMEOUT)[0])
        with start(name) as engine:
            assert engine.stdin and engine.stdout
            print("uci\nposition startpos\ngo depth 5", file=engine.stdin, flush=True)
            best = next(line.split()[1] for line in engine.stdout if line.startswith("bestmove"))
        assert len(shown["legal"]) == {"chess": 20, "xiangqi": 44}[game], shown
        assert best in [legal["move"] for legal in shown["legal"]], best

    with start("riverrook", "serve", "--port", "0", "--quiet", "--data", "library") as server:
        try:
            assert server.stdout
            check_page(server.stdout.readline().strip())
        finally:
            server.terminate()

    if any(commands.glob("python*")):
        assert start("python", "-c", PLAY_IN_PYTHON).wait(TIMEOUT) == 0


def check_page(address: str) -> None:
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def get(path: str) -> bytes:
        with without_proxy.open(address + path, timeout=TIMEOUT) as response:
            return bytes(response.read())

    assets = re.findall(r'"(/assets/[^"]+)"', get("/play").decode())
    assert any(asset.endswith(".js") for asset in assets), "the page has no script"
    assert all(get(asset) for asset in assets)
    assert all(json.loads(get(f"/api/move?game={game}&depth=3"))["move"] for game in COMMANDS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("routes", nargs="*", metavar="ROUTE", help=f"of {', '.join(ROUTES)} (default: all)")
    parser.add_argument("--dist", type=Path, default=ROOT / "dist", help="the folder of the packages")
    parser.add_argument("--profile", default="release", help="Cargo's profile for the routes that compile")
    options = parser.parse_args()
    if unknown := set(options.routes) - set(ROUTES):
        parser.error(f"unknown route {unknown.pop()}: choose {', '.join(ROUTES)}")
    for route in options.routes or ROUTES:
        with tempfile.TemporaryDirectory() as folder:
            check(ROUTES[route](Installer(Path(folder), options.dist.resolve(), options.profile)), Path(folder))
        print(f"{route}: plays both games and serves the page", flush=True)


if __name__ == "__main__":
    main()
