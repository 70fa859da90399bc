import os
import signal
import subprocess
from pathlib import Path

import pytest
from serving import serve

ROOT = Path(__file__).parent.parent

# A run in the background inherits an ignored Ctrl-C, and would hand that on to the programs under test.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def binary():
    """The program under test: $RIVERROOK, or else the build with debug assertions."""
    path = Path(os.environ.get("RIVERROOK", ROOT / "target/debug/riverrook"))
    assert path.exists(), f"{path} is missing: run `cargo build` first"
    return str(path)


@pytest.fixture(scope="session")
def run(binary):
    """Runs a command of the program and returns the finished process."""

    def run(*arguments, stdin="", check=True, timeout=120):
        command = [binary, *map(str, arguments)]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=timeout, check=False)
        assert "panicked" not in done.stderr, done.stderr
        assert not check or done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture(scope="module")
def home(binary, tmp_path_factory):
    """A server in home mode."""
    with serve(binary, tmp_path_factory.mktemp("home") / "data") as server:
        yield server


def require(present, what):
    """Skips the test where something is absent, except in CI, which must have everything."""
    if not present:
        assert not os.environ.get("CI"), f"CI requires {what}"
        pytest.skip(f"{what} is missing")


@pytest.fixture(scope="session")
def data():
    """The folder of public test data."""
    path = ROOT.parent / "shared/data"
    require(path.is_dir(), str(path))
    return path


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path_factory, monkeypatch):
    """A match that is stopped is kept in the data folder, where the same match of another test would take it up."""
    monkeypatch.setenv("RIVERROOK_DATA", str(tmp_path_factory.mktemp("data")))
