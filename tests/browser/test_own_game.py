from playwright.sync_api import expect
from support.browser import expect_score, locate_button, open_menu_entry, play_pairs
from support.helpers import WINNING_LINE


def test_one_press_returns_from_imported_moves_to_the_own_game(visit):
    first_page = visit(size=(360, 640))
    play_pairs(first_page, WINNING_LINE[:12])
    page = visit("?deal=100001&rules=standard&moves=3C8C-2C9D-4D7H", same_context_as=first_page)
    play_pairs(page, [("TC", "AS")])
    expect_score(page, 8)
    locate_button(page, "Carry on my game").click()
    expect_score(page, 24)


def test_import_dialog_warns_that_a_review_counts_as_help(visit):
    dialog = open_menu_entry(visit(size=(360, 640)), "Open a game")
    expect(dialog.get_by_text("A review counts as help")).to_be_in_viewport()
