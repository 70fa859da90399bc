"""No command destroys work with its output."""

import json
import signal
import subprocess

import pytest

GAME = '[Event "One"]\n\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n'
XIANGQI = '[Event "Two"]\n\n1. C2=5 H8+7 *\n\n'
# For each kind of file, the commands that write one.
WRITERS = {
    "pgn": ["convert {game} --to pgn -o", "review {game} --nodes 50 --to pgn -o", "library --data {folder} export -o"],
    "xqf": ["convert {xiangqi} --to xqf -o"],
    "dhtmlxq": ["convert {xiangqi} --to dhtmlxq -o"],
    "json": ["convert {game} --json -o"],
    "review-text": ["review {game} --nodes 50 --language zh --to text -o"],
    "review-html": ["review {game} --nodes 50 --to html -o"],
    "review-json": ["review {game} --nodes 50 --to json -o"],
    "svg": ["show --svg", "lab --depth 1 --chart", "lab --depth 1 --tree"],
    "csv": ["lab --depth 1 --csv"],
    "chess-network": ["train fit {folder}/chess.data --width 32 --epochs 1 -o"],
    "xiangqi-network": ["train fit {folder}/xiangqi.data --width 32 --epochs 1 -o"],
}


@pytest.fixture(scope="module")
def folder(run, tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "game.pgn").write_text(GAME)
    (folder / "xiangqi.pgn").write_text(XIANGQI)
    (folder / "notes").write_text("milk, eggs\n")
    (folder / "drawing").write_text('<svg xmlns="http://www.w3.org/2000/svg"><text>Mine</text></svg>\n')
    (folder / "shelf").write_text('{"games":[{"title":"Go"}]}')
    run("library", "--data", folder, "import", folder / "game.pgn")
    for game in ["chess", "xiangqi"]:
        flags = ["--game", game, "--nodes", 1, "--positions", 15000, "--seed", 1]
        run("train", "generate", *flags, "--output", folder / f"{game}.data")
    return folder


def words(command, folder):
    names = {"folder": folder, "game": folder / "game.pgn", "xiangqi": folder / "xiangqi.pgn"}
    return [word.format(**names) for word in command.split()]


def test_a_file_is_replaced_by_its_own_kind_and_by_no_other(run, folder, tmp_path):
    files = {name: folder / name for name in ["notes", "drawing", "shelf", "library.sqlite", "chess.data"]}
    for kind, commands in WRITERS.items():
        files[kind] = tmp_path / kind
        for command in [*commands, commands[0]]:
            run(*words(command, folder), files[kind])
    before = {kind: path.read_bytes() for kind, path in files.items()}
    adders = ["selfplay --nodes 1 --max-moves 1 --pgn", "match level=1 level=1 --games 2 --pgn"]
    for kind, commands in [*WRITERS.items(), ("pgn", adders)]:
        for command in commands:
            for other in files.keys() - {kind}:
                done = run(*words(command, folder), files[other], check=False)
                assert done.returncode == 1 and "left as it is" in done.stderr, (command, other)
    assert {kind: path.read_bytes() for kind, path in files.items()} == before
    assert len(list(tmp_path.iterdir())) == len(WRITERS)


@pytest.mark.parametrize(
    "text, flags, cause",
    [
        ("1. e4 e5 2. Ke3 Nc6 *\n", [], "Ke3"),
        (GAME * 3, ["--games", "1-2"], "leaves out game 3"),
        (XIANGQI * 2, ["--to", "xqf"], "holds games in PGN"),
        (GAME, ["--json"], "holds games in PGN"),
        ('[White "李"]\n\n1. e4 *\n', ["--output-encoding", "latin1"], "the encoding lacks"),
    ],
)
def test_an_input_is_not_replaced_by_less(run, tmp_path, text, flags, cause):
    path = tmp_path / "a.pgn"
    path.write_text(text)
    (tmp_path / "link.pgn").symlink_to(path)
    assert cause in run("convert", path, *flags, "-o", tmp_path / "link.pgn", check=False).stderr
    assert path.read_text() == text


def test_an_input_is_not_replaced_on_a_guess_at_its_encoding(run, tmp_path):
    path = tmp_path / "a.pgn"
    mixed = b'[White "M\xc3\xbcller"]\n\n1. e4 *\n\n[White "H\xfcbner"]\n\n1. d4 *\n'
    path.write_bytes(mixed)
    assert "is only a guess" in run("convert", path, "-o", path, check=False).stderr
    assert path.read_bytes() == mixed
    for encoding in ["utf-8", "utf-16"]:
        path.write_text('[White "Müller"]\n\n1. e4 *\n', encoding=encoding)
        run("convert", path, "-o", path)
        assert "Müller" in path.read_text()


def test_an_input_is_known_through_a_redirection(binary, tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text(GAME * 2)
    with path.open() as source:
        done = subprocess.run([binary, "convert", "-", "--games", "1", "-o", path], stdin=source, capture_output=True)
    assert (done.returncode, path.read_text()) == (1, GAME * 2)


@pytest.mark.parametrize(
    "command, cause",
    [
        ("library --data {folder} export --player nobody -o", "nothing to write"),
        ("review {game} {folder}/absent.pgn --nodes 50 -o", "absent.pgn"),
        ("review {game} {folder}/chess.data --nodes 50 -o", "a.partial.pgn"),
        ("convert {game} {folder}/absent.pgn -o", "absent.pgn"),
    ],
)
def test_a_failure_replaces_nothing(run, folder, tmp_path, command, cause):
    path = tmp_path / "a.pgn"
    path.write_text(XIANGQI)
    done = run(*words(command, folder), path, check=False)
    assert (done.returncode, path.read_text()) == (1, XIANGQI) and cause in done.stderr


def test_a_stopped_review_is_kept_beside_the_finished_one(binary, run, tmp_path):
    path = tmp_path / "out.json"
    run("review", "-", "--nodes", 50, "-o", path, stdin=GAME)
    finished = path.read_text()
    (tmp_path / "in.pgn").write_text(GAME * 500)
    for name in ["out.partial.json", "out.partial-2.json"]:
        command = [binary, "review", tmp_path / "in.pgn", "--nodes", "2000", "--json", "-o", path]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
            process.stdout.readline()
            process.send_signal(signal.SIGINT)
            assert name in process.communicate()[1]
        assert json.loads((tmp_path / name).read_text())["games"][0]["done"]
    assert path.read_text() == finished


def test_a_stopped_experiment_is_kept_beside_the_finished_one(binary, run, tmp_path):
    path = tmp_path / "a.csv"
    run("lab", "--depth", "1-2", "--csv", path)
    finished = path.read_text()
    command = [binary, "lab", "--algorithm", "greedy,minimax", "--depth", "9", "--csv", path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert "will take about" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        process.communicate(timeout=30)
    assert path.read_text() == finished
    assert len((tmp_path / "a.partial.csv").read_text().splitlines()) == 2


def test_a_stopped_fit_leaves_a_finished_network(binary, run, folder, tmp_path):
    path = tmp_path / "a.nnue"
    fit = ["train", "fit", folder / "chess.data", "--width", "32", "-o", path]
    run(*fit, "--epochs", 1)
    finished = path.read_bytes()
    with subprocess.Popen([binary, *fit, "--epochs", "9999"], stderr=subprocess.PIPE, text=True) as process:
        assert "epoch 1/" in process.stderr.readline()
        process.kill()
    assert "starting network" in run(*fit, "--start", path, check=False).stderr
    assert path.read_bytes() == finished


def test_what_another_program_writes_meanwhile_stays(binary, tmp_path):
    path = tmp_path / "a.pgn"
    command = [binary, "convert", "-", "-o", path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        # More than a pipe holds, so the program has begun.
        process.stdin.write(GAME * 3000)
        path.write_text(XIANGQI)
        assert "a.new.pgn" in process.communicate()[1]
    assert path.read_text() == XIANGQI
    assert (tmp_path / "a.new.pgn").read_text().count("Qxf7#") == 3000


def test_a_read_only_file_stays(run, tmp_path):
    path = tmp_path / "a.pgn"
    path.write_text(XIANGQI)
    path.chmod(0o444)
    assert "read-only" in run("convert", "-", "-o", path, stdin=GAME, check=False).stderr
    assert path.read_text() == XIANGQI


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_games_are_not_added_to_a_file_in_another_encoding(run, tmp_path, encoding):
    path = tmp_path / "a.pgn"
    path.write_text('[White "Réti, Richard"]\n\n1. Nf3 *\n', encoding=encoding)
    add = ["selfplay", "--nodes", 1, "--max-moves", 1, "--pgn", path]
    assert "not in UTF-8" in run(*add, check=False).stderr
    run("convert", path, "--encoding", encoding, "-o", path)
    run(*add)
    assert "Réti" in path.read_text() and "games: 2," in run("convert", path, "--check").stdout
