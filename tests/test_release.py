"""What a release stored still opens, and its commands and routes still give what they gave.

`releases/COMMIT` holds a library and a saved game of that release. `answers.json` has what its routes
said of the library, and `commands.json` what its commands printed. Later versions may add fields to either.
"""

import json
import shlex
import shutil
from pathlib import Path

import pytest
from serving import serve

RELEASES = sorted(Path(__file__).with_name("releases").iterdir())


@pytest.fixture(params=RELEASES, ids=lambda path: path.name)
def release(request, tmp_path):
    return Path(shutil.copytree(request.param, tmp_path / "release"))


def as_released(now, then):
    """`now` without the fields that `then` lacks."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: as_released(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(as_released, now, then))
    return now


def shape(value):
    """The names and types in a document, with each list's first item standing for all."""
    if isinstance(value, dict):
        return {name: shape(item) for name, item in value.items()}
    if isinstance(value, list):
        return [shape(item) for item in value[:1]]
    return "number" if type(value) in (int, float) else type(value).__name__


def without_silences(answer):
    """The coach's words are derived from the saved searches, so a move that had no named cause may gain one."""
    words = {"motifs", "explanation", "claims", "marks"}
    return {name: value for name, value in answer.items() if answer.get("motifs") != [] or name not in words}


def test_the_routes_give_the_same_answers_from_its_library(binary, release):
    with serve(binary, release / "library") as server:
        client = server.client()
        for route, then in json.loads((release / "answers.json").read_text(), object_hook=without_silences).items():
            assert as_released(client.get(f"/api{route}"), then) == then, route


def test_the_commands_print_the_same_json(run, release, monkeypatch):
    monkeypatch.chdir(release)
    printed = json.loads((release / "commands.json").read_text())
    for kind, view in [("exactly", lambda value: value), ("in shape", shape)]:
        for command, then in printed[kind].items():
            now = json.loads(run(*shlex.split(command)).stdout)
            assert as_released(view(now), view(then)) == view(then), command


def test_its_terminal_game_goes_on_in_its_file(run, release):
    run("play", "--resume", release / "terminal.pgn", stdin="Nc3\n")
    game = json.loads(run("convert", release / "terminal.pgn", "--json").stdout)["games"][0]
    assert (game["texts"][:3], len(game["texts"])) == (["e4", "Nf6", "Nc3"], 4)
    assert (game["tags"]["Date"], game["tags"]["Opponent"]) == ("2026.12.29", "level=2")


def test_its_learning_loop_goes_on(run, data, tmp_path):
    folder = shutil.copytree(data.parent / "released/c5c61a1/loop", tmp_path / "loop", copy_function=shutil.copyfile)
    folder.chmod(0o755)
    flags = ["--rounds", 2, "--positions", 6000, "--nodes", 1, "--test-nodes", 1, "--test-games", 2, "--json"]
    first, second = json.loads(run("train", "loop", folder, *flags).stdout)["rounds"]
    assert (first["stage"]["finished"]["games"], second["stage"]["finished"]["games"]) == (20, 2)
