"""Ends a script and all that it has started, as soon as the program's pipe closes.

It is a process of its own because a script can keep its interpreter from running anything else.
"""

from __future__ import annotations

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path

# Without the working folder on the path, where a player called random.py would stand in for Python's module.
HOST = "import sys; sys.path[:] = filter(None, sys.path); from riverrook._script.host import main; main()"
PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    if sys.platform == "linux":
        # Orphans become this process's children, even those that have left its group.
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    # The order of a set of moves must be the same in every run.
    environment = {**os.environ, "PYTHONHASHSEED": "0", "PYTHONIOENCODING": "utf-8"}
    command = [sys.executable, "-u", "-B", "-c", HOST, *sys.argv[1:]]
    host = subprocess.Popen(command, stdin=subprocess.PIPE, env=environment, bufsize=0)
    over = threading.Event()
    for task in (_pass_commands, _report_death):
        threading.Thread(target=task, args=(host, over), daemon=True).start()
    over.wait()
    host.kill()
    host.wait()
    if sys.platform == "linux":
        _end_children()
    elif sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)
    os._exit(0)


def _pass_commands(host: subprocess.Popen[bytes], over: threading.Event) -> None:
    assert host.stdin
    with suppress(OSError):
        for line in sys.stdin.buffer:
            host.stdin.write(line)
    over.set()


def _report_death(host: subprocess.Popen[bytes], over: threading.Event) -> None:
    status = host.wait()
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    with suppress(OSError):
        os.write(1, f"scriptfault crash the script's Python {how}\n".encode())
    over.set()


def _end_children() -> None:
    with suppress(ChildProcessError):
        while True:
            os.waitpid(-1, os.WNOHANG)
            for child in filter(_is_child, Path("/proc").glob("[0-9]*")):
                os.kill(int(child.name), signal.SIGKILL)
                os.waitpid(int(child.name), 0)


def _is_child(process: Path) -> bool:
    try:
        return int((process / "stat").read_bytes().rpartition(b")")[2].split()[1]) == os.getpid()
    except (OSError, IndexError):
        return False
