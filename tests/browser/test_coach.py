"""Each request to the coach produces visible feedback."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    expect_score,
    find_matching_cards,
    list_visible_cards,
    locate_button,
    locate_card,
    locate_selected_cards,
    open_menu_entry,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import Game, deal, review
from gaygordons.solver.catalog.puzzles import get_puzzle

# In deal 34298 the last move loses: 3D was needed for 8S.
MOVES_TO_MISTAKE = [
    pair.split("-") for pair in ["7S-4C", "KS-QS", "8D-3C", "JC-JD", "AH-TD", "8H-3D"]
]


def get_arrows(page):
    script = "nodes => nodes.map(({ dataset }) => `${dataset.from}>${dataset.to}`)"
    return set(page.locator(".arrow").evaluate_all(script))


def intercept_task_requests(page):
    """Return a list that collects the routes of `run_task` requests, which stay pending."""
    pending_routes = []

    def handle_route(route):
        if route.request.post_data_json["request"]["action"] == "run_task":
            pending_routes.append(route)
        else:
            route.continue_()

    page.route("**/api", handle_route)
    return pending_routes


def test_beginner_prompt_is_hidden_after_three_pairs(visit):
    page = visit()
    expect(page.locator("#beginner-prompt")).to_have_text(
        "Click two uncovered cards that add up to 11."
    )
    click_pairs(page, WINNING_LINE[:3])
    expect(page.locator("#beginner-prompt")).to_be_hidden()
    wait_until_idle(page)
    expect(visit("?deal=2", same_context_as=page).locator("#beginner-prompt")).to_be_hidden()


def test_feedback_hides_only_the_beginner_prompt_and_only_on_a_small_screen(visit):
    page = visit("?deal=26", (320, 568))

    def expect_in_viewport(*selectors):
        for selector in selectors:
            expect(page.locator(selector)).to_be_in_viewport(ratio=1)

    for keys, expected_text in (
        ("e", "Nothing is wrong"),
        ("b", "No need to go back"),
        ("12", "pairs only with"),
    ):
        page.keyboard.type(keys)
        wait_until_idle(page)
        expect(page.locator("#feedback")).to_contain_text(expected_text)
        expect_in_viewport("#feedback")
    page.set_viewport_size({"width": 768, "height": 1024})
    page.keyboard.press("Escape")
    page.keyboard.press("e")
    wait_until_idle(page)
    expect_in_viewport("#feedback", "#beginner-prompt")
    page.set_viewport_size({"width": 320, "height": 568})
    play_pairs(page, LOSING_LINE)
    page.keyboard.press("y")
    expect(page.locator("#feedback")).to_contain_text("nothing to redo")
    expect_in_viewport("#feedback", "#headline")


def test_click_on_a_covered_card_shows_that_it_is_covered(visit):
    page = visit("?deal=100001&rules=piles=5")
    page.locator("div.card").first.click()
    expect(page.locator("#feedback")).to_contain_text("is covered")
    expect(page.locator("#rules")).to_have_text("five piles")


def test_selection_prompts_a_beginner_and_marks_rivals_only_at_a_higher_grade(visit):
    page = visit()
    locate_card(page, "9D").click()
    expect(page.locator("#beginner-prompt")).to_have_text("Click its uncovered partner, in gold.")
    assert find_matching_cards(page, ".rival") == set()
    send_request(page, action="configure", settings={"deals": "medium"})
    assert find_matching_cards(page, ".rival") == {"9C", "9H", "9S"}
    send_request(page, action="deal", number="26", rules="")
    locate_card(page, "2S").click()
    expect(page.locator("#beginner-prompt")).to_contain_text("all covered")


def test_hint_in_a_lost_game_shows_rewind_and_then_explain_buttons(visit):
    page = visit("?deal=26")
    locate_button(page, "Hint").click()
    expect(page.locator("#feedback")).to_contain_text("One pair here loses")
    locate_button(page, "Hint").click()
    expect(page.locator('[data-mark="hint"]')).to_have_count(2)
    click_pairs(page, LOSING_LINE[:2])
    locate_button(page, "Hint").click()
    expect(page.locator("#feedback")).to_contain_text("no longer winnable")
    locate_button(page, "Back to my mistake").click()
    expect_score(page, 0)
    expect(locate_card(page, "KH")).to_have_attribute("data-mark", "losing")
    expect(page.locator('[data-mark="hint"]')).to_have_count(0)
    locate_button(page, "Why?").click()
    expect(page.locator("#feedback")).to_contain_text("needed for")


def test_why_dims_the_table_and_draws_arrows_a_step_at_a_time(visit):
    page = visit("?deal=34298")
    play_pairs(page, MOVES_TO_MISTAKE)
    page.keyboard.press("e")
    wait_until_idle(page)
    assert get_arrows(page) == {"8H>3S", "8H>3H", "3D>8S"}
    assert find_matching_cards(page, "[data-card]:not(.dimmed)") == {"8H", "3S", "3H", "3D", "8S"}
    page_count = int(
        re.fullmatch(r"1 of (\d+)", page.get_attribute("#page-buttons", "data-page"))[1]
    )
    page_label = page.locator("#page-buttons").evaluate(
        "(buttons) => getComputedStyle(buttons, '::after').content"
    )
    assert page_label == f'"1 of {page_count}"'
    for _ in range(page_count - 1):
        locate_button(page, "Next").click()
        wait_until_idle(page)
    expect(page.locator('[data-mark="hint"]')).to_have_count(2)
    expect(page.locator(".arrow, .dimmed")).to_have_count(0)
    expect_score(page, 10)


@pytest.mark.served
@pytest.mark.parametrize("motion", ["no-preference", "reduce"])
@pytest.mark.slow
def test_tangle_dims_cards_in_order_and_a_click_on_a_remaining_card_shows_its_arrows(visit, motion):
    page = visit("?deal=32230", (360, 640), reduced_motion=motion)
    play_pairs(page, [("2H", "9C")])
    for key in "e.":
        page.keyboard.press(key)
        wait_until_idle(page)
    crossed_off_cards = page.evaluate(
        "async () => (await import('./request-queue.js')).view.crossed_off"
    )
    assert find_matching_cards(page, ".dimmed") == set(crossed_off_cards) != set()
    expect(page.get_by_role("button", name="crossed off")).to_have_count(len(crossed_off_cards))
    expect(page.get_by_role("button", name="in the tangle")).to_have_count(
        50 - len(crossed_off_cards)
    )
    delays = page.evaluate(
        """(cards) => cards.map((name) => {
          const card = document.querySelector(`[data-card="${name}"]`);
          return Number.parseFloat(getComputedStyle(card, "::before").animationDelay);
        })""",
        crossed_off_cards,
    )
    assert delays == ([0] * len(crossed_off_cards) if motion == "reduce" else sorted(set(delays)))
    locate_card(page, "2C").click()
    wait_until_idle(page)
    assert get_arrows(page) == {"2C>9S", "2C>9H", "2C>9D"}
    assert find_matching_cards(page, ".dimmed") == set(crossed_off_cards)


def test_click_on_a_crossed_off_card_or_the_background_keeps_the_explanation_open(visit):
    page = visit("?deal=32230", (390, 780))
    play_pairs(page, [("2H", "9C")])
    for name in "why", "next":
        send_request(page, action="execute", name=name)
    page.locator("button.card.eliminated").first.click()
    expect(page.locator("#feedback")).to_contain_text("is crossed off")
    expect(page.locator(".card.partner, .card.rival")).to_have_count(0)
    page.locator("#table").dispatch_event("click")
    wait_until_idle(page)
    expect(page.locator("#page-buttons")).to_have_attribute("data-page", "2 of 3")


def test_the_review_steps_through_the_game_on_the_table(visit):
    page = visit("?deal=26")
    click_pairs(page, LOSING_LINE)
    open_menu_entry(page, "Review")
    expect(page.locator("#move-markers i")).to_have_class(["losing", "lost", "lost", "end"])
    expect(page.locator("#slider")).to_have_attribute("aria-valuetext", "Move 1, losing")
    expect(page.locator("[data-card]")).to_have_count(52)
    page.keyboard.press("ArrowRight")
    expect(page.locator("[data-card]")).to_have_count(50)
    expect(page.locator("#slider")).to_be_focused()
    marker_box = page.locator("#move-markers i").nth(2).bounding_box()
    page.mouse.click(marker_box["x"], marker_box["y"] + marker_box["height"] / 2)
    expect(page.locator("[data-card]")).to_have_count(48)
    page.keyboard.press("Control+z")
    expect(page.locator("[data-card]")).to_have_count(50)
    locate_button(page, "Close").click()
    expect_score(page, 6)
    expect(page.locator("#timeline")).to_be_hidden()


def test_pair_played_in_a_review_starts_a_variation(visit):
    page = visit("?deal=26")
    play_pairs(page, LOSING_LINE)
    page.keyboard.press("v")
    expect(page.locator("#choices span")).to_have_count(len(deal(26).legal_pairs()))
    expect(page.locator("#choices p")).to_have_text([re.compile("^Winning"), re.compile("^Losing")])
    expect(
        page.locator("#choices .loses").get_by_label("King of hearts with Queen")
    ).to_be_visible()
    get_colour_script = "element => getComputedStyle(element).color"
    for name, symbol in ("KH", "K♥"), ("QC", "Q♣"):
        in_caption = page.locator("#choices").get_by_text(symbol).first
        assert in_caption.evaluate(get_colour_script) == locate_card(page, name).evaluate(
            get_colour_script
        )
    click_pairs(page, review(Game(deal(26), LOSING_LINE)).better[:1])
    expect(page.locator("#status")).to_have_text("Still winnable")
    expect(page.locator("[data-card]")).to_have_count(50)
    page.locator('#action-buttons [data-action="back"]').click()
    expect(page.locator("[data-card]")).to_have_count(52)


@pytest.mark.served
def test_review_on_a_phone_has_at_most_seven_controls_and_no_horizontal_scroll(visit):
    page = visit("?deal=34298", (360, 640), has_touch=True)
    play_pairs(page, MOVES_TO_MISTAKE)
    page.keyboard.press("v")
    expect(page.locator("#choices span").last).to_be_in_viewport(ratio=1)
    assert page.locator(":is(#coach, #toolbar) :is(button, input):visible").count() <= 7
    has_horizontal_scroll = """(nodes) => nodes.some((node) =>
      getComputedStyle(node).overflowX != "visible" && node.scrollWidth > node.clientWidth)"""
    assert not page.locator("#coach *").evaluate_all(has_horizontal_scroll)
    locate_button(page, "Earlier").tap()
    expect(page.locator("#feedback")).to_contain_text("safe, but 1 of the 4 pairs would lose")


def test_undo_in_a_review_does_not_change_the_current_game(visit):
    page = visit()
    page.keyboard.type("18")
    page.keyboard.press("v")
    expect(page.locator("#timeline")).to_be_visible()
    page.keyboard.type("ug")
    expect_score(page, 2)


def test_losing_pair_in_a_puzzle_shows_its_proof(visit):
    page, puzzle = visit("?puzzle=1"), get_puzzle(1)
    expect(page.locator("#score")).to_be_empty()
    expect(page.locator("#clock")).to_be_hidden()
    winning_pairs = [set(pair) for pair in puzzle.winning]
    click_pairs(
        page,
        [next(pair for pair in puzzle.position.legal_pairs() if set(pair) not in winning_pairs)],
    )
    expect(page.locator(".dimmed").first).to_be_visible()
    page.keyboard.press("Escape")
    wait_until_idle(page)
    click_pairs(page, puzzle.winning[:1])
    expect(page.locator("#feedback")).to_contain_text("still wins")


@pytest.mark.served
def test_move_renders_before_its_verdict_and_a_stale_verdict_is_discarded(visit):
    page = visit("?deal=26")
    page.keyboard.press("l")
    expect(page.locator("#status")).to_have_text("Still winnable")
    pending_routes = intercept_task_requests(page)
    click_pairs(page, LOSING_LINE[:1])
    expect_score(page, 2)
    expect(page.locator("#status")).to_be_empty()
    locate_button(page, "Undo").click()
    expect(page.locator("#status")).to_have_text("Still winnable")
    with page.expect_response("**/api"):
        pending_routes[0].continue_()
    wait_until_idle(page)
    assert page.inner_text("#status") == "Still winnable"


@pytest.mark.served
def test_pending_task_shows_a_spinner_and_does_not_block_a_move(visit):
    page = visit()
    pending_routes = intercept_task_requests(page)
    locate_button(page, "Hint").click()
    expect(page.locator("#spinner")).to_be_visible()
    click_pairs(page, WINNING_LINE[:1])
    expect_score(page, 2)
    expect(page.locator("#spinner")).to_be_hidden()
    assert pending_routes


@pytest.mark.slow
def test_demo_plays_moves_and_ends_on_stop_or_a_new_deal(visit):
    page = visit()
    page.keyboard.press("s")
    expect(page.locator('[data-mark="hint"]')).to_have_count(2)
    expect(page.locator("#score")).not_to_have_text("Score 0")
    locate_button(page, "Stop").click()
    expect(page.locator("#feedback")).not_to_contain_text("Showing")
    cards_at_stop = list_visible_cards(page)
    page.wait_for_timeout(1000)
    assert list_visible_cards(page) == cards_at_stop
    page.keyboard.type("sn", delay=50)
    page.wait_for_timeout(1000)
    wait_until_idle(page)
    assert len(list_visible_cards(page)) == 52


@pytest.mark.served
def test_each_quick_press_of_undo_or_redo_counts_across_a_new_deal(visit):
    page = visit()
    play_pairs(page, WINNING_LINE[:2])
    send_request(page, action="deal", number="26", rules="")
    play_pairs(page, LOSING_LINE[:1])
    for name, title in ("Undo", "100001"), ("Redo", "26"):
        locate_button(page, name).click(click_count=3)
        wait_until_idle(page)
        expect(page.locator("#title-text")).to_contain_text(f"Deal {title}")
        expect_score(page, 2)


def test_hint_clears_the_selection(visit):
    page = visit("?deal=26")
    locate_card(page, "QC").click()
    locate_button(page, "Hint").click()
    expect(page.locator("#feedback")).to_contain_text("One pair here loses")
    locate_button(page, "Hint").click()
    expect(page.locator('[data-mark="hint"]')).to_have_count(2)
    expect(locate_selected_cards(page)).to_have_count(0)


def test_the_score_and_the_clock_can_be_hidden(visit):
    page = visit()
    expect(page.locator("#clock")).to_be_visible()
    send_request(page, action="configure", settings={"show_score": False, "show_clock": False})
    expect(page.locator("#score")).to_be_empty()
    expect(page.locator("#clock")).to_be_hidden()
