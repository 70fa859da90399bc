"""What a check found, as data, as text and for a notebook."""

from __future__ import annotations

import re
import textwrap
from dataclasses import dataclass
from html import escape
from typing import Literal

from riverrook._native import Board
from riverrook._types import GameName

Cause = Literal[
    "sign",
    "bound",
    "bound-not-negated",
    "bound-not-swapped",
    "bound-unchanged",
    "bound-not-raised",
    "bound-strict",
    "no-pruning",
    "early-exit",
    "mate",
    "stalemate",
    "pop",
    "depth",
    "value",
    "move",
    "result",
    "exception",
    "endless",
]


@dataclass(frozen=True)
class Comparison:
    """One search, yours and the lab's. The values are as printed, from the side that your search gives them for."""

    fen: str
    depth: int
    value: str
    lab_value: str
    nodes: int | None
    """`None` if no call below the root took a board and a depth."""
    lab_nodes: int


@dataclass(frozen=True)
class Fault:
    """The first node at which a search goes wrong: the position `fen`, after `moves` from `start`."""

    cause: Cause
    explanation: str
    start: str
    depth: int
    moves: list[str]
    fen: str
    window: tuple[float, float] | None
    value: str
    expected: str
    expected_window: tuple[float, float] | None = None
    place: str = ""
    """The file and line of an exception or an endless loop."""

    def _facts(self) -> list[tuple[str, str]]:
        window = _window(self.window)
        if self.expected_window:
            window += f", where the lab has {_window(self.expected_window)}"
        facts = {
            "Search": f"depth {self.depth} from {self.start}",
            "Node": f"after {' '.join(self.moves)}" if self.moves else "the root",
            "Window": window,
            "Your value": self.value,
            "Lab's value": self.expected,
            "Code": self.place,
            "Likely cause": self.explanation,
        }
        return [(name, text) for name, text in facts.items() if text]


@dataclass(frozen=True, repr=False)
class Check:
    """The result of `check`, which is true if the search passed. It stops at the first search that fails."""

    name: str
    game: GameName
    comparisons: list[Comparison]
    fault: Fault | None

    @property
    def passed(self) -> bool:
        return self.fault is None

    def __bool__(self) -> bool:
        return self.passed

    def _summary(self) -> str:
        if self.fault:
            return f"{self.name} parts from the lab's search in {self.game}."
        agrees = f"{self.name} passes: in {len(self.comparisons)} searches of {self.game} it has the lab's values"
        if all(it.nodes == it.lab_nodes for it in self.comparisons):
            return f"{agrees} and node counts."
        if all(it.nodes is None for it in self.comparisons):
            return f"{agrees}. Its nodes could not be counted."
        return f"{agrees}. Its node counts differ, as they may with another order of moves than `sorted` gives."

    def _rows(self) -> list[list[str]]:
        rows = [["Position", "Depth", "Value", "Lab's", "Nodes", "Lab's"]]
        for it in self.comparisons:
            position, nodes = " ".join(it.fen.split()[:2]), f"{it.nodes:,}" if it.nodes else "?"
            rows.append([position, str(it.depth), it.value, it.lab_value, nodes, f"{it.lab_nodes:,}"])
        return rows if self.comparisons else []

    def __repr__(self) -> str:
        rows = self._rows()
        widths = [max(map(len, column)) for column in zip(*rows)]
        table = ["  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows]
        facts = [
            textwrap.fill(text, 100, initial_indent=f"{name:14}", subsequent_indent=" " * 14)
            for name, text in (self.fault._facts() if self.fault else [])
        ]
        return "\n\n".join("\n".join(lines) for lines in (textwrap.wrap(self._summary(), 100), facts, table) if lines)

    def _repr_html_(self) -> str:
        html = f"<p><b>{escape(self._summary())}</b></p>"
        if self.fault:
            left = 'style="text-align: left"'
            facts = [f"<tr><th {left}>{name}<td {left}>{_marked_up(text)}" for name, text in self.fault._facts()]
            html += f"<table>{''.join(facts)}</table>{Board(self.fault.fen).svg()}"
        rows = [
            "<tr>" + "".join(f"<{'td' if index else 'th'}>{escape(cell)}" for cell in row)
            for index, row in enumerate(self._rows())
        ]
        return f"{html}<details><summary>Values and nodes</summary><table>{''.join(rows)}</table></details>"


def _marked_up(text: str) -> str:
    return re.sub(r"`(.+?)`", r'<code style="white-space: nowrap">\1</code>', escape(text))


def _window(window: tuple[float, float] | None) -> str:
    return f"alpha {window[0] + 0:.10g}, beta {window[1] + 0:.10g}" if window else ""
