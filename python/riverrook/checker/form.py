"""How to call a search, going by the names of its parameters."""

from __future__ import annotations

import inspect
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from riverrook import _native
from riverrook._native import Board
from riverrook.checker.reference import sign
from riverrook.errors import ArgumentError
from riverrook.matches import _name_of

_ROLES = {
    "depth": r"(?!.*(root|from)).*depth.*|d|plies|plies_left|remaining",
    "alpha": r"alpha|alfa|a|α",
    "beta": r"beta|b|β",
    "flag": r".*maximi[sz].*|(is_?)?(max|maxing|white|red)(_?(player|turn|node|to_move))?",
    "color": r"colou?r|sign|side|turn|player|turn_?multiplier",
    "eval": r"eval.*|heuristic.*|score_?(fn|func.*)",
}


def role_of(name: str) -> str | None:
    return next((role for role, names in _ROLES.items() if re.fullmatch(names, name, re.IGNORECASE)), None)


@dataclass(frozen=True)
class Form:
    function: Callable[..., object]
    name: str
    parameters: dict[str, str]
    """The names of those that are filled, by their roles."""
    eval: Callable[[Board], float] | None
    window: tuple[object, object]
    color_is_sign: bool = True

    @classmethod
    def readings(cls, function: Callable[..., object], eval: Callable[[Board], float] | None) -> list[Form]:
        """One, or two if a parameter may be either 1 and -1 or `WHITE` and `BLACK`."""
        if not callable(function):
            raise TypeError(f"the search must be a function, not {function!r}")
        name = _name_of(function)
        advice = f"check a function such as `lambda board, depth: {name}(board, depth, ...)`"
        named = [
            it
            for it in inspect.signature(function).parameters.values()
            if it.kind not in (it.VAR_POSITIONAL, it.VAR_KEYWORD)
        ]
        parameters: dict[str, str] = {}
        bounds: dict[str, object] = {"alpha": -math.inf, "beta": math.inf}
        for parameter in named[1:]:
            role, is_required = role_of(parameter.name), parameter.default is parameter.empty
            if role in parameters or (role is None and is_required):
                raise ArgumentError(f"cannot tell what to pass to {name} as `{parameter.name}`: {advice}")
            if role in bounds and not is_required:
                bounds[role] = parameter.default
            if role and (role != "eval" or is_required or eval):
                parameters[role] = parameter.name
        if "depth" not in parameters or role_of(named[0].name) not in (None, "beta"):
            raise ArgumentError(f"{name} must take a board first, and a `depth`: {advice}")
        if "eval" in parameters and eval is None:
            eval = _tables
        form = cls(function, name, parameters, eval, (bounds["alpha"], bounds["beta"]))
        return [form, replace(form, color_is_sign=False)] if "color" in parameters else [form]

    def __call__(self, board: Board, depth: int) -> object:
        arguments = {
            "depth": depth,
            "alpha": self.window[0],
            "beta": self.window[1],
            "flag": sign(board) > 0,
            "color": sign(board) if self.color_is_sign else board.turn,
            "eval": self.eval,
        }
        return self.function(board, **{name: arguments[role] for role, name in self.parameters.items()})


def _tables(board: Board) -> float:
    return _native.lab_evaluate(board, "tables")
