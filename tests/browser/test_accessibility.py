import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browser import (
    locate_card,
    locate_card_button,
    open_menu_entry,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.helpers import LOSING_LINE

from gaygordons import Position, solve
from gaygordons.core.cards import PACK, describe_card

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def record_announcements(page):
    """Return a function that gets all text added to the live region after this call."""
    page.evaluate(
        """() => {
          const liveRegion = document.querySelector("#live-region");
          window.announcements = [];
          const observer = new MutationObserver((mutations) => {
            const added = mutations.flatMap(({ addedNodes }) => [...addedNodes]);
            announcements.push(...added.map((node) => node.textContent));
          });
          observer.observe(liveRegion, { childList: true });
        }"""
    )
    return lambda: " ".join(page.evaluate("announcements"))


@pytest.mark.slow
def test_a_game_can_be_won_from_the_accessibility_tree(visit):
    page = visit("?deal=7")
    cards_by_description = {describe_card(name): name for name in PACK}
    groups = page.get_by_role("toolbar", name="Cards").aria_snapshot().split("- group ")[1:12]
    assert groups[1].startswith('"Pile 1, 5 cards"')
    reserve, *piles = (
        [cards_by_description[name] for name in re.findall(r'button "(\w+ of \w+)', group)]
        for group in groups
    )
    get_announcements = record_announcements(page)
    for pair in solve(Position(piles, reserve)).solution:
        for name in pair:
            locate_card_button(page, name).dispatch_event("click")
    wait_until_idle(page)
    assert get_announcements().count("You won") == 1
    expect(page.get_by_role("group", name="Pile 3, empty")).to_be_attached()


def test_selections_moves_and_hints_are_announced(visit):
    page = visit()
    for key, expected_text in (
        ("1", "2 of spades in pile 2, under 1"),
        ("8", "Removed the 9"),
        ("h", "Hint"),
    ):
        page.keyboard.press(key)
        expect(page.get_by_role("status").filter(has_text=expected_text)).to_have_count(1)


def test_each_event_is_announced_once(visit):
    page = visit("?deal=26")
    live = "[role=status], [role=alert], [aria-live]"
    expect(page.locator(live).filter(visible=True)).to_have_count(1)
    get_announcements = record_announcements(page)
    play_pairs(page, LOSING_LINE)
    # A view refresh, as sent by the heartbeat, announces nothing.
    wait_until_idle(page)
    assert get_announcements().count("Removed") == 3
    assert get_announcements().count("No more pairs") == 1


@pytest.mark.slow
@pytest.mark.served
def test_rules_are_announced_first_and_each_input_is_announced_or_moves_focus(visit):
    page = visit()
    live_region = page.locator("#live-region")
    expect(live_region).to_contain_text(re.compile("make 11.*Question mark"))
    assert "make 11" in page.get_by_role("main").aria_snapshot().split("toolbar")[0]

    open_menu_entry(page, "Learn").get_by_role("button", name="Lesson 1").click()
    expect(page.get_by_role("toolbar", name="Cards")).to_be_focused()
    expect(live_region).to_contain_text("Lesson 1")
    page.keyboard.press("9")
    expect(live_region).to_contain_text("Pile 9 is empty.")
    open_menu_entry(page, "How to play")
    page.keyboard.press("Escape")
    expect(live_region).to_be_empty()

    page.keyboard.press("Escape")
    play_pairs(page, [("9D", "2C")])
    page.keyboard.press("v")
    expect(page.get_by_role("slider")).to_be_focused()
    page.keyboard.press("Escape")
    expect(page.get_by_role("toolbar", name="Cards")).to_be_focused()

    page.route("**/*", lambda route: route.abort())
    page.keyboard.press("h")
    expect(page.locator("#notice")).not_to_be_empty()
    visit.errors.clear()
    page.unroute("**/*")
    page.keyboard.press("Escape")
    expect(live_region).to_contain_text("The game is answering again.")
    visit.errors.clear()


@pytest.mark.served
@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_marks_differ_in_shape_and_not_only_in_colour(visit, forced_colors):
    page = visit(forced_colors=forced_colors)
    send_request(page, action="configure", settings={"deals": "medium"})
    for key in "h1":
        page.keyboard.press(key)
        wait_until_idle(page)
    get_style_script = """(card) => {
      const [edge, badge] = ["::before", "::after"].map((part) => getComputedStyle(card, part));
      const colorAdjust = getComputedStyle(card).forcedColorAdjust;
      return [edge.content, edge.borderStyle, badge.content, colorAdjust].join();
    }"""
    hinted_card = page.locator('[data-mark="hint"]:not(.partner, [aria-pressed="true"])').first
    styles = [
        locator.evaluate(get_style_script)
        for locator in (
            hinted_card,
            *(locate_card(page, card) for card in ("9D", "2C", "2S", "9C", "5C")),
        )
    ]
    assert len(set(styles)) == 6
    assert all(style.endswith("none") for style in styles)


@pytest.mark.slow
@pytest.mark.served
@pytest.mark.parametrize(("theme", "size"), [("light", (1280, 720)), ("dark", (360, 640))])
def test_axe_reports_no_violation_on_the_table(visit, theme, size):
    page, axe = visit("?deal=26", size, color_scheme=theme), Axe()

    def assert_no_violations(view):
        wait_until_idle(page)
        results = axe.run(page, options=WCAG)
        assert results.violations_count == 0, f"{view}: {results.generate_report()}"

    page.keyboard.type("lh1")
    assert_no_violations("table")
    page.keyboard.press("Escape")
    play_pairs(page, LOSING_LINE)
    assert_no_violations("dead end")
    for key in "ev":
        page.keyboard.press(key)
        assert_no_violations(key)
        page.keyboard.press("Escape")
    send_request(page, action="configure", settings={"four_colours": True})
    send_request(page, action="open_text", text="JC\nJD", rules="")
    play_pairs(page, [("JC", "JD")])
    assert_no_violations("win")
