"""The textbook search algorithms, with a built-in evaluation or one of your own.

An evaluation of your own is a function from a `Board` to centipawns from White's (Red's) side. It gets a new board
with no moves on its stack, and in a search always one with a legal move. Whatever it raises reaches you.
"""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Union

from riverrook import _native
from riverrook._native import Board
from riverrook._types import GameName, Notation
from riverrook.analysis import Score
from riverrook.checker import Check, check
from riverrook.errors import ArgumentError, NoMoveError
from riverrook.matches import _name_of
from riverrook.moves import Move

if TYPE_CHECKING:
    import pandas

__all__ = [
    "Algorithm",
    "Check",
    "Evaluation",
    "Experiment",
    "Player",
    "Run",
    "Tree",
    "TreeNode",
    "check",
    "evaluate",
    "experiment",
    "search",
    "tree",
]

Algorithm = Literal["random", "greedy", "minimax", "alphabeta", "ordered", "iterative", "transposition", "quiescence"]
Evaluation = Union[Literal["material", "tables", "network"], Callable[[Board], float], os.PathLike[str]]
"""A built-in evaluation, a function, or the `Path` of a file of tables or of an `.nnue` network."""


@dataclass(frozen=True)
class Run:
    """One search. The full engine, which only an experiment runs, counts nothing but its nodes."""

    algorithm: str
    eval: str
    depth: int
    move: Move | None
    """`None` if there is no legal move."""
    text: str | None
    score: Score
    nodes: int
    """Every position visited, the root included."""
    leaves: int | None
    internal: int | None
    cutoffs: int | None
    branching: float | None
    seconds: float

    @classmethod
    def _from_dict(cls, run: dict[str, Any], game: GameName) -> Run:
        own = {name: run[name] for name in cls.__dataclass_fields__}
        own.update(move=run["move"] and Move.from_uci(run["move"], game), score=Score._from_json(run["score"]))
        return cls(**own)


@dataclass(frozen=True)
class TreeNode:
    """A position that a search visited."""

    parent: int | None
    """An index into the tree's nodes. Iterative deepening has a root for each depth."""
    move: Move | None
    fen: str
    ply: int
    score: Score
    bound: Literal["exact", "lower", "upper"]
    """After a cut-off, `score` is only a bound on the minimax score."""
    skipped: list[Move]
    """The moves that a cut-off left untried."""

    @classmethod
    def _from_dict(cls, node: dict[str, Any], game: GameName) -> TreeNode:
        move = node["move"] and Move.from_uci(node["move"], game)
        skipped = [Move.from_uci(label["move"], game) for label in node["skipped"]]
        score = Score._from_json(node["value"])
        return cls(node["parent"], move, node["fen"], node["ply"], score, node["bound"], skipped)


@dataclass(frozen=True)
class Tree:
    """A search and its nodes, in the order visited. A notebook draws it."""

    run: Run
    nodes: list[TreeNode] = field(repr=False)
    shown_plies: int | None
    """If there were too many nodes, how many plies of them are kept."""
    _svg: str = field(repr=False)

    def svg(self) -> str:
        return self._svg

    _repr_svg_ = svg


@dataclass(frozen=True)
class Experiment:
    """Runs over a range of depths. A notebook draws their chart."""

    runs: list[Run]
    _csv: str = field(repr=False)
    _svg: str = field(repr=False)

    def __iter__(self) -> Iterator[Run]:
        return iter(self.runs)

    def to_dataframe(self) -> pandas.DataFrame:
        """A row for each run. The score is in two columns, `cp` and `mate`."""
        try:
            import pandas
        except ImportError:
            raise ImportError("to_dataframe needs pandas: run `pip install pandas`") from None
        frame = pandas.DataFrame([vars(run) for run in self.runs])
        place = list(frame.columns).index("score")
        frame.insert(place, "cp", [run.score.cp for run in self.runs])
        frame.insert(place + 1, "mate", [run.score.mate for run in self.runs])
        counts = dict.fromkeys(["cp", "mate", "leaves", "internal", "cutoffs"], "Int64")
        return frame.drop(columns="score").astype(counts | {"move": "string", "branching": "float64"})

    def csv(self) -> str:
        return self._csv

    def svg(self) -> str:
        return self._svg

    _repr_svg_ = svg


@dataclass(frozen=True)
class Player:
    """An algorithm as a player for `riverrook.match`. It chooses among equal moves by its seed and the position."""

    algorithm: Algorithm = "alphabeta"
    eval: Evaluation = "tables"
    depth: int | None = None
    movetime: int | None = None
    seed: int = 0
    name: str = ""

    def __post_init__(self) -> None:
        if not self.name:
            evaluation = _name_of(self.eval) if callable(self.eval) else os.path.basename(self.eval)
            depth = self.depth or _native.lab_usual_depth(self.algorithm, self.movetime is not None)
            terms = [evaluation, f"depth {depth}" if depth else "", f"{self.movetime} ms" if self.movetime else ""]
            object.__setattr__(self, "name", f"{self.algorithm} ({', '.join(filter(None, terms))})")

    def __call__(self, board: Board) -> Move:
        seed = (board.key() + hash((self.seed, board.ply()))) % 2**64
        run = search(board, self.algorithm, self.eval, self.depth, movetime=self.movetime, seed=seed)
        if run.move is None:
            raise NoMoveError("the position has no legal move")
        return run.move


def evaluate(board: Board, eval: Evaluation = "tables") -> int:
    """A position's centipawns from White's (Red's) side, without a search."""
    return _native.lab_evaluate(board, _named(eval))


def search(
    board: Board,
    algorithm: Algorithm = "alphabeta",
    eval: Evaluation = "tables",
    depth: int | None = None,
    *,
    movetime: int | None = None,
    seed: int | None = None,
) -> Run:
    """Searches `depth` plies, by default 3, for at most `movetime` milliseconds.

    Given only a time, `iterative` and the algorithms after it deepen until it is up. The others do not suit one: when
    stopped, they give the best of the moves that they had time for, at depth 0.

    Moves are tried in the textbook's fixed order, so that the counts can be compared with another program's. A `seed`
    shuffles those of the root.
    """
    run = _native.lab_search(board, algorithm, _named(eval), depth, movetime, seed or 0, seed is not None)
    return Run._from_dict(run, board.game)


def tree(
    board: Board,
    algorithm: Algorithm = "alphabeta",
    eval: Evaluation = "tables",
    depth: int = 2,
    *,
    max_nodes: int = 2000,
    notation: Notation | None = None,
) -> Tree:
    """Searches as `search` does, and keeps the tree: all of it, or as many plies from the top as fit in `max_nodes`."""
    (run, nodes, shown_plies), svg = _native.lab_tree(board, algorithm, _named(eval), depth, max_nodes, notation)
    game = board.game
    return Tree(Run._from_dict(run, game), [TreeNode._from_dict(node, game) for node in nodes], shown_plies, svg)


def experiment(
    board: Board,
    algorithm: Algorithm | Literal["engine"] | Iterable[Algorithm | Literal["engine"]] = ("minimax", "alphabeta"),
    eval: Evaluation | Sequence[Evaluation] = "tables",
    depth: int | range = 4,
) -> Experiment:
    """Runs each algorithm with each evaluation at each depth: from 1 up to a number, or those of a range."""
    algorithms: list[str] = [algorithm] if isinstance(algorithm, str) else list(dict.fromkeys(algorithm))
    evals = list(eval) if isinstance(eval, Sequence) and not isinstance(eval, str) else [eval]
    if not isinstance(depth, (int, range)):
        raise TypeError(f"depth must be a number or a range, not {depth!r}")
    depths = depth if isinstance(depth, range) else range(1, depth + 1)
    if not (algorithms and evals and depths and depths.step == 1):
        raise ArgumentError("an experiment needs an algorithm, an evaluation, and depths that count up by one")
    runs, csv, svg = _native.lab_experiment(board, algorithms, _told_apart(evals), (depths[0], depths[-1]))
    return Experiment([Run._from_dict(run, board.game) for run in runs], csv, svg)


def _named(eval: Evaluation) -> _native._Eval:
    if not (callable(eval) or isinstance(eval, (str, os.PathLike))):
        raise TypeError(f"eval must be a name, a function or a Path, not {eval!r}")
    # Other threads and Ctrl-C get their turn only in bytecode, of which a compiled function has none.
    return (_name_of(eval), lambda board: eval(board)) if callable(eval) else eval


def _told_apart(evals: Iterable[Evaluation]) -> list[_native._Eval]:
    """Numbers the functions that share a name, as all lambdas do."""
    seen: Counter[str] = Counter()

    def numbered(eval: _native._Eval) -> _native._Eval:
        if not isinstance(eval, tuple):
            return eval
        name, function = eval
        seen[name] += 1
        return f"{name} #{seen[name]}" if seen[name] > 1 else name, function

    return [numbered(_named(eval)) for eval in evals]
