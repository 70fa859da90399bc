"""`play` and `selfplay`, through pipes."""

import contextlib
import http.client
import io
import json
import os
import re
import shlex
import signal
import subprocess
import urllib.parse

import chess
import chess.pgn
import pytest


@pytest.fixture
def play(run):
    def play(*arguments, typed=(), check=True):
        return run("play", "--terminal", *arguments, stdin="".join(f"{line}\n" for line in typed), check=check)

    return play


def read_game(path):
    game = chess.pgn.read_game(io.StringIO(path.read_text()))
    assert not game.errors
    return game


def fens(text):
    return re.findall(r"^\S+/\S+ [wb] .*$", text, re.MULTILINE)


def test_two_people_play_to_mate_on_a_plain_board(play):
    done = play("--side", "both", typed=["e4", "a7a6", "Bxa6", "f6", "a3", "g5", "Qh5", "b6"])
    assert "1-0 White wins by checkmate." in done.stdout
    assert re.search(r"White: .*thinking time 0:0\d\.\d +captured p\n", done.stdout)
    assert done.stdout.isascii() and "\x1b" not in done.stdout
    assert "The game is over" in done.stderr


def test_the_computer_answers_and_undo_takes_back_both_moves(play):
    done = play("--depth", 2, typed=["undo", "e4", "fen", "undo", "fen"])
    after, restored = fens(done.stdout)
    assert chess.Board(after).fullmove_number == 2
    assert restored == chess.STARTING_FEN
    assert "no move to take back" in done.stderr


def test_bad_input_changes_nothing(play):
    done = play("--depth", 1, typed=["e5", "", "\x1b[2J", "x" * 100_000, "save", "save no/such/folder.pgn", "fen"])
    assert fens(done.stdout) == [chess.STARTING_FEN]
    assert len(done.stderr.splitlines()) == 5 and len(done.stderr) < 1000 and "\x1b" not in done.stderr


def test_a_hint_finds_mate_and_resigning_loses(play):
    done = play("--fen", "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", typed=["hint", "resign"])
    assert "Hint: Ra8# (a1a8)" in done.stdout
    assert "0-1 Black wins: White resigned." in done.stdout


def test_a_draw_is_declined_at_the_start_and_accepted_in_a_lost_position(play):
    assert "declined" in play("--depth", 2, typed=["e4", "draw"]).stdout
    lost = play("--fen", "4k3/p7/8/8/8/8/8/3QK3 b - - 0 1", "--depth", 2, typed=["draw"])
    assert "1/2-1/2 Draw by agreement." in lost.stdout


def test_xiangqi_as_black_in_any_notation(play):
    done = play("--game", "xiangqi", "--side", "black", "--moves", "C2=5", "--depth", 1, typed=["马８进７", "moves"])
    assert re.search(r"^1\. C2=5 H8\+7 2\. \S+$", done.stdout, re.MULTILINE)
    assert re.search(r"^ +i +h +g +f +e +d +c +b +a\n +9 +8 +7 +6 +5 +4 +3 +2 +1$", done.stdout, re.MULTILINE)


def test_a_person_can_lose_on_time(binary):
    command = f"(sleep 1; echo e4) | {shlex.quote(binary)} play --terminal --side both --tc 0.01"
    assert "0-1 Black wins on time." in subprocess.check_output(command, shell=True, text=True)


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_a_saved_game_resumes_with_its_side_opponent_and_clocks(play, tmp_path, game):
    path = tmp_path / "game.pgn"
    first = play("--game", game, "--side", "black", "--depth", 2, "--tc", "600+5", typed=[f"save {path}", "fen"])
    assert f"--resume {path}" in first.stdout
    second = play("--resume", path, typed=["fen", "a7a6" if game == "chess" else "a6a5", "fen"])
    assert fens(second.stdout)[0] == fens(first.stdout)[0]
    opponent = re.compile(r"Riverrook \(depth 2\) +clock (9|10):\d\d")
    assert opponent.search(first.stdout) and opponent.search(second.stdout)
    assert fens(play("--resume", path, typed=["fen"]).stdout) == fens(second.stdout)[1:]


def test_an_unsaved_game_ends_with_the_command_that_continues_it(play, run):
    first = play("--chess960", "--seed", 7, "--side", "black", "--depth", 1, typed=["fen"])
    command = shlex.split(first.stdout.splitlines()[-1])
    assert fens(run(*command[1:], stdin="fen\n").stdout) == fens(first.stdout) != []


def test_other_files_are_never_overwritten(play, tmp_path):
    path = tmp_path / "study.pgn"
    text = "1. e4 {best by test} (1. d4) e5 *\n"
    path.write_text(text)
    assert "will not be overwritten" in play("--save", path, check=False).stderr
    done = play("--resume", path, "--depth", 1, typed=["Nf3", f"save {path}"])
    assert "White plays 2. Nf3" in done.stdout and "will not be overwritten" in done.stderr
    assert path.read_text() == text


def test_a_resumed_game_keeps_the_tags_that_were_edited(play, tmp_path):
    path = tmp_path / "game.pgn"
    play("--save", path, "--depth", 1, typed=["e4"])
    edited = re.sub(r'Date ".*"', 'Date "2001.02.03"]\n[Annotator "Me"', path.read_text())
    path.write_text(edited.replace('"Player"', '"Zoë"').replace("Riverrook terminal game", "Club night"))
    play("--resume", path, "--level", 2, typed=["d3"])
    game = read_game(path)
    names = ["Event", "Date", "Annotator", "White", "Black"]
    assert [game.headers[name] for name in names] == ["Club night", "2001.02.03", "Me", "Zoë", "Riverrook (level 2)"]
    assert game.end().ply() == 4


@pytest.mark.parametrize("before, after", [("1. e4", "{Mine} 1. e4"), ("{[%emt", "{[%cal Ge2e4] [%emt")])
def test_a_resumed_game_is_not_saved_over_added_notes(play, tmp_path, before, after):
    path = tmp_path / "game.pgn"
    play("--save", path, "--depth", 1, typed=["e4"])
    path.write_text(text := path.read_text().replace(before, after))
    assert "stays as it is" in play("--resume", path, typed=["d3"]).stderr
    assert path.read_text() == text


def test_a_game_goes_on_elsewhere_when_its_file_is_changed(binary, play, tmp_path):
    path = tmp_path / "game.pgn"
    play("--save", path, "--side", "both", typed=["e4"])
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([binary, "play", "--resume", path], text=True, **pipes) as process:
        process.stdout.readline()
        path.write_text(text := path.read_text() + "1. d4 *\n")
        assert "game.new.pgn" in process.communicate("e5\n")[0]
    assert path.read_text() == text
    assert read_game(tmp_path / "game.new.pgn").end().ply() == 2


def test_a_damaged_game_resumes_from_its_last_legal_move(play, tmp_path):
    path = tmp_path / "game.pgn"
    text = '[RiverrookSave "1"]\n\n1. e4 e5 2. Ke3 Nc6 *\n'
    path.write_text(text)
    done = play("--resume", path, "--depth", 1, typed=["Nf3"])
    assert "line 3, move 2." in done.stderr and "White plays 2. Nf3" in done.stdout
    assert path.read_text() == text


def test_a_saved_game_cannot_start_a_program(play, tmp_path):
    path, marker = tmp_path / "game.pgn", tmp_path / "ran"
    path.write_text(f'[RiverrookSave "1"]\n[Opponent "command=touch,arg={marker}"]\n\n1. e4 e5 *\n')
    done = play("--resume", path, check=False)
    assert done.returncode != 0 and "--opponent" in done.stderr
    assert not marker.exists()


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_a_game_survives_a_signal_while_the_computer_thinks(binary, tmp_path, ending):
    path = tmp_path / "game.pgn"
    command = [binary, "play", "--terminal", "--movetime", "600000", "--save", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print("e4", file=process.stdin, flush=True)
        next(line for line in process.stdout if "White plays" in line)
        process.send_signal(ending)
        assert process.wait(timeout=30) == (0 if ending == signal.SIGINT else -ending)
    assert [move.uci() for move in read_game(path).mainline_moves()] == ["e2e4"]


def test_selfplay_shows_each_move_and_keeps_the_game(run, tmp_path):
    path = tmp_path / "game.pgn"
    done = run("selfplay", "--depth", 2, "--black", "engine=riverrook,nodes=50,name=Quick", "--pgn", path)
    game = read_game(path)
    assert re.findall(r"plays \d+\.+ (\S+)", done.stdout) == [node.san() for node in game.mainline()]
    assert (game.headers["White"], game.headers["Black"]) == ("Riverrook (depth 2)", "Quick")
    assert done.stdout.splitlines()[-1].startswith(game.headers["Result"])


@pytest.mark.parametrize("flag", [["--verbose"], []])
def test_each_search_is_logged_on_request(run, monkeypatch, flag):
    monkeypatch.setenv("DEBUG", "0" if flag else "1")
    done = run("selfplay", "--game", "xiangqi", "--depth", 3, "--max-moves", 2, "--json", *flag)
    game = json.loads(done.stdout)
    logged = re.findall(r'^depth=3 move=(\w+) nodes=\d+ score=[-+]\S+ time=\S+s fen="(.*)"$', done.stderr, re.MULTILINE)
    assert [move for move, _ in logged] == game["moves"] and len(logged) == 4
    assert logged[0][1] == game["start_fen"]
    assert (game["game"], game["result"]) == ("xiangqi", "1/2-1/2")


@contextlib.contextmanager
def served(binary, folder, *arguments):
    """Runs `play` for the browser, with an empty page, and gives the address that it would open."""
    command = [binary, *arguments, "--no-browser", "--port", "0", "--data", folder]
    (folder / "index.html").touch()
    environment = {**os.environ, "RIVERROOK_PAGE": str(folder)}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            yield urllib.parse.urlsplit(process.stdout.readline().strip())
        finally:
            process.terminate()


def test_without_terminal_the_game_opens_in_the_browser(binary, tmp_path):
    with served(binary, tmp_path, "-p", "--game", "xiangqi") as url:
        assert (url.hostname, url.path, url.query) == ("127.0.0.1", "/play", "game=xiangqi")
    with served(binary, tmp_path, "play", "--side", "black", "--moves", "e4", "--depth", "3", "--tc", "60+1") as url:
        connection = http.client.HTTPConnection(url.netloc)
        connection.request("GET", f"/api/games/{url.query.removeprefix('id=')}/export")
        game = chess.pgn.read_game(io.StringIO(connection.getresponse().read().decode()))
    assert (game.next().san(), game.headers["TimeControl"]) == ("e4", "60+1")
    assert "depth 3" in game.headers["White"]
