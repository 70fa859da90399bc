"""`Engine` and `review`, and how all long calls treat the GIL and Ctrl-C."""

import json
import os
import pickle
import signal
import threading

import pytest
import riverrook
from riverrook import ArgumentError, Board, Engine, Score, lab

GAMES = ["chess", "xiangqi"]


@pytest.mark.parametrize("game", GAMES)
def test_analysis_is_the_commands(run, game):
    board = Board(game=game)
    board.push(move := min(board.legal_moves))
    analysis = Engine().analyse(board, depth=7, lines=2)
    report = json.loads(run("analyse", "--game", game, "--moves", move, "--depth", 7, "--lines", 2, "--json").stdout)
    assert (analysis.best, analysis.depth, analysis.nodes) == (report["best"], 7, report["nodes"])
    assert [{"score": {"cp": line.score.cp}, "pv": line.pv} for line in analysis.lines] == report["lines"]
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_mates_are_from_whites_side():
    engine, board = Engine(), Board("r3k3/8/8/8/8/8/5PPP/6K1 b")
    before = engine.analyse(board, nodes=5000)
    assert (before.best, before.score, before.score.score(mate_score=1000)) == ("a8a1", Score(mate=-1), -999)
    board.push(before.best)
    after = engine.analyse(board)
    assert (after.best, str(after.score), after.score.score(mate_score=1000)) == (None, "0-1", -1000)
    with pytest.raises(riverrook.NoMoveError):
        engine.play(board)


def test_an_engine_remembers_until_a_new_game():
    engine = Engine()
    first, second = (engine.analyse(Board(), depth=8).nodes for _ in range(2))
    engine.new_game()
    assert engine.analyse(Board(), depth=8).nodes == first != second
    assert engine.play(xiangqi := Board(game="xiangqi"), movetime=10) in xiangqi.legal_moves


@pytest.mark.parametrize("game", GAMES)
def test_a_level_plays_by_its_seed(game):
    def opening(seed):
        engine, board = Engine(level=2, seed=seed), Board(game=game)
        for _ in range(8):
            board.push(engine.play(board))
        return board.move_stack

    assert opening(1) == opening(1) != opening(2)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Engine(level=21), "1 to 20"),
        (lambda: Engine(threads=0), "threads must be from 1"),
        (lambda: Engine(network=__file__), "not a Riverrook network"),
        (lambda: Engine().analyse(Board(), depth=-1), "depth must be from 1"),
        (lambda: riverrook.review(Board(), nodes=1, movetime=1), "not both"),
        (lambda: riverrook.review(Board(), language="klingon"), "klingon"),
    ],
)
def test_bad_arguments(call, words):
    with pytest.raises(ArgumentError, match=words):
        call()


@pytest.mark.parametrize("moves", ["1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7#", "1. C2=5 H8+7 2. C5+4 H7+5"])
def test_a_review_is_the_commands(run, moves):
    review = riverrook.review(*riverrook.parse_games(moves), nodes=3000)
    [report] = json.loads(run("review", "-", "--nodes", 3000, "--json", stdin=moves).stdout)["games"]
    names = ["move", "best", "judgement", "motifs", "explanation"]
    assert [[getattr(move, name) for name in names] for move in review.moves] == [
        [move[name] for name in names] for move in report["moves"]
    ]
    assert vars(review.accuracy) == report["accuracy"]
    blunder = next(move for move in review.moves if move.judgement == "blunder")
    assert any(4 in node.nags and blunder.explanation in node.comment for node in review.game.mainline())
    assert blunder.text in review.html()


def test_a_review_can_be_another_engines(run):
    pgn, player = "1. f3 e5 2. g4 Qh4#", "engine=riverrook,name=Other"
    review = riverrook.review(*riverrook.parse_games(pgn), nodes=3000, engine=player)
    [report] = json.loads(run("review", "-", "--nodes", 3000, "--engine", player, "--json", stdin=pgn).stdout)["games"]
    assert (report["engine"], report["accuracy"]) == ("Other", vars(review.accuracy))
    with pytest.raises(riverrook.EngineError, match="cannot start"):
        riverrook.review(review.game, engine="command=/absent/engine")


def long_game():
    return riverrook.parse_games("1. e4 e5 2. Nf3 Nc6 3. Bb5 a6")[0]


def stuck(_):
    while True:
        pass


ENDLESS = {
    "analyse": lambda: Engine(threads=2).analyse(Board(), depth=100),
    "review": lambda: riverrook.review(long_game(), nodes=10**12),
    "search": lambda: lab.search(Board(), "minimax", depth=12),
    "search with a function": lambda: lab.search(Board(), "minimax", eval=Board.ply, depth=12),
    "search with a function that hangs": lambda: lab.search(Board(), eval=stuck),
    "tree": lambda: lab.tree(Board(), "minimax", depth=12),
    "experiment": lambda: lab.experiment(Board(), "engine", eval=Board.ply, depth=60),
    "match": lambda: riverrook.match("engine=riverrook,depth=100", "engine=riverrook,depth=100"),
    "match with a function that hangs": lambda: riverrook.match(stuck, stuck, concurrency=2),
}


@pytest.mark.parametrize("call", ENDLESS.values(), ids=ENDLESS)
def test_long_calls_release_the_gil_and_obey_ctrl_c(call):
    """The signal comes from a Python thread, which a call that held the GIL would never let run."""
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT])
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, previous)
