"""`riverrook.tournament`."""

import csv
import json
from collections import Counter

import chess.pgn
import pytest
import riverrook
from riverrook import ArgumentError, lab

SPECS = ["algorithm=random", "algorithm=alphabeta,depth=1", "algorithm=alphabeta,depth=2"]
QUICK = {"games": 2, "max_moves": 40}


def first(board):
    return min(board.legal_moves)


def test_the_files_agree_with_the_games(tmp_path):
    result = riverrook.tournament(first, lab.Player(depth=2, name="=<b>"), SPECS[:2], seed=1, **QUICK)
    for extension in ["pgn", "json", "csv", "html"] * 2:
        result.write(tmp_path / f"class.{extension}")
    points = Counter()
    with open(tmp_path / "class.pgn") as file:
        for game in iter(lambda: chess.pgn.read_game(file), None):
            white = {"1-0": 1, "0-1": 0, "1/2-1/2": 0.5}[game.headers["Result"]]
            points.update({game.headers["White"]: white, game.headers["Black"]: 1 - white})
    assert (points.total(), points) == (12, {it.name: it.points for it in result.standings})
    ranked = sorted(points.values(), reverse=True)
    assert [sum(filter(None, row)) for row in result.crosstable] == ranked
    assert [it["points"] for it in json.loads((tmp_path / "class.json").read_text())["players"]] == ranked
    assert [float(row["points"]) for row in csv.DictReader((tmp_path / "class.csv").read_text().splitlines())] == ranked
    for shown in [result, result.standings, result.crosstable]:
        assert "=<b>" in str(shown)
        assert "=&lt;b&gt;" in shown._repr_html_()

    (tmp_path / "grades.csv").write_text("name,grade\n")
    with pytest.raises(FileExistsError):
        result.write(tmp_path / "grades.csv")


def test_a_gauntlet_pairs_only_the_first():
    result = riverrook.tournament(SPECS, gauntlet=True, game="xiangqi", games=2, max_moves=5)
    assert {it.entry: it.games for it in result.standings} == {0: 4, 1: 2, 2: 2}


def test_a_folder_enters_its_scripts(tmp_path):
    (tmp_path / "a,b").mkdir()
    (tmp_path / "a,b/sound.py").write_text("def choose_move(board):\n    return min(board.legal_moves)\n")
    (tmp_path / "a,b/faulty.py").write_text("def choose_move(board):\n    return 1 / 0\n")
    result = riverrook.tournament(tmp_path / "a,b", first, games=2, max_moves=6, tc="60")
    assert {it.name: it.points for it in result.standings} == {"sound": 3, "first": 3, "faulty": 0}
    assert "ZeroDivisionError" in result.standings[-1].forfeits[0]["detail"]


@pytest.mark.parametrize("stop_at", [2, 6])
def test_a_job_goes_on_to_the_same_table(tmp_path, stop_at):
    job, seen = tmp_path / "class.job", []

    def interrupt(game):
        seen.append(game)
        if len(seen) == stop_at:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        riverrook.tournament(SPECS, job=job, on_game=interrupt, **QUICK)
    with pytest.raises(ArgumentError, match="player 3"):
        riverrook.tournament(SPECS[:2], job=job, **QUICK)
    resumed = riverrook.tournament(SPECS, job=job, on_game=seen.append, **QUICK)
    whole = riverrook.tournament(SPECS, seed=resumed.seed, concurrency=3, **QUICK)
    assert resumed.standings == whole.standings
    assert [it.end().board().fen() for it in resumed.games] == [it.end().board().fen() for it in whole.games]
    assert len(seen) <= 6
    assert not job.exists()


@pytest.mark.parametrize(
    ("players", "options", "words"),
    [
        (SPECS[:1], {}, "two players"),
        ([*SPECS, "level"], {}, "key=value"),
        (SPECS, {"games": 0}, "games must be"),
        ([first, *SPECS], {"job": "class.job"}, "function"),
    ],
)
def test_bad_arguments_are_refused(players, options, words):
    with pytest.raises(ArgumentError, match=words):
        riverrook.tournament(players, **options)


def test_work_that_a_folder_leaves_out_is_a_warning(tmp_path):
    (tmp_path / "bot.ipynb").write_text("{}")
    with pytest.warns(UserWarning, match="bot.ipynb is left out"), pytest.raises(ArgumentError, match="no script"):
        riverrook.tournament(tmp_path, "level=1")
