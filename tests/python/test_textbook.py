"""The lab and matches, with evaluations and players written in Python."""

import io
import json
import math
import traceback
from xml.etree import ElementTree

import chess.pgn
import pandas
import pytest
import riverrook
from riverrook import ArgumentError, Board, lab

GAMES = ["chess", "xiangqi"]
VALUES = {
    "chess": {"p": 100, "n": 300, "b": 300, "r": 500, "q": 900, "k": 0},
    "xiangqi": {"p": 100, "a": 200, "b": 200, "n": 400, "c": 450, "r": 900, "k": 0},
}
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq -"


def material(board):
    values = VALUES[board.game]
    return sum(
        values[letter.lower()] * (1 if letter.isupper() else -1) for letter in board.board_fen() if letter.isalpha()
    )


def test_the_textbooks_numbers():
    assert [run.leaves for run in lab.experiment(Board(), "alphabeta", "tables", 4)] == [20, 112, 1364, 8855]
    runs = lab.experiment(Board(game="xiangqi"), "minimax", ["material", material], range(1, 3)).runs
    assert [(run.score.cp, run.leaves) for run in runs] == [(400, 44), (-50, 1920)] * 2
    assert (lab.evaluate(Board(KIWIPETE)), lab.evaluate(Board(), lambda _: 1.6)) == (105, 2)


@pytest.mark.parametrize("algorithm", ["greedy", "alphabeta", "transposition", "quiescence"])
@pytest.mark.parametrize("moves", ["e4 d5 Nc3", "C2=5 H8+7 H2+3"])
def test_a_function_searches_like_the_built_in_evaluation(algorithm, moves):
    board = riverrook.parse_games(moves)[0].end().board()
    own, built_in = (vars(lab.search(board, algorithm, eval, depth=2)) for eval in (material, "material"))
    assert own | {"seconds": 0} == built_in | {"seconds": 0}


def test_an_experiment_is_the_commands_and_turns_into_a_dataframe(run):
    experiment = lab.experiment(Board(KIWIPETE), ["alphabeta", "engine"], depth=2)
    flags = ["--fen", KIWIPETE, "--algorithm", "alphabeta,engine", "--eval", "tables", "--depth", "1-2", "--json"]
    runs = json.loads(run("lab", *flags).stdout)["runs"]
    frame, from_csv = experiment.to_dataframe(), pandas.read_csv(io.StringIO(experiment.csv()))
    for column in ["algorithm", "eval", "depth", "move", "nodes"]:
        assert list(frame[column]) == list(from_csv[column]) == [each[column] for each in runs]
    assert list(frame["cp"]) == [each["score"]["cp"] for each in runs]
    assert list(frame["leaves"].dropna()) == [48, 479]


def test_names_stay_apart_and_stay_text():
    def marked(_):
        return 0

    marked.__name__ = "a<b&c"
    experiment = lab.experiment(Board(), "greedy", [lambda _: 0, lambda _: 1, marked])
    assert [run.eval for run in experiment] == ["lambda", "lambda #2", "a<b&c"]
    assert "a<b&c" in "".join(ElementTree.fromstring(experiment._repr_svg_()).itertext())


def test_a_tree_holds_what_the_search_counted():
    tree = lab.tree(Board(), eval=material)
    assert len(tree.nodes) == tree.run.nodes == lab.search(Board(), eval=material, depth=2).nodes
    assert sum(len(node.skipped) for node in tree.nodes) == 400 - tree.run.leaves
    for node in tree.nodes[1:]:
        board = Board(tree.nodes[node.parent].fen)
        board.push(node.move)
        assert board.fen() == node.fen
    assert ElementTree.fromstring(tree._repr_svg_()).tag.endswith("svg")


def test_a_timed_search_gives_the_depth_that_it_reached():
    assert lab.search(Board(), "iterative", depth=60, movetime=50).depth < 20


@pytest.mark.parametrize(
    "call",
    [
        lambda function: lab.search(Board(), eval=function),
        lambda function: lab.tree(Board(), eval=function),
        lambda function: lab.experiment(Board(), eval=function),
        lambda function: riverrook.match(lab.Player(eval=function), "level=1", concurrency=2),
        lambda function: riverrook.match("level=1", "level=1", max_moves=1, on_game=function),
    ],
)
def test_an_exception_reaches_the_caller_with_its_traceback(call):
    calls = []

    def faulty(_):
        calls.append(KeyError("mine"))
        raise calls[-1]

    with pytest.raises(KeyError) as raised:
        call(faulty)
    assert calls == [raised.value]
    assert traceback.extract_tb(raised.tb)[-1].name == "faulty"


@pytest.mark.parametrize("score", [None, "1", math.nan])
def test_an_evaluation_must_give_a_number(score):
    with pytest.raises(riverrook.EvaluationError, match=f"gave {score!r} for "):
        lab.search(Board(), eval=lambda _: score)


def test_an_infinite_evaluation_is_no_mate():
    assert lab.search(Board(), eval=lambda _: -math.inf).score == riverrook.Score(cp=-(10**9))


def test_a_players_name_gives_every_limit_that_it_has():
    assert lab.Player("iterative").name == "iterative (tables, depth 3)"
    assert lab.Player("iterative", movetime=100).name == "iterative (tables, 100 ms)"
    assert lab.Player("alphabeta", movetime=100).name == "alphabeta (tables, depth 3, 100 ms)"


@pytest.mark.parametrize("game", GAMES)
def test_a_python_evaluation_wins_a_match_that_its_seed_repeats(game):
    def play(**options):
        mine = lab.Player("ordered", material, depth=2)
        return riverrook.match(mine, "algorithm=random", game=game, games=2, seed=1, **options)

    seen = []
    result, again = play(on_game=seen.append), play(concurrency=2)
    assert (result.players[0], seen) == ("ordered (material, depth 2)", result.games)
    assert result.wins == sum(played.result == won for played, won in zip(seen, ["1-0", "0-1"], strict=True)) > 0
    assert [played.mainline_moves() for played in again.games] == [played.mainline_moves() for played in seen]


def test_a_match_goes_on_from_given_openings():
    opening = Board()
    opening.push("a4")
    result = riverrook.match(lambda board: min(board.legal_moves), "level=1", openings=opening, games=2, max_moves=3)
    for played in result.games:
        moves = list(chess.pgn.read_game(io.StringIO(str(played))).mainline_moves())
        assert (moves[0].uci(), len(moves)) == ("a2a4", 7)
    assert str(result).startswith("lambda against Riverrook (level 1): +0 =2 -0")


def test_too_few_openings_are_a_warning(tmp_path):
    (tmp_path / "openings.epd").write_text(Board(game="xiangqi").fen())
    player = "engine=riverrook,nodes=9"
    with pytest.warns(UserWarning, match="games repeat"):
        result = riverrook.match(player, player, openings=tmp_path / "openings.epd", games=3, max_moves=1)
    assert result.repeated == 1
    assert [played.board() for played in result.games] == [Board(game="xiangqi")] * 3


def test_an_sprt_ends_a_match_early():
    result = riverrook.match("engine=riverrook,depth=2", "algorithm=random", games=500, sprt=(0, 200), seed=1)
    assert (result.verdict, len(result.games) < 100) == ("passed", True)


@pytest.mark.parametrize(
    ("call", "error", "words"),
    [
        (lambda: lab.search(Board(), "negascout"), ArgumentError, "choose random, greedy"),
        (lambda: lab.search(Board(), eval="mobility"), ArgumentError, "choose material"),
        (lambda: lab.search(Board(), eval=3), TypeError, "a name, a function or a Path"),
        (lambda: lab.search(Board(), depth=0), ArgumentError, "depth must be from 1"),
        (lambda: lab.experiment(Board(), depth=range(1, 6, 2)), ArgumentError, "count up by one"),
        (lambda: riverrook.match("level", "level=1"), ArgumentError, "key=value"),
        (lambda: riverrook.match("command=/no/engine", "level=1"), ArgumentError, "cannot start"),
        (lambda: riverrook.match(lambda _: "Kh4", "level=1"), riverrook.IllegalMoveError, "Kh4"),
        (lambda: riverrook.match(lambda _: None, "level=1"), TypeError, "not None"),
        (lambda: riverrook.match(min, min, games=2, game="xiangqi", openings=Board()), ArgumentError, "is chess"),
    ],
)
def test_bad_arguments(call, error, words):
    with pytest.raises(error, match=words):
        call()


def test_a_time_alone_lets_an_algorithm_deepen():
    kings = Board("4k3/4p3/8/8/8/8/4P3/4K3 w")
    assert lab.search(kings, "iterative", movetime=300).depth > 3
    assert lab.search(kings, "alphabeta", movetime=60_000).depth == 3


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError, match="mine"):
        lab.search(Board(), eval=tmp_path / "mine.txt")
    with pytest.raises(FileNotFoundError, match="mine"):
        riverrook.Engine(network=tmp_path / "mine.nnue")
