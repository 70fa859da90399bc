"""The process between `riverrook cluster` and Ray.

Its input is a line of options, two lines that every worker needs, and then a line for each batch. Its output is a line
for each event: `capacity`, `done` or `failed`. It ends with its input.
"""

from __future__ import annotations

import json
import os
import signal
import sys
import threading
from collections.abc import Iterable
from concurrent.futures import Future
from importlib.util import find_spec
from typing import BinaryIO

from . import ClusterError, instance
from .worker import BatchKilledError, run_batch

# How often a batch may lose its worker. One that takes down every worker it meets must not go round for ever.
RETRIES = 10
CAPACITY_POLL_SECONDS = 2


class Events:
    def __init__(self, output: BinaryIO) -> None:
        self._output = output
        self._lock = threading.Lock()

    def send(self, kind: str, content: bytes) -> None:
        with self._lock:
            self._output.write(b'{"%s":%s}\n' % (kind.encode(), content.strip()))
            self._output.flush()

    def fail(self, error: BaseException) -> None:
        # Ray wraps what a task raises.
        cause = getattr(error, "cause", None) or error
        self.send("failed", json.dumps(explain(cause)).encode())

    def finish(self, batch: Future[bytes]) -> None:
        error = batch.exception()
        if error:
            self.fail(error)
        else:
            self.send("done", batch.result())


def explain(error: BaseException) -> str:
    if isinstance(error, ClusterError):
        return str(error)
    if "No module named 'riverrook" in str(error):
        return "a node lacks Riverrook: install the same pip package on every node"
    return f"Ray failed ({' '.join(str(error).split())}): run the same command to go on"


def watch_capacity(batch_cores: int, events: Events, stop: threading.Event) -> None:
    import ray

    told = None
    while not stop.is_set():
        nodes = ray.nodes()  # type: ignore[no-untyped-call]
        slots = [int(node["Resources"].get("CPU", 0)) // batch_cores for node in nodes if node["Alive"]]
        capacity = {"nodes": sum(map(bool, slots)), "slots": sum(slots)}
        if capacity != told:
            events.send("capacity", json.dumps(capacity).encode())
            told = capacity
        stop.wait(CAPACITY_POLL_SECONDS)


def carry(command: str, batch_cores: int, work: bytes, batches: Iterable[bytes], events: Events) -> None:
    import ray

    task = ray.remote(run_batch).options(num_cpus=batch_cores, max_retries=RETRIES, retry_exceptions=[BatchKilledError])
    shared = ray.put(work)
    stop = threading.Event()
    threading.Thread(target=watch_capacity, args=(batch_cores, events, stop), daemon=True).start()
    try:
        for batch in batches:
            task.remote(command, shared, batch).future().add_done_callback(events.finish)
    finally:
        stop.set()
        ray.shutdown()


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Whatever Ray prints goes to standard error, and stays out of the events.
    events = Events(os.fdopen(os.dup(1), "wb"))
    os.dup2(2, 1)
    lines = sys.stdin.buffer
    options, work = json.loads(next(lines)), next(lines) + next(lines)
    try:
        if not find_spec("ray"):
            raise ClusterError("cluster jobs need Ray: install Riverrook with its extra, or run `pip install ray`")
        if options["address"] is None:
            instance.start(options["cores"])
        else:
            instance.join(options["address"])
        carry(options["command"], options["batch_cores"], work, lines, events)
    except Exception as error:
        events.fail(error)
