"""Each source of a message that names cards also has a short form with suit symbols."""

import re

import pytest
from support.driver import MOVES_BEFORE_LOSS, MOVES_THROUGH_LOSS

from gaygordons.core.cards import PACK, SUIT_SYMBOLS, describe_card, format_rank
from gaygordons.play.actions import list_pairs
from gaygordons.play.game.pencil import mark_pencil_pair, mark_selected_card, toggle_pencil_mark
from gaygordons.play.game.selection import play_pair, select_card

SHORT_NAMES = {describe_card(card): format_rank(card) + SUIT_SYMBOLS[card[1]] for card in PACK}


def assert_cards_are_abbreviated(message, *, terse=False):
    expected, count = re.subn(
        "|".join(SHORT_NAMES), lambda name: SHORT_NAMES[name[0]], message.text
    )
    assert count > 0
    assert message.short == (expected.replace(" the ", " ") if terse else expected)


@pytest.mark.parametrize(
    ("moves", "actions", "terse"),
    [
        (MOVES_BEFORE_LOSS, "hint hint", True),
        (MOVES_BEFORE_LOSS, "show", False),
        (MOVES_THROUGH_LOSS, "why", False),
        (MOVES_THROUGH_LOSS, "rewind", False),
        (MOVES_THROUGH_LOSS, "review", False),
    ],
)
def test_coach_message_abbreviates_cards(driver, moves, actions, terse):
    driver.deal_game(34298)
    driver.play_pairs(moves)
    assert_cards_are_abbreviated(driver.execute_actions(*actions.split()).message, terse=terse)


@pytest.mark.parametrize(
    ("command", "arguments"),
    [
        (list_pairs, {}),
        (select_card, {"card": "7S"}),
        (select_card, {"card": "8S"}),
        (play_pair, {"input_pair": ("8S", "3D")}),
        (toggle_pencil_mark, {"card": "8H"}),
    ],
    ids=["pairs", "removed card", "covered card", "illegal pair", "pencil prompt"],
)
def test_command_feedback_abbreviates_cards(driver, command, arguments):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_BEFORE_LOSS)
    assert_cards_are_abbreviated(driver.execute_command(command, **arguments).message)


def test_list_of_pencil_marks_abbreviates_cards(driver):
    driver.deal_game(34298)
    driver.execute_command(mark_pencil_pair, input_pair=("8H", "3D"))
    assert_cards_are_abbreviated(driver.execute_command(mark_selected_card).message)
