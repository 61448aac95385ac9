"""The page's speech output in Orca, with default settings and no manual mode switch."""

import pytest
from support.helpers import WINNING_LINE, add_server_key, run_server
from support.screen_reader import launch_orca

from gaygordons import deal
from gaygordons.core.cards import describe_card


@pytest.mark.browsers
@pytest.mark.timeout(600)
def test_game_can_be_won_with_speech_output_and_pile_keys():
    start = deal(100001)
    key_bindings = zip("1234567890zx", (*start.piles, *zip(start.reserve)), strict=True)
    keys = {card: key for key, cards in key_bindings for card in cards}
    with (
        run_server() as (_, base_url),
        launch_orca(add_server_key(f"{base_url}?deal=100001")) as orca,
    ):
        orca.wait_for_speech("Focus mode")
        orca.press_until_spoken("Escape", "Nothing is selected.")
        # In browse mode, Orca intercepts 1 and h for headings, and u for links.
        orca.press_keys("1")
        assert orca.wait_for_speech("selected. Partners").count("9 of diamonds") == 1
        orca.press_keys("8")
        orca.wait_for_speech("That uncovers the 9 of clubs in pile 1")
        orca.press_keys("u")
        orca.wait_for_speech("Put back")
        # Close the dialog with Escape, and then with the browser's Back key.
        for key in "Escape", "XF86Back":
            orca.press_keys("question")
            orca.wait_for_speech("U: Undo.")
            orca.press_keys(key)
            orca.wait_for_speech("Focus mode")
        orca.press_keys("1")
        orca.wait_for_speech("selected. Partners")
        orca.press_keys("Escape")
        orca.wait_for_speech("Put down the 9 of diamonds.")
        for first_card, second_card in WINNING_LINE:
            orca.press_keys(keys[first_card], keys[second_card])
            orca.wait_for_speech(
                f"Removed the {describe_card(first_card)} with the {describe_card(second_card)}."
            )
        orca.wait_for_speech("You won")
        orca.wait_for_speech("stars")
        speech = " ".join(orca.utterances)
        assert speech.count("Put back") == 1
        assert speech.count("Removed") == 27
        assert speech.count("You won") == 1
