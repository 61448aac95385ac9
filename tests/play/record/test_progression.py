from unittest.mock import Mock

import pytest
from support.driver import SHORT_PROOF_LOSS, make_small_game

from gaygordons import solve
from gaygordons.play.game import deals
from gaygordons.play.game.deals import deal_random_game, reset_record
from gaygordons.play.game.saved_games import open_game
from gaygordons.solver.catalog.lessons import LESSONS, get_lesson_number


def abandon_game(driver):
    driver.play_pairs(driver.position.legal_pairs()[:1])
    return driver.execute_actions("new")


def test_deals_stay_easy_until_the_next_grade_is_accepted(driver):
    for win_count in 1, 2, 3:
        assert driver.execute_actions("new").title.endswith("easy")
        driver.play_to_win()
        assert ("harder" in driver.button_actions) == (win_count == 3)
    assert driver.execute_actions("new").title.endswith("easy")
    driver.execute_actions("undo")
    assert driver.execute_actions("harder").title.endswith("medium")
    assert driver.execute_actions("new").title.endswith("medium")


def test_three_unfinished_games_show_the_easier_grade_button(driver):
    driver.execute_global_command(deal_random_game, kind="hard")
    assert [bool(abandon_game(driver).buttons) for _ in range(3)] == [False, False, True]
    assert "last 3 games" in driver.screen_text
    assert driver.execute_actions("easier").title.endswith("medium")
    assert driver.button_actions == []
    assert driver.execute_actions("new").title.endswith("medium")


def test_three_unfinished_games_at_the_easiest_grade_suggest_a_lesson(driver):
    driver.deal_game(32061)
    driver.play_pairs(SHORT_PROOF_LOSS)
    for number in 32001, 32003:
        driver.deal_game(number)
        driver.play_pairs(solve(driver.position).solution[:1])
    driver.session.run_background_tasks()
    driver.execute_actions("new")
    title = LESSONS[get_lesson_number(driver.get_record().weakness.trap) - 1].title
    assert driver.button_actions == ["lesson"]
    assert title in driver.screen_text
    assert driver.execute_actions("lesson").headline.startswith(title)


def test_unwinnable_deal_does_not_count_toward_the_easier_grade_button(driver):
    driver.execute_global_command(deal_random_game, kind="hard")
    abandon_game(driver)
    abandon_game(driver)
    driver.deal_game(10)
    driver.play_pairs([("6H", "5H")])
    driver.session.run_background_tasks()
    assert driver.execute_actions("new").buttons == ()


@pytest.mark.parametrize("initial_move_count", [0, 1])
def test_losses_are_not_mentioned_after_a_win_of_an_earlier_deal(driver, initial_move_count):
    driver.play_pairs(solve(driver.position).solution[:initial_move_count])
    driver.execute_global_command(deal_random_game, kind="hard")
    for _ in range(3):
        abandon_game(driver)
    driver.deal_game(100001, from_start=False)
    driver.play_to_win()
    assert "got away" not in driver.execute_actions("new").message.text


def test_wins_of_partial_layouts_do_not_count_toward_the_next_grade(driver):
    for number in range(3):
        driver.execute_global_command(open_game, game=make_small_game(number))
        assert driver.play_to_win().result.goal == ""
    driver.execute_actions("new")
    assert driver.play_to_win().result.goal == "2 more like this, and medium is next."


def test_wins_of_partial_layouts_do_not_count_as_the_first_win_of_a_grade(driver):
    driver.execute_global_command(open_game, game=make_small_game(0))
    driver.play_to_win()
    driver.execute_actions("new")
    assert driver.play_to_win().result.fact == "Your first easy win!"
    driver.execute_global_command(open_game, game=make_small_game(1))
    assert driver.play_to_win().result.fact == ""


def test_only_wins_of_a_full_pack_count_toward_leaving_the_beginner_deals(driver, monkeypatch):
    choose_deal = Mock(wraps=deals.choose_fair_deal)
    monkeypatch.setattr(deals, "choose_fair_deal", choose_deal)
    driver.play_to_win()
    for number in range(3):
        driver.execute_global_command(open_game, game=make_small_game(number))
        driver.play_to_win()
    driver.execute_actions("new")
    assert choose_deal.call_args.args[-1] == 1


def test_wins_after_a_reset_count_toward_the_next_grade(driver):
    driver.execute_global_command(deal_random_game, kind="hard")
    abandon_game(driver)
    driver.execute_global_command(deal_random_game, kind="easy")
    driver.execute_global_command(reset_record)
    assert driver.play_to_win().result.goal == "2 more like this, and medium is next."
