"""The "My games" dialog: statistics, chart, calendar, past games and backups."""

from datetime import datetime

import pytest
from playwright.sync_api import expect
from support.browser import (
    delay_replies,
    expect_score,
    locate_button,
    open_menu_entry,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.driver import SessionDriver
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import PARLETT, STANDARD, deal, read_game, solve
from gaygordons.play.record.statistics import PAGE_SIZE
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.web.api import MAX_BACKUP_BYTES


def locate_statistic(page, name):
    return page.locator(f'.statistics-grid dt:text-is("{name}") + dd').last


def get_start_position(page):
    response = page.evaluate(
        "import('./request-queue.js').then(({sendRequest}) => sendRequest({action: 'sharing'}))"
    )
    return read_game(response["sharing"]["text"]).start


def choose_backup_file(page, file):
    with page.expect_file_chooser() as file_chooser:
        locate_button(page, "Restore…").click()
    file_chooser.value.set_files(file)


def download_file(page, name):
    with page.expect_download() as download:
        locate_button(page, name).click()
    return download.value.path()


@pytest.mark.slow
def test_dialog_shows_statistics_and_past_games_to_review_or_resume(visit):
    page = visit()
    play_pairs(page, WINNING_LINE)
    send_request(page, action="deal", number="26", rules="")
    play_pairs(page, LOSING_LINE[:2])
    send_request(page, action="deal", number="1", rules="parlett")
    play_pairs(page, get_start_position(page).legal_pairs()[:1])
    open_menu_entry(page, "My games")
    expect(page.locator(".statistics-grid dt:visible")).to_have_count(4)
    expect(page.get_by_text("wins over time")).to_have_count(0)
    expect(page.get_by_text("counts as help")).to_be_visible()
    page.get_by_text("More figures").click()
    expect(locate_statistic(page, "Three stars")).to_have_text("1")
    expect(locate_statistic(page, "Two stars")).to_have_text("0")
    expect(page.get_by_role("img", name="Won, 3 stars")).to_have_text("★★★")
    page.get_by_label("Figures by rules").select_option("Standard rules")
    expect(locate_statistic(page, "Played")).to_have_text("2")
    locate_button(page, "Review: Deal 100001").click()
    expect(page.locator("#title")).to_contain_text("Review: Deal 100001")
    expect(open_menu_entry(page, "My games")).to_contain_text("Unfinished")
    locate_button(page, "Carry on: Deal 26").click()
    expect_score(page, 4)


@pytest.mark.served
@pytest.mark.slow
def test_past_games_are_paginated_without_duplicates(visit):
    driver, game_count = SessionDriver(), PAGE_SIZE + 2
    easy_deals = [number for number, grade in load_grade_index(STANDARD).items() if grade == "easy"]
    # Alternate wins and unfinished games, so that the chart has one skill segment.
    for index, deal_number in enumerate(easy_deals[:game_count]):
        driver.deal_game(deal_number)
        driver.play_pairs(solve(deal(deal_number)).solution[: 26 if index % 2 else 1])
    page = visit("")
    open_menu_entry(page, "My games")
    expect(page.get_by_role("img", name="Three stars, easy").locator("i")).to_have_count(1)
    locate_button(page, "Older games").click()
    expect(page.locator(".past-game")).to_have_count(PAGE_SIZE)
    locate_button(page, "Older games").evaluate("(button) => { button.click(); button.click(); }")
    wait_until_idle(page)
    expect(page.locator(".past-game")).to_have_count(game_count)
    expect(locate_button(page, "Older games")).to_be_hidden()


@pytest.mark.slow
def test_calendar_uses_the_local_date_and_opens_a_won_day_for_review(visit):
    # The date is 1 March in the page's time zone, and 29 February in UTC.
    page = visit(timezone_id="Pacific/Auckland")
    page.clock.set_fixed_time(datetime.fromisoformat("2024-02-29T20:00Z"))
    send_request(page, action="daily", day="2024-02-29", rules=str(PARLETT))
    play_pairs(page, solve(get_start_position(page)).solution)
    send_request(page, action="deal", number="100001", rules="standard")
    play_pairs(page, WINNING_LINE[:2])
    expect(open_menu_entry(page, "My games")).to_contain_text("Streak: 1 day.")
    expect(locate_button(page, "1 March 2024, today")).to_be_enabled()
    expect(locate_button(page, "2 March 2024")).to_be_disabled()
    locate_button(page, "Previous month").click()
    locate_button(page, "29 February 2024, won").click()
    expect(page.locator("#title")).to_contain_text("29 February")
    page.keyboard.press("Escape")
    expect_score(page, 4)
    open_menu_entry(page, "My games")
    locate_button(page, "1 March 2024, today").click()
    expect(page.locator("#title-text")).to_contain_text("1 March")


@pytest.mark.served
def test_slow_response_shows_a_loading_status(visit):
    page = visit()
    delay_replies(page, 700)
    page.keyboard.press("t")
    status = page.get_by_role("dialog").get_by_role("status")
    expect(status).to_contain_text("Working")
    expect(locate_statistic(page, "Played")).to_have_text("0")
    expect(status).to_be_empty()


def test_reset_requires_a_confirmation_that_a_double_click_cannot_give(visit):
    page = visit(size=(390, 844))
    play_pairs(page, WINNING_LINE)
    open_menu_entry(page, "My games")
    locate_button(page, "Erase all games").click()
    # Worst case for a double click: the second click hits the confirmation button.
    locate_button(page, "Erase them").hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    locate_button(page, "Keep them").click()
    wait_until_idle(page)
    expect(locate_statistic(page, "Won")).to_have_text("1")
    locate_button(page, "Erase all games").dblclick()
    locate_button(page, "Erase them").click()
    expect(locate_statistic(page, "Won")).to_have_text("0")


@pytest.mark.slow
def test_restore_requires_confirmation_and_can_be_reverted(visit, tmp_path):
    page, file = visit(), tmp_path / "a&amp;b"
    play_pairs(page, WINNING_LINE[:1])
    status = open_menu_entry(page, "My games").get_by_role("status")
    backup_path, download_label = download_file(page, "Back up"), "Download"
    expect(locate_button(page, download_label)).to_have_count(0)
    play_pairs(page, WINNING_LINE[1:3])

    with file.open("wb") as oversized_file:
        oversized_file.truncate(MAX_BACKUP_BYTES + 1)
    choose_backup_file(page, file)
    expect(status).to_contain_text("over 256 MiB")
    file.write_text("Not a backup. " * 20)
    choose_backup_file(page, file)
    expect(page.get_by_role("dialog")).to_contain_text("a&amp;b")
    locate_button(page, "Replace them").click()
    expect(status).to_contain_text("is not a backup")
    choose_backup_file(page, backup_path)
    locate_button(page, "Keep them").click()
    wait_until_idle(page)
    expect_score(page, 6)

    choose_backup_file(page, backup_path)
    locate_button(page, "Replace them").click()
    expect(status).to_contain_text("restored")
    expect_score(page, 2)
    page.reload()
    open_menu_entry(page, "My games")
    choose_backup_file(page, download_file(page, download_label))
    locate_button(page, "Replace them").click()
    expect_score(page, 6)
