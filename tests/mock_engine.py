"""A scripted engine for the match tests, with rules that are not Riverrook's.

Usage: mock_engine.py DIALECT BEHAVIOUR [LOG]

It plays its first legal move, and misbehaves on the second move of a game. With the behaviour "score=N" it
only reports that score, as UCCI does.
"""

import os
import re
import sys
import time

import chess
import pyffish

dialect, behaviour, *log = sys.argv[1:]
greeting = "ucci" if dialect.startswith("ucci") else "uci"


def first_move(words: list[str]) -> str:
    played = words[words.index("moves") + 1 :] if "moves" in words else []
    fen = " ".join(words[2:8]) if words[1] == "fen" else None
    if dialect == "chess":
        board = chess.Board(fen or chess.STARTING_FEN)
        for move in played:
            board.push_uci(move)
        return min(move.uci() for move in board.legal_moves)

    def shift(move: str, ranks: int) -> str:
        return re.sub(r"\d+", lambda rank: str(int(rank[0]) + ranks), move)

    legal = pyffish.legal_moves("xiangqi", fen or pyffish.start_fen("xiangqi"), [shift(move, 1) for move in played])
    return shift(min(legal), -1)


def misbehave() -> bool:
    """Returns whether the move is still to be given."""
    match behaviour:
        case "crash":
            sys.exit("out of cheese")
        case "stall":
            time.sleep(600)
        case "late":
            sys.stdin.readline()
        case "flood":
            while True:
                print("info string thinking")
        case "endless-line":
            while True:
                sys.stdout.write("x" * 65536)
        case "close":
            os.close(1)
            time.sleep(600)
        case "nobestmove":
            print("nobestmove")
            return False
        case "illegal" | "none" | "resign":
            print("bestmove", {"illegal": "a1a1\x1b[2J", "none": "(none)", "resign": "a0a1 resign"}[behaviour])
            return False
    return True


position: list[str] = []
moves_made = 0
for number, line in enumerate(sys.stdin):
    for path in log:
        with open(path, "a") as file:
            file.write(line)
    words = line.split()
    if words == [greeting]:
        sys.stdout.buffer.write(b"id name Mock \xcf\xf3\r\n")
        if dialect == "ucci-ms":
            print("option usemillisec type check default false")
        print(f"{greeting}ok")
    elif number == 0 and dialect == "ucci-strict":
        break
    elif words in (["ucinewgame"], ["setoption", "newgame"]):
        moves_made = 0
    elif words == ["isready"]:
        print("readyok")
    elif words[0] == "position":
        position = words
    elif words[0] == "go":
        moves_made += 1
        if behaviour.startswith("score="):
            print("info depth 1 score", behaviour.removeprefix("score="))
        if moves_made != 2 or misbehave():
            print("bestmove", first_move(position))
    sys.stdout.flush()
