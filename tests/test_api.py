"""Argument types: rules as a string, a game for its position, a path for a file."""

import io
from datetime import date

import pytest
from support.helpers import LOSING_LINE

import gaygordons as gg

LOST_GAME = gg.Game(gg.deal(26), LOSING_LINE[:1], 26)
RULES_CALLS = {
    "deal": lambda rules: gg.deal(1, rules),
    "Position": lambda rules: gg.Position([["JC"], ["JD"]], rules=rules),
    "find_deal": lambda rules: gg.find_deal(8, rules),
    "daily_deal": lambda rules: gg.daily_deal(date(2026, 12, 25), rules),
    "survey": lambda rules: gg.survey(10, rules=rules, jobs=1),
    "read_game": lambda rules: gg.read_game("Deal: 1", rules),
}
POSITION_FUNCTIONS = [gg.solve, gg.analyse, gg.grade, gg.win_chance, gg.trap, gg.Game]


@pytest.mark.parametrize("name", RULES_CALLS)
def test_rules_argument_accepts_a_string(name):
    call = RULES_CALLS[name]
    assert call("parlett") == call(gg.PARLETT)
    with pytest.raises(ValueError, match='"parlet" is not a rule'):
        call("parlet")
    for invalid_value in None, 5, ["parlett"]:
        with pytest.raises(TypeError, match="a Rules, or words"):
            call(invalid_value)


@pytest.mark.parametrize("call", POSITION_FUNCTIONS)
def test_game_is_accepted_as_its_current_position(call):
    assert call(LOST_GAME) == call(LOST_GAME.position) != call(LOST_GAME.start)


def test_a_position_is_reviewed_as_a_game_with_no_moves():
    assert gg.review(LOST_GAME.start) == gg.review(gg.Game(LOST_GAME.start))


@pytest.mark.parametrize("call", [*POSITION_FUNCTIONS, gg.review, gg.write_game])
@pytest.mark.parametrize("invalid_value", [26, "Deal: 26", None])
def test_invalid_position_type_raises_type_error(call, invalid_value):
    with pytest.raises(TypeError, match=r"position must be a Position or a Game, got"):
        call(invalid_value)


def test_file_argument_accepts_a_path(tmp_path):
    path, rows = tmp_path / "file", io.StringIO()
    gg.survey(3, csv=rows, jobs=1)
    for name in path, str(path):
        path.write_bytes(b"old")
        gg.survey(3, csv=name, jobs=1)
        assert path.read_text("ascii") == rows.getvalue()
    path.write_text(gg.write_game(LOST_GAME), "utf-16")
    with pytest.raises(ValueError, match="count"):
        gg.survey(0, csv=path)
    assert gg.read_game(path) == LOST_GAME


@pytest.mark.parametrize(
    ("call", "expected_message"),
    [
        (lambda: gg.survey(3, csv=5), "a path, or a text file"),
        (lambda: gg.survey("3"), "an integer"),
        (lambda: gg.survey(3, jobs=1.5), "an integer"),
        (lambda: gg.daily_deal("2026-12-25"), "a datetime.date"),
        (lambda: gg.read_game(26), "a str, bytes or a file's Path"),
        (lambda: gg.read_game(io.StringIO("Deal: 26")), "a str, bytes or a file's Path"),
        (lambda: gg.Rules.parse(None), "words"),
    ],
)
def test_invalid_argument_type_names_the_expected_type(call, expected_message):
    with pytest.raises(TypeError, match=expected_message):
        call()


def test_a_cards_partners_lie_in_other_piles_and_follow_the_rules():
    piles = [["2C", "9C"], ["9D", "KH"], ["2D", "QH"], ["KS"], ["QS"]]
    assert gg.Position(piles).partners("9C") == ["2D"]
    assert gg.Position(piles).partners("KH") == ["QH", "QS"]
    assert gg.Position(piles, rules="parlett").partners("KH") == ["QS"]
    with pytest.raises(ValueError, match='"5C" is not on the table'):
        gg.Position(piles).partners("5C")
