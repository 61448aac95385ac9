"""The Plan button, and cards that are crossed off or pencilled."""

import re

import pytest
from playwright.sync_api import expect
from support.browser import (
    delay_replies,
    expect_score,
    find_matching_cards,
    locate_button,
    locate_card,
    wait_until_idle,
)

PHONE = {"size": (390, 780), "has_touch": True, "is_mobile": True}
GET_CARD_BOXES = "cards => cards.map(card => card.getBoundingClientRect().toJSON())"
# The canvas converts any CSS colour to sRGB.
GET_CONTRASTS = """cards => cards.map((card) => {
  const context = new OffscreenCanvas(1, 1).getContext("2d");
  const getLuminance = (selector) => {
    context.fillStyle = getComputedStyle(card.querySelector(selector)).fill;
    context.fillRect(0, 0, 1, 1);
    const [red, green, blue] = [...context.getImageData(0, 0, 1, 1).data]
      .map((channel) => ((channel / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  return getLuminance(".card-background") / getLuminance(".rank");
})"""


def tap_cards(page, *cards):
    for card in cards:
        locate_card(page, card).tap(position={"x": 12, "y": 12})


def test_taps_while_planning_fade_cards_and_move_none(visit):
    page = visit(**PHONE)
    wait_until_idle(page)
    boxes = page.locator("[data-card]").evaluate_all(GET_CARD_BOXES)
    locate_button(page, "Plan").tap()
    tap_cards(page, "9D", "2C", "JD")
    locate_button(page, "Pair two").tap()
    tap_cards(page, "KD", "QS")
    wait_until_idle(page)
    expect(locate_button(page, "Plan")).to_have_attribute("aria-pressed", "true")
    expect(locate_card(page, "JD")).to_have_accessible_name(re.compile("crossed off"))
    expect(locate_card(page, "KD")).to_have_accessible_name(re.compile("pencilled pair a"))
    assert page.locator("[data-card]").evaluate_all(GET_CARD_BOXES) == boxes
    assert min(page.locator(".faded").evaluate_all(GET_CONTRASTS)) >= 4.5
    locate_button(page, "Rub out all").tap()
    expect(page.locator(".faded")).to_have_count(0)
    locate_button(page, "Undo").tap()
    expect(page.locator(".faded")).to_have_count(5)
    locate_button(page, "Plan").tap()
    tap_cards(page, "9D", "2C")
    expect_score(page, 2)


@pytest.mark.served
def test_keys_cross_off_successive_cards_before_python_replies(visit):
    page = visit()
    wait_until_idle(page)
    delay_replies(page, 300)
    page.keyboard.type("*118")
    assert find_matching_cards(page, ".faded") == {"9D", "9C", "2C"}
    wait_until_idle(page)
    assert find_matching_cards(page, ".faded") == {"9D", "9C", "2C"}
