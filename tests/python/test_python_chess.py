"""Every name that the package shares with python-chess, asked of both. The manual's table lists what differs."""

import enum
import io
import random

import chess
import chess.engine
import chess.pgn
import pytest
import riverrook
from riverrook import Board, Move, Score, Termination

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "r3k2r/8/8/8/8/8/8/R3K2R b KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/8/8/KPp4r/8/8/8/7k w - c6 0 2",
    "n1n5/PPPk4/8/8/8/8/4Kppp/5N1N b - - 0 1",
    "7k/8/6K1/8/8/8/8/R7 w - - 93 80",
    "k7/8/1K6/8/8/8/8/2B1n3 w - - 0 1",
    "k7/8/1K6/4B3/8/8/8/8 b - - 0 1",
    "1r2k1r1/pppppppp/8/8/8/8/PPPPPPPP/1R2K1R1 w GBgb - 0 1",
]


def plain(value):
    """An answer of either library, in a form that compares."""
    match value:
        case chess.Move() | Move():
            return value.uci()
        case chess.Piece() | riverrook.Piece():
            return value.symbol()
        case chess.Board() | Board():
            return value.fen(), value.chess960, plain(value.move_stack)
        case chess.Outcome() | riverrook.Outcome():
            return Termination[value.termination.name], value.winner, value.result()
        case chess.pgn.GameNode() | riverrook.GameNode():
            return plain(value.board())
        case chess.engine.PovScore():
            return value.white().score(), value.white().mate()
        case Score():
            return value.score(), value.mate
        case chess.LegalMoveGenerator() | riverrook.LegalMoves() | set() | frozenset():
            return sorted(map(plain, value))
        case dict():
            return {key: plain(item) for key, item in value.items()}
        case None | int() | float() | str() | enum.Enum():
            return value
    return [plain(item) for item in value]


def answer(subject, name, arguments, options):
    try:
        found = getattr(subject, name)
        return plain(found(*arguments, **options) if callable(found) else found)
    except (ValueError, IndexError) as error:
        known = ["InvalidMoveError", "IllegalMoveError", "AmbiguousMoveError", "IndexError", "ValueError"]
        return next(name for name in known if name in [kind.__name__ for kind in type(error).__mro__])


class Judge:
    """Asks two objects the same, and keeps the names that it has asked."""

    def __init__(self):
        self.asked = set()

    def ask(self, pair, name, *arguments, **options):
        self.asked.add(name)
        ours, theirs = (answer(subject, name, arguments, options) for subject in pair)
        assert ours == theirs, f"{name}{arguments}{options} of {pair[1]!r}"

    def unasked(self, pair):
        return {name for name in set(dir(pair[0])) & set(dir(pair[1])) if not name.startswith("_")} - self.asked


def question_board(judge, boards, rng):
    ours, theirs = boards
    questions = (
        "fen board_fen turn ply fullmove_number halfmove_clock chess960 piece_map legal_moves move_stack peek root "
        "is_check is_checkmate is_stalemate is_insufficient_material is_repetition is_valid copy"
    )
    for name in questions.split():
        judge.ask(boards, name)
    judge.ask(boards, "is_repetition", rng.randrange(5))
    judge.ask(boards, "copy", stack=rng.choice([False, 0, 1, 3, 1000]))
    for name in ["outcome", "result", "is_game_over"]:
        judge.ask(boards, name, claim_draw=True)
        if not (theirs.is_repetition() or theirs.is_fifty_moves()):
            judge.ask(boards, name)

    color, piece_type, square = rng.choice(chess.COLORS), rng.choice(chess.PIECE_TYPES), rng.choice(chess.SQUARES)
    for name in ["piece_at", "piece_type_at", "color_at"]:
        judge.ask(boards, name, square)
    for name in ["attackers", "is_attacked_by"]:
        judge.ask(boards, name, color, square)
    judge.ask(boards, "pieces", piece_type, color)
    judge.ask(boards, "king", color)

    pseudo_legal = list(theirs.pseudo_legal_moves)
    for move in pseudo_legal:
        judge.ask(boards, "is_capture", move)
        judge.ask(boards, "gives_check", move)
    castlings = [chess.Move.from_uci(f"e{rank}{file}{rank}") for rank in "18" for file in "acgh"]
    for move in [*pseudo_legal, *castlings, chess.Move(rng.choice(chess.SQUARES), square), chess.Move.null()]:
        judge.ask(boards, "is_legal", move)
        assert (move in ours.legal_moves) == (move in theirs.legal_moves), (move, theirs)
        if move and not (theirs.chess960 and move in castlings):
            judge.ask(boards, "parse_uci", move.uci())
    assert ours.legal_moves.count() == theirs.legal_moves.count()
    for move in rng.sample(list(theirs.legal_moves), min(4, theirs.legal_moves.count())):
        judge.ask(boards, "san", move)
        judge.ask(boards, "parse_san", theirs.san(move))
    judge.ask(boards, "parse_san", rng.choice("NBRQK") + chess.square_name(square))


def edit_board(judge, boards, rng):
    """Puts no piece on a back rank, where python-chess would give a castling right back."""
    square = rng.choice([square for square in range(8, 56) if boards[1].piece_type_at(square) != chess.KING])
    piece = chess.Piece(rng.choice([chess.PAWN, chess.KNIGHT]), rng.choice(chess.COLORS))
    for name, *arguments in [
        ("remove_piece_at", rng.choice(list(boards[1].piece_map()))),
        ("set_piece_at", square, piece),
        ("set_castling_fen", "-"),
        ("set_fen", rng.choice(STARTS[:-1])),
        ("clear",),
        ("reset",),
    ]:
        judge.ask(boards, name, *arguments)
        judge.ask(boards, "king", piece.color)
        judge.ask(boards, "move_stack")
        for board in boards:
            board.fullmove_number, board.halfmove_clock = square, square // 2
        judge.ask(boards, "fen" if boards[0].is_valid() or not boards[0].chess960 else "board_fen")


def test_boards():
    judge, rng, endings = Judge(), random.Random(0), set()
    for number, fen in enumerate(STARTS * 2):
        boards = ours, theirs = [kind(fen, chess960=fen == STARTS[-1]) for kind in (Board, chess.Board)]
        question_board(judge, boards, rng)
        while len(theirs.move_stack) < 24 and not ours.is_game_over():
            move = rng.choice(list(theirs.legal_moves))
            # In the second round the sides often move back, so that positions repeat.
            if number >= len(STARTS) and len(theirs.move_stack) > 1 and rng.random() < 0.9:
                back = chess.Move(theirs.move_stack[-2].to_square, theirs.move_stack[-2].from_square)
                move = back if back in theirs.legal_moves else move
            judge.ask(boards, *rng.choice([("push", move), ("push_uci", move.uci()), ("push_san", theirs.san(move))]))
            question_board(judge, boards, rng)
        endings.add(theirs.outcome(claim_draw=True) and theirs.outcome(claim_draw=True).termination.name)
        if theirs.root().turn == chess.WHITE:
            judge.ask([board.root() for board in boards], "variation_san", theirs.move_stack)
        judge.ask(boards, "pop")
        edit_board(judge, boards, rng)
    judge.ask(boards, "empty")
    for number in rng.sample(range(960), 20):
        judge.ask(boards, "from_chess960_pos", number)
    assert plain(Board(None)) == plain(chess.Board(None))
    assert endings >= {"INSUFFICIENT_MATERIAL", "FIFTY_MOVES", "THREEFOLD_REPETITION"}
    assert judge.unasked(boards) == set()


def test_moves_and_pieces():
    judge, rng = Judge(), random.Random(0)
    for fields in [
        (0, 0),
        (9, 9),
        *((rng.randrange(64), rng.randrange(64), rng.choice([None, 2, 5])) for _ in range(50)),
    ]:
        moves = Move(*fields), chess.Move(*fields)
        for name in ["from_square", "to_square", "promotion", "uci", "null", "__bool__", "__str__"]:
            judge.ask(moves, name)
    for text in ["e2e4", "a7a8q", "0000", "a1a1", "e2e2", "e2", "e2e4x", "e2e4qq", ""]:
        judge.ask(moves, "from_uci", text)
    for symbol in "PNBRQKpnbrqk":
        pieces = riverrook.Piece.from_symbol(symbol), chess.Piece.from_symbol(symbol)
        for name in ["piece_type", "color", "symbol", "__str__", "__hash__"]:
            judge.ask(pieces, name)
    judge.ask(pieces, "from_symbol", "x")
    assert judge.unasked(moves) | judge.unasked(pieces) == set()


def test_constants_and_errors():
    for name in {*riverrook.__all__} & {*dir(chess)} - {"Board", "Move", "Outcome", "Piece", "Termination"}:
        ours, theirs = getattr(riverrook, name), getattr(chess, name)
        if name.endswith("Error"):
            assert issubclass(ours, ValueError) and issubclass(theirs, ValueError)
        elif name not in {"Color", "PieceType", "Square"}:
            assert ours == theirs, name
    missing = {*chess.Termination.__members__} - {*Termination.__members__}
    assert missing == {"VARIANT_WIN", "VARIANT_LOSS", "VARIANT_DRAW"}


@pytest.mark.parametrize(
    "scores",
    [
        (Score(cp=-35), chess.engine.Cp(-35)),
        (Score(cp=0), chess.engine.Cp(0)),
        (Score(mate=3), chess.engine.Mate(3)),
        (Score(mate=-2), chess.engine.Mate(-2)),
        (Score(mate=0, winner=riverrook.BLACK), chess.engine.Mate(0)),
        (Score(mate=0, winner=riverrook.WHITE), chess.engine.MateGiven),
    ],
)
def test_scores(scores):
    judge = Judge()
    for name in ["is_mate", "mate", "score"]:
        judge.ask(scores, name)
    judge.ask(scores, "score", mate_score=1000)
    assert judge.unasked(scores) - {"cp"} == set()


def test_games():
    pgn = (
        '[Event "E"]\n[Site "S"]\n[Date "2024.01.02"]\n[Round "1"]\n[White "W"]\n[Black "B"]\n[Result "0-1"]\n\n'
        "1. f3 $2 {[%eval -0.5] [%clk 0:04:58.5]} (1. e4 c5 (1... e5!? 2. Nf3) 2. c3) "
        "1... e5 2. g4?? {[%eval #-1]} Qh4# {[%eval #0]} 0-1"
    )
    judge, games = Judge(), (riverrook.parse_games(pgn)[0], chess.pgn.read_game(io.StringIO(pgn)))
    assert (games[0].headers, games[0].errors) == (dict(games[1].headers), games[1].errors)
    pending, questions = [games], "parent move variations nags clock eval board game next mainline mainline_moves end"
    while pending:
        nodes = pending.pop()
        pending += zip(*(node.variations for node in nodes), strict=True)
        for name in questions.split():
            judge.ask(nodes, name)
        if nodes is not games:
            judge.ask(nodes, "san")
            last = nodes
    judge.ask(games, "add_variation", chess.Move.from_uci("d2d4"))
    judge.ask(games, "add_line", [chess.Move.from_uci("c2c4"), chess.Move.from_uci("c7c5")])
    judge.ask(games, "variations")
    assert judge.unasked(last) == set()
    assert judge.unasked(games) == {"headers", "errors", "from_board"}

    mated = riverrook.Game.from_board(games[0].end().board()), chess.pgn.Game.from_board(games[1].end().board())
    judge.ask(mated, "mainline_moves")
    assert mated[0].headers["Result"] == mated[1].headers["Result"]
