"""The checker passes right searches in their usual forms, and gives each wrong one its true cause."""

import subprocess
import sys
from functools import cache

import pytest
from riverrook import ArgumentError, Board, lab

PRELUDE = """
from math import inf
from riverrook import WHITE, Board, lab

def evaluate(board):
    return known(board.fen(), "tables")

def sign(board):
    return 1 if board.turn == WHITE else -1

def end(board):
    return -100_000 if board.is_check() or board.game == "xiangqi" else 0
"""

NEGAMAX = """
def search(board, depth, alpha, beta):
    moves = sorted(board.legal_moves)
    if not moves:
        return end(board)
    if depth == 0:
        return sign(board) * evaluate(board)
    best = -inf
    for move in moves:
        board.push(move)
        value = -search(board, depth - 1, -beta, -alpha)
        board.pop()
        best = max(best, value)
        alpha = max(alpha, best)
        if alpha >= beta:
            break
    return best
"""

MAX_MIN = """
def search(board, depth, alpha, beta, maximizing):
    if board.is_game_over():
        return None, sign(board) * end(board)
    if depth == 0:
        return None, evaluate(board)
    choice, best = None, -inf if maximizing else inf
    for move in board.legal_moves:
        child = board.copy()
        child.push(move)
        _, value = search(child, depth - 1, alpha, beta, not maximizing)
        if value > best if maximizing else value < best:
            choice, best = move, value
        if maximizing:
            alpha = max(alpha, best)
        else:
            beta = min(beta, best)
        if beta <= alpha:
            break
    return choice, best
"""

TWO_FUNCTIONS = """
def search(state, d):
    return (max_value if state.turn == WHITE else min_value)(state, d)

def after(state, move):
    state = Board(state.fen())
    state.push(move)
    return state

def max_value(state, d):
    if not state.legal_moves:
        return end(state)
    return max(min_value(after(state, move), d - 1) for move in state.legal_moves) if d else evaluate(state)

def min_value(state, d):
    if not state.legal_moves:
        return -end(state)
    return min(max_value(after(state, move), d - 1) for move in state.legal_moves) if d else evaluate(state)
"""

ROOT_ONLY = (
    NEGAMAX.replace("search(", "negamax(")
    + """
def search(board, depth):
    values = {}
    for move in board.legal_moves:
        board.push(move)
        values[move] = -negamax(board, depth - 1, -inf, inf)
        board.pop()
    return max(values.values()), max(values, key=values.get)
"""
)

CALL = "value = -search(board, depth - 1, -beta, -alpha)"
NULL_WINDOW = f"""value = -search(board, depth - 1, -alpha - 1, -alpha) if best > -inf else None
        if value is None or alpha < value < beta:
            {CALL}"""
CUT = "        if alpha >= beta:\n            break\n"
END = "    if not moves:\n        return end(board)\n"
LEAF = "    if depth == 0:\n        return sign(board) * evaluate(board)\n"
COUNT = "sum(1 if piece.color else -1 for piece in board.piece_map().values())"
FAIL_HARD = {"    return best": "    return alpha", "break": "return beta"}
MATERIAL = {'"tables"': '"material"'}

RIGHT = {
    "fail-hard": (NEGAMAX, FAIL_HARD),
    "max and min, with copies and a move": (MAX_MIN, {}),
    "two functions, with new boards": (TWO_FUNCTIONS, {}),
    "mate as infinity": (NEGAMAX, {"100_000": "inf"} | MATERIAL),
    "in pawns": (NEGAMAX, {'"tables")': '"tables") / 100', "100_000": "99"}),
    "nearer mates": (NEGAMAX, {"return end(board)": "return end(board) * (1 + depth)"}),
    "captures first": (NEGAMAX, {"legal_moves)": "legal_moves, key=board.is_capture, reverse=True)"}),
    "null windows": (NEGAMAX, {CALL: NULL_WINDOW}),
    "exact ties at the root": (NEGAMAX, {"beta):": "beta, root=1):", "-alpha)": "-alpha + root, 0)"}),
    "finite bounds": (NEGAMAX, {"alpha, beta):": "alpha=-10**6, beta=10**6):"}),
    "color as a sign": (NEGAMAX, {"beta):": "beta, color):", "-alpha)": "-alpha, -color)", "sign(board) *": "color *"}),
    "color as a side": (
        NEGAMAX,
        {"beta):": "beta, color):", "-alpha)": "-alpha, not color)", "sign(board) *": "(1 if color else -1) *"},
    ),
}

WRONG = [
    ("sign", NEGAMAX, {"-search": "search"}),
    ("sign", NEGAMAX, {"sign(board) * ": ""}),
    ("sign", NEGAMAX, {"sign(board) * ": "-sign(board) * "}),
    ("sign", NEGAMAX, {"-100_000": "100_000"}),
    ("sign", MAX_MIN, {"not maximizing": "maximizing"}),
    ("sign", MAX_MIN, {"None, evaluate": "None, sign(board) * evaluate"}),
    ("sign", MAX_MIN, {"sign(board) * end": "end"}),
    ("bound-not-negated", NEGAMAX, {"-beta, -alpha": "beta, alpha"}),
    ("bound-not-swapped", NEGAMAX, {"-beta, -alpha": "-alpha, -beta"}),
    ("bound-not-negated", NEGAMAX, {"-beta, -alpha": "beta, alpha"} | FAIL_HARD),
    ("bound-not-swapped", NEGAMAX, {"-beta, -alpha": "-alpha, -beta", "    return best": "    return alpha"}),
    ("bound-unchanged", NEGAMAX, {"-beta, -alpha": "alpha, beta"}),
    ("bound-not-raised", NEGAMAX, {"alpha = max(alpha, best)": "pass"}),
    ("bound-not-raised", MAX_MIN, {"beta = min(beta, best)": "pass"}),
    ("bound-strict", NEGAMAX, {">=": ">"}),
    ("bound-strict", MAX_MIN, {"<=": "<"} | MATERIAL),
    ("bound", MAX_MIN, {"1, alpha, beta": "1, beta, alpha"}),
    ("no-pruning", NEGAMAX, {CUT: ""}),
    ("no-pruning", MAX_MIN, {"break": "pass"} | MATERIAL),
    ("early-exit", NEGAMAX, {">=": "<="}),
    ("early-exit", NEGAMAX, {"    return best": "        return best"}),
    ("mate", NEGAMAX, {END: ""}),
    ("mate", NEGAMAX, {END + LEAF: LEAF + END}),
    ("mate", TWO_FUNCTIONS, {"if not state.legal_moves": "if False"}),
    ("stalemate", NEGAMAX, {"if not moves": "if not moves and board.is_check()"}),
    ("pop", NEGAMAX, {"board.pop()": "pass"}),
    ("pop", NEGAMAX, {"        board.pop()\n": "", CUT: CUT + "        board.pop()\n"}),
    ("pop", NEGAMAX, {"board.pop()": "board.pop(); board.pop()"}),
    ("pop", MAX_MIN, {"board.copy()": "board"}),
    ("depth", NEGAMAX, {"depth == 0": "depth <= 1"}),
    ("depth", NEGAMAX, {"depth == 0": "depth == 1"}),
    ("depth", NEGAMAX, {"depth == 0": "depth < 0"}),
    ("depth", NEGAMAX, {"depth - 1": "depth"}),
    ("value", NEGAMAX, {"best = max(best, value)": "best = value"}),
    ("move", MAX_MIN, {"choice, best = move, value": "best = value\n        choice = move"}),
    ("result", NEGAMAX, {"    return best": ""}),
    ("exception", NEGAMAX, {"max(best, value)": "max(bets, value)"}),
    ("endless", NEGAMAX, {"board.push(move)": "search(board, depth, alpha, beta)"}),
]


@cache
def known(fen, evaluation):
    return lab.evaluate(Board(fen), evaluation)


def written(source, edits):
    source = PRELUDE + source
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    return source


def search_of(source, edits):
    names = {"known": known}
    exec(compile(written(source, edits), "bot.py", "exec"), names)
    return names["search"]


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_the_textbooks_search_has_the_labs_values_and_nodes(game):
    result = lab.check(search_of(NEGAMAX, {}), game=game)
    assert result.passed, result
    assert [it.nodes for it in result.comparisons] == [it.lab_nodes for it in result.comparisons]
    assert sum(it.lab_value == "+mate" for it in result.comparisons) == {"chess": 4, "xiangqi": 8}[game]


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_search_passes(name):
    result = lab.check(search_of(*RIGHT[name]))
    assert result.passed, result


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
@pytest.mark.parametrize(("cause", "source", "edits"), WRONG, ids=[f"{it[0]} {n}" for n, it in enumerate(WRONG)])
def test_a_wrong_search_gets_its_cause(cause, source, edits, game):
    result = lab.check(search_of(source, edits), game=game)
    assert not result
    assert result.fault.cause == cause, result


def test_a_function_for_the_root_alone_needs_its_evaluation_named():
    search = search_of(ROOT_ONLY, {})
    with pytest.raises(ArgumentError, match="name the evaluation"):
        lab.check(search)
    assert lab.check(search, eval=search.__globals__["evaluate"])


def test_a_parameter_for_the_evaluation_gets_the_tables():
    fault = lab.check(lambda board, depth, evaluate: evaluate(board)).fault
    assert (fault.cause, fault.expected) == ("depth", str(lab.search(Board(fault.start), depth=1).score.cp))


def test_stalemate_is_no_draw_in_xiangqi():
    search = search_of(NEGAMAX, {' or board.game == "xiangqi"': ""})
    assert lab.check(search, game="xiangqi").fault.cause == "stalemate"


def test_the_first_wrong_node_is_named():
    result = lab.check(search_of(NEGAMAX, {END + LEAF: LEAF + END}))
    assert (result.fault.moves, result.fault.expected) == (["Rb8#"], "-mate")
    assert "after Rb8#" in str(result)
    assert "<svg" in result._repr_html_()


def test_an_endless_loop_is_stopped_at_its_line():
    tracer = sys.gettrace()
    fault = lab.check(search_of(NEGAMAX, {"board.pop()": "while True: print(move)"}), seconds=0.3).fault
    assert (fault.cause, fault.place) == ("endless", "bot.py, line 24")
    assert sys.gettrace() is tracer


def test_an_exceptions_words_stay_text():
    result = lab.check(search_of(NEGAMAX, {"board.pop()": "raise KeyError('<script>')"}))
    assert "&lt;script&gt;" in result._repr_html_()


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (lambda board: 0, "a `depth`"),
        (lambda board, depth, table: 0, "`table`"),
        (lambda board, depth: board.legal_moves[0], "only a move"),
        (lambda board, depth: 0, "count the material"),
    ],
)
def test_what_cannot_be_checked_is_refused_and_not_blamed(function, words):
    with pytest.raises(ArgumentError, match=words):
        lab.check(function)


@pytest.mark.parametrize(
    ("edits", "status", "words"),
    [
        ({"search": "alphabeta"}, 0, "alphabeta passes"),
        ({"search": "negamax", "max(best,": "max(bets,"}, 1, "bot.py, line 25: best = max(bets, value)"),
        ({"import inf": "import inf,"}, 1, "cannot be loaded: SyntaxError"),
        ({}, 2, "give your function's name"),
    ],
)
def test_the_command_checks_a_file(edits, status, words, tmp_path):
    (tmp_path / "bot.py").write_text(written(NEGAMAX, edits | {'known(board.fen(), "tables")': COUNT}))
    command = [sys.executable, "-m", "riverrook.checker", tmp_path / "bot.py"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == status
    assert words in done.stdout + done.stderr
