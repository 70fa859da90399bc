"""The process in which a script runs."""

from __future__ import annotations

import faulthandler
import os
import random
import sys
import threading
import traceback
from queue import SimpleQueue
from typing import cast

from riverrook._native import Board
from riverrook._script.mover import Mover, NoLegalMoveError
from riverrook._script.source import Source
from riverrook._types import GameName

LONGEST_FAULT = 400


def main() -> None:
    game, path, function, algorithm = sys.argv[1:]
    Host(cast(GameName, game), Source(path), function, algorithm).serve()


class Host:
    def __init__(self, game: GameName, source: Source, function: str, algorithm: str) -> None:
        self.game, self.source, self.function, self.algorithm = game, source, function, algorithm
        # The protocol moves to descriptors of its own. The script reads nothing, and prints to standard error.
        self.commands, self.answers = os.fdopen(os.dup(0), encoding="utf-8"), os.dup(1)
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)
        faulthandler.enable()
        self.stop = threading.Event()
        self.mover: Mover | None = None
        self.chess960 = False
        self.board, self.position = Board(game=game), ["startpos"]

    def serve(self) -> None:
        tasks: SimpleQueue[list[str]] = SimpleQueue()
        threading.Thread(target=self.listen, args=(tasks,), daemon=True).start()
        while True:
            command, *words = tasks.get()
            try:
                self.obey(command, words)
            except BaseException as error:
                kind = "illegal" if isinstance(error, NoLegalMoveError) else "crash"
                text = self.source.explain(error, self.mover.function if self.mover else None)
                self.say(f"scriptfault {kind} {' '.join(text.split())[:LONGEST_FAULT]}")

    def listen(self, tasks: SimpleQueue[list[str]]) -> None:
        """Answers what cannot wait for the script."""
        for line in self.commands:
            words = line.split()
            if words == ["where"]:
                frame = sys._current_frames()[threading.main_thread().ident or 0]
                self.say(f"at {self.source.innermost(traceback.walk_stack(frame)) or self.source.path.name}")
            elif words == ["stop"]:
                self.stop.set()
            elif words:
                self.stop.clear()
                tasks.put(words)
        os._exit(0)

    def obey(self, command: str, words: list[str]) -> None:
        if command == "uci":
            self.say("uciok")
        elif command == "isready":
            self.say("readyok")
        elif command == "load":
            self.load(int(words[0]), words[1] == "true")
            self.say("loaded")
        elif command == "position":
            self.set_position(words)
        elif command == "go" and self.mover:
            self.say(*self.mover.answer(self.board, dict(zip(words[::2], map(int, words[1::2])))))

    def load(self, seed: int, chess960: bool) -> None:
        self.mover, self.chess960, self.position = None, chess960, []
        random.seed(seed)
        name, function = self.source.function(self.source.run(), self.function, bool(self.algorithm))
        if numpy := sys.modules.get("numpy"):
            numpy.random.seed(seed % 2**32)
        self.mover = Mover(name, function, self.source.place_of(function), self.algorithm, self.stop, seed)

    def set_position(self, words: list[str]) -> None:
        known = len(self.position)
        if not known or words[:known] != self.position:
            known = words.index("moves") if "moves" in words else len(words)
            fen = " ".join(words[1:known]) or Board(game=self.game).fen()
            self.board = Board(fen, game=self.game, chess960=self.chess960)
        for word in words[known:]:
            if word != "moves":
                self.board.push_uci(word)
        self.position = words

    def say(self, *lines: str) -> None:
        os.write(self.answers, "".join(f"{line}\n" for line in lines).encode(errors="replace"))
