"""The two stages of a hint."""

from support.driver import SessionDriver

from gaygordons.play.session import Session
from gaygordons.play.training.curriculum import open_puzzle

CLUE = "One pair here loses: look at the Queens and Kings. Press Hint again for a safe pair."


def test_first_hint_gives_a_clue_and_later_hints_give_the_pair(driver):
    driver.deal_game(26)
    clue = driver.execute_actions("hint")
    assert clue.message.text == CLUE
    assert clue.marks == {}
    for _ in range(2):
        assert driver.execute_actions("hint").marks == {"KH": "hint", "QH": "hint"}


def test_inspecting_a_covered_card_after_the_clue_does_not_repeat_the_clue(driver):
    driver.deal_game(26)
    driver.execute_actions("hint")
    driver.select_cards(driver.position.piles[0][0])
    assert len(driver.execute_actions("hint").marks) == 2


def test_clue_for_one_position_does_not_skip_the_clue_for_another(driver):
    driver.deal_game(32286)
    driver.execute_actions("hint")
    driver.deal_game(26)
    assert driver.execute_actions("hint").message.text == CLUE


def test_clue_alone_counts_as_help(driver):
    driver.deal_game(26)
    driver.execute_actions("hint")
    assert driver.play_to_win().result.stars == 1


def test_clue_in_a_puzzle_counts_as_an_error(driver):
    driver.execute_global_command(open_puzzle, number=12)
    assert driver.execute_actions("hint").marks == {}
    assert "come back" in driver.play_pairs([("8C", "3C")]).message.text


def test_first_hint_gives_the_pair_if_no_pair_loses(driver):
    assert len(driver.execute_actions("hint").marks) == 2


def test_first_hint_gives_the_pair_in_a_review(driver):
    driver.deal_game(26)
    driver.play_pairs([("KH", "QC")])
    assert driver.execute_actions("review", "hint").marks == {"KH": "hint", "QH": "hint"}


def test_first_hint_gives_the_pair_at_the_prompt():
    driver = SessionDriver()
    driver.session = Session(driver.session.store, is_prompt=True)
    driver.deal_game(26)
    assert "(KH QH)" in driver.execute_actions("hint").announcement
