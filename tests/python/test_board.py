"""`Board`, with python-chess and pyffish as the judges."""

import copy
import os
import pickle
import random
import re
from xml.etree import ElementTree

import chess
import pyffish
import pytest
import riverrook
from riverrook import BLACK, RED, WHITE, Board, Move, Piece, Square, Termination

RANDOM_GAMES = int(os.environ.get("RANDOM_GAMES", 100))
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def played(moves, **options):
    board = Board(**options)
    for move in moves.split():
        board.push(move)
    return board


def their_outcome(board, legal):
    """python-chess's, with the two draws that it leaves to a claim taken at once."""
    if not legal or board.is_insufficient_material():
        return board.outcome().termination.name, board.result()
    if board.is_repetition():
        return "REPETITION", "1/2-1/2"
    return ("MOVE_LIMIT", "1/2-1/2") if board.is_fifty_moves() else None


def test_random_games_agree_with_python_chess():
    rng, endings = random.Random(0), set()
    for number in range(RANDOM_GAMES):
        is_chess960, array = number % 5 == 4, rng.randrange(960)
        ours, theirs = (kind.from_chess960_pos(array) if is_chess960 else kind() for kind in (Board, chess.Board))
        while True:
            legal, outcome = list(theirs.legal_moves), ours.outcome()
            assert ours.fen() == theirs.fen()
            assert sorted(ours.legal_moves) == sorted(move.uci() for move in legal)
            assert (outcome and (outcome.termination.name, outcome.result())) == their_outcome(theirs, legal)
            if outcome:
                endings.add(outcome.termination)
                break
            move = rng.choice(legal)
            assert ours.san(move) == (san := theirs.san_and_push(move))
            assert ours.push_san(san) == move.uci()
        assert ours.move_stack == [move.uci() for move in theirs.move_stack]
    assert len(endings) == 5 or RANDOM_GAMES < 1000


def test_xiangqi_agrees_with_pyffish():
    rng, board = random.Random(0), Board(game="xiangqi")

    def shifted(move, by):
        return re.sub(r"\d+", lambda rank: str(int(rank[0]) + by), move)

    while not board.is_game_over() and board.ply() < 150:
        fen = board.fen()
        assert sorted(board.legal_moves) == sorted(
            shifted(move, -1) for move in pyffish.legal_moves("xiangqi", fen, [])
        )
        board.push(rng.choice(board.legal_moves))
        assert board.fen() == pyffish.get_fen("xiangqi", fen, [shifted(board.peek(), 1)])


def test_xiangqi_moves_are_read_and_written_in_every_notation():
    board = Board(game="xiangqi")
    texts = {None: "C2=5", "coordinate": "h2e2", "iccs": "H2-E2", "chinese": "炮二平五", "vietnamese": "P2-5"}
    for notation, text in texts.items():
        assert (board.parse_san(text), board.san("h2e2", notation)) == ("h2e2", text)
    move = board.push_uci("h2e2")
    assert (move.from_square, move.to_square.name, move.to_square.file, move.to_square.rank) == (25, "e2", 4, 2)
    assert board.piece_at("e2") == Piece(riverrook.CANNON, RED)
    assert board.pieces("horse", "red") == [Square("b0", "xiangqi"), Square("h0", "xiangqi")]
    assert board.variation_san(["h9g7", "h0g2"]) == "1...H8+7 2. H2+3"


def test_outcomes():
    assert played("f3 e5 g4 Qh4").outcome() == riverrook.Outcome(Termination.CHECKMATE, BLACK)
    stalemated = Board("3k5/R8/9/9/9/9/9/9/9/4K4 b")
    assert (stalemated.game, stalemated.result(), stalemated.outcome().termination) == ("xiangqi", "1-0", "stalemate")
    checking = played("a8a9 d9d8 a9a8 d8d9 " * 2, fen="3k5/R8/9/9/9/9/9/9/9/5K3 w")
    assert checking.outcome() == riverrook.Outcome(Termination.PERPETUAL_CHECK, BLACK)
    checking.pop()
    assert checking.outcome(claim_draw=True) is None
    shuffling = played("a0a1 a9a8 a1a0 a8a9 a0a1 a9a8 a1a0", game="xiangqi")
    assert (shuffling.result(), shuffling.result(claim_draw=True)) == ("*", "1/2-1/2")


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("Ke2", riverrook.IllegalMoveError, "illegal"),
        ("e2e5", riverrook.IllegalMoveError, "e4"),
        ("b7b8", riverrook.MoveError, "b8=Q"),
        ("Nd2", riverrook.AmbiguousMoveError, "Nbd2 or Nfd2"),
        ("banana", riverrook.InvalidMoveError, "not a chess move"),
        ("", riverrook.InvalidMoveError, "not a chess move"),
        (None, TypeError, "None"),
    ],
)
def test_a_bad_move_raises_and_changes_nothing(move, error, words):
    board = played("Kd7", fen="4k3/1P6/8/8/8/5N2/4P3/1N2K3 b")
    before = board.fen(), board.move_stack
    with pytest.raises(error, match=words) as raised:
        board.push(move)
    assert (board.fen(), board.move_stack) == before
    assert error is TypeError or (isinstance(raised.value, ValueError) and not board.is_legal(move))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda board: board.set_fen("8/8/8 w"), "needs 8 ranks"),
        (lambda board: board.set_fen("8/8/8/8/8/8/8/8 w"), "White has no king; Black has no king"),
        (lambda board: board.set_fen(Board(game="xiangqi").fen()), "needs 8 ranks"),
        (lambda board: board.set_piece_at("i1", "Q"), "a1 to h8"),
        (lambda board: board.set_piece_at(-1, "Q"), "0 to 63"),
        (lambda board: board.set_piece_at("e4", "C"), "chess has no cannon"),
        (lambda board: board.set_piece_at("e4", "queen"), "FEN letter"),
        (lambda board: board.set_castling_fen("x"), "castling right 'x'"),
        (lambda board: setattr(board, "turn", "green"), "not a side"),
        (lambda board: board.san("e5", "wxf"), "chess has no wxf"),
        (lambda board: board.push_uci("e5"), "coordinates"),
        (lambda board: board.root().pop(), "no move"),
        (lambda _: Board(game="go"), "chess or xiangqi"),
        (lambda _: Board(game="xiangqi", chess960=True), "not of xiangqi"),
        (lambda _: Board.from_chess960_pos(960), "0 to 959"),
    ],
)
def test_other_bad_input_raises_and_changes_nothing(call, words):
    board = played("e4")
    with pytest.raises(riverrook.RiverrookError, match=words) as raised:
        call(board)
    assert (board, board.move_stack) == (played("e4"), ["e2e4"])
    assert vars(pickle.loads(pickle.dumps(raised.value))) == vars(raised.value)


def test_a_capital_letter_is_a_piece_and_not_a_file():
    assert Board("4k3/8/8/8/8/2p5/1P1B4/4K3 w").parse_san("B2c3") == "d2c3"


def test_the_null_move_passes_except_in_check():
    board = played("e4 0000")
    assert (board.turn, board.peek(), bool(board.peek())) == (WHITE, Move.null(), False)
    with pytest.raises(riverrook.IllegalMoveError):
        played("e4 f5 Qh5 0000")


def test_edits_agree_with_python_chess():
    ours, theirs = Board(), chess.Board()
    for square in (chess.E2, chess.A8, chess.E1):
        assert ours.remove_piece_at(square).symbol() == theirs.remove_piece_at(square).symbol()
        assert (ours.fen(), ours.is_valid()) == (theirs.fen(), square != chess.E1)
    for board in (ours, theirs):
        board.set_piece_at(chess.E3, chess.Piece.from_symbol("K"))
        board.turn = not board.turn
        board.set_castling_fen("-")
    assert (ours.fen(), ours.legal_moves.count()) == (theirs.fen(), theirs.legal_moves.count())


def test_a_chess960_right_stays_with_its_rook():
    board = Board("4k3/8/8/8/8/8/8/4KR2 w K", chess960=True)
    board.set_piece_at("h1", "R")
    assert board.fen().split()[2] == "F"


def test_a_position_is_set_up_through_invalid_ones():
    board = Board.empty(game="xiangqi")
    board.set_piece_at("e0", "K")
    board.set_piece_at("e9", "k")
    assert board.faults() == ["the kings face each other on an open file"]
    assert str(board).count("K") == board.svg().count('class="red') == 1
    for question in (lambda: board.legal_moves, board.outcome, lambda: riverrook.Engine().analyse(board)):
        with pytest.raises(riverrook.InvalidPositionError, match="kings face"):
            question()
    board.set_piece_at("e2", Piece(riverrook.ELEPHANT, RED))
    assert sorted(board.legal_moves) == ["e0d0", "e0e1", "e0f0"]


@pytest.mark.parametrize("duplicate", [Board.copy, copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_copies_are_whole_and_independent(duplicate):
    castled = played("O-O 0000", fen="4k3/8/8/8/8/8/8/4KR2 w K", chess960=True)
    for board in (played("C2=5 H8+7", game="xiangqi"), castled, Board.empty()):
        twin = duplicate(board)
        assert (twin, twin.move_stack, twin.chess960) == (board, board.move_stack, board.chess960)
        twin.reset()
        assert twin != board


def test_values_survive_pickling():
    move = pickle.loads(pickle.dumps(Board(game="xiangqi").parse_san("C2=5")))
    assert (move, repr(move.from_square)) == ("h2e2", "Square('h2', 'xiangqi')")
    assert Move.from_uci("e7e8N").promotion is riverrook.KNIGHT


def test_shared_values_cannot_be_changed():
    move = Board().legal_moves[0]
    for value, name in [(move, "promotion"), (move.to_square, "rank"), (Board().piece_at("e1"), "color")]:
        with pytest.raises(AttributeError):
            setattr(value, name, 1)


def test_a_board_draws_itself():
    picture = ElementTree.fromstring(played("e4")._repr_svg_())
    assert len([group for group in picture if "pawn" in group.get("class", "")]) == 16
    assert str(Board()).splitlines()[0].split() == list("8rnbqkbnr")
    assert eval(repr(board := Board.from_chess960_pos(0))) == board


def test_a_square_of_the_other_game_is_read_by_its_name():
    board = Board(game="xiangqi")
    assert board.piece_at(Move.from_uci("h2e2").from_square) == Piece.from_symbol("C")
    with pytest.raises(riverrook.ArgumentError, match="not a chess square"):
        Board().piece_at(Square("a0", "xiangqi"))
    with pytest.raises(TypeError):
        board.piece_at(1.5)


def test_python_chesss_idioms_work():
    board, pawn = Board(), chess.Piece(chess.PAWN, chess.WHITE)
    assert chess.Move.from_uci("e2e4") in board.legal_moves
    assert chess.Move.from_uci("e2e5") not in board.legal_moves
    assert board.piece_at("e2") == pawn != board.piece_at("e7")
    assert {pawn: 1}[board.piece_at("e2")] == 1
    assert Move(chess.A7, chess.A8, chess.QUEEN) == "a7a8q"
    assert Move(Square("h2", "xiangqi"), Square("e2", "xiangqi")).from_square == 25
    assert (board.result(claim_draw=True), board.is_game_over(claim_draw=True)) == ("*", False)
    assert f"{Square('e4'):d} {Square('e4'):>3} {riverrook.ROOK:02d}" == "28  e4 04"
    assert Board(KIWIPETE) != Board(KIWIPETE, chess960=True)
