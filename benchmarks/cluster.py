"""Measures `riverrook cluster generate` on a real two-node Ray cluster on loopback.

First its rate beside `train generate` on the same cores, then its games when one node is killed midway. It needs the
pip package with its `cluster` extra, built for release. Linux only, for /proc.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from ray_nodes import TwoNodes, two_nodes

TARGET = 0.85
SAMPLE_SECONDS = 0.5


@dataclass
class Cost:
    seconds: float
    processor_seconds: float


def processor_seconds() -> float:
    """The time used by this process and its descendants, and by those that they have waited for."""
    ticks, children = {}, defaultdict(list)
    for path in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            fields = (path / "stat").read_text().rpartition(")")[2].split()
            ticks[path.name] = sum(map(int, fields[11:15]))
            children[fields[1]].append(path.name)

    def with_descendants(pid: str) -> int:
        return ticks[pid] + sum(map(with_descendants, children[pid]))

    return with_descendants(str(os.getpid())) / os.sysconf("SC_CLK_TCK")


def start(command: list[str], output: Path) -> subprocess.Popen[bytes]:
    program = [sys.executable, "-m", "riverrook"]
    return subprocess.Popen([*program, *command, "--output", str(output)], stdout=subprocess.DEVNULL)


def finish(process: subprocess.Popen[bytes]) -> None:
    if process.wait():
        sys.exit(f"{process.args!r} failed")


def measure(command: list[str], output: Path) -> Cost:
    """The whole command, from its start to its exit, with what Ray's own processes use meanwhile."""
    before, started = processor_seconds(), time.monotonic()
    process, most = start(command, output), before
    # Nobody waits for Ray's workers, so their time must be read while they live.
    while process.returncode is None:
        with suppress(subprocess.TimeoutExpired):
            process.wait(SAMPLE_SECONDS)
        most = max(most, processor_seconds())
    finish(process)
    return Cost(time.monotonic() - started, most - before)


def compare(plain: Cost, spread: Cost, positions: int) -> float:
    """Prints both rates, and gives the cluster's as a share of the plain command's."""
    for name, cost in [("train generate", plain), ("cluster generate", spread)]:
        rate = positions / cost.seconds
        print(f"{name:18}{rate:7.0f} positions/s, {cost.processor_seconds:6.1f} s of processor time")
    share, processor_share = plain.seconds / spread.seconds, plain.processor_seconds / spread.processor_seconds
    print(f"The cluster's rate is {share:.0%} by the clock and {processor_share:.0%} by processor time", flush=True)
    return share


def lose_a_node(nodes: TwoNodes, command: list[str], output: Path, full_bytes: int) -> None:
    process = start(command, output)
    while process.poll() is None and not (output.exists() and output.stat().st_size > full_bytes / 2):
        time.sleep(0.05)
    if process.poll() is not None:
        sys.exit("the job ended before a node could be killed: ask for more positions")
    nodes.kill_second()
    finish(process)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", default="chess")
    parser.add_argument("--positions", type=int, default=100_000, help="for each core")
    parser.add_argument("--nodes", type=int, default=1000, help="of a move's search")
    options = parser.parse_args()
    cores_each = max(len(os.sched_getaffinity(0)) // 2, 1)
    positions = options.positions * 2 * cores_each
    job = ["generate", f"--game={options.game}", f"--positions={positions}", f"--nodes={options.nodes}", "--seed=1"]

    print(f"{positions} {options.game} positions at {options.nodes} nodes, on {2 * cores_each} cores")
    with tempfile.TemporaryDirectory() as folder:
        alone, calm, disturbed = (Path(folder, name) for name in ["plain", "calm", "disturbed"])
        plain = measure(["train", *job, f"--threads={2 * cores_each}"], alone)
        with two_nodes(cores_each) as nodes:
            command = ["cluster", *job, f"--address={nodes.address}"]
            share = compare(plain, measure(command, calm), positions)
            lose_a_node(nodes, command, disturbed, calm.stat().st_size)
        same = calm.read_bytes() == disturbed.read_bytes()

    print(f"With a node killed midway, the file is {'the same, byte for byte' if same else 'DIFFERENT'}")
    sys.exit(0 if same and share >= TARGET else 1)


if __name__ == "__main__":
    main()
