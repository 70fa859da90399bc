"""Daily training through `riverrook.Library`."""

import datetime

import pytest
import riverrook


def test_a_repertoire_is_drilled_and_an_ending_is_played(tmp_path):
    library, today = riverrook.Library(tmp_path / "data"), datetime.date(2030, 3, 1)
    (tmp_path / "lines.pgn").write_text("1. e4 c5 2. Nf3 d6 *")
    library.import_files(tmp_path / "lines.pgn")
    deck = library.train_repertoire("lines", "black")
    library.set_new_per_day(1)
    [first] = map(library.exercise, library.training(today=today)["queue"])
    assert library.play_exercise(first, "c5", today=today)["exercise"]["due"] == "2030-03-04"
    assert library.training(today=today)["due"] == 0
    with pytest.raises(riverrook.LibraryError, match="Ke7"):
        library.play_exercise(first, "Ke7")

    library.remove_deck(deck)
    library.train_ending("rook")
    [ending] = map(library.exercise, library.training(today=today, more=True)["queue"])
    shown = library.exercise_solution(ending, today=today)
    assert library.play_exercise(shown["exercise"], shown["line"][0]["move"])["result"] == "continues"
