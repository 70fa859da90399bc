"""The `review` command, and its claims under python-chess and pyffish."""

import copy
import io
import json
import signal
import subprocess
import sys
from html.parser import HTMLParser

import chess.pgn
import pytest
from conftest import ROOT

sys.path.append(str(ROOT / "benchmarks"))
from claims import false_claims

SCHOLAR = '[White "<b>Zoë</b> & co"]\n\n1. e4 e5 2. Bc4 {Mine} Nc6 (2... Nf6) 3. Qh5 Nf6 4. Qxf7# 1-0\n\n'
CANNONS = '[Game "Chinese Chess"]\n\n1. C2=5 A6+5 2. C5+4 E7+5 3. C8+7 *\n\n'
QUICK = ("--nodes", 2000)


@pytest.fixture
def review(run):
    return lambda pgn, *flags, **options: run("review", "-", *QUICK, *flags, stdin=pgn, **options)


def test_json_keeps_the_order_of_the_games_whatever_the_threads(review):
    pgn = SCHOLAR + CANNONS + '[White "Nobody"]\n\n*\n\n' + SCHOLAR
    games = json.loads(review(pgn, "--json", "--threads", 1).stdout)["games"]
    assert games == json.loads(review(pgn, "--json", "--threads", 3).stdout)["games"]
    assert [len(game["moves"]) for game in games] == [7, 5, 0, 7]
    assert games[2]["accuracy"] == {"white": None, "black": None}
    assert games[0]["accuracy"]["black"] < games[0]["accuracy"]["white"]
    blunder = games[0]["moves"][5]
    assert (blunder["move"], blunder["score"], blunder["judgement"]) == ("g8f6", {"mate": 1}, "blunder")
    assert blunder["explanation"].startswith("This allows mate in 1: Qxf7#.")


def test_annotated_pgn_keeps_the_games_own_notes(review, tmp_path):
    printed = review(SCHOLAR, "--output", tmp_path / "out.pgn", "--json", "--language", "zh")
    game = chess.pgn.read_game(io.StringIO((tmp_path / "out.pgn").read_text()))
    nodes, moves = list(game.mainline()), json.loads(printed.stdout)["games"][0]["moves"]
    assert not game.errors and [node.uci() for node in nodes] == [move["move"] for move in moves]
    assert nodes[0].eval().white().score() == moves[0]["score"]["cp"]
    assert "Mine" in str(nodes[2].parent) and nodes[2].variations[1].san() == "Nf6"
    assert nodes[5].nags == {chess.pgn.NAG_BLUNDER} and "1步成杀" in str(game)
    assert nodes[4].variations[1].uci() == moves[5]["best"]


def test_the_html_report_stands_alone_and_keeps_names_as_text(review, tmp_path):
    review(SCHOLAR + CANNONS, "--output", tmp_path / "out.html")
    tags, texts, parser = [], [], HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda tag, pairs: tags.append((tag, dict(pairs))), texts.append
    parser.feed((tmp_path / "out.html").read_text())
    assert "<b>Zoë</b> & co" in texts and [tag for tag, _ in tags].count("article") == 2
    assert not {"b", "script", "link", "img"} & {tag for tag, _ in tags}
    links = {attributes["href"] for _, attributes in tags if "href" in attributes}
    assert links == {f"#{attributes['id']}" for _, attributes in tags if "id" in attributes} != set()


@pytest.mark.parametrize("game", ["chess", "xiangqi"])
def test_no_claim_about_a_weak_game_is_false_and_a_false_one_would_be_caught(run, review, tmp_path, game):
    run("match", "level=1", "level=4", "--game", game, "--games", 2, "--seed", 6, "--pgn", tmp_path / "games.pgn")
    played = json.loads(run("convert", tmp_path / "games.pgn", "--json").stdout)["games"][0]
    pgn = f'[FEN "{played["start_fen"]}"]\n\n{" ".join(played["moves"][:24])}'
    (reviewed,) = json.loads(review(pgn, "--json").stdout)["games"]
    assert list(false_claims(reviewed)) == []

    forged = copy.deepcopy(reviewed)
    claims = [claim for move in forged["moves"] for claim in move["claims"] if claim["kind"] == "material"]
    for claim in claims:
        claim["won"].append("pawn")
    assert len(list(false_claims(forged))) == len(claims) > 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--language", "de"], "choose en, pl, vi, th, zh"),
        (["--movetime", 5], "cannot be used with"),
        (["--output", "out.docx"], "choose with --to"),
        (["--json", "--to", "pgn"], "different formats"),
        (["missing.pgn"], "cannot read missing.pgn"),
    ],
)
def test_bad_flags_are_named(review, flags, cause):
    refused = review(SCHOLAR, *flags, check=False)
    assert refused.returncode != 0 and cause in refused.stderr


def test_a_failure_loses_no_file(run, tmp_path):
    (tmp_path / "in.pgn").write_text(SCHOLAR)
    (tmp_path / "noise.pgn").write_text("no game here")
    for name in "in.pgn", "noise.pgn":
        assert run("review", tmp_path / name, "--output", tmp_path / "in.pgn", check=False).returncode != 0
        assert (tmp_path / "in.pgn").read_text() == SCHOLAR


def test_ctrl_c_keeps_what_is_reviewed(binary, tmp_path):
    (tmp_path / "in.pgn").write_text(SCHOLAR * 500)
    command = [binary, "review", tmp_path / "in.pgn", "--nodes", "2000", "--json", "--output", tmp_path / "out.json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert b"what was reviewed is kept" in process.communicate()[1]
    games = json.loads((tmp_path / "out.json").read_text())["games"]
    assert games[0]["done"] and len(games) < 500


def test_sigterm_ends_a_review_that_waits_for_its_input(binary):
    with subprocess.Popen([binary, "review", "-"], stdin=subprocess.PIPE) as process:
        # More than a pipe holds, so the command has begun to read.
        process.stdin.write(b"\n" * 200_000)
        process.stdin.flush()
        process.terminate()
        assert process.wait(timeout=30) == -signal.SIGTERM


def test_an_ending_that_is_drawn_throughout_gets_no_mark(review):
    pgn = '[FEN "8/6k1/8/8/4K2P/8/8/5B2 w - - 0 1"]\n\n1. Kf5 Kh8 2. h5 Kg7 3. Kg5 Kh8 4. h6 Kg8 *'
    moves = json.loads(review(pgn, "--json").stdout)["games"][0]["moves"]
    assert [(move["score"], move["judgement"]) for move in moves] == [({"cp": 0}, None)] * 8


def test_syzygy_tables_are_used_and_a_wrong_folder_is_named(run, review, data, tmp_path):
    fen, tables = "8/8/8/4k3/8/8/3r4/KQ6 w - - 0 1", data / "chess/syzygy"
    scores = [
        json.loads(run("analyse", "--fen", fen, "--nodes", 500, "--json", *flags).stdout)["lines"][0]["score"]["cp"]
        for flags in ([], ["--syzygy", tables])
    ]
    assert 200 < scores[0] < 10_000 < scores[1]
    reviewed = json.loads(review(f'[FEN "{fen}"]\n\n1. Qe1+ *', "--json", "--syzygy", tables).stdout)
    assert reviewed["games"][0]["start_chances"] == 97.54
    for folder in (tmp_path, tmp_path / "missing"):
        for command in (["analyse"], ["review", "-"]):
            assert str(folder) in run(*command, "--syzygy", folder, check=False).stderr
