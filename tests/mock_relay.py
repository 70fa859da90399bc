"""Stands in for Ray in the cluster's tests. It does the batches itself, and answers late, out of order and twice.

Usage: mock_relay.py BINARY ANSWERS

After ANSWERS batches it dies without a word, as a lost cluster would.
"""

import json
import os
import queue
import random
import subprocess
import sys
import tempfile
import threading

binary, limit = sys.argv[1], int(sys.argv[2])
# A real worker runs scripts in its own Python.
os.environ["RIVERROOK_PYTHON"] = sys.executable
options, work = json.loads(input()), f"{input()}\n{input()}\n"
arrived = queue.SimpleQueue()
threading.Thread(target=lambda: [*map(arrived.put, sys.stdin), arrived.put(None)], daemon=True).start()


def perform(batch):
    command = [binary, f"--cluster-piece={options['command']}"]
    # In a folder of its own, a batch cannot find the job's files.
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=folder) as worker,
    ):
        print(work + batch, end="", file=worker.stdin, flush=True)
        return json.loads(worker.stdout.readline())


print(json.dumps({"capacity": {"nodes": 2, "slots": 2}}), flush=True)
rng, answers = random.Random(1), 0
while answers < limit:
    waiting = [arrived.get()]
    while not arrived.empty():
        waiting.append(arrived.get())
    if None in waiting:
        break
    rng.shuffle(waiting)
    for batch in waiting:
        # A slow batch keeps the next ones small, so that even a short job has many.
        answer = json.dumps({"done": {**perform(batch), "seconds": 2.0}})
        print(answer, answer, sep="\n", flush=True)
        answers += 1
# The thread that reads the input would hold up an ordinary exit.
os._exit(0)
