from functools import partial

import pytest
from support.helpers import WINNING_LINE

from gaygordons import PARLETT, deal, grade, solve
from gaygordons.play.game.deals import deal_random_game
from gaygordons.play.game.selection import play_pair
from gaygordons.play.game.urls import open_daily_deal
from gaygordons.play.view.types import WinResult


def list_result_words(view):
    result, labels = view.result, [button.label for button in view.buttons]
    return " ".join([view.headline, result.time, result.fact, result.goal, *labels]).split()


@pytest.mark.parametrize(
    ("action", "stars", "goal"),
    [
        ("put-down", 3, ""),
        ("undo", 2, "Next time, take no move back for three stars."),
        ("hint", 1, "Next time, win without help for more stars."),
    ],
)
def test_result_has_stars_time_one_fact_and_a_goal(driver, action, stars, goal):
    driver.play_pairs(WINNING_LINE[:1])
    driver.execute_actions(action)
    view = driver.play_to_win()
    assert view.result == WinResult(stars, "0:00", "Your first win!", goal)
    assert len(list_result_words(view)) <= 25
    assert driver.get_record().past.games[0].stars == stars


def test_primary_button_is_next_deal_and_the_daily_button_shows_its_grade(driver):
    primary_button, daily_button, _ = driver.play_pairs(WINNING_LINE).buttons
    assert primary_button.label == "Next deal"
    assert primary_button.primary
    assert not daily_button.primary
    assert daily_button.label == f"Today's deal ({grade(deal(20261225000000))})"


def test_result_and_buttons_are_absent_until_all_tasks_finish(driver):
    for pair in WINNING_LINE:
        view = driver.session.execute_command(partial(play_pair, input_pair=pair))
    views = [view]
    while views[-1].task_id:
        driver.session.run_pending_task()
        views.append(driver.session.refresh_view())
    results_and_buttons = {(view.result, view.buttons) for view in views}
    assert results_and_buttons == {(None, ()), (views[-1].result, views[-1].buttons)}


def test_daily_win_shows_the_date_and_the_streak(driver):
    for day in "2026-12-24", "2026-12-25":
        driver.execute_global_command(open_daily_deal, day=day)
        view = driver.play_to_win()
    assert view.title.startswith("25 December, ")
    assert view.result.fact == "Daily streak: 2 days."
    assert driver.button_actions == ["new", "result", "review"]


@pytest.mark.parametrize(
    ("seconds_per_move", "help_actions", "is_fastest"),
    [
        pytest.param(1, [], True, id="faster"),
        pytest.param(2, [], False, id="tied"),
        pytest.param(3, [], False, id="slower"),
        pytest.param(1, ["hint"], False, id="faster with help"),
    ],
)
def test_win_is_called_fastest_only_if_unaided_and_strictly_faster(
    driver, seconds_per_move, help_actions, is_fastest
):
    driver.play_pairs(WINNING_LINE, seconds_per_move=2)
    driver.deal_game(34298)
    driver.execute_actions("put-down", *help_actions)
    assert (
        driver.play_to_win(seconds_per_move).result.fact == "Your fastest hard win!"
    ) == is_fastest


def test_best_time_ignores_wins_under_other_rules(driver):
    driver.execute_global_command(deal_random_game, rules=PARLETT, kind="hard")
    driver.play_to_win(seconds_per_move=1)
    for number, seconds_per_move in (100001, 3), (34298, 2):
        driver.open_url(f"deal={number}")
        view = driver.play_pairs(solve(driver.position).solution, seconds_per_move)
    assert view.result.fact == "Your fastest hard win!"


def test_three_clean_wins_unlock_the_next_grade(driver):
    goals = []
    for _ in range(3):
        driver.execute_actions("new")
        goals.append(driver.play_to_win().result.goal)
        assert len(list_result_words(driver.view)) <= 25
    assert goals == [
        "2 more like this, and medium is next.",
        "1 more like this, and medium is next.",
        "You are ready for medium deals.",
    ]
    assert driver.button_actions == ["new", "harder", "daily"]
