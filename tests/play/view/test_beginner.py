"""`View.is_beginner`, which hides the highlighting of rival cards."""

import pytest

from gaygordons.play.game.deals import deal_random_game
from gaygordons.play.training.curriculum import open_lesson


@pytest.mark.parametrize(("lesson_number", "is_beginner"), [(1, True), (2, False)])
def test_beginner_status_ends_at_lesson_two(driver, lesson_number, is_beginner):
    for number in range(1, lesson_number):
        driver.execute_global_command(open_lesson, number=number)
        driver.play_to_win()
    view = driver.execute_global_command(open_lesson, number=lesson_number)
    assert view.is_beginner == is_beginner
    driver.play_to_win()
    assert driver.execute_actions("done").is_beginner == is_beginner


def test_beginner_status_ends_when_a_grade_above_easy_is_chosen(driver):
    assert driver.execute_global_command(deal_random_game, kind="easy").is_beginner
    assert not driver.execute_global_command(deal_random_game, kind="medium").is_beginner
