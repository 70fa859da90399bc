"""`cluster` jobs against the plain commands, with a mock in Ray's place. `python/test_ray.py` has the real one."""

import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from conftest import ROOT

GAMES = ["chess", "xiangqi"]
GENERATE = ["generate", "--nodes", 20, "--positions", 1500]
PLAYERS = ["engine=riverrook,network=new.nnue,nodes=150", "engine=riverrook,nodes=10"]
LOST = "run the same command to go on"


@pytest.fixture
def cluster(run, binary, tmp_path, monkeypatch):
    """Runs a job in an empty folder. With `answers`, the cluster is lost after about so many pieces."""
    relay = tmp_path / "relay"
    mock = shlex.join([sys.executable, str(Path(__file__).with_name("mock_relay.py")), str(Path(binary).resolve())])
    relay.write_text(f'#!/bin/sh\nexec {mock} "${{ANSWERS:-1000000}}"\n')
    relay.chmod(0o755)
    monkeypatch.setenv("RIVERROOK_PYTHON", str(relay))
    monkeypatch.chdir(tmp_path)
    shutil.copy(ROOT / "crates/engine/networks/chess.nnue", "new.nnue")

    def cluster(*arguments, answers=None, check=True):
        monkeypatch.setenv("ANSWERS", str(answers or ""))
        done = run("cluster", *arguments, check=check and not answers)
        assert not answers or (done.returncode == 1 and LOST in done.stderr), done.stderr
        return done

    return cluster


def untimed(path):
    return re.sub(r"\[%emt [^]]*\]", "", " ".join(Path(path).read_text().split()))


def cut(path, lost_bytes):
    Path(path).write_bytes(Path(path).read_bytes()[:-lost_bytes])


def refusal(done):
    assert done.returncode == 1 and not done.stdout
    [line] = done.stderr.splitlines()
    return line


@pytest.mark.parametrize("flags", [["--game=chess", "--middlegames"], ["--game=xiangqi"]])
def test_self_play_cut_short_goes_on_to_the_plain_commands_file(cluster, run, flags):
    job = [*GENERATE, *flags]
    cluster(*job, "--output", "games.data", answers=4)
    cut("games.data", 9)
    seed = json.loads(Path("games.data.job").read_text())["settings"]["--seed"]
    cluster(*job, "--output", "games.data")
    run("train", *job, "--seed", seed, "--threads", 1, "--output", "plain.data")
    assert Path("games.data").read_bytes() == Path("plain.data").read_bytes()
    assert not Path("games.data.job").exists()


def test_ctrl_c_keeps_the_games_and_a_second_job_keeps_out(cluster, binary):
    job, data = ["generate", "--nodes=20", "--output=games.data"], Path("games.data")
    with subprocess.Popen([binary, "cluster", *job, "--json"], stdout=subprocess.PIPE) as process:
        try:
            while process.poll() is None and not (data.exists() and data.stat().st_size > 1000):
                time.sleep(0.02)
            assert "a running job is using games.data.job" in refusal(cluster(*job, check=False))
        finally:
            process.send_signal(signal.SIGINT)
        stopped = json.load(process.stdout)
    assert process.returncode == 0 and Path("games.data.job").exists()
    resumed = json.loads(cluster(*job, "--positions", stopped["positions"] + 1, "--json").stdout)
    assert resumed["games"] == stopped["games"] + 1


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("torn", ["games.pgn", "games.pgn.job"])
def test_a_match_cut_short_counts_and_writes_each_game_once(cluster, run, game, torn):
    shutil.copy(ROOT / f"crates/engine/networks/{game}.nnue", "new.nnue")
    for name in ["games.pgn", "plain.pgn"]:
        Path(name).write_text("1. e4 *\n")
    job = ["match", *PLAYERS, "--game", game, "--games", 21, "--max-moves", 6, "--json"]
    cluster(*job, "--pgn", "games.pgn", answers=5)
    if torn == "games.pgn":
        cut(torn, 100)
    else:
        with open(torn, "a") as file:
            file.write('[{"index":')
    resumed = cluster(*job, "--pgn", "games.pgn")
    result = json.loads(resumed.stdout)
    assert "Going on after" in resumed.stderr and "Game 1," not in resumed.stderr
    assert result == json.loads(run(*job, "--pgn", "plain.pgn", "--seed", result["seed"]).stdout)
    assert untimed("games.pgn") == untimed("plain.pgn")
    assert not Path("games.pgn.job").exists()


@pytest.mark.parametrize(
    "terms",
    [
        ["--sprt", "0,200", "--seed", 1, "--adjudicate"],
        ["--chess960", "--seed", 2, "--games", 4, "--max-moves", 20],
        ["--openings", "book.pgn", "--games", 6, "--max-moves", 20],
        ["--fen", "4k3/8/8/8/8/8/4P3/R3K3 w Q - 7 30", "--games", 2, "--max-moves", 20],
    ],
)
def test_a_match_ends_as_the_plain_one_does(cluster, run, terms):
    Path("book.pgn").write_text("1. e4 c5 *\n\n1. d4 d5 2. c4 *\n")
    job = ["match", *PLAYERS, *terms]
    spread, plain = cluster(*job, "--pgn", "games.pgn").stdout, run(*job, "--pgn", "plain.pgn").stdout
    assert spread == plain and ("accepted" in spread) == ("--sprt" in terms)
    assert untimed("games.pgn") == untimed("plain.pgn")


def test_players_that_choose_by_lot_play_the_plain_matchs_games(cluster, run):
    players = ["algorithm=random", "algorithm=greedy,network=new.nnue"]
    job = ["match", *players, "--moves", "e4", "--games", 30, "--max-moves", 6]
    cluster(*job, "--seed", 5, "--pgn", "games.pgn", answers=3)
    cluster(*job, "--pgn", "games.pgn")
    run(*job, "--seed", 5, "--pgn", "plain.pgn")
    assert untimed("games.pgn") == untimed("plain.pgn")
    assert len(set(re.findall(r"1\. e4 .*?\[Event", untimed("games.pgn")))) > 20


def test_a_tournament_is_the_plain_one_and_goes_on_without_the_cluster(cluster, run, binary):
    players = [*PLAYERS, f"command={binary},nodes=20", *["algorithm=random"] * 2]
    job = ["tournament", *players, "--games", 3, "--max-moves", 4, "--seed", 1, "--json"]
    plain = run(*job, "--pgn", "plain.pgn").stdout
    assert cluster(*job, "--pgn", "games.pgn").stdout == plain
    assert untimed("games.pgn") == untimed("plain.pgn")
    cluster(*job, "--csv", "table.csv", answers=2)
    resumed = run(*job, "--csv", "table.csv")
    assert resumed.stdout == plain and "Going on after" in resumed.stderr


def test_scripts_travel_with_the_modules_beside_them(cluster):
    shutil.copytree(ROOT / "examples/players", "class")
    Path("class/broken.py").write_text("import absent\n")
    job = ["tournament", "class", "--games", 1, "--max-moves", 2, "--depth", 1, "--json"]
    cluster(*job, answers=1)
    values = Path("class/_values.py")
    text = values.read_text()
    values.write_text(text + "# edited\n")
    assert "class/_values.py has changed" in refusal(cluster(*job, check=False))
    values.write_text(text)
    players = json.loads(cluster(*job).stdout)["players"]
    forfeits = {player["name"]: sum(fault["games"] for fault in player["forfeits"]) for player in players}
    assert forfeits == {"broken": 3, "counter": 0, "dice": 0, "grabber": 0}


def test_a_job_of_another_version_is_taken_up(cluster):
    def begin_earlier(*job, file):
        cluster(*job, answers=4)
        text = re.sub(r'"Riverrook":"[^"]*"', '"Riverrook":"0.1.0 (1-2)"', Path(file).read_text())
        Path(file).write_text(re.sub(r',"fingerprint":\d+', "", text))

    Path("in.pgn").write_text("1. e4 e5 *\n\n" * 30)
    for job in [GENERATE, ["review", "in.pgn", "--nodes", 20, "--to", "json"]]:
        begin_earlier(*job, "--output", job[0], file=f"{job[0]}.job")
        assert "another Riverrook, 0.1.0 (1-2)" in cluster(*job, "--output", job[0]).stderr
    assert len(json.loads(Path("review").read_text())["games"]) == 30

    job = ["match", *PLAYERS, "--games", 60, "--max-moves", 2, "--json"]
    begin_earlier(*job, file="match.job")
    pairs = len(Path("match.job").read_text().splitlines()) - 1
    done = cluster(*job, check=False)
    assert "adds none" in done.stderr and json.loads(done.stdout)["games"] == 2 * pairs > 0


def test_a_review_cut_short_goes_on_to_the_plain_commands_report(cluster, run):
    for game in GAMES:
        random_games = ["algorithm=random", "algorithm=random", "--games", 5, "--max-moves", 2, "--seed", 1]
        run("match", *random_games, "--game", game, "--pgn", f"{game}.pgn")
    Path("odd.pgn").write_text('[Event "No moves"]\n\n*\n\n1. e4 -- 2. d4 {a note} (2. c4) *\n')
    job = ["review", "chess.pgn", "odd.pgn", "xiangqi.pgn", "--json"]
    cluster(*job, "--nodes", 300, "--output", "notes.pgn", answers=5)

    other = ["review", "xiangqi.pgn", "--output", "notes.pgn"]
    assert "--nodes 300, not 400" in refusal(cluster(*other, "--nodes", 400, check=False))
    assert "game 1 of the input" in refusal(cluster(*other, "--nodes", 300, check=False))
    resumed = cluster(*job, "--nodes", 300, "--output", "notes.pgn")
    assert "Going on after" in resumed.stderr
    assert resumed.stdout == run(*job, "--nodes", 300, "--output", "plain.pgn").stdout
    assert len(json.loads(resumed.stdout)["games"]) == 12
    assert Path("notes.pgn").read_text() == Path("plain.pgn").read_text()
    assert not Path("notes.pgn.job").exists()


def test_a_review_keeps_the_games_before_a_bad_file(cluster):
    Path("first.pgn").write_text("1. f3 e5 2. g4 Qh4# 0-1\n")
    job = ["review", "first.pgn", "second.pgn", "--nodes", 300, "--json"]
    Path("second.pgn").write_text("no game\n")
    failed = cluster(*job, check=False)
    assert failed.returncode == 1 and "second.pgn" in failed.stderr
    Path("second.pgn").write_text("1. e4 *\n")
    resumed = cluster(*job)
    assert json.loads(resumed.stdout)["games"][:-1] == json.loads(failed.stdout)["games"]
    assert "Going on after game 1." in resumed.stderr


def test_a_job_goes_on_only_with_the_same_settings(cluster, run):
    book = Path("book.pgn")
    book.write_text("1. e4 *\n\n1. d4 *\n")
    generate = ["generate", "--output", "games.data"]
    terms = ["--openings", book, "--pgn", "games.pgn", "--max-moves", 5]
    match = ["match", *PLAYERS, *terms]
    cluster(*generate, "--nodes", 20, "--seed", 1, answers=5)
    cluster(*match, answers=5)
    before = {path: path.read_bytes() for path in Path().glob("games.*")}

    for arguments, cause in [
        ([*generate, "--nodes", 30], "--nodes 20, not 30"),
        ([*generate, "--nodes", 20, "--seed", 2], "--seed 1, not 2"),
        ([*generate, "--nodes", 20, "--middlegames"], "--middlegames none, not true"),
        ([*generate, "--nodes", 20, "--from-nothing"], "--network #"),
        ([*generate, "--nodes", 20, "--game", "xiangqi"], "--game chess, not xiangqi"),
        ([*generate, "--job", "games.pgn.job"], "the command match, not generate"),
        ([*generate, "--job", "games.pgn"], "games.pgn is not a job file"),
        ([*generate, "--job", "games.data"], "a file of its own"),
        ([*match, "--sprt", "0,5"], "--sprt none, not [0.0,5.0,0.05,0.05]"),
        ([*match, "--games", 50], "--games 100, not 50"),
        ([*match, "--adjudicate"], "--win none"),
        ([*match, "--seed", 3], ", not 3"),
        (["match", PLAYERS[0], "engine=riverrook,nodes=11", *terms], "the second player engine=riverrook,nodes=10"),
    ]:
        assert cause in refusal(cluster(*arguments, check=False))
    book.write_text("1. e4 *\n\n1. c4 *\n")
    assert "the openings #" in refusal(cluster(*match, check=False))
    run("train", "generate", "--output", "few.data", "--nodes", 1, "--positions", 10_000)
    run("train", "fit", "few.data", "--output", "new.nnue", "--epochs", 1, "--width", 32)
    assert "the first player's file #" in refusal(cluster(*match, check=False))
    assert before == {path: path.read_bytes() for path in Path().glob("games.*")}


def test_a_changed_pgn_file_is_left_alone_and_a_missing_one_is_written_anew(cluster):
    job, pgn = ["match", *PLAYERS, "--games", 30, "--max-moves", 3, "--pgn", "games.pgn"], Path("games.pgn")
    cluster(*job, answers=5)
    edited = pgn.read_text().replace("Riverrook match", "Club night")
    pgn.write_text(edited)
    assert "games.pgn has changed" in refusal(cluster(*job, check=False))
    assert pgn.read_text() == edited
    pgn.unlink()
    cluster(*job)
    assert re.findall(r'Round "(\d+)"', pgn.read_text()) == [str(number) for number in range(1, 31)]


def test_a_worker_refuses_the_job_of_another_version(run):
    done = run("--cluster-piece=generate", stdin='"0.0.1"\n', check=False)
    assert "install the same on every node" in refusal(done)


def test_the_native_program_says_how_to_get_the_extra(run, tmp_path, monkeypatch):
    monkeypatch.delenv("RIVERROOK_PYTHON", raising=False)
    done = run("cluster", "generate", "--output", tmp_path / "games.data", check=False)
    assert "pip install '.[cluster]'" in refusal(done)
    assert not list(tmp_path.iterdir())


def test_repeated_games_are_known_across_a_stop(cluster):
    terms = ["match", *PLAYERS, "--moves", "e4 e5", "--max-moves", 2, "--games", 12, "--json"]
    cluster(*terms, answers=1)
    result = json.loads(cluster(*terms).stdout)
    assert (result["games"], result["repeated"], sum(result["pairs"])) == (12, 10, 1)


def test_a_match_goes_on_from_games_that_were_stored_without_fingerprints(cluster):
    terms, job = ["match", *PLAYERS, "--max-moves", 2, "--games", 12, "--seed", 1, "--json"], Path("match.job")
    whole = cluster(*terms).stdout
    cluster(*terms, answers=1)
    older, removed = re.subn(r',"fingerprint":\d+', "", job.read_text())
    job.write_text(older)
    assert removed > 0 and cluster(*terms).stdout == whole
