"""Checks a minimax or alpha-beta of your own against the lab's. See docs/lab.md#checking-your-own-search.

A search fails only on what anyone could see from outside: a wrong value or move, a changed board, an exception, or
nodes that alpha-beta skips. Its calls are watched to find where that began.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from riverrook._native import Board
from riverrook._types import GameName
from riverrook.checker.causes import Inquest
from riverrook.checker.form import Form
from riverrook.checker.reference import Reference, same, sign
from riverrook.checker.report import Check, Comparison, Fault
from riverrook.checker.watch import Watched, watch
from riverrook.errors import ArgumentError

__all__ = ["Check", "Comparison", "Fault", "check"]

# White is a knight or a horse up, and nothing can be captured.
_AHEAD = {"chess": "7k/7p/8/8/8/8/P7/KN6", "xiangqi": "3k5/9/9/8p/9/9/P8/9/9/1N3K3"}
_EXCHANGES = {
    "chess": ["7k/p7/2p2p2/3pp3/2PP4/5N2/8/K7 w", "k7/8/n7/4pp2/3P2P1/2P5/7P/7K b"],
    "xiangqi": ["3k5/9/9/4p4/2p3p2/2P3P2/4N4/9/9/5K3 w", "5k3/9/9/4n4/2p3p2/2P3P2/4P4/9/9/3K5 b"],
}
# White's best move mates in the first, and stalemates in the second.
_ENDS = {
    "chess": ["6k1/5ppp/8/8/8/8/r4PPP/1R4K1", "7k/5K2/6P1/n7/1P6/8/8/8"],
    "xiangqi": ["3k4r/9/9/9/9/9/9/9/R8/4K4", "3k5/9/2P6/9/9/9/9/9/9/4K4"],
}


def check(
    function: Callable[..., object],
    *,
    game: GameName = "chess",
    eval: Callable[[Board], float] | None = None,
    seconds: float = 10,
) -> Check:
    """Compares your search with the lab's on a few positions, and says where they first part, and why.

    `function` takes a board and a depth, and returns a value, alone or in a tuple. Its other parameters are filled by
    their names: `alpha`, `beta`, `maximizing`, `color` and `evaluate`. `eval` is the evaluation that it uses, from
    White's side, and by default its own value at depth 0. Each search may take `seconds`.
    """
    if game not in _AHEAD:
        raise ArgumentError(f"game must be chess or xiangqi, not {game!r}")
    if not seconds > 0:
        raise ArgumentError(f"seconds must be more than 0, not {seconds!r}")
    if not (eval is None or callable(eval)):
        raise TypeError(f"eval must be a function, not {eval!r}")
    checks: list[Check] = []
    refusals = []
    for form in Form.readings(function, eval):
        try:
            checks.append(_check(form, game, seconds))
        except ArgumentError as refusal:
            refusals.append(refusal)
        if any(checks):
            break
    if not checks:
        raise refusals[0]
    return max(checks, key=lambda it: (it.passed, len(it.comparisons)))


def _check(form: Form, game: GameName, seconds: float) -> Check:
    reference = _calibrate(form, game, seconds)
    if isinstance(reference, Fault):
        return Check(form.name, game, [], reference)
    comparisons: list[Comparison] = []
    for fen, depth in _cases(game):
        run = watch(form, fen, depth, seconds)
        try:
            inquest = Inquest(run, reference)
            fault = inquest.verdict()
            comparisons.append(inquest.comparison())
            if fault and fault.cause == "bound":
                # Negating the full window and swapping it come to the same, so try a lopsided one.
                lopsided = replace(form, window=(-1_000_000, 2_000_000))
                clearer = Inquest(watch(lopsided, fen, depth, seconds), reference).verdict()
                if clearer and clearer.cause.startswith("bound-"):
                    fault = replace(fault, cause=clearer.cause, explanation=clearer.explanation)
        except _NoEvaluation as failure:
            fault = Inquest(failure.run).breakdown()
        if fault:
            return Check(form.name, game, comparisons, fault)
    return Check(form.name, game, comparisons, None)


def _cases(game: GameName) -> Iterator[tuple[str, int]]:
    """The shallow ones come first, where a fault is easiest to see."""
    white, black = _EXCHANGES[game]
    yield from ((white, 1), (black, 1), (white, 2), (black, 2))
    for placement in _ENDS[game]:
        for fen in (f"{placement} w", f"{_mirrored(placement)} b"):
            yield from ((fen, 1), (fen, 2))
    yield black, 3


def _mirrored(placement: str) -> str:
    return "/".join(reversed(placement.swapcase().split("/")))


class _NoEvaluation(Exception):
    def __init__(self, run: Watched) -> None:
        self.run = run


def _calibrate(form: Form, game: GameName, seconds: float) -> Reference | Fault:
    """Learns the search's evaluation, and whose side its values are from."""
    fens = [f"{placement} {turn}" for turn in "wb" for placement in (_AHEAD[game], _mirrored(_AHEAD[game]))]
    first, depth = watch(form, fens[0], 0, seconds), 0
    if first.root.children or first.root.value is None:
        deeper = watch(form, fens[0], 1, seconds)
        if deeper.root.value is None and deeper.root.move and not deeper.error:
            raise ArgumentError(f"{form.name} returns only a move: check the function that returns the value")
        if deeper.root.value is None or not deeper.root.children or deeper.recurs():
            return Inquest(first).breakdown()
        # It only serves the root, so depth 0 need not mean anything to it.
        if form.eval is None:
            raise ArgumentError(
                f"{form.name} gives no evaluation at depth 0: check the function that it calls, or name the evaluation"
            )
        depth = 1
    runs = [watch(form, fen, depth, seconds) for fen in [*fens, fens[0]]]
    values = []
    for run in runs:
        if run.root.value is None:
            return Inquest(run).breakdown()
        values.append(run.root.value)
    ahead, behind, ahead_waiting, behind_waiting, again = values
    if not same(ahead, again):
        raise ArgumentError(f"{form.name} gives one position different values: turn off its randomness for the check")
    if ahead == behind:
        raise ArgumentError(f"{form.name} gives {ahead:g} whichever side is a piece up: it must count the material")
    if ahead < behind:
        fault = Inquest(runs[0]).fault(
            runs[0].root,
            "sign",
            f"White is to move and a piece up, but scores less than when a piece down ({behind:g}). A value must be "
            "from White's side, or in negamax from the side to move.",
        )
        return replace(fault, expected=f"more than {behind:g}")
    is_negamax = ahead_waiting < behind_waiting

    @cache
    def evaluate(fen: str) -> float:
        board = Board(fen)
        if form.eval:
            return form.eval(board)
        run = watch(form, fen, 0, seconds)
        if run.root.value is None:
            raise _NoEvaluation(run)
        return run.root.value * (sign(board) if is_negamax else 1)

    return Reference(evaluate, is_negamax, max(map(abs, values)))
