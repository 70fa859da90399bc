"""A script's file: running it, finding its function, and saying where in it something happened."""

from __future__ import annotations

import codecs
import inspect
import sys
import traceback
from collections.abc import Callable, Iterable
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any

# No helper is called so, and a wrong signature is therefore a mistake to report.
SURE_CHOOSERS = ("choose_move", "best_move", "find_best_move", "get_best_move", "get_move", "select_move", "pick_move")
CHOOSERS = (*SURE_CHOOSERS, "choose", "move", "play", "player")
SCORERS = ("evaluate", "evaluation", "eval", "evaluate_board", "evaluate_position", "score", "score_position")
ADVICE = "write `def choose_move(board):` to return a move, or `def evaluate(board):` to return White's centipawns"
MODULE = "__script__"

Function = Callable[..., Any]


class ScriptError(Exception):
    """A fault that is already put in words for the script's author."""


class Source:
    def __init__(self, path: str) -> None:
        self.path = Path(path).absolute()
        self._code: CodeType | None = None
        # Last, so that a classmate's queue.py or chess.py does not hide a library.
        sys.path.append(str(self.path.parent))

    def run(self) -> dict[str, Any]:
        """Runs the file and its neighbours anew, so that no game depends on those before it."""
        self._code = self._code or compile(self._read(), self.path, "exec", dont_inherit=True)
        for name, loaded in list(sys.modules.items()):
            if self._is_neighbour(name, loaded):
                del sys.modules[name]
        module = sys.modules[MODULE] = ModuleType(MODULE)
        module.__file__ = str(self.path)
        sys.argv = [str(self.path)]
        exec(self._code, vars(module))
        return vars(module)

    def _read(self) -> bytes:
        text = self.path.read_bytes()
        if text.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise ScriptError(f"{self.path.name} is saved as UTF-16, which Python cannot run: save it as UTF-8")
        return text

    def _is_neighbour(self, name: str, module: object) -> bool:
        file = vars(module).get("__file__") if type(module) is ModuleType else None
        package = name.partition(".")[0]
        stem = str(self.path.parent / package)
        return package != "riverrook" and isinstance(file, str) and file.startswith(stem) and file.endswith(".py")

    def function(self, names: dict[str, Any], wanted: str, prefers_scorer: bool) -> tuple[str, Function]:
        """The function that plays, with its name. What the file defines comes before what it imports."""
        callables = {name: value for name, value in names.items() if callable(value) and not inspect.isclass(value)}
        own = [name for name, value in callables.items() if not _is_imported(value) and _takes_a_board(value)]
        public = [name for name in own if inspect.isfunction(callables[name]) and not name.startswith("_")]
        usual = SCORERS + CHOOSERS if prefers_scorer else CHOOSERS + SCORERS
        candidates = [name for name in usual if name in own or (name in SURE_CHOOSERS and name in callables)]
        candidates += public if len(public) == 1 else []
        candidates += [name for name in usual if name in callables and not public]
        name = wanted or next(iter(candidates), "")
        if wanted and wanted not in callables:
            raise ScriptError(f"{self.path.name} has no function {wanted}; it has {', '.join(public) or 'none'}")
        if not name and public:
            raise ScriptError(f"{self.path.name} has {', '.join(public)}: name one with function=NAME, or {ADVICE}")
        if not name:
            raise ScriptError(f"{self.path.name} has no function that takes a board: {ADVICE}")
        if not _takes_a_board(callables[name]):
            raise ScriptError(f"{self.place_of(callables[name])}: {name} must take a board and need nothing else")
        return name, callables[name]

    def explain(self, error: BaseException, function: Function | None = None) -> str:
        if isinstance(error, ScriptError):
            return str(error)
        if isinstance(error, SyntaxError) and error.filename and error.lineno and self._holds(error.filename):
            return f"{Path(error.filename).name}, line {error.lineno}: {type(error).__name__}: {error.msg}"
        place = self.innermost(reversed(list(traceback.walk_tb(error.__traceback__)))) or self.place_of(function)
        if isinstance(error, SystemExit):
            return f"{place}: it called exit(), but a player must return from its function"
        what = f"{type(error).__name__}: {error}".removesuffix(": ")
        if isinstance(error, EOFError) and "reading a line" in what:
            return f"{place}: {what}; a player has no keyboard for input()"
        return f"{place}: {what}"

    def innermost(self, frames: Iterable[tuple[FrameType, int]]) -> str | None:
        """The first of these frames that is the author's own."""
        places = ((frame.f_code.co_filename, line) for frame, line in frames)
        return next((f"{Path(file).name}, line {line}" for file, line in places if self._holds(file)), None)

    def place_of(self, function: Function | None) -> str:
        code = getattr(function, "__code__", None)
        if code and self._holds(code.co_filename):
            return f"{Path(code.co_filename).name}, line {code.co_firstlineno}"
        return self.path.name

    def _holds(self, file: str) -> bool:
        libraries = (Path(__file__).parents[1], Path(inspect.__file__).parent)
        is_library = "site-packages" in Path(file).parts or any(map(Path(file).is_relative_to, libraries))
        return Path(file).is_relative_to(self.path.parent) and not is_library


def _is_imported(function: Function) -> bool:
    return inspect.isroutine(function) and not inspect.ismethod(function) and function.__module__ != MODULE


def _takes_a_board(function: Function) -> bool:
    try:
        inspect.signature(function).bind(None)
    except (TypeError, ValueError):
        return False
    return True
