import re
from dataclasses import replace

import pytest
from support.driver import MOVES_THROUGH_LOSS, SessionDriver

from gaygordons import STANDARD, Game, Position, Rules
from gaygordons.core.cards import format_rank
from gaygordons.play.game.pencil import get_pair_letter, toggle_pencil_mark
from gaygordons.play.game.saved_games import open_game
from gaygordons.play.training.curriculum import open_lesson
from gaygordons.play.view.types import Message
from gaygordons.solver.catalog.lessons import LESSONS
from gaygordons.storage.store import Store
from gaygordons.terminal.canvas import Button, Canvas
from gaygordons.terminal.captions import format_card
from gaygordons.terminal.drawing import draw_view

SIZES = [(60, 20), (80, 24), (100, 30), (110, 20), (160, 48), (300, 90)]


@pytest.fixture
def driver():
    return SessionDriver(Store.create_in_memory())


class RenderedView:
    def __init__(self, view, size, use_symbols=True):
        canvas = Canvas(*size, use_symbols)
        draw_view(canvas, view)
        self.cells = [cell for row in canvas.rows for cell in row]
        self.text = "\n".join("".join(char for char, _, _ in row) for row in canvas.rows)
        self.targets = {target for _, _, target in self.cells}

    def get_card_text(self, card):
        """Return the visible characters of `card`."""
        return "".join(char for char, _, target in self.cells if target == card)

    @property
    def bright_cards(self):
        return {target for _, style, target in self.cells if " on " in style}


def assert_fully_visible(view):
    for size in SIZES:
        rendered = RenderedView(view, size)
        text, targets = rendered.text, rendered.targets
        assert all(format_card(card) in text for card in view.table.partners), text
        assert targets >= {Button(button.action) for button in (*view.buttons, *view.toolbar)}, text
        assert targets >= {judged.pair for judged in view.judged_pairs}, text
        assert set(f"{view.headline} {view.message.short}".split()) <= set(text.split()), text


@pytest.mark.parametrize("rules", [STANDARD, Rules.parse("parlett piles=5")], ids=str)
def test_every_card_is_visible_at_any_size_in_ascii_mode(driver, rules):
    view = driver.deal_game(100001, rules)
    for size in SIZES:
        text = RenderedView(view, size, use_symbols=False).text
        assert text.isascii()
        assert all(format_rank(card) + card[1] in text for card in view.table.partners)
    assert "too small" in RenderedView(view, (20, 5)).text


def test_lessons_proofs_and_reviews_fit_at_any_size(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    for action in "why", "next", "next", "review", "previous", "restart":
        assert_fully_visible(driver.execute_actions(action))
    for number in range(len(LESSONS) + 1):
        assert_fully_visible(driver.execute_global_command(open_lesson, number=number))


def test_lesson_omits_slots_that_were_dealt_no_card(driver):
    driver.execute_global_command(open_lesson, number=1)
    lines = RenderedView(driver.play_pairs([("9C", "2D")]), (80, 24)).text.splitlines()
    assert [line.split() for line in lines if line.strip()[:2] in ("1 ", "z ")] == [["1", "2", "3"]]


def test_overflowing_text_covers_no_card_and_shows_the_more_button(driver):
    view = replace(
        driver.deal_game(1), message=Message("", "word " * 200), notice="/" * 99 + "\x1b[2J"
    )
    rendered = RenderedView(view, (60, 20))
    assert all(format_card(card) in rendered.text for card in view.table.partners)
    assert Button("more") in rendered.targets
    assert "\x1b" not in rendered.text


def test_proof_dims_all_cards_that_are_not_highlighted(driver):
    driver.deal_game(34298)
    driver.play_pairs(MOVES_THROUGH_LOSS)
    view = driver.execute_actions("why")
    assert RenderedView(view, (80, 24)).bright_cards == set(view.highlighted)
    assert f"({view.page_label})" in RenderedView(view, (60, 20)).text


def test_proof_with_crossed_off_cards_fits_the_minimum_size(driver):
    driver.deal_game(32230)
    driver.play_pairs([("2H", "9C")])
    view = driver.execute_actions("why")
    while not view.crossed_off:
        assert "next" in driver.button_actions
        view = driver.execute_actions("next")
    assert_fully_visible(view)
    rendered = RenderedView(view, (60, 20))
    assert rendered.bright_cards == set(view.highlighted)
    assert {card for card in view.table.partners if "/" in rendered.get_card_text(card)} == set(
        view.crossed_off
    )
    assert Button("more") in rendered.targets


@pytest.mark.parametrize("rules", [STANDARD, Rules.parse("parlett piles=5")], ids=str)
def test_pencil_mark_covers_no_rank_suit_or_marker(driver, rules):
    view = driver.deal_game(100001, rules)
    cards = list(view.table.partners)
    marks = {card: get_pair_letter(index % 27) for index, card in enumerate(cards)}
    view = replace(view, pencil_marks=marks, marks=dict.fromkeys(cards, "hint"))
    for size in SIZES:
        rendered = RenderedView(view, size)
        for card, letter in marks.items():
            assert re.search(
                f"{format_card(card)}![━ ]*{letter or '/'}", rendered.get_card_text(card)
            ), rendered.text


def test_first_card_of_an_incomplete_pencil_pair_is_in_reverse_video(driver):
    driver.deal_game(100001)
    cells = RenderedView(driver.execute_command(toggle_pencil_mark, card="KD"), (60, 20)).cells
    assert {card for _, style, card in cells if "reverse" in style} == {"KD"}


def test_first_game_shows_the_introduction_and_a_win_shows_stars(driver):
    text = RenderedView(driver.deal_game(100001), (60, 20)).text
    assert all(part in text for part in ("Gay Gordons", "Click two uncovered", "j:Learn in a"))
    view = driver.play_to_win(seconds_per_move=1)
    assert_fully_visible(view)
    assert "┌" not in RenderedView(view, (60, 20)).text
    assert f"★★★ in {view.result.time}" in RenderedView(view, (60, 20)).text
    assert f"3 stars in {view.result.time}" in RenderedView(view, (60, 20), use_symbols=False).text


def test_puzzle_piles_are_drawn_without_gaps(driver):
    position = Position([["9C", "JD"], [], [], ["JC"], [], [], [], [], [], ["2D"]])
    text = RenderedView(
        driver.execute_global_command(open_game, game=Game(position)), (80, 24)
    ).text
    assert re.search(r"^ {20,}1 {7}4 {7}10 +$", text, re.MULTILINE), text


def test_move_list_is_drawn_only_on_a_wide_screen(driver):
    driver.deal_game(34298)
    view = driver.play_pairs(MOVES_THROUGH_LOSS)
    assert " 6.8♥-3♦" in RenderedView(view, (120, 40)).text
    assert "8♥-3♦" not in RenderedView(view, (80, 24)).text
    assert "[6.8♥-3♦ losing]" in RenderedView(driver.execute_actions("review"), (120, 40)).text
