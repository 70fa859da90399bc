"""Python files as players. They run in this Python, which has the wheel."""

import json
import subprocess
import sys
import time
from pathlib import Path

import chess.pgn
import pytest
from conftest import ROOT

EXAMPLES = ROOT / "examples/players"
QUICK = "engine=riverrook,nodes=50"
FIRST_MOVE = "def choose_move(board):\n    return board.legal_moves[0]\n"


@pytest.fixture(autouse=True)
def this_python(monkeypatch):
    monkeypatch.setenv("RIVERROOK_PYTHON", sys.executable)


@pytest.fixture
def script(tmp_path):
    def write(text, name="bot"):
        (tmp_path / f"{name}.py").write_text(text)
        return f"script={tmp_path / name}.py"

    return write


def processes_naming(folder):
    def names_it(process):
        try:
            return str(folder).encode() in (process / "cmdline").read_bytes()
        except OSError:
            return False

    return [process.name for process in Path("/proc").glob("[0-9]*") if names_it(process)]


@pytest.mark.parametrize("variant", [["--game", "xiangqi"], ["--chess960"]], ids=" ".join)
def test_a_search_over_a_scripts_scores_beats_random_moves(run, variant):
    players = f"script={EXAMPLES}/counter.py,algorithm=alphabeta,depth=2", f"script={EXAMPLES}/dice.py"
    result = json.loads(run("match", *players, *variant, "--games", 2, "--seed", 1, "--json").stdout)
    assert [player["name"] for player in result["players"]] == ["counter", "dice"]
    assert result["score"] >= 0.75
    assert not any(player["losses"]["crash"] + player["losses"]["illegal-move"] for player in result["players"])


def test_prints_are_shown_up_to_a_limit_and_are_no_commands(run, script, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script("raise SystemExit", "random")
    noisy = script(
        "import os\n"
        "def anything(board):\n"
        "    os.write(1, b'  bestmove a1a1\\n' * 100 + b'x' * 2_000_000 + b'\\n')\n"
        "    return board.san(board.legal_moves[0])\n"
        "if __name__ == '__main__':\n"
        "    1 / 0\n"
    )
    flags = ["--games", 2, "--max-moves", 6, "--concurrency", 2, "--seed", 1, "--json"]
    done = run("match", f"{noisy},prints=3", QUICK, *flags)
    assert json.loads(done.stdout)["draws"] == 2
    shown = [line for line in done.stderr.splitlines() if line.startswith("[bot]")]
    assert sorted(shown) == ["[bot]   bestmove a1a1"] * 3 + ["[bot] (more than 3 lines; prints=N shows more)"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 1\ndef choose_move(board)\n", "bot.py, line 2: SyntaxError"),
        ("def a(board): ...\ndef b(board): ...\n", "bot.py has a, b: name one with function=NAME, or write"),
        ("def choose_move(board, depth): ...\n", "bot.py, line 1: choose_move must take a board"),
        ("x = 1\nwhile True: x += 1\n", "bot.py, line 2: still loading after 1s"),
    ],
)
def test_a_script_that_does_not_load_is_an_error_in_a_match(run, script, text, cause):
    done = run("match", f"{script(text)},timeout=1", QUICK, check=False)
    assert done.returncode == 1
    assert cause in done.stderr


def test_a_missing_file_or_package_is_named(run, script, tmp_path, monkeypatch):
    assert "cannot start nobody.py" in run("match", "script=nobody.py", QUICK, check=False).stderr
    bare = tmp_path / "python"
    bare.write_text(f'#!/bin/sh\nexec {sys.executable} -I -S "$@"\n')
    bare.chmod(0o755)
    monkeypatch.setenv("RIVERROOK_PYTHON", str(bare))
    error = run("match", script(FIRST_MOVE), QUICK, check=False).stderr
    assert "pip install" in error
    assert "No module named 'riverrook'" in error


def test_a_seed_gives_the_same_games_at_any_concurrency(run, script, tmp_path):
    script("import random\nDICE = random.Random(random.random())\n", "_dice")
    player = script("from _dice import DICE\ndef play(board):\n    return DICE.choice(list(set(board.legal_moves)))\n")

    def games(concurrency):
        pgn = tmp_path / f"{concurrency}.pgn"
        flags = ["--games", 6, "--max-moves", 10, "--nodes", 1, "--seed", 3, "--pgn", pgn]
        run("match", player, player, *flags, "--concurrency", concurrency)
        with pgn.open() as file:
            return {str(game.end().board()) for game in iter(lambda: chess.pgn.read_game(file), None)}

    alone = games(1)
    assert len(alone) == 6
    assert games(2) == alone


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_nothing_outlives_a_runner_that_is_killed(binary, script, tmp_path):
    player = script(
        "import itertools, subprocess, sys\n"
        "def choose_move(board):\n"
        "    subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(9)', __file__], start_new_session=True)\n"
        "    print('stuck')\n"
        "    sum(itertools.repeat(1, 10**10))\n"
    )
    with subprocess.Popen([binary, "match", player, QUICK], stderr=subprocess.PIPE, text=True) as runner:
        assert "[bot] stuck\n" in runner.stderr
        assert len(processes_naming(tmp_path)) == 4
        runner.kill()
    deadline = time.monotonic() + 5
    while processes_naming(tmp_path) and time.monotonic() < deadline:
        time.sleep(0.02)
    assert processes_naming(tmp_path) == []


FAULTY = {
    "raises": ("def choose_move(board):\n    return 1 / 0\n", "raises.py, line 2: ZeroDivisionError"),
    "loops": ("def choose_move(board):\n    while True: pass\n", "loops.py, line 2: no move within 1s"),
    "cheats": ("def choose_move(board):\n    return 'a1a1'\n", "choose_move returned 'a1a1', which is not one of"),
    "forgets": ("def choose_move(board):\n    pass\n", "choose_move returned None"),
    "asks": ("def choose_move(board):\n    return input()\n", "no keyboard"),
    "exits": ("import sys\ndef choose_move(board):\n    sys.exit()\n", "exits.py, line 3: it called exit()"),
    "broken": ("import no_such_module\n", "broken.py, line 1: ModuleNotFoundError"),
}


def test_a_folder_is_entered_whole_and_each_fault_is_explained(run, script, tmp_path):
    for name, (text, _) in FAULTY.items():
        script(text, name)
    script("raise SystemExit", "_helper")
    flags = ["--gauntlet", "--games", 1, "--nodes", 50, "--concurrency", 2, "--seed", 1, "--json"]
    result = json.loads(run("tournament", EXAMPLES / "dice.py", f"{tmp_path},timeout=1", *flags).stdout)
    winner, *others = result["players"]
    assert (winner["name"], winner["wins"]) == ("dice", len(FAULTY))
    assert {player["name"] for player in others} == FAULTY.keys()
    for player in others:
        assert FAULTY[player["name"]][1] in json.dumps(player)
    assert processes_naming(tmp_path) == []


def test_a_folder_without_scripts_is_an_error(run, script, tmp_path):
    script(FIRST_MOVE, "_helper")
    assert "holds no script" in run("tournament", tmp_path, QUICK, "level=1", check=False).stderr


def test_work_that_a_folder_leaves_out_is_named(run, tmp_path):
    left_out = ["a.py.txt", "b.ipynb", "c.ZIP", "d/bot.py"]
    for name in [*left_out, "notes.txt", "_old/bot.py", "package/__init__.py", "._a.py"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(FIRST_MOVE)
    lines = run("tournament", tmp_path, QUICK, check=False).stderr.splitlines()
    warned = [line.partition(" is left out")[0] for line in lines if " is left out" in line]
    assert warned == [f"warning: {tmp_path / Path(name).parts[0]}" for name in left_out]


def test_a_mistyped_folder_is_named(run):
    assert '"clas", and no folder has that name' in run("tournament", "clas", QUICK, check=False).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_a_name_that_is_not_utf8_is_refused_and_forfeits_nothing(run, script, tmp_path):
    script(FIRST_MOVE, "Jos\udce9")
    done = run("tournament", tmp_path, QUICK, "level=1", "--games", 1, check=False)
    assert (done.returncode, done.stdout) == (1, "")
    assert "not UTF-8: rename it" in done.stderr


def test_a_file_in_utf16_is_told_how_to_be_saved(run, tmp_path):
    (tmp_path / "bot.py").write_text(FIRST_MOVE, encoding="utf-16")
    assert "bot.py is saved as UTF-16" in run("match", f"script={tmp_path}/bot.py", QUICK, check=False).stderr
