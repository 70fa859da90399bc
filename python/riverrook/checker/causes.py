"""Replays a watched search beside the textbook's, to find the first node where they part and the likely cause."""

from __future__ import annotations

import math
import reprlib
from collections.abc import Iterator
from dataclasses import replace

from riverrook._native import Board
from riverrook.checker.reference import Reference, Solution, same, sign
from riverrook.checker.report import Cause, Comparison, Fault
from riverrook.checker.watch import Stopped, Visit, Watched
from riverrook.errors import IllegalMoveError, NoMoveError

Window = tuple[float, float]
_FULL = (-math.inf, math.inf)
_NOT_PASSED = "Raise alpha to the best value so far after each move, and pass it on."
_NOT_PASSED_MAX_MIN = "After each move MAX must raise alpha and MIN must lower beta, and both pass them on."


class Inquest:
    """Values and windows are for the side to move here, and are turned to the search's own side only to be shown."""

    def __init__(self, run: Watched, reference: Reference | None = None) -> None:
        self._run, self._root = run, run.root
        self._is_negamax = reference is None or reference.is_negamax
        self._solution = Solution(run.root.fen, run.depth, reference) if reference else None
        self._prunes = any(visit.window for visit in run.root.walk())
        self._lines: dict[Visit, tuple[str, ...]] = {run.root: ()}
        self._name_moves(run.root)

    def _name_moves(self, visit: Visit) -> None:
        """By the positions, since a copy of a board need not keep its moves."""
        if not visit.children:
            return
        board, moves = Board(visit.fen), {}
        for move in board.legal_moves:
            board.push(move)
            moves[board.fen()] = move
            board.pop()
        for child in visit.children:
            if child.fen in moves:
                self._lines[child] = (*self._lines[visit], moves[child.fen])
                self._name_moves(child)

    def comparison(self) -> Comparison:
        assert self._solution
        root, value = self._root, self._root.value
        return Comparison(
            root.fen,
            self._run.depth,
            "none" if value is None else _text(value),
            self._expected(root),
            sum(1 for _ in root.walk()) if root.children else None,
            self._solution.lab_nodes("alphabeta" if self._prunes else "minimax"),
        )

    def verdict(self) -> Fault | None:
        root = self._root
        if root.value is None or root.changed_board or not self._is_right(root, _FULL):
            return self.breakdown()
        faults = list(self._faults(root, self._window(root) or _FULL))
        if self._has_surely_missed_a_cut_off(faults):
            return self._first(faults)
        return self._wrong_move()

    def breakdown(self) -> Fault:
        """The cause of a search that is known to be wrong."""
        faults = list(self._faults(self._root, self._window(self._root) or _FULL))
        return self._first(faults) if faults else self.fault(self._root, "value", "The value is not minimax's.")

    def _first(self, faults: list[Fault]) -> Fault:
        # A search that never cuts off may meet a tie first.
        if faults[0].cause == "bound-strict":
            return next((fault for fault in faults if fault.cause == "no-pruning"), faults[0])
        return faults[0]

    def _has_surely_missed_a_cut_off(self, faults: list[Fault]) -> bool:
        """Searches that try a move twice, or adjust their mate scores, have other windows by design."""
        assert self._solution
        causes = {fault.cause for fault in faults}
        repeats = any(len({it.fen for it in visit.children}) < len(visit.children) for visit in self._root.walk())
        is_understood = all(cause == "no-pruning" or cause.startswith("bound") for cause in causes)
        is_plain = is_understood and not repeats and not self._solution.has_mate()
        return is_plain and bool(causes & {"no-pruning", "bound-strict"})

    def _wrong_move(self) -> Fault | None:
        assert self._solution
        move, values = self._root.move, self._solution.values
        if move is None or same(-values.get((move,), math.nan), values[()]):
            return None
        text = Board(self._root.fen).san(move) if (move,) in values else move
        return self.fault(
            self._root,
            "move",
            f"The value is right, but it is not that of the move returned, {text}. Keep this node's own move, and "
            "only when its value is greater than the best so far: after a cut-off, an equal value is just a bound.",
        )

    def _faults(self, visit: Visit, window: Window) -> Iterator[Fault]:
        """All that looks wrong, in the order in which it happened. `window` is the textbook's."""
        plies_left = self._run.depth - len(self._lines[visit])
        if visit.children and plies_left == 0:
            if self._solution is None or not self._is_right(visit, window):
                advice = "Pass `depth - 1` down, and evaluate when the depth is 0."
                yield self.fault(visit, "depth", f"The search goes on below its last ply. {advice}")
            return
        (alpha, beta), best = window, -math.inf
        for index, child in enumerate(visit.children):
            if child not in self._lines:
                yield self._unbalanced(visit)
                return
            expected, is_surplus = (-beta, -alpha), index > 0 and self._prunes and best >= beta
            # The root may give its moves wider windows, to have the exact values of all or of the equally good.
            low, high = self._window(child) or _FULL
            if visit is self._root and low <= expected[0] and high >= expected[1]:
                expected = (low, high)
            # A leaf's window is of no use to it, but shows why a cut-off was missed.
            if (plies_left > 1 or is_surplus) and self._window(child) not in (None, expected):
                yield self._wrong_window(visit, child, window, expected)
            if is_surplus:
                yield self._missed_cut_off(visit, index, beta)
                break
            yield from self._faults(child, expected)
            best = max(best, -self._value(child))
            alpha = max(alpha, best)
        yield from self._faults_on_leaving(visit, window)

    def _faults_on_leaving(self, visit: Visit, window: Window) -> Iterator[Fault]:
        if not visit.has_returned:
            yield self._interruption(visit)
        elif visit.changed_board:
            yield self._unbalanced(visit)
        elif visit.value is None:
            advice = "Every path through the function must return a value, alone or in a tuple."
            yield self.fault(visit, "result", f"It returned {reprlib.repr(visit.result)}. {advice}")
        elif self._solution and not self._is_right(visit, self._window(visit) or window):
            yield self.fault(visit, *self._why_wrong(visit, window))

    def _interruption(self, visit: Visit) -> Fault:
        error, place = self._run.error, self._run.place
        if isinstance(error, Stopped):
            text = f"It was stopped after {self._run.seconds:g} s. Look for a loop whose condition never changes."
            fault = self.fault(visit, "endless", text)
        elif isinstance(error, RecursionError):
            fault = self.fault(visit, "endless", "It calls itself without end. Make a move, and pass `depth - 1`.")
        elif isinstance(error, NoMoveError) or (isinstance(error, IllegalMoveError) and visit.children):
            fault = self._unbalanced(visit)
        elif not Board(visit.fen).legal_moves:
            cause, text = self._unseen_end(visit)
            fault = self.fault(visit, cause, f"It raised {error!r}. {text}")
        else:
            fault = self.fault(visit, "exception", f"It raised {error!r}.")
        return replace(fault, place=place)

    def _unbalanced(self, visit: Visit) -> Fault:
        text = "The board was not put back. Each `push` needs one `pop`, which comes before any `break` or `return`."
        return self.fault(visit, "pop", text)

    def _missed_cut_off(self, visit: Visit, tried: int, beta: float) -> Fault:
        went_on = f"Alpha reached beta after {tried} of the moves here, but the search tried {len(visit.children)}."
        if all(-self._value(child) <= beta for child in visit.children[:-1]):
            return self.fault(visit, "bound-strict", f"{went_on} Cut off at equality too: `>=`, not `>`.")
        return self.fault(visit, "no-pruning", f"{went_on} Leave the loop as soon as alpha >= beta.")

    def _wrong_window(self, parent: Visit, child: Visit, window: Window, expected: Window) -> Fault:
        # The first child's window alone is ambiguous, so a mistake must explain those of all its siblings.
        (alpha, beta), mistakes = window, []
        for sibling in parent.children:
            windows: dict[Cause, Window] = {"bound-not-raised": (-beta, -window[0])}
            if self._is_negamax:
                windows |= {"bound-not-negated": (beta, alpha), "bound-not-swapped": (-alpha, -beta)}
                windows |= {"bound-unchanged": (alpha, beta)}
            mistakes.append({cause for cause, wrong in windows.items() if wrong == self._window(sibling)})
            alpha = max(alpha, -self._value(sibling))
        fitting = mistakes[0].intersection(*mistakes)
        cause: Cause = fitting.pop() if len(fitting) == 1 else "bound"
        negamax = "The reply's window is `-beta, -alpha`."
        texts = {
            "bound-not-raised": f"The window never narrows. {_NOT_PASSED if self._is_negamax else _NOT_PASSED_MAX_MIN}",
            "bound-not-negated": f"The bounds are swapped but not negated. {negamax}",
            "bound-not-swapped": f"The bounds are negated but not swapped. {negamax}",
            "bound-unchanged": f"The bounds are neither negated nor swapped. {negamax}",
            "bound": f"The window is wrong. {negamax if self._is_negamax else _NOT_PASSED_MAX_MIN}",
        }
        return replace(self.fault(child, cause, texts[cause]), expected_window=self._turned(child, expected))

    def _why_wrong(self, visit: Visit, window: Window) -> tuple[Cause, str]:
        assert self._solution
        line, value, moves = self._lines[visit], self._value(visit), Board(visit.fen).legal_moves
        if not moves:
            return self._unseen_end(visit)
        if len(line) == self._run.depth:
            if same(value, -self._solution.values[line]):
                side = "the side to move" if self._is_negamax else "White's side"
                return "sign", f"This leaf has the wrong sign. Its value must be from {side}."
            return "value", "This leaf's value is not its evaluation. Does that depend on more than the position?"
        if not visit.children:
            advice = "Evaluate only when the depth is 0, pass `depth - 1` down, and start with an empty hash table."
            return "depth", f"The search stops here, with a depth of {self._run.depth - len(line)} left. {advice}"
        replies = [-self._value(child) for child in visit.children]
        if len(replies) < len(moves) and same(value, max(replies)) and value < window[1]:
            text = f"It tried {len(replies)} of the {len(moves)} moves, though alpha had not reached beta."
            return "early-exit", f"{text} Look at the cut-off's test, and for a `return` inside the loop."
        if same(value, -min(replies)):
            if self._is_negamax:
                return "sign", "The replies' values are not negated. What is good for the opponent is bad for you."
            advice = "In negamax a leaf is for the side to move: negate the evaluation when that is Black."
            return "sign", f"The replies' values are negated, but the leaves are from White's side. {advice}"
        if same(value, min(replies)) or same(value, -max(replies)):
            if self._is_negamax:
                advice = "Negamax takes the maximum of the negated replies. Max and min need leaves from White's side."
            else:
                advice = "White takes the maximum and Black the minimum, so the flag must turn at each ply."
            return "sign", f"The value is the wrong side's choice. {advice}"
        return "value", "The replies are right, but this is not the best of them. Start below any value, and keep it."

    def _unseen_end(self, visit: Visit) -> tuple[Cause, str]:
        board = Board(visit.fen)
        advice = "Test for a position with no legal move first, even at depth 0."
        if not board.is_check():
            worth = "a draw, worth 0" if board.game == "chess" else "a loss in xiangqi"
            return "stalemate", f"This is stalemate, which is {worth}. {advice}"
        if self._solution and self._solution.plain(self._value(visit)) == math.inf:
            return "sign", "This is mate, but it is scored as a win for the side that is mated."
        return "mate", f"This is mate, which must score far worse for the mated side than any evaluation. {advice}"

    def _is_right(self, visit: Visit, window: Window) -> bool:
        """Outside the window, fail-soft and fail-hard give different bounds, and either will do."""
        assert self._solution
        alpha, beta = map(self._solution.plain, window)
        found, true = self._solution.plain(self._value(visit)), self._solution.values[self._lines[visit]]
        return visit.value is not None and same(*(min(max(it, alpha), beta) for it in (found, true)))

    def _side(self, visit: Visit) -> int:
        return 1 if self._is_negamax else sign(Board(visit.fen))

    def _value(self, visit: Visit) -> float:
        return self._side(visit) * (visit.value or 0)

    def _turned(self, visit: Visit, window: Window) -> Window:
        return window if self._side(visit) > 0 else (-window[1], -window[0])

    def _window(self, visit: Visit) -> Window | None:
        return visit.window and self._turned(visit, visit.window)

    def _expected(self, visit: Visit) -> str:
        if self._solution is None:
            return ""
        value = self._side(visit) * self._solution.values[self._lines[visit]]
        return {math.inf: "+mate", -math.inf: "-mate"}.get(value, _text(value))

    def fault(self, visit: Visit, cause: Cause, explanation: str) -> Fault:
        board, moves = Board(self._root.fen), []
        for move in self._lines[visit]:
            moves.append(board.san(move))
            board.push(move)
        value = "" if visit.value is None else _text(visit.value)
        start, depth = self._root.fen, self._run.depth
        return Fault(cause, explanation, start, depth, moves, visit.fen, visit.window, value, self._expected(visit))


def _text(value: float) -> str:
    return f"{value + 0:.10g}"
