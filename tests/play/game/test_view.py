"""The text, buttons and layout hints of the view in game mode."""

import pytest
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import read_game
from gaygordons.play.game.saved_games import open_game


def test_is_explaining_is_true_only_while_an_explanation_is_open(driver):
    driver.deal_game(26)
    assert not driver.execute_actions("hint").is_explaining
    assert not driver.play_pairs(LOSING_LINE[:1]).is_explaining
    assert driver.execute_actions("why").is_explaining
    assert not driver.execute_actions("put-down").is_explaining
    assert not driver.execute_actions("review").is_explaining


def test_initial_heights_are_those_of_the_start_position(driver):
    assert driver.play_pairs(WINNING_LINE[:9]).initial_heights == (2, *[5] * 10)
    assert driver.execute_actions("lesson").initial_heights == (0, 2, 1, 1, *[0] * 7)


def test_first_view_has_the_title_the_primer_and_one_button(driver):
    view = driver.execute_actions("new")
    assert view.headline == "Gay Gordons"
    assert view.message.text == ""
    assert driver.button_actions == ["teach"]
    assert view.primer.startswith(("two uncovered", "an uncovered"))
    driver.deal_game(100001)
    view = driver.play_pairs(WINNING_LINE[:1])
    assert view.headline == ""
    assert driver.button_actions == []
    assert view.primer
    assert driver.execute_actions("new").buttons == ()
    driver.execute_actions("undo")
    assert driver.play_pairs(WINNING_LINE[1:3]).primer == ""


@pytest.mark.parametrize(
    ("text", "expected_word"), [("JC\nJD", "Jacks"), ("KC\nQD", "King"), ("KC\nQD\n2C\n9C", "11")]
)
def test_primer_names_a_kind_of_pair_that_is_legal(driver, text, expected_word):
    assert expected_word in driver.execute_global_command(open_game, game=read_game(text)).primer


def test_only_the_first_dead_end_has_the_live_status_button(driver):
    driver.deal_game(26)
    driver.play_pairs(LOSING_LINE)
    assert driver.button_actions == ["rewind", "why", "live"]
    assert [button.primary for button in driver.view.buttons] == [True, False, False]
    driver.execute_actions("restart")
    driver.play_pairs(LOSING_LINE)
    assert driver.button_actions == ["rewind", "why"]


@pytest.mark.parametrize(("history", "is_warned"), [("", True), ("hint", False), ("win", False)])
def test_dead_end_warns_of_help_only_if_help_would_cost_a_star(driver, history, is_warned):
    driver.deal_game(26)
    if history == "hint":
        driver.execute_actions("hint")
    elif history == "win":
        driver.play_to_win()
        driver.execute_actions("restart")
    assert ("count as help" in driver.play_pairs(LOSING_LINE).message.text) == is_warned


def test_coach_actions_are_unavailable_after_a_win(driver):
    coach_actions = {"why", "rewind", "hint", "show"}
    assert not coach_actions & set(driver.refresh_view().help.unavailable_actions)
    assert coach_actions <= set(driver.play_pairs(WINNING_LINE).help.unavailable_actions)
