"""`riverrook cluster` on a real Ray, which stays on loopback. The jobs' own logic is in `../test_cluster.py`."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parents[2]
RIVERROOK = [sys.executable, "-m", "riverrook"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, **options):
    return subprocess.run([*RIVERROOK, *arguments], capture_output=True, text=True, timeout=120, check=False, **options)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@contextmanager
def under_way(*arguments, output):
    """A job that has begun to write its output."""
    with subprocess.Popen([*RIVERROOK, "cluster", *arguments], stdout=subprocess.PIPE) as process:
        try:
            wait_until(lambda: process.poll() is not None or (output.exists() and output.stat().st_size > 100))
            assert process.poll() is None
            yield process
        finally:
            process.kill()


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_local_ray_keeps_to_loopback_and_ends_with_a_killed_job():
    job = ["generate", "--nodes=20", "--seed=1"]
    with under_way(*job, "--cores=1", "--output=games.data", output=Path("games.data")) as process:
        started = psutil.Process(process.pid).children(recursive=True)
        pids = {child.pid for child in started}
        sockets = [found for found in psutil.net_connections() if found.pid in pids]
        hosts = {end.ip for found in sockets for end in (found.laddr, found.raddr) if end}
        assert hosts and hosts <= {"127.0.0.1", "::ffff:127.0.0.1", "::1"}
        # The API server is the part of Ray that calls other hosts.
        commands = [child.info["cmdline"] or [] for child in psutil.process_iter(["cmdline"]) if child.pid in pids]
        programs = {Path(word).name for command in commands for word in command}
        assert "gcs_server" in programs and "dashboard.py" not in programs
    wait_until(lambda: all(map(is_gone, started)))

    kept = Path("games.data").read_bytes()
    run("train", *job, "--threads=1", f"--positions={len(kept)}", "--output=plain.data")
    assert Path("plain.data").read_bytes().startswith(kept)


def test_two_nodes_give_the_plain_match_though_one_is_killed(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "benchmarks")
    from ray_nodes import two_nodes

    shutil.copy(ROOT / "crates/engine/networks/xiangqi.nnue", "new.nnue")
    players = ["engine=riverrook,network=new.nnue,nodes=300", "engine=riverrook,nodes=100"]
    job = ["match", *players, "--game=xiangqi", "--games=40", "--max-moves=30", "--seed=1", "--json"]
    with two_nodes() as nodes:
        address = f"--address={nodes.address}"
        with under_way(*job, address, "--pgn=games.pgn", output=Path("games.pgn")) as process:
            nodes.kill_second()
            assert process.poll() is None
            result = json.load(process.stdout)
        failed = run("cluster", "match", "command=./absent", "engine=riverrook", address)
        stranger = run("cluster", "generate", "--output=games.data", address, env=os.environ | {"RAY_AUTH_TOKEN": "0"})

    assert result == json.loads(run(*job).stdout)
    assert re.findall(r'Round "(\d+)"', Path("games.pgn").read_text()) == [str(number) for number in range(1, 41)]
    assert failed.stderr.splitlines()[-1].startswith(f"error: on node {socket.gethostname()}: cannot start ./absent")
    assert stranger.returncode == 1 and "token" in stranger.stderr.splitlines()[-1]
    assert failed.returncode == 1 and not list(Path().glob("*.job"))


@pytest.mark.parametrize(
    ("address", "advice"),
    [
        ("127.0.0.1:{port}", "ray start --head"),
        ("ray://127.0.0.1:{port}", "ray start --head"),
        ("127.0.0.1", "HOST:PORT"),
        ("http://127.0.0.1:{port}", "HOST:PORT"),
    ],
)
def test_an_unreachable_cluster_gets_one_line(address, advice):
    # Bound but not listening: the port is closed, and stays so.
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        done = run(
            "cluster", "generate", "--output=games.data", "--address", address.format(port=closed.getsockname()[1])
        )
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and advice in line


def test_a_web_server_is_not_taken_for_a_cluster():
    with HTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        threading.Thread(target=server.handle_request, daemon=True).start()
        done = run("cluster", "generate", "--output=games.data", f"--address=127.0.0.1:{server.server_port}")
    assert done.returncode == 1 and "another program has that port" in done.stderr


def test_a_missing_extra_gets_one_line():
    Path("sitecustomize.py").write_text("import sys\nsys.modules['ray'] = None\n")
    paths = os.pathsep.join([os.getcwd(), *filter(None, [os.environ.get("PYTHONPATH")])])
    done = run("cluster", "generate", "--output=games.data", env={**os.environ, "PYTHONPATH": paths})
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and "pip install" in line
