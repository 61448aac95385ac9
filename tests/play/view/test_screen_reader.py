"""Screen reader announcements, in deal 100001."""

from support.helpers import WINNING_LINE

from gaygordons.core.cards import describe_card
from gaygordons.core.position import describe_location


def test_rejection_reason_is_announced_first_and_on_every_repeat(driver):
    assert driver.select_cards("9D", "AH").announcement.startswith(driver.view.message.text)
    driver.execute_actions("escape")
    for _ in range(2):
        assert driver.select_cards("KD").announcement.startswith(
            "The King of diamonds is covered by 3 cards."
        )


def test_selected_card_is_announced_once_with_its_nearest_partner_first(driver):
    announcement = driver.select_cards("2C").announcement
    assert announcement.startswith(
        "2 of clubs selected. Partners: the 9 of diamonds in pile 1, uncovered;"
    )
    assert announcement.count("2 of clubs") == 1


def test_escape_announces_whether_it_cleared_a_selection(driver):
    driver.select_cards("9D")
    assert driver.execute_actions("escape").announcement == "Put down the 9 of diamonds."
    assert driver.execute_actions("escape").announcement == "Nothing is selected."


def test_exposed_and_hinted_cards_are_announced_with_their_piles(driver):
    announcement = driver.select_cards("9D", "2C").announcement
    assert announcement.endswith("uncovers the 9 of clubs in pile 1 and the 7 of hearts in pile 8.")
    view = driver.execute_actions("hint")
    first_card, second_card = (card for card, mark in view.marks.items() if mark == "hint")
    for card in first_card, second_card:
        assert (
            f"{describe_card(card)} is in {describe_location(driver.position, card)}"
            in view.announcement
        )


def test_announcing_legal_pairs_does_not_count_as_help(driver):
    announcement = driver.execute_actions("pairs").announcement
    assert "the 9 of diamonds in pile 1 with the 2 of clubs in pile 8;" in announcement
    assert announcement.count(" with ") == len(driver.position.legal_pairs())
    driver.play_pairs(WINNING_LINE)
    assert driver.get_record().total.won_clean == 1
