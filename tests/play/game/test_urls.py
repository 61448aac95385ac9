"""A URL identifies a position, and opens it in every front end."""

import pytest
from support.driver import MOVES_THROUGH_LOSS, SessionDriver, make_query_with_moves
from support.helpers import WINNING_LINE, run_cli

from gaygordons import deal, solve
from gaygordons.play.game.urls import open_resolved_game
from gaygordons.play.record.sharing import build_sharing
from gaygordons.play.training.curriculum import open_lesson, open_next_mistake, open_puzzle
from gaygordons.solver.catalog.puzzles import get_puzzle
from gaygordons.solver.catalog.resolver import resolve_text
from gaygordons.storage.store import Store
from gaygordons.web.api import Api


def paste_url(driver, query):
    return driver.execute_global_command(
        open_resolved_game, resolved=resolve_text(f"See https://example.org/?{query}")
    )


def test_url_with_moves_opens_after_exactly_those_moves(driver):
    driver.open_url(make_query_with_moves(4))
    driver.play_pairs(WINNING_LINE[4:7])
    driver.execute_actions("restart")
    assert driver.open_url(make_query_with_moves(4)).step == 4


def test_url_with_moves_of_the_current_daily_opens_practice_and_keeps_own_moves(driver):
    driver.execute_actions("daily")
    line = solve(driver.position).solution
    driver.play_pairs(line[:2])
    shared_query = driver.session.execute_query(build_sharing).url_query_with_moves
    driver.play_pairs(line[2:6])
    view = driver.open_url(shared_query)
    assert view.step == 2
    assert "this is practice" in driver.screen_text
    assert driver.open_url("daily=2026-12-25").step == 6
    assert driver.play_pairs(line[6:]).result.stars == 3


def test_plain_deal_url_opens_at_the_start_after_an_imported_win(driver):
    driver.execute_actions("new")
    assert "not by you" in driver.open_url(make_query_with_moves(26)).headline
    driver.open_url("deal=100001")
    assert driver.position == deal(100001)


def test_restarting_an_imported_win_allows_a_clean_win(driver):
    driver.execute_actions("new")
    assert driver.open_url(make_query_with_moves(26)).buttons[0].label == "Try it myself"
    driver.execute_actions(driver.button_actions[0])
    assert driver.play_pairs(WINNING_LINE).result.stars == 3


def test_url_of_an_own_win_shows_that_win(driver):
    won_view = driver.play_pairs(WINNING_LINE, seconds_per_move=1)
    driver.execute_actions("new")
    assert won_view.url_query == ""
    assert driver.open_url(make_query_with_moves(26)).headline == won_view.headline
    assert driver.open_url("deal=100001").step == 0
    assert driver.get_counts() == (1, 1, 1)


def test_pasted_daily_url_opens_the_daily_deal(driver):
    paste_url(driver, "daily=2026-12-20")
    driver.play_to_win()
    assert driver.get_record().dailies.days == {"2026-12-20": True}


def test_pasted_puzzle_url_opens_the_puzzle(driver):
    assert paste_url(driver, "puzzle=12").title == "Puzzle 12"
    driver.play_to_win()
    assert driver.session.get_syllabus().puzzles_solved == 1
    assert driver.get_counts() == (0, 0, 0)


def test_cli_url_argument_opens_a_puzzle_or_daily_deal():
    assert "Puzzle 12 (" in run_cli("play", "http://example.org/?puzzle=12").stdout
    assert "20 December" in run_cli("play", "?daily=2026-12-20").stdout


def test_sharing_from_the_review_of_a_win_includes_all_moves(driver):
    driver.play_pairs(WINNING_LINE)
    driver.execute_actions("review", "restart")
    assert driver.session.execute_query(
        build_sharing
    ).url_query_with_moves == make_query_with_moves(26)


@pytest.mark.parametrize("query", ["deal=100001&rules=parl", "deal=100001&moves=9D2"])
def test_truncated_url_is_reported_as_truncated(driver, query):
    assert driver.open_url(query).message.text.startswith("This link seems cut short")


def test_invalid_url_message_has_no_line_number(driver):
    assert driver.open_url("deal=x").message.text.startswith('This link cannot be opened: "x"')


@pytest.mark.parametrize("mode", ["puzzle", "lesson", "mistake", "review", "game"])
def test_url_restores_each_mode_and_an_empty_url_returns_to_the_game(driver, mode):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    driver.execute_actions("rewind")
    driver.session.run_background_tasks()
    view = {
        "puzzle": lambda: driver.execute_global_command(open_puzzle, number=12),
        "lesson": lambda: driver.execute_global_command(open_lesson, number=2, part=1),
        "mistake": lambda: driver.execute_global_command(open_next_mistake),
        "review": lambda: driver.execute_actions("review"),
        "game": driver.refresh_view,
    }[mode]()
    driver.session = driver.create_session()
    reopened_view = driver.open_url(view.url_query)
    assert reopened_view.title == view.title
    assert reopened_view.table == view.table
    assert reopened_view.url_query == view.url_query
    assert driver.open_url("").mode == "game"
    assert driver.game.moves == MOVES_THROUGH_LOSS[:5]


def test_review_url_with_imported_moves_gives_no_help(driver):
    view = driver.open_url(f"{make_query_with_moves(26)}&view=review")
    assert view.mode == "game"
    assert driver.button_actions == ["review"]
    driver.open_url("deal=100001")
    assert driver.play_to_win().result.stars == 3


def test_restarted_server_restores_the_puzzle_before_giving_a_hint():
    driver = SessionDriver()
    driver.deal_game(100001)
    api = Api(Store())

    def send_request(**request):
        envelope = {
            "session_id": "tab",
            "today": "2026-12-25",
            "is_visible": True,
            "url_query": "puzzle=12",
        }
        return api.handle_request({**envelope, "request": request}).view

    send_request(action="execute", name="hint")
    send_request(action="run_task")
    send_request(action="get_view")
    send_request(action="execute", name="hint")
    hinted_cards = {
        card for card, mark in send_request(action="get_view").marks.items() if mark == "hint"
    }
    assert hinted_cards in map(set, get_puzzle(12).winning)
    assert driver.play_to_win().result.stars == 3


@pytest.mark.parametrize("is_visible", [True, False])
def test_clock_runs_only_while_the_page_is_visible(driver, is_visible):
    driver.play_pairs(WINNING_LINE[:1])
    envelope = {"session_id": "tab", "today": "2026-12-25", "is_visible": is_visible}
    view = (
        Api(driver.session.store)
        .handle_request({**envelope, "request": {"action": "get_view"}})
        .view
    )
    assert view.time.running == is_visible


def test_review_url_restores_the_step_and_the_attempt(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    driver.execute_actions("rewind")
    driver.play_to_win()
    view = driver.execute_actions("review", "other-attempt", "previous", "previous")
    driver.session = driver.create_session()
    reopened_view = driver.open_url(view.url_query)
    assert reopened_view.step == 3
    assert reopened_view.move_list == view.move_list
    assert reopened_view.buttons == view.buttons
