"""Saved games, concurrent sessions and server failures."""

import sqlite3
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    expect_score,
    ignore_failed_requests,
    list_visible_cards,
    locate_button,
    locate_selected_cards,
    open_menu_entry,
    open_stored_session,
    send_request,
    wait_until_idle,
)
from support.driver import SessionDriver
from support.helpers import WINNING_LINE, run_cli, run_server

from gaygordons.storage.store import Store

SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_clock_running(page):
    wait_until_idle(page)
    return page.get_attribute("#clock", "aria-label").endswith(": pause")


def test_reload_resumes_the_current_game(visit):
    page = visit()
    click_pairs(page, WINNING_LINE[:2])
    expect_score(page, 4)
    page.reload()
    expect_score(page, 4)


@pytest.mark.slow
@pytest.mark.served
def test_move_in_the_terminal_appears_on_the_page(visit):
    page = visit()
    run_cli("play", stdin=" ".join(WINNING_LINE[0]))
    expect_score(page, 2)


def test_move_from_a_stale_tab_is_rejected_and_the_tab_is_refreshed(visit):
    stale_tab = visit()
    current_tab = visit("", same_context_as=stale_tab)
    stale_tab.evaluate(SET_HIDDEN, True)
    wait_until_idle(stale_tab)
    click_pairs(current_tab, [("9D", "2C")])
    expect_score(current_tab, 2)
    # Both clicks are in one task, so the second also targets the stale view and is discarded.
    stale_tab.evaluate(
        """["AH", "TC"].map((name) => document.querySelector(`[data-card="${name}"]`).click())"""
    )
    expect(stale_tab.locator("#feedback")).to_contain_text("another window")
    wait_until_idle(stale_tab)
    expect(locate_selected_cards(stale_tab)).to_have_count(0)
    assert list_visible_cards(stale_tab) == list_visible_cards(current_tab)


@pytest.mark.served
def test_a_hidden_page_stops_the_clock(visit):
    page = visit()
    click_pairs(page, WINNING_LINE[:1])
    expect_score(page, 2)
    with page.expect_response(
        lambda response: response.request.post_data_json["is_visible"] is False
    ):
        page.evaluate(SET_HIDDEN, True)
    seconds = open_stored_session().refresh_view().time.seconds
    page.wait_for_timeout(300)
    with page.expect_response("**/api") as response_info:
        page.evaluate(SET_HIDDEN, False)
    assert response_info.value.json()["view"]["time"]["seconds"] == seconds > 0


@pytest.mark.slow
def test_clock_pauses_while_a_dialog_is_open(visit):
    page = visit()
    click_pairs(page, WINNING_LINE[:1])
    assert is_clock_running(page)
    for label in "Settings", "My games", "How to play":
        open_menu_entry(page, label)
        assert not is_clock_running(page)
        page.keyboard.press("Escape")
        assert is_clock_running(page)


@pytest.mark.slow
@pytest.mark.served
def test_page_reports_a_killed_server_and_recovers_after_its_restart(visit):
    with run_server() as (_, base_url):
        page = visit(base_url=base_url)
        click_pairs(page, WINNING_LINE[:1])
        expect_score(page, 2)
    page.keyboard.type("20")
    expect(page.locator("#notice")).to_contain_text("not answering")
    expect(page.locator("[data-card]")).to_have_count(50)
    locate_button(page, "Menu").click()
    locate_button(page, "Settings").click()
    page.get_by_label("Four-colour pack").click()
    expect(page.get_by_role("dialog")).to_contain_text("Not saved. The game's server is not")
    expect(page.get_by_label("Four-colour pack")).not_to_be_checked()
    page.keyboard.press("Escape")
    with run_server("--port", urlsplit(base_url).port):
        expect(page.locator("#notice")).to_contain_text("address that gaygordons printed")
        # A new tab stores the new key, which the first tab then uses.
        visit("", base_url=base_url, same_context_as=page).close()
        expect(page.locator("#notice")).to_contain_text("did not get through")
        locate_button(page, "Undo").click()
        expect_score(page, 0)
        page.close()
    # The browser logs each rejection of the previous key.
    visit.errors[:] = [error for error in visit.errors if "403 (Forbidden)" not in str(error)]
    ignore_failed_requests(visit)


@pytest.mark.slow
@pytest.mark.served
def test_unresponsive_server_shows_a_notice_and_loses_no_move(visit):
    page, pending_routes = visit(), []
    page.clock.install()
    page.route("**/api", lambda route: pending_routes.append(route), times=1)
    click_pairs(page, WINNING_LINE[:2])
    expect(page.locator("#notice")).to_contain_text("slow to answer", timeout=4000)
    expect(page.get_by_role("status")).to_contain_text("slow to answer")
    page.clock.fast_forward(60_000)
    pending_routes[0].continue_()
    expect_score(page, 4)
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.slow
@pytest.mark.served
def test_locked_database_shows_a_notice_until_it_is_unlocked(visit):
    page = visit()
    with closing(sqlite3.connect(Store().path)) as connection:
        connection.execute("BEGIN EXCLUSIVE")
        click_pairs(page, WINNING_LINE[:1])
        expect(page.locator("#notice")).to_be_visible(timeout=4000)
    expect(page.locator("#notice")).to_be_hidden()
    wait_until_idle(page)
    assert sorted(list_visible_cards(page)) == sorted(open_stored_session().cursor.position.cards)


@pytest.mark.served
def test_one_failed_request_does_not_leave_the_status_blank(visit):
    page, aborted_requests = visit("?deal=26"), []

    def abort_first_task(route):
        if aborted_requests or route.request.post_data_json["request"]["action"] != "run_task":
            route.continue_()
        else:
            aborted_requests.append(route.abort())

    page.route("**/api", abort_first_task)
    send_request(page, action="configure", settings={"live_status": True})
    expect(page.locator("#status")).to_have_text("Still winnable")
    assert aborted_requests
    ignore_failed_requests(visit)


def test_backup_action_downloads_the_database(visit, tmp_path):
    page = visit()
    click_pairs(page, WINNING_LINE[:1])
    wait_until_idle(page)
    with page.expect_download() as download:
        page.evaluate("async () => (await import('./input/actions.js')).dispatchAction('backup')")
    expect(page.get_by_role("dialog")).to_contain_text("Downloading")
    download.value.save_as(tmp_path / "backup")
    assert SessionDriver(Store(tmp_path / "backup")).refresh_view().step == 1


def test_invalid_url_shows_an_error_and_keeps_the_current_game(visit):
    first_tab = visit()
    initial_cards = list_visible_cards(first_tab)
    page = visit("?deal=<b>0", same_context_as=first_tab)
    expect(page.locator("#feedback")).to_contain_text('"<b>0" is not a deal number')
    assert list_visible_cards(page) == initial_cards
