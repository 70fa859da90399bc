"""The package's commands behave like the native ones."""

import json
import signal
import subprocess
import sys

import chess
import chess.engine
import pytest

PACKAGE = [sys.executable, "-m", "riverrook"]
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}


@pytest.fixture(params=["native", "package"])
def command(request, binary):
    return [binary] if request.param == "native" else PACKAGE


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        ["show", "--game", "xiangqi", "--moves", "炮二平五", "--svg", "-"],
        ["show", "--moves", "e5"],
        ["show", b"--moves=\xff"],
        ["no-such-command"],
    ],
)
def test_output_and_status_are_the_same(binary, arguments):
    native, package = (subprocess.run([*each, *arguments], capture_output=True) for each in ([binary], PACKAGE))
    assert (package.returncode, package.stdout, package.stderr) == (native.returncode, native.stdout, native.stderr)


def test_output_without_a_last_newline_is_flushed(binary):
    arguments, game = ["convert", "-", "--to", "xqf"], b"1. C2=5"
    native, package = (subprocess.check_output([*each, *arguments], input=game) for each in ([binary], PACKAGE))
    assert package == native


def test_a_gui_plays_it():
    with chess.engine.SimpleEngine.popen_uci(PACKAGE) as engine:
        board = chess.Board("6k1/5ppp/8/8/8/8/8/R3K3 w")
        assert engine.play(board, chess.engine.Limit(depth=4)).move.uci() == "a1a8"


def test_ctrl_c_ends_the_engine_at_once(command):
    with subprocess.Popen(command, **PIPES) as process:
        print("isready", file=process.stdin, flush=True)
        assert process.stdout.readline() == "readyok\n"
        process.send_signal(signal.SIGINT)
        assert (process.wait(30), process.stderr.read()) == (-signal.SIGINT, "")


def test_ctrl_c_keeps_what_is_finished(command):
    player = "engine=riverrook,depth=1"
    with subprocess.Popen([*command, "match", player, player, "--games", "99999", "--json"], **PIPES) as process:
        process.stderr.readline()
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=30)
    assert (process.returncode, json.loads(output)["interrupted"], "Traceback" in errors) == (0, True, False)


def test_a_closed_pipe_ends_it_quietly(command):
    with subprocess.Popen([*command, "convert", "-"], **PIPES) as process:
        process.stdout.close()
        process.stdin.write("1. e4 e5")
        process.stdin.close()
        assert (process.wait(30), process.stderr.read()) == (0, "")


def test_it_starts_without_loading_the_python_api():
    code = "import sys, riverrook.__main__; print(*sorted(name for name in sys.modules if 'riverrook' in name))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert loaded.split() == ["riverrook", "riverrook.__main__", "riverrook._native"]
