"""The learning loop."""

import json
import random
import subprocess
import time
from pathlib import Path

import pytest

SMALL = ["--from-nothing", "--nodes", 1, "--test-nodes", 1, "--threads", 1, "--seed", 1]


def test_a_loop_that_is_killed_again_and_again_ends_as_an_unbroken_one(binary, run, tmp_path):
    flags = [*SMALL, "--positions", 10_000, "--rounds", 1, "--test-games", 200, "--json"]
    started = time.monotonic()
    unbroken = json.loads(run("train", "loop", tmp_path / "whole", *flags).stdout)
    patience = (time.monotonic() - started) / 8
    assert unbroken["rounds"][0]["stage"]["finished"]["promoted"]

    folder, rng, kills = tmp_path / "killed", random.Random(1), 0
    while True:
        try:
            command = [binary, "train", "loop", folder, *map(str, flags)]
            output = subprocess.run(command, capture_output=True, timeout=patience * rng.random(), check=True).stdout
            break
        except subprocess.TimeoutExpired:
            kills, patience = kills + 1, patience * 1.2
        if (folder / "best.nnue").exists():
            stages = [round["stage"] for round in json.loads((folder / "loop.json").read_text())["rounds"]]
            passed = [n for n, stage in enumerate(stages, 1) if "finished" in stage and stage["finished"]["promoted"]]
            assert (folder / "best.nnue").read_bytes() in [(folder / f"{n}.nnue").read_bytes() for n in [0, *passed]]
    assert kills and json.loads(output) == unbroken
    assert (folder / "best.nnue").read_bytes() == (tmp_path / "whole/best.nnue").read_bytes()


def test_a_candidate_that_has_not_passed_replaces_nothing(run, tmp_path):
    done = run(
        "train", "loop", tmp_path, *SMALL, "--positions", 100, "--game", "xiangqi", "--rounds", 1, "--test-games", 2
    )
    assert "undecided and so not promoted after 2 games" in done.stderr and "still the starting network" in done.stdout
    networks = [(tmp_path / f"{name}.nnue").read_bytes() for name in ["best", "0", "1"]]
    assert networks[0] == networks[1] != networks[2]
    assert "holds xiangqi games, not chess" in run("train", "loop", tmp_path, "--game", "chess", check=False).stderr


def test_a_loop_keeps_a_best_network_that_was_changed_and_names_the_flags_that_come_too_late(run, tmp_path):
    loop, best = ["train", "loop", tmp_path, "--rounds", 0], tmp_path / "best.nnue"
    assert [run(*loop, *SMALL).stderr for _ in range(2)] == ["", ""]
    best.write_bytes(mine := (Path(__file__).parents[1] / "crates/engine/networks/chess.nnue").read_bytes())
    said = run(*loop, "--network", best, "--seed", 2).stderr
    assert all(words in said for words in ["began with another network", "keeps its seed, 1", "best.changed.nnue"])
    assert (tmp_path / "best.changed.nnue").read_bytes() == mine
    assert best.read_bytes() == (tmp_path / "0.nnue").read_bytes()


def test_refining_keeps_a_networks_shape_and_like_fitting_results_needs_a_start(run, tmp_path):
    start = Path(__file__).parents[1] / "crates/engine/networks/chess.nnue"
    games, refined = tmp_path / "games.data", tmp_path / "refined.nnue"
    run("train", "generate", "--output", games, "--nodes", 1, "--threads", 1, "--seed", 1, "--positions", 15_000)
    fit = ["train", "fit", games, "--output", refined, "--refine", "--json"]
    assert "--start" in run(*fit, check=False).stderr

    assert len(json.loads(run(*fit, "--start", start).stdout)["epochs"]) == 3
    before, after = start.read_bytes(), refined.read_bytes()
    assert before[:12] == after[:12]
    assert 0 < sum(old != new for old, new in zip(before, after, strict=True)) < len(before) / 100

    assert "starting network's width is 256" in run(*fit, "--start", start, "--width", 64, check=False).stderr
    assert "cannot be used with" in run(*fit, "--start", start, "--results", check=False).stderr
    fit = ["train", "fit", games, "--output", tmp_path / "results.nnue", "--results", "--json"]
    assert "--start" in run(*fit, check=False).stderr
    assert len(json.loads(run(*fit, "--start", start).stdout)["epochs"]) == 1


def test_calibrating_changes_a_networks_scores_and_not_its_moves(run, tmp_path):
    network, games = tmp_path / "mine.nnue", tmp_path / "games.data"
    network.write_bytes(built_in := (Path(__file__).parents[1] / "crates/engine/networks/chess.nnue").read_bytes())
    generate = ["train", "generate", "--output", games, "--nodes", 1, "--threads", 1, "--seed", 1, "--positions"]
    run(*generate, 300)
    assert "it takes 50 or more" in run("train", "calibrate", games, "--network", network, check=False).stderr
    assert network.read_bytes() == built_in

    run(*generate, 15_000)
    empty, full = json.loads(run("train", "calibrate", games, "--network", network, "--json").stdout)["even_odds"]
    assert empty > full
    analyse = ["analyse", "--moves", "e4 e5 Ba6", "--depth", 5, "--json"]
    before, after = (json.loads(run(*analyse, *flags).stdout)["lines"][0] for flags in [[], ["--network", network]])
    assert before["pv"] == after["pv"] and before["score"] != after["score"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("notes.txt", "mine", "holds other files"),
        ("loop.json", "{", "damaged"),
        ("loop.json", '{"version": 2}', "newer"),
    ],
)
def test_a_folder_that_is_not_a_loops_is_left_alone(run, tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    assert cause in run("train", "loop", tmp_path, check=False).stderr
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, content)]


def test_a_build_without_gpu_support_says_so_before_it_writes_anything(run, tmp_path):
    games = tmp_path / "games.data"
    for command in ["loop", tmp_path / "loop"], ["generate", "--output", games]:
        refused = run("train", *command, "--device", "gpu", check=False)
        assert refused.returncode and "--features gpu" in refused.stderr
    assert not list(tmp_path.iterdir())

    done = run("train", "generate", "--output", games, "--positions", 1, "--device", "auto")
    assert "Using the processor, since" in done.stderr and games.exists()
