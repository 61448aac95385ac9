"""Selecting and pairing cards. Deal 100001 has 9D, 2C, AH, TC and 3C exposed."""

from unittest.mock import Mock

import pytest
from support.helpers import WINNING_LINE

from gaygordons import Game, deal, read_game
from gaygordons.core.rules import PARLETT, STANDARD
from gaygordons.model.cursor import Cursor
from gaygordons.model.history import History
from gaygordons.model.saved_game import Attempt, SavedGame
from gaygordons.play.actions import execute_action
from gaygordons.play.context import Context, SessionState
from gaygordons.play.game.saved_games import open_game
from gaygordons.play.game.selection import select_card
from gaygordons.play.tasks import TaskCache
from gaygordons.storage.transaction import UnitOfWork


def test_commands_run_without_a_database():
    cursor = Cursor(Game(deal(100001)), 0)
    history = History([Attempt(SavedGame(cursor), cursor)])
    variations = Mock(find_mistake_at=lambda game: None)
    context = Context(
        UnitOfWork(history, None, Mock(), None, variations, None),
        SessionState(),
        TaskCache(),
        "2026-12-25",
    )
    select_card(context, "9D")
    select_card(context, "2C")
    assert context.cursor.game.moves == (("9D", "2C"),)
    execute_action(context, "undo")
    assert context.cursor.position == deal(100001)


def test_pressing_cards_selects_deselects_and_pairs_them(driver):
    assert driver.select_cards("9D").selected_card == "9D"
    assert driver.select_cards("9D").selected_card is None
    view = driver.select_cards("9D", "2C")
    assert view.selected_card is None
    assert view.event == "pair"
    assert view.score == 2


def test_illegal_pair_is_rejected_with_a_reason_and_moves_the_selection(driver):
    view = driver.select_cards("9D", "AH")
    assert view.selected_card == "AH"
    assert view.tone == "refused"
    assert driver.game.moves == ()
    assert "not 11" in view.message.text
    assert view.primer


def test_pressing_a_covered_card_explains_why_and_shows_its_partners(driver):
    view = driver.select_cards("KD")
    assert view.inspected_card == "KD"
    assert view.selected_card is None
    assert view.message.short == "The K♦ is covered by 3 cards."
    assert sorted(view.table.partners["KD"]) == ["QC", "QD", "QH", "QS"]
    assert sorted(view.table.rivals["KD"]) == ["KC", "KH", "KS"]


def test_double_click_plays_only_the_card_that_its_first_click_selected(driver):
    driver.select_cards("TC", "AH")
    assert driver.select_cards("2S", is_double_click=True).selected_card is None
    driver.select_cards("2C")
    driver.select_cards("2C", is_double_click=True)
    assert driver.game.moves == (("TC", "AH"), ("2C", "9D"))


def test_hint_marks_remain_until_the_hinted_pair_is_played(driver):
    first_card, second_card = driver.execute_actions("hint").marks
    assert set(driver.select_cards(first_card).marks) == {first_card, second_card}
    assert not driver.select_cards(second_card).marks


def test_primer_is_hidden_permanently_after_three_pairs(driver):
    assert driver.play_pairs(WINNING_LINE[:2]).primer
    assert not driver.play_pairs(WINNING_LINE[2:3]).primer
    assert not driver.execute_actions("new").primer


def test_each_event_is_announced_once(driver):
    assert driver.play_pairs(WINNING_LINE[:25]).announcement.startswith("Removed")
    assert driver.play_pairs(WINNING_LINE[25:]).announcement.count("You won") == 1
    assert driver.refresh_view().announcement == ""
    assert driver.view.event is None


def test_finish_is_rejected_until_no_choice_remains(driver):
    assert driver.execute_actions("finish").tone == "refused"
    driver.play_pairs(WINNING_LINE[:24])
    assert driver.button_actions == ["finish"]
    assert driver.execute_actions("finish").event == "won"
    assert driver.get_counts() == (1, 1, 1)


@pytest.mark.parametrize(("move_count", "expected"), [(24, "last 2 pairs."), (25, "last pair.")])
def test_finish_announces_the_pair_count_only_if_it_is_plural(driver, move_count, expected):
    driver.play_pairs(WINNING_LINE[:move_count])
    assert f"Played the {expected}" in driver.execute_actions("finish").announcement


def test_both_reserve_keys_map_to_a_stacked_reserve(driver):
    free_keys, stacked_keys = (
        driver.deal_game(100001, rules).table.keys for rules in (STANDARD, PARLETT)
    )
    assert free_keys["z"] == ("QS",)
    assert free_keys["x"] == ("AS",)
    assert free_keys["1"][-1] == "9D"
    assert stacked_keys["z"] == stacked_keys["x"] == ("QS", "AS")


def test_card_in_the_same_pile_is_not_a_partner(driver):
    driver.execute_global_command(
        open_game, game=read_game(": 2S 9D\n: 9C 2H\n: JD JH\n: JC\n: JS")
    )
    view = driver.select_cards("9D")
    assert view.table.partners["9D"] == ["2H"]
    assert "2 of hearts" in view.announcement
    assert "2 of spades" not in view.announcement
    assert view.table.partners["JH"] == ["JC", "JS"]
    assert view.table.rivals["JH"] == ["JD"]
