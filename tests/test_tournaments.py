"""`tournament`, and how it and `match` go on after a kill."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

import chess.pgn
import pytest
from conftest import ROOT

PLAYERS = ["algorithm=random,name=dice", "algorithm=greedy,name=grab", "engine=riverrook,nodes=40,name=rook"]
BRIEF = ["--max-moves", 30, "--opening-plies", 2]
MOCK = Path(__file__).with_name("mock_engine.py")


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def headers(path):
    with open(path) as file:
        return list(iter(lambda: chess.pgn.read_headers(file), None))


def untimed_games(path):
    return sorted(
        re.sub(r"\[%emt [^]]*\]", "", " ".join(game.split())) for game in Path(path).read_text().split("[Event")
    )


def kill_after(binary, games, *arguments):
    with subprocess.Popen([binary, *map(str, arguments)], stderr=subprocess.PIPE, text=True) as process:
        lines = (line for line in process.stderr if line.startswith("Game"))
        for _ in range(games):
            next(lines)
        process.kill()


def kept_jobs():
    return list(Path(os.environ["RIVERROOK_DATA"]).glob("jobs/*"))


def test_the_table_is_borne_out_by_the_pgn_and_the_csv(run):
    flags = ["--games", 6, "--seed", 1, "--pgn", "cup.pgn", "--csv", "cup.csv", "--json", *BRIEF]
    result = json.loads(run("tournament", *PLAYERS, *flags).stdout)
    games, points = headers("cup.pgn"), Counter()
    for game in games:
        white = {"1-0": 1, "1/2-1/2": 0.5, "0-1": 0}[game["Result"]]
        points.update({game["White"]: white, game["Black"]: 1 - white})
    assert list(Counter((game["White"], game["Black"]) for game in games).values()) == [3] * 6
    assert [(player["name"], player["points"]) for player in result["players"]] == points.most_common()
    rows = list(csv.DictReader(Path("cup.csv").read_text().splitlines()))
    assert [(row["name"], float(row["elo"])) for row in rows] == [(it["name"], it["elo"]) for it in result["players"]]
    assert float(rows[0]["against_2"]) == result["crosstable"][0][1]["points"] and not rows[0]["against_1"]
    assert sorted(os.listdir()) == ["cup.csv", "cup.pgn"]


def test_a_gauntlet_in_xiangqi_tells_namesakes_apart(run):
    players = ["engine=riverrook,nodes=300", *["algorithm=random,name=dice"] * 2]
    flags = ["--gauntlet", "--game", "xiangqi", "--games", 2, "--seed", 1, "--json"]
    best, *rest = json.loads(run("tournament", *players, *flags).stdout)["players"]
    assert (best["games"], best["points"]) == (4, 4) and 0 < best["elo"] < 1000 and best["elo_error"] < 2000
    assert {(player["name"], player["games"]) for player in rest} == {("dice #1", 2), ("dice #2", 2)}
    assert not kept_jobs()


def test_names_stay_text_and_forfeits_are_explained(run):
    names = ["=1+1", "<script>alert(1)</script>", "\u202eturned"]
    crasher = f"command={sys.executable},arg={MOCK},arg=chess,arg=crash,nodes=1"
    players = [f"{kind},name={name}" for kind, name in zip([crasher, *["algorithm=random"] * 2], names, strict=True)]
    done = run("tournament", *players, "--games", 1, "--csv", "cup.csv", "--html", "cup.html", *BRIEF)
    assert "=1+1: crash in 2 games" in done.stdout and "out of cheese" in done.stdout
    assert "\u202e" not in done.stdout + done.stderr
    page, last = Path("cup.html").read_text(), list(csv.DictReader(Path("cup.csv").read_text().splitlines()))[-1]
    assert "<script" not in page and "&lt;script&gt;alert(1)" in page and "out of cheese" in page
    assert (last["name"], last["forfeits_crash"]) == ("'=1+1", "2")


@pytest.mark.parametrize(("command", "players"), [("tournament", PLAYERS), ("match", PLAYERS[1:])])
def test_kills_and_concurrency_change_nothing(run, binary, command, players):
    job = [command, *players, "--games", 60 if command == "match" else 20, "--json", *BRIEF]
    for _ in range(2):
        kill_after(binary, 4, *job, "--pgn", "cup.pgn", "--concurrency", 3)
    Path("cup.pgn").write_bytes(Path("cup.pgn").read_bytes()[:-50])
    with open("cup.pgn.job", "a") as file:
        file.write('[{"index":')
    resumed = run(*job, "--pgn", "cup.pgn", "--concurrency", 2)
    kept = int(re.search(r"Going on after (\d+) games", resumed.stderr)[1])
    assert kept >= 8 and len(re.findall("^Game ", resumed.stderr, re.MULTILINE)) == 60 - kept
    assert resumed.stdout == run(*job, "--pgn", "whole.pgn", "--seed", json.loads(resumed.stdout)["seed"]).stdout
    assert untimed_games("cup.pgn") == untimed_games("whole.pgn")
    assert sorted(os.listdir()) == ["cup.pgn", "whole.pgn"]


def test_without_outputs_only_the_same_command_goes_on(run, binary, monkeypatch):
    job = ["match", *PLAYERS[1:], *BRIEF, "--games", 40]
    kill_after(binary, 2, *job)
    assert "Going on" not in run(*job[:-1], 2).stderr and len(kept_jobs()) == 1
    assert "Going on" in run(*job).stderr and not kept_jobs()
    monkeypatch.setenv("RIVERROOK_DATA", os.devnull)
    assert "cannot be resumed" in run(*job[:-1], 2).stderr


def test_changed_terms_are_refused_by_name_until_a_restart(run, binary):
    engine = Path("engine")
    engine.write_text(f'#!/bin/sh\nexec "{binary}"\n')
    engine.chmod(0o755)
    shutil.copy(ROOT / "crates/engine/networks/chess.nnue", "own.nnue")
    players = ["engine=riverrook,network=own.nnue,nodes=20", PLAYERS[0], "command=./engine,nodes=20"]
    flags = ["--html", "cup.html", *BRIEF]
    kill_after(binary, 2, "tournament", *players, *flags)
    before = Path("cup.html.job").read_bytes()

    def refusal(*arguments):
        return run("tournament", *arguments, *flags, check=False).stderr

    assert "player 3 command=./engine,nodes=20, not none" in refusal(*players[:2])
    assert "player 4 none, not algorithm=greedy" in refusal(*players, PLAYERS[1])
    assert "tc=9" in refusal(*players, "--tc", 9)
    assert "--gauntlet none" in refusal(*players, "--gauntlet")
    engine.write_text(engine.read_text() + "# newer\n")
    assert "./engine has changed" in refusal(*players)
    assert Path("cup.html.job").read_bytes() == before
    assert "Going on" not in run("tournament", *players, *flags, "--games", 1, "--restart").stderr
    assert sorted(os.listdir()) == ["cup.html", "engine", "own.nnue"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (PLAYERS[:1], "two players"),
        ([*PLAYERS, "--sprt", "0,5"], "--sprt compares two players, not 3"),
        ([*PLAYERS, "depth=x"], "depth=x"),
        ([*PLAYERS, f"command={sys.executable},arg={MOCK},arg=chess,arg=fine", "--game", "xiangqi"], "xiangqi"),
        ([*PLAYERS, "--csv", "notes"], "notes holds something else"),
        ([*PLAYERS, "--csv", "cup", "--html", "cup"], "named twice"),
        ([*PLAYERS, "--html", "absent/cup.html"], "cannot write absent/cup.html"),
        ([*PLAYERS, "--job", "notes", "--restart"], "notes is not a job file"),
    ],
)
def test_bad_input_is_refused_before_the_first_game(run, arguments, cause):
    Path("notes").write_text("milk\n")
    done = run("tournament", *arguments, check=False)
    assert done.returncode == 1 and cause in done.stderr and "Game 1" not in done.stderr
    assert os.listdir() == ["notes"] and Path("notes").read_text() == "milk\n" and not kept_jobs()


def test_the_result_says_which_namesake_is_which(run):
    players = ["algorithm=random,name=bot", "level=1", "algorithm=greedy,name=bot"]
    lines = run("tournament", *players, "--games", 1, "--nodes", 50, "--seed", 1).stdout.splitlines()
    assert sorted(line for line in lines if " is " in line and "=" in line) == [
        f"bot #1 is {players[0]}",
        f"bot #2 is {players[2]}",
    ]
