"""A recorded game: a tree of moves with their notes."""

from __future__ import annotations

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from riverrook._native import Board, Node, Reader, Record
from riverrook._types import GameName, MoveLike, Notation
from riverrook.analysis import Score
from riverrook.errors import NoMoveError
from riverrook.moves import Move


@dataclass(frozen=True)
class Opening:
    """An opening's ECO or ECCO code, and its English name."""

    code: str
    name: str


@dataclass(frozen=True)
class Unread:
    """A part of a game's text that could not be read as moves."""

    cause: str
    """`illegal`, `ambiguous`, `unreadable`, `misnumbered`, `misplaced` or `truncated`."""
    variation: bool
    """Whether the fault is in a variation. Otherwise it cuts the game short."""
    number: str
    """The move at which reading stopped, such as `12...`."""
    word: str
    """The faulty move, if the cause is one."""
    text: str
    """As the file had it, from the fault to the end of its line of play."""


class GameNode:
    """A move of a `Game`, and the position after it."""

    def __init__(self, game: Game, node: Node, parent: GameNode | None, move: Move | None) -> None:
        self._game, self._node, self._parent, self._move = game, node, parent, move
        self._children: list[GameNode] = []

    @property
    def parent(self) -> GameNode | None:
        return self._parent

    @property
    def move(self) -> Move | None:
        """`None` at the start of the game."""
        return self._move

    @property
    def variations(self) -> tuple[GameNode, ...]:
        """The moves recorded from here. The first continues the line."""
        self._game._unfold()
        return tuple(self._children)

    @property
    def comment(self) -> str:
        """The comment after the move, or at the start the one on the whole game."""
        return self._game._record.comment(self._node)

    @comment.setter
    def comment(self, comment: str) -> None:
        self._game._record.set_comment(self._node, comment)

    @property
    def starting_comment(self) -> str:
        """The comment that introduces a variation."""
        return self._game._record.starting_comment(self._node)

    @starting_comment.setter
    def starting_comment(self, comment: str) -> None:
        self._game._record.set_starting_comment(self._node, comment)

    @property
    def nags(self) -> frozenset[int]:
        """Numeric annotation glyphs: 1 is `!`, 2 is `?`. To change them, assign a new set."""
        return frozenset(self._game._record.glyphs(self._node))

    @nags.setter
    def nags(self, nags: Iterable[int]) -> None:
        self._game._record.set_glyphs(self._node, sorted(set(nags)))

    def clock(self) -> float | None:
        """The seconds that the mover had left."""
        return self._game._record.clock(self._node)

    def eval(self) -> Score | None:
        """The score that is noted with the move."""
        return self._game._record.score(self._node)

    def board(self) -> Board:
        """A new board with the moves up to here."""
        return self._game._record.board(self._node)

    def san(self, notation: Notation | None = None) -> str:
        """The move as text, by default in the game's usual notation."""
        if self._parent is None or self._move is None:
            raise NoMoveError("the start of a game has no move")
        return self._parent.board().san(self._move, notation)

    def game(self) -> Game:
        return self._game

    def next(self) -> GameNode | None:
        """The move that continues the line."""
        return next(iter(self.variations), None)

    def mainline(self) -> Iterator[GameNode]:
        """The moves from here to the end of the line."""
        node = self.next()
        while node is not None:
            yield node
            node = node.next()

    def mainline_moves(self) -> list[Move]:
        return [node._move for node in self.mainline() if node._move is not None]

    def end(self) -> GameNode:
        """The last move of the line."""
        return [self, *self.mainline()][-1]

    def add_variation(self, move: MoveLike, *, comment: str = "") -> GameNode:
        """Adds a legal move: as the line's next, or as an alternative if it has one."""
        if not isinstance(comment, str):
            raise TypeError(f"a comment is a text, not {comment!r}")
        self._game._unfold()
        child = self._attach(*self._game._record.add(self._node, move))
        child.comment = comment
        return child

    def add_line(self, moves: Iterable[MoveLike]) -> GameNode:
        """Adds moves that follow each other, and returns the last. If one is illegal, none is added.

        It follows the moves that are there already, and branches off where it parts from them.
        """
        board = self.board()
        played = len(board.move_stack)
        for move in moves.split() if isinstance(moves, str) else moves:
            board.push(move)
        node = self
        for move in board.move_stack[played:]:
            node = next((known for known in node.variations if known.move == move), None) or node.add_variation(move)
        return node

    def _descendants(self) -> Iterator[GameNode]:
        """This node and all after it, in every variation."""
        pending = [self]
        while pending:
            node = pending.pop()
            pending += node.variations
            yield node

    def _attach(self, node: Node, move: Move) -> GameNode:
        self._children.append(GameNode(self._game, node, self, move))
        return self._children[-1]

    def _repr_svg_(self) -> str:
        return self.board().svg()

    def __repr__(self) -> str:
        return f"<GameNode {self._parent.board().variation_san([self.san()])}>" if self._parent else "<GameNode>"


class Game(GameNode):
    """A game of chess or xiangqi, and the node of its start position. `Game(board)` records a board's moves."""

    headers: dict[str, str]
    """The tags under their PGN names. `Result` is always among those of a new game."""
    errors: list[str]
    """What was wrong with the game in the file that it was read from."""

    def __init__(self, board: Board | None = None) -> None:
        self._adopt(Record(board or Board()))

    @classmethod
    def from_board(cls, board: Board) -> Game:
        """The same as `Game(board)`."""
        return cls(board)

    @classmethod
    def _of(cls, record: Record, errors: Iterable[str] = ()) -> Game:
        game = cls.__new__(cls)
        game._adopt(record)
        game.errors += errors
        return game

    def _adopt(self, record: Record) -> None:
        super().__init__(self, Record.ROOT, None, None)
        self._record, self._is_unfolded = record, False
        self.headers, self.errors = dict(record.headers()), []

    def _unfold(self) -> None:
        """Makes the nodes, which a search through a large file's tags never needs."""
        if not self._is_unfolded:
            nodes: dict[Node, GameNode] = {Record.ROOT: self}
            for parent, node, move in self._record.walk():
                nodes[node] = nodes[parent]._attach(node, move)
            self._is_unfolded = True

    def _complete(self) -> Record:
        """The record, with the headers as they now are."""
        self._record.set_headers([(name, str(value)) for name, value in self.headers.items()])
        return self._record

    @property
    def kind(self) -> GameName:
        """`chess` or `xiangqi`."""
        return self._record.game

    @property
    def result(self) -> str:
        """`1-0`, `0-1`, `1/2-1/2` or `*`."""
        return self.headers.get("Result", "*")

    @property
    def unread(self) -> list[Unread]:
        """What follows the faults of the game's text. The comments keep it, as `[%unread …]`."""
        return [Unread(*fields) for fields in self._record.unread()]

    def opening(self) -> Opening | None:
        """The last named position of the main line."""
        found = self._record.opening()
        return found and Opening(*found)

    def pgn(self, notation: Notation | None = None) -> str:
        """The game as PGN, by default in its usual notation."""
        return self._complete().pgn(notation).rstrip("\n")

    def _repr_svg_(self) -> str:
        return self.end().board().svg()

    def __str__(self) -> str:
        return self.pgn()

    def __repr__(self) -> str:
        white, black = self.headers.get("White") or self.headers.get("Red", "?"), self.headers.get("Black", "?")
        cut = "".join(f", cut short at move {unread.number}" for unread in self.unread[:1] if not unread.variation)
        return f"<Game of {self._record.game}, {white!r} against {black!r}, {self.result}{cut}>"

    def __reduce__(self) -> tuple[object, ...]:
        # PGN cannot hold every character of a comment.
        notes = [(node.comment, node.starting_comment, node.nags) for node in self._descendants()]
        state = {"headers": dict(self.headers), "errors": list(self.errors)}
        return _restored, (self._record.untagged_pgn(), notes), state


def _record_of(game: Game | Board) -> Record:
    if not isinstance(game, (Game, Board)):
        raise TypeError(f"expected a Game or a Board, not {game!r}; read_games and parse_games give games")
    return game._complete() if isinstance(game, Game) else Record(game)


def _restored(pgn: str, notes: list[tuple[str, str, frozenset[int]]]) -> Game:
    file = io.BytesIO(pgn.encode())
    record, _ = next(Reader(file.read, encoding="utf-8"))
    assert record is not None, "a game's own PGN is readable"
    game = Game._of(record)
    for node, own in zip(game._descendants(), notes):
        node.comment, node.starting_comment, node.nags = own
    return game
