"""Planning and pencil marks, in deal 100001."""

import pytest
from support.helpers import WINNING_LINE

from gaygordons.play.game.pencil import mark_pencil_pair, toggle_pencil_mark
from gaygordons.play.training.curriculum import open_lesson


def toggle_marks(driver, *cards):
    return [driver.execute_command(toggle_pencil_mark, card=card) for card in cards][-1]


def test_press_while_planning_crosses_off_any_card_and_removes_none(driver):
    driver.execute_actions("plan")
    view = driver.select_cards("9D", "2C", "JD")
    assert view.pencil_marks == {"9D": "", "2C": "", "JD": ""}
    assert view.announcement == "Crossed off the Jack of diamonds."
    assert view.step == 0
    assert driver.select_cards("2C").pencil_marks == {"9D": "", "JD": ""}
    assert driver.create_session().refresh_view().pencil_marks == {"9D": "", "JD": ""}


def test_pair_button_pencils_the_next_two_cards_and_a_press_erases_both(driver):
    driver.execute_actions("plan", "pencil")
    assert driver.select_cards("KD", "QS").pencil_marks == {"KD": "a", "QS": "a"}
    assert driver.select_cards("9D", "QS").pencil_marks == {"9D": ""}


def test_pair_dropped_while_planning_is_pencilled_and_not_removed(driver):
    driver.execute_actions("plan")
    view = driver.play_pairs([("9D", "2C")])
    assert view.pencil_marks == {"9D": "a", "2C": "a"}
    assert view.step == 0


def test_pile_key_selects_the_last_unmarked_card_while_planning(driver):
    driver.execute_actions("plan")
    assert driver.select_cards("9D").table.keys["1"][-1] == "9C"
    assert driver.execute_actions("plan").table.keys["1"][-1] == "9D"


@pytest.mark.parametrize("action", ["plan", "escape", "hint", "new", "lesson"])
def test_action_ends_planning(driver, action):
    assert driver.execute_actions("plan").card_action == "cross-off"
    assert driver.execute_actions(action).card_action == "select"


def test_undo_while_planning_reverts_marks_and_never_a_move(driver):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions("plan")
    driver.select_cards("JD", "KD")
    assert driver.execute_actions("undo").pencil_marks == {"JD": ""}
    view = driver.execute_actions("undo", "undo")
    assert "no mark to undo" in view.message.text
    assert view.step == 1
    assert not view.toolbar[0].enabled


@pytest.mark.parametrize("actions", [["rub-out"], ["plan", "rub-out"], ["plan", "rub-out", "plan"]])
def test_undo_after_rub_out_restores_the_marks_and_costs_no_star(driver, actions):
    driver.play_pairs(WINNING_LINE[:1])
    marks = toggle_marks(driver, "KD", "QS").pencil_marks
    assert driver.execute_actions(*actions).pencil_marks == {}
    assert driver.execute_actions("undo").pencil_marks == marks
    driver.execute_actions("escape")
    assert driver.play_pairs(WINNING_LINE[1:]).result.stars == 3


def test_undo_after_rub_out_and_a_move_takes_the_move_back(driver):
    toggle_marks(driver, "KD", "QS")
    driver.execute_actions("rub-out")
    driver.play_pairs(WINNING_LINE[:1])
    assert driver.execute_actions("undo").step == 0


def test_pencilled_partners_share_a_letter_and_are_erased_together(driver):
    assert toggle_marks(driver, "KD").inspected_card == "KD"
    assert driver.view.pencil_marks == {}
    assert "as pair a" in toggle_marks(driver, "QS").announcement
    view = toggle_marks(driver, "9D", "2C")
    assert view.pencil_marks == {"KD": "a", "QS": "a", "9D": "b", "2C": "b"}
    assert "2 of clubs in pile 8, uncovered, pencilled;" in driver.select_cards("9D").announcement
    assert toggle_marks(driver, "QS").pencil_marks == {"9D": "b", "2C": "b"}
    driver.play_pairs([("AH", "TC")])
    assert driver.button_actions == ["rub-out"]
    assert driver.execute_actions("rub-out").pencil_marks == {}
    assert driver.button_actions == []


def test_inspected_card_does_not_begin_a_pencil_pair(driver):
    toggle_marks(driver, "KD", "QS")
    driver.select_cards("QC")
    assert toggle_marks(driver, "KD").pencil_marks == {}


def test_pencilling_exposed_partners_plays_no_move(driver):
    toggle_marks(driver, "AH")
    view = driver.select_cards("TC")
    assert view.pencil_marks == {"AH": "a", "TC": "a"}
    assert view.selected_card is None
    assert driver.game.moves == ()


def test_non_partner_is_rejected_with_a_reason_and_the_pair_stays_incomplete(driver):
    toggle_marks(driver, "9D")
    assert "make 12" in driver.select_cards("3C").message.text
    assert driver.select_cards("2C").pencil_marks == {"9D": "a", "2C": "a"}


def test_second_press_on_the_first_card_cancels_an_incomplete_pair(driver):
    view = toggle_marks(driver, "9D", "9D")
    assert view.card_action == "select"
    assert view.pencil_marks == {}


def test_a_card_has_one_pencilled_partner_at_a_time(driver):
    toggle_marks(driver, "9D", "2C")
    assert driver.execute_command(mark_pencil_pair, input_pair=("9d", "2s")).pencil_marks == {
        "9D": "a",
        "2S": "a",
    }


@pytest.mark.parametrize(
    ("pair", "expected_reason"),
    [(("9D", "3D"), "11"), (("9", "2"), "add the suit"), (("9D", "?"), "not a card")],
)
def test_illegal_pencil_pair_is_rejected_with_a_reason(driver, pair, expected_reason):
    toggle_marks(driver, "9D", "2C")
    view = driver.execute_command(mark_pencil_pair, input_pair=pair)
    assert view.tone == "refused"
    assert expected_reason in view.message.text
    assert view.pencil_marks == {"9D": "a", "2C": "a"}


def test_two_cards_of_one_pile_cannot_be_pencilled(driver):
    driver.execute_global_command(open_lesson, number=1)
    assert (
        "one pile" in driver.execute_command(mark_pencil_pair, input_pair=("2C", "9C")).message.text
    )


def test_pencil_action_marks_the_selected_card_or_lists_the_marked_pairs(driver):
    assert driver.execute_actions("pencil").tone == "refused"
    driver.select_cards("9D")
    driver.execute_actions("pencil")
    assert driver.select_cards("2C").pencil_marks == {"9D": "a", "2C": "a"}
    assert driver.game.moves == ()
    assert (
        "9 of diamonds in pile 1 with the 2 of clubs"
        in driver.execute_actions("pencil").announcement
    )


def test_pencil_marks_are_stored_per_game_and_restored_by_undo(driver):
    marks = toggle_marks(driver, "9D", "2C").pencil_marks
    assert driver.create_session().refresh_view().pencil_marks == marks
    assert driver.play_pairs([("9D", "2C")]).pencil_marks == {}
    assert driver.execute_actions("undo").pencil_marks == marks
    assert driver.execute_actions("new").pencil_marks == {}
    assert driver.execute_actions("undo").pencil_marks == marks


def test_each_lesson_has_separate_pencil_marks(driver):
    marks = toggle_marks(driver, "9D", "2C").pencil_marks
    assert driver.execute_global_command(open_lesson, number=1).pencil_marks == {}
    assert toggle_marks(driver, "9C", "2D").pencil_marks == {"9C": "a", "2D": "a"}
    assert driver.execute_global_command(open_lesson, number=2).pencil_marks == {}
    assert driver.execute_actions("done").pencil_marks == marks


def test_worked_example_opens_with_its_marks(driver):
    view = driver.execute_global_command(open_lesson, number=7, part=6)
    assert view.pencil_marks == {"AC": "a", "TS": "a", "9D": "", "2H": ""}
    assert driver.execute_actions("new").pencil_marks == {}


def test_planning_in_a_lesson_keeps_the_instruction_and_says_how_to_play(driver):
    text = driver.execute_global_command(open_lesson, number=7).message.text
    expected = text.replace("Clear the table.", "To play, turn Plan off.")
    assert driver.execute_actions("plan").message.text == expected
    assert driver.execute_actions("plan").message.text == text


def test_pencil_marks_cost_no_star_and_start_no_game(driver):
    toggle_marks(driver, "KD", "QS")
    assert driver.get_counts() == (0, 0, 0)
    assert driver.play_pairs(WINNING_LINE).result.stars == 3


@pytest.mark.parametrize("card", ["9D", "?", ""])
def test_pencilling_a_card_not_on_the_table_is_rejected(driver, card):
    driver.play_pairs([("9D", "2C")])
    assert "not on the table" in toggle_marks(driver, card).message.text


def test_planning_after_a_hint_does_not_announce_the_hint_locations(driver):
    assert " is in " in driver.execute_actions("hint").announcement
    assert " is in " not in driver.execute_actions("plan").announcement
