import pytest
import riverrook


@pytest.fixture
def library(tmp_path):
    (tmp_path / "club.pgn").write_text(
        '[White "Ann"][Date "2023"] 1. e4 e5 1-0\n\n[Black "Ann"][Date "2025"] 1. e4 c5 0-1'
    )
    library = riverrook.Library(tmp_path / "data")
    assert library.import_files(tmp_path / "club.pgn")["imported"] == 2
    return library


def test_search_explore_and_export_take_the_same_conditions(library, tmp_path):
    search = {"player": "ann", "side": "black", "since": "2024"}
    assert [(game["id"], game["collection"]) for game in library.search(**search)] == [(2, "club")]
    board = riverrook.Board()
    board.push("e4")
    assert [(move["text"], move["black"]) for move in library.explore(board, **search)["moves"]] == [("c5", 1)]
    assert library.export(tmp_path / "out.pgn", **search) == len(riverrook.read_games(tmp_path / "out.pgn")) == 1


def test_a_save_never_undoes_a_change_made_elsewhere(library):
    mine, theirs = library.get(1), library.get(1)
    for event in ["First", "Second"]:
        theirs.headers["Event"] = event
        library.save(1, theirs)
    with pytest.raises(riverrook.LibraryError, match="has changed"):
        library.save(1, mine)
    library.revert(1, library.versions(1)[0]["revision"])
    assert library.get(1).headers["Event"] == "First"


def test_collections(library):
    library.create_collection("club/Best")
    library.move(2, to="Best")
    library.add(library.get(2), collection="club")
    library.restore_collection(library.delete_collection("club"))
    assert [(it["path"], it["games"]) for it in library.collections()] == [("club", 3), ("club/Best", 1)]


def test_bad_input_names_its_cause(library, tmp_path):
    with pytest.raises(riverrook.ArgumentError, match="colour"):
        library.search(colour="white")
    with pytest.raises(riverrook.LibraryError, match=r"absent\.pgn"):
        library.import_files(tmp_path / "absent.pgn")


def test_review_and_report(library):
    steps = []
    assert library.review(player="ann", nodes=100, progress=lambda *counts: steps.append(counts))["reviewed"] == 2
    assert steps == [(0, 2), (1, 2), (2, 2)]
    assert library.review(nodes=100)["reviewed"] == 0
    report = library.report("ann", since="2024", language="pl")
    assert (report["games"], report["wins"], report["reviewed"]) == (1, 1, 1)
    assert str(report).startswith("Raport: Ann") and "Raport: Ann" in report._repr_html_()
