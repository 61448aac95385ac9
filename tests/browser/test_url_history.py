"""The current game has the base URL, and Back closes any dialog or mode opened over it."""

import re
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import (
    expect_score,
    ignore_failed_requests,
    list_visible_cards,
    locate_button,
    open_menu_entry,
    open_stored_session,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.helpers import LOSING_LINE, WINNING_LINE, run_server


def expect_query(page, pattern):
    expect(page).to_have_url(re.compile(rf"/\?{pattern}"))


def expect_no_query(page):
    expect(page).to_have_url(re.compile("/$"))


def expect_back_to_leave(page):
    page.evaluate("history.back()")
    page.wait_for_url("about:blank")


def expect_mode(page, mode):
    expect(page.locator("body")).to_have_attribute("data-mode", mode)


def test_a_reload_keeps_a_puzzle_that_a_link_opened_and_back_closes_it(visit):
    page = visit("?puzzle=12")
    page.reload()
    expect(page.locator("#title-text")).to_contain_text("Puzzle 12")
    wait_until_idle(page)
    page.go_back()
    expect_mode(page, "game")
    expect_no_query(page)
    page.go_forward()
    expect(page.locator("#title-text")).to_contain_text("Puzzle 12")


@pytest.mark.slow
@pytest.mark.served
def test_lessons_and_reviews_share_one_history_entry_that_back_skips_after_they_close(visit):
    page = visit("?deal=26")
    play_pairs(page, LOSING_LINE)
    history_length, game_cards = page.evaluate("history.length"), list_visible_cards(page)
    send_request(page, action="lesson", number=2)
    expect_query(page, "lesson=2")
    send_request(page, action="puzzle", number="3")
    expect_query(page, "puzzle=3")
    page.keyboard.press("Escape")
    expect_no_query(page)

    send_request(page, action="execute", name="review")
    page.keyboard.press(".")
    wait_until_idle(page)
    review_cards = list_visible_cards(page)
    page.reload()
    wait_until_idle(page)
    expect_mode(page, "review")
    assert list_visible_cards(page) == review_cards
    assert page.evaluate("history.length") == history_length + 1
    page.keyboard.press("Escape")
    expect_mode(page, "game")
    expect_no_query(page)
    assert list_visible_cards(page) == game_cards
    expect_back_to_leave(page)


@pytest.mark.slow
@pytest.mark.served
def test_link_query_is_removed_so_a_reload_keeps_the_current_game(visit):
    page = visit("?deal=26")
    expect_no_query(page)
    history_length = page.evaluate("history.length")
    send_request(page, action="deal", number="100001", rules="")
    play_pairs(page, WINNING_LINE[:2])
    page.reload()
    expect_score(page, 4)
    expect_no_query(page)
    assert page.evaluate("history.length") == history_length


@pytest.mark.served
def test_back_closes_a_dialog_and_then_the_puzzle_under_it(visit):
    page = visit()
    dialog = page.get_by_role("dialog")
    open_menu_entry(page, "Learn")
    locate_button(page, "Next puzzle").click()
    expect_mode(page, "puzzle")
    open_menu_entry(page, "Settings")
    page.go_back()
    expect(dialog).to_have_count(0)
    wait_until_idle(page)
    expect_mode(page, "puzzle")
    page.go_back()
    expect_mode(page, "game")
    # After each way of closing a dialog, one more Back leaves the page.
    for close_dialog in page.go_back, locate_button(page, "Close").click, page.reload:
        open_menu_entry(page, "How to play")
        close_dialog()
        expect(dialog).to_have_count(0)
        expect_no_query(page)
    expect_back_to_leave(page)


@pytest.mark.slow
@pytest.mark.served
def test_history_entries_from_release_1_2_open(visit):
    page = visit()
    # Release 1.2 used the state "game" for the current game, and "over" for the entry above it.
    for state, query, title in ("game", "?deal=26", "Deal 26"), ("over", "?puzzle=12", "Puzzle 12"):
        page.evaluate(f"history.pushState('{state}', '', '{query}'); location.reload()")
        expect(page.locator("#title-text")).to_contain_text(title)
        wait_until_idle(page)
    page.go_back()
    expect(page.locator("#title-text")).to_contain_text("Deal 26")
    expect_no_query(page)


@pytest.mark.slow
@pytest.mark.served
def test_hint_after_a_server_restart_applies_to_the_open_puzzle(visit):
    with run_server() as (_, base_url):
        page = visit(base_url=base_url)
        play_pairs(page, WINNING_LINE[:1])
        send_request(page, action="puzzle", number="12")
        puzzle_cards = list_visible_cards(page)
        # No heartbeat may reach the new server before the click.
        page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
        wait_until_idle(page)
    with run_server("--port", urlsplit(base_url).port):
        visit("", base_url=base_url, same_context_as=page).close()
        locate_button(page, "Hint").click()
        expect(page.locator("#feedback")).to_contain_text("Press Hint again")
        locate_button(page, "Hint").click()
        expect(page.locator('[data-mark="hint"]').first).to_be_visible()
        expect(page.locator("#title-text")).to_contain_text("Puzzle 12")
        assert list_visible_cards(page) == puzzle_cards
        page.keyboard.press("Escape")
        expect_mode(page, "game")
        play_pairs(page, WINNING_LINE[1:])
        page.close()
    assert open_stored_session().get_record().total.won_clean == 1
    ignore_failed_requests(visit)


@pytest.mark.slow
@pytest.mark.served
def test_truncated_link_shows_an_error_and_opens_the_current_game(visit):
    first_tab = visit()
    page = visit("?deal=26&moves=KHQ", same_context_as=first_tab)
    expect(page.locator("#feedback")).to_contain_text("This link seems cut short")
    expect(page.locator("#title-text")).to_contain_text("Deal 100001")
    expect_no_query(page)
