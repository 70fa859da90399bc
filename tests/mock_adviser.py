"""A real engine with a fault put in, for the tests of a second opinion.

Usage: mock_adviser.py PROGRAM FAULT PIDS

The fault starts with the second search, since the first is Riverrook's trial of the engine. Each copy adds its process
id to the file PIDS.
"""

import os
import re
import subprocess
import sys
import threading
import time

program, fault, pids = sys.argv[1:]
with open(pids, "a") as file:
    print(os.getpid(), file=file)
engine = subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1)
searches = 0


def relay_answers() -> None:
    assert engine.stdout
    for line in engine.stdout:
        match fault if searches > 1 else None:
            case "illegal":
                line = re.sub(r" pv (\w+).*", r" pv \1 \1", line)
            case "short":
                line = re.sub(r" pv (\w+).*", r" pv \1", line)
            case "no-line":
                line = re.sub(r" pv .*", "", line)
            case "no-score" if line.startswith("info"):
                continue
        print(line, end="", flush=True)


threading.Thread(target=relay_answers, daemon=True).start()
for command in sys.stdin:
    searches += command.startswith("go")
    if searches > 1 and fault == "crash":
        sys.exit("out of cheese")
    elif searches > 1 and fault == "hang":
        time.sleep(600)
    print(command, end="", file=engine.stdin)
