"""The levels, wherever they are offered."""

import json

import chess
import chess.engine
import pytest
from chess.engine import Limit
from serving import serve


def test_the_strength_options_choose_a_level(binary):
    with chess.engine.SimpleEngine.popen_uci(binary) as engine:

        def nodes(options):
            return engine.play(chess.Board(), Limit(nodes=60_000), info=chess.engine.INFO_BASIC, options=options).info[
                "nodes"
            ]

        elo = engine.options["UCI_Elo"]
        assert nodes({}) == nodes({"UCI_Elo": elo.min}) == nodes({"UCI_LimitStrength": True, "UCI_Elo": elo.max})
        assert nodes({"Skill Level": 1}) == nodes({"UCI_LimitStrength": True, "UCI_Elo": elo.min}) < 100
        assert nodes({"Skill Level": 1}) < nodes({"Skill Level": 10, "Threads": 2}) < nodes({"Skill Level": 19})


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_a_level_beats_one_far_below(run, game):
    standing = json.loads(
        run("match", "level=9", "level=2", "--game", game, "--games", 10, "--seed", 1, "--json").stdout
    )
    assert standing["wins"] >= 9
    assert [player["name"] for player in standing["players"]] == ["Riverrook (level 9)", "Riverrook (level 2)"]


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_the_lowest_level_stays_within_a_beginners_reach(run, game):
    """A better network makes every level stronger."""
    players = ["level=1", "algorithm=alphabeta,eval=material,depth=2"]
    standing = json.loads(run("match", *players, "--game", game, "--games", 60, "--seed", 1, "--json").stdout)
    assert standing["score"] <= 0.5


def test_a_seed_repeats_a_game_and_without_one_games_differ(run):
    def moves(*flags):
        players = ["--white", "level=2", "--black", "level=2", "--moves", "e4"]
        return json.loads(run("selfplay", *players, "--json", *flags).stdout)["moves"]

    assert moves("--seed", 5) == moves("--seed", 5) != moves("--seed", 6)
    assert moves() != moves()


def test_the_terminal_suggests_the_next_level(run):
    assert "try --level 2" in run("play", "--terminal", stdin="e4\nresign\n").stdout
    mate = ["--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w", "--level", 7]
    assert "try --level 8" in run("play", "--terminal", *mate, stdin="Ra8\n").stdout


@pytest.mark.parametrize("level", ["0", "21", "-3", "easy"])
def test_a_level_out_of_range_names_the_range(run, level):
    assert "from 1 to 20" in run("play", "--terminal", "--level", level, check=False).stderr
    assert "from 1 to 20" in run(stdin=f"setoption name Skill Level value {level}\n").stdout


@pytest.mark.parametrize(
    ("before", "level", "is_full_strength"), [(20, 0, False), (20, -20, False), (1, 25, True), (1, "easy", False)]
)
def test_another_engines_skill_level_gives_the_nearest(run, before, level, is_full_strength):
    options = "".join(f"setoption name Skill Level value {value}\n" for value in (before, level))
    assert ("depth 9" in run(stdin=f"{options}go depth 9\n").stdout) == is_full_strength


def test_the_server_plays_a_level_and_suggests_the_next(binary, tmp_path):
    with serve(binary, tmp_path / "data") as server:
        client = server.client()
        assert client.get("/api/move", game="xiangqi", level=4)["nodes"] < 1000
        levels = client.get("/api/levels")
        assert ([row["level"] for row in levels["levels"]], levels["suggested"]) == (list(range(1, 21)), 3)

        game = client.new_game(black={"type": "engine", "level": 7}, fen="6k1/5ppp/8/8/8/8/8/R3K3 w")
        assert (game["black"]["name"], client.get("/api/levels")["suggested"]) == ("Riverrook (level 7)", 3)
        client.play(game, "Ra8")
        assert [client.get("/api/levels", game=name)["suggested"] for name in ["chess", "xiangqi"]] == [8, 3]
