"""A batch on the node that runs it."""

from __future__ import annotations

import socket
import subprocess
import sys
import tempfile
from contextlib import suppress

from . import ClusterError

# Unlike `python -m`, this imports nothing from the current folder.
COMMAND = "import sys; sys.path[:] = filter(None, sys.path); from riverrook.__main__ import main; sys.exit(main())"


class BatchKilledError(ClusterError):
    """The batch's process ended without a word, so another try may succeed."""


def run_batch(command: str, work: bytes, batch: bytes) -> bytes:
    """The batch's outcomes, as a line of JSON."""
    arguments = [sys.executable, "-c", COMMAND, f"--cluster-piece={command}"]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log)
        answer = b""
        # A process that refuses the batch may end before it has read all of it.
        with suppress(OSError), process:
            assert process.stdin and process.stdout
            # The input stays open: its end tells the process that this worker is gone.
            process.stdin.write(work + batch)
            process.stdin.flush()
            answer = process.stdout.readline()
        process.wait()
        if answer.endswith(b"\n"):
            return answer
        log.seek(0)
        complaint = " ".join(log.read().decode(errors="replace").split()).removeprefix("error: ")
    node = f"on node {socket.gethostname()}"
    if complaint:
        raise ClusterError(f"{node}: {complaint}")
    raise BatchKilledError(f"{node}: a batch is killed again and again (status {process.returncode}): check its memory")
