"""Runs a search under a tracer, which records its calls as a tree and stops it if it does not end."""

from __future__ import annotations

import inspect
import io
import math
import os
import sys
import time
import traceback
from collections.abc import Iterator
from contextlib import redirect_stdout
from dataclasses import dataclass, field
from functools import lru_cache
from numbers import Real
from types import CodeType, FrameType
from typing import Any

from riverrook._native import Board
from riverrook.checker.form import Form, role_of
from riverrook.moves import Move

_PACKAGE = os.path.dirname(os.path.dirname(__file__)) + os.sep
_MOST_PLIES = 30


class Stopped(BaseException):
    """Not an `Exception`, so that the search does not catch it."""


class _Nowhere(io.StringIO):
    def write(self, text: str) -> int:
        return len(text)


@dataclass(eq=False)
class Visit:
    """A node: the calls on one position, one within the other, that take a board and a depth."""

    fen: str
    window: tuple[float, float] | None = None
    children: list[Visit] = field(default_factory=list)
    functions: set[CodeType] = field(default_factory=set)
    result: object = None
    has_returned: bool = False
    changed_board: bool = False

    @property
    def value(self) -> float | None:
        return next((number for part in self._parts() if (number := _number(part)) is not None), None)

    @property
    def move(self) -> Move | None:
        return next((part for part in self._parts() if isinstance(part, Move)), None)

    def _parts(self) -> list[object]:
        result = self.result
        if isinstance(result, (tuple, list)):
            return list(result)
        if isinstance(result, dict):
            return list(result.values())
        if isinstance(result, (Move, Real)):
            return [result]
        return list(getattr(result, "__dict__", {}).values())

    def walk(self) -> Iterator[Visit]:
        yield self
        for child in self.children:
            yield from child.walk()


@dataclass
class Watched:
    root: Visit
    depth: int
    seconds: float
    error: BaseException | None = None
    place: str = ""
    """The line of the search's own code at which the error came."""

    def recurs(self) -> bool:
        return any(child.functions & self.root.functions for child in self.root.children)


def watch(form: Form, fen: str, depth: int, seconds: float) -> Watched:
    board = Board(fen)
    run = Watched(Visit(board.fen()), depth, seconds)
    tracer = _Tracer(run.root, time.monotonic() + seconds)
    previous = sys.gettrace()
    try:
        with redirect_stdout(_Nowhere()):
            sys.settrace(tracer.on_call)
            try:
                run.root.result = form(board, depth)
            finally:
                sys.settrace(previous)
        run.root.has_returned = True
    except (Exception, Stopped, SystemExit) as error:
        run.error, run.place = error, place_of(error)
        for frame, _ in traceback.walk_tb(error.__traceback__):
            if frame in tracer.opened:
                tracer.opened[frame].has_returned = False
    run.root.changed_board = board.fen() != run.root.fen
    return run


def place_of(error: BaseException) -> str:
    own = [it for it in traceback.extract_tb(error.__traceback__) if not it.filename.startswith(_PACKAGE)]
    return f"{os.path.basename(own[-1].filename)}, line {own[-1].lineno}: {own[-1].line}".rstrip(": ") if own else ""


class _Tracer:
    def __init__(self, root: Visit, deadline: float) -> None:
        self.opened: dict[FrameType, Visit] = {}
        self._root, self._deadline = root, deadline
        self._stack: list[tuple[FrameType, Board, Visit]] = []

    def on_call(self, frame: FrameType, event: str, argument: object) -> Any:
        if frame.f_code.co_filename.startswith(_PACKAGE):
            return None
        roles = _roles(frame.f_code)
        if "depth" in roles:
            arguments = frame.f_locals
            board = next((it for it in arguments.values() if isinstance(it, Board)), None)
            if board is not None:
                alpha, beta = (_number(arguments.get(roles.get(role, ""))) for role in ("alpha", "beta"))
                self._enter(frame, board, None if alpha is None or beta is None else (alpha, beta))
        return self._on_step

    def _enter(self, frame: FrameType, board: Board, window: tuple[float, float] | None) -> None:
        visit = self._stack[-1][2] if self._stack else self._root
        if (fen := board.fen()) != visit.fen:
            visit.children.append(Visit(fen))
            visit = self.opened[frame] = visit.children[-1]
            self._stack.append((frame, board, visit))
            if len(self._stack) > _MOST_PLIES:
                raise Stopped
        visit.window = visit.window or window
        visit.functions.add(frame.f_code)

    def _on_step(self, frame: FrameType, event: str, argument: object) -> Any:
        if event == "line" and time.monotonic() > self._deadline:
            raise Stopped
        if event == "return" and self._stack and self._stack[-1][0] is frame:
            _, board, visit = self._stack.pop()
            visit.result, visit.has_returned, visit.changed_board = argument, True, board.fen() != visit.fen
        return self._on_step


@lru_cache(maxsize=256)
def _roles(code: CodeType) -> dict[str | None, str]:
    names = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    return {} if code.co_flags & inspect.CO_GENERATOR else {role_of(name): name for name in names}


def _number(value: object) -> float | None:
    if isinstance(value, Real) and not isinstance(value, bool) and not math.isnan(value):
        return float(value)
    return None
