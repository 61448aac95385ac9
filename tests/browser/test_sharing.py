"""Export and import of games as text, URLs and results."""

import pytest
from playwright.sync_api import expect
from support.browser import (
    expect_score,
    list_visible_cards,
    locate_button,
    open_menu_entry,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.helpers import CASES, WINNING_LINE

from gaygordons import Game, Rules, deal, read_game, solve, write_game
from gaygordons.core.text.lines import MAX_BYTES

# Simulates an insecure context, such as a phone on the LAN. `paste()` still reads the clipboard.
REMOVE_CLIPBOARD = """() => {
  const { clipboard } = navigator;
  window.paste = () => clipboard.readText();
  delete Navigator.prototype.clipboard;
}"""
MOCK_SHARE = "() => { navigator.share = async (data) => { window.shared = data; }; }"


def choose_file(page, file):
    with page.expect_file_chooser() as file_chooser:
        locate_button(page, "File…").click()
    file_chooser.value.set_files(file)


@pytest.mark.slow
def test_game_is_exported_as_clipboard_text_a_file_and_a_url(visit):
    page = visit("?deal=100001&rules=couples%3Ddifferent-suits", permissions=["clipboard-read"])
    page.evaluate(REMOVE_CLIPBOARD)
    game = Game(deal(100001, Rules(couples="different-suits")), (("9D", "2C"),), 100001)
    play_pairs(page, game.moves)
    dialog = open_menu_entry(page, "Share")
    page.get_by_text("As text").click()
    locate_button(page, "Copy text").click()
    expect(dialog).to_contain_text("Copied.")
    assert read_game(page.evaluate("paste()")) == game
    with page.expect_download() as download:
        locate_button(page, "Download").click()
    assert download.value.path().read_text("utf-8") == write_game(game)
    locate_button(page, "Copy link").click()
    assert read_game(page.evaluate("paste()")) == Game(game.start, (), 100001)
    page.get_by_label("With the moves").check()
    locate_button(page, "Copy link").click()
    expect_score(visit("?" + page.evaluate("paste()").partition("?")[2]), 2)


@pytest.mark.slow
def test_won_daily_result_can_be_shared_from_its_review(visit):
    page = visit("?daily=2024-02-29")
    page.evaluate(MOCK_SHARE)
    open_menu_entry(page, "Share")
    text = page.get_by_label("Game text").input_value()
    locate_button(page, "Share…").click()
    shared_url = page.evaluate("shared.url")
    assert shared_url == f"{page.url}?daily=2024-02-29"
    page.keyboard.press("Escape")
    play_pairs(page, solve(read_game(text).start).solution)
    send_request(page, action="execute", name="new")
    send_request(page, action="daily", day="2024-02-29")
    open_menu_entry(page, "Share")
    locate_button(page, "Share your result").click()
    expect(page.get_by_text("took moves back")).to_have_css("font-variant-emoji", "normal")
    locate_button(page, "Share…").click()
    heading, marks, last_line = page.evaluate("shared.text").split("\n")
    assert heading.startswith("Gay Gordons, 29 February 2024")
    assert (marks[:5], last_line) == ("🟢" * 5, shared_url)


def test_import_form_describes_the_parsed_text_and_moves_the_caret_to_an_error(visit):
    page = visit("?deal=5&rules=parlett")
    initial_cards, validation_status = list_visible_cards(page), page.locator("#validation-status")
    open_menu_entry(page, "Open a game")
    text_area = page.get_by_label("Paste")
    text_area.fill("JC\nJD")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Parlett").check()
    expect(validation_status).to_contain_text("Parlett's rules. 50 of the 52 cards are absent")
    page.get_by_label("Standard").check()
    expect(validation_status).to_contain_text("standard rules")
    text_area.fill("JC\n\n: <img/src=x>\nJD")
    locate_button(page, "Play it").click()
    expect(validation_status).to_contain_text('"<img/src=x>" is not a card')
    expect(text_area).to_be_focused()
    assert text_area.evaluate("(area) => area.selectionStart") == len("JC\n\n")
    assert list_visible_cards(page) == initial_cards
    text_area.fill(write_game(Game(deal(100001), WINNING_LINE)))
    locate_button(page, "Review it").click()
    expect(page.locator("#move-markers i")).to_have_count(27)


def test_import_form_highlights_the_invalid_line_and_keeps_its_options(visit):
    page, layout_text = visit(), "JC\n\u2028\nJX\nJD"
    open_menu_entry(page, "Open a game")
    text_area, shape_select = page.get_by_label("Paste"), page.get_by_label("Each line is")
    page.get_by_text("Change the rules").click()
    page.get_by_label("Parlett").check()
    shape_select.select_option(index=2)
    text_area.fill(layout_text)
    page.keyboard.press("Escape")
    open_menu_entry(page, "Open a game")
    expect(page.get_by_label("Parlett")).to_be_checked()
    expect(shape_select).to_have_js_property("selectedIndex", 2)
    expect(page.locator("#validation-status")).to_contain_text("Line 4")
    expect(text_area).to_have_css("--row", "2")
    expect(text_area).not_to_have_css("background-image", "none")
    text_area.fill("JC\nJD")
    expect(text_area).to_have_css("background-image", "none")


@pytest.mark.parametrize(
    ("label", "pile_count"), [("a row across the table", 10), ("one of five piles", 5)]
)
def test_five_lines_of_ten_cards_import_as_rows_or_as_piles(visit, label, pile_count):
    page = visit("?deal=5")
    open_menu_entry(page, "Open a game")
    choose_file(page, CASES / "layouts/same-rows.txt")
    expect(page.locator("#validation-status")).to_contain_text(f'"Each line is {label}"')
    assert "--" not in page.get_by_role("dialog").inner_text()
    page.get_by_label("Each line is").select_option(label=label)
    locate_button(page, "Play it").click()
    expect(page.get_by_role("group", name=f"{50 // pile_count} cards")).to_have_count(pile_count)


def test_imported_file_is_decoded_reread_after_a_change_and_rejected_if_too_large(visit, tmp_path):
    page, file = visit(), tmp_path / "layout.txt"
    open_menu_entry(page, "Open a game")
    for content, expected_text in (
        (b"JC\nJX", '"JX" is not a card'),
        ("J♣\r\nJ♦".encode("utf-16"), "A layout of 2 cards"),
        (b"x" * (MAX_BYTES + 1), "over 1 MiB"),
    ):
        file.write_bytes(content)
        choose_file(page, file)
        expect(page.locator("#validation-status")).to_contain_text(expected_text)
        # A file input fires no change event for the same file unless its value is cleared.
        expect(page.locator("[type=file]")).to_have_value("")
    locate_button(page, "Play it").click()
    wait_until_idle(page)
    assert list_visible_cards(page) == ["JC", "JD"]


def test_import_draft_survives_a_reload_until_it_is_submitted(visit):
    page = visit()
    text_area = page.locator("dialog textarea")
    open_menu_entry(page, "Open a game")
    text_area.fill("JC\nJD")
    page.get_by_label("Each line is").select_option("one of five piles")
    page.reload()
    open_menu_entry(page, "Open a game")
    expect(text_area).to_have_value("JC\nJD")
    expect(page.get_by_label("Each line is")).to_have_value("one of five piles")
    locate_button(page, "Play it").click()
    expect(page.get_by_role("dialog")).to_have_count(0)
    page.reload()
    open_menu_entry(page, "Open a game")
    expect(text_area).to_have_value("")
