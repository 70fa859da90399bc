"""`riverrook.solve`."""

import io

import pytest
import riverrook
from riverrook import lab

BACK_RANK = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
SUITE = f'{BACK_RANK} bm Ra8#; id "mate";\n{BACK_RANK} am Ra8;\n'


@pytest.mark.parametrize("engine", ["engine=riverrook,depth=2", lab.Player(depth=2), lambda _: "Ra8"])
def test_any_player_takes_a_suite(engine):
    seen = []
    result = riverrook.solve(io.StringIO(SUITE), engine, on_position=seen.append)
    assert (result.solved, result.total, seen) == (1, 2, result.positions)
    assert [(it.id, it.status, it.move) for it in seen] == [("mate", "solved", "a1a8"), (None, "unsolved", "a1a8")]
    assert "against am Ra8#" in str(result)


def test_a_file_is_decoded_and_its_bad_lines_are_listed(tmp_path):
    text = '4k4/R8/9/9/9/9/9/9/9/3K4R w - - bm 车一进九; id "双车错";\nnothing\n'
    (tmp_path / "suite.epd").write_text(text, encoding="utf-16")
    with pytest.warns(riverrook.RecordWarning, match="line 2"):
        result = riverrook.solve(tmp_path / "suite.epd", depth=2)
    assert (result.game, result.solved, result.unusable) == ("xiangqi", 1, 1)
    assert (result.positions[0].id, result.positions[0].score) == ("双车错", riverrook.Score(mate=1))


def test_bad_arguments_are_refused():
    with pytest.raises(riverrook.RecordError, match="no bm"):
        riverrook.solve(io.StringIO(BACK_RANK))
    with pytest.raises(riverrook.ArgumentError, match="its own limits"):
        riverrook.solve(io.StringIO(SUITE), min, depth=2)
