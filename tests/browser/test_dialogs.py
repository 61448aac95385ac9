"""The menu, settings, deal chooser, help and Learn dialogs, and behaviour common to dialogs."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from support.browser import (
    drag_mouse,
    ignore_failed_requests,
    locate_button,
    open_menu_entry,
    open_stored_session,
    play_pairs,
    resize_viewport,
    send_request,
    wait_until_idle,
)
from support.driver import SHORT_PROOF_LOSS
from support.helpers import WINNING_LINE

from gaygordons import PARLETT, STANDARD, deal, read_game, solve
from gaygordons.solver.catalog.lessons import LESSONS
from gaygordons.solver.catalog.puzzles import list_puzzle_themes

WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}
JARGON = r"exposed|clean|random play|\brecord\b|unaided"
PHONE = {"size": (320, 568), "has_touch": True, "is_mobile": True}
FIND_SHORT_CONTROLS = """(dialog) => [...dialog.querySelectorAll("button, input, select, summary")]
  .map((control) => control.closest(".toggle") ?? control)
  .filter((control) => control.checkVisibility() && control.offsetHeight < 44)
  .map((control) => control.outerHTML)"""


def fetch_response(page, action):
    return page.evaluate(
        "async (action) => (await import('./request-queue.js')).sendRequest({action})", action
    )


def open_each_dialog(page):
    """Play games with each outcome, then yield each dialog with its <details> expanded."""
    play_pairs(page, SHORT_PROOF_LOSS)
    send_request(page, action="deal", number=str(10**20), rules="parlett couples=any")
    play_pairs(page, deal(10**20, PARLETT).legal_pairs()[:1])
    send_request(page, action="daily", rules="standard")
    play_pairs(
        page, solve(read_game(fetch_response(page, "sharing")["sharing"]["text"]).start).solution
    )
    entries = "Settings", "Choose a deal", "Learn", "My games", "Share", "Open a game"
    for name in "menu", "result", "How to play", *entries:
        if name.islower():
            page.click(f'#{name}, [data-action="{name}"]')
        else:
            open_menu_entry(page, name)
        expect(page.locator("dialog > .dialog-content")).not_to_be_empty()
        page.locator("details").evaluate_all(
            "nodes => nodes.forEach((node) => { node.open = true })"
        )
        yield name, page.get_by_role("dialog")
        page.keyboard.press("Escape")


@pytest.mark.slow
@pytest.mark.served
def test_each_dialog_fits_small_viewports_and_has_44px_touch_targets(visit):
    page = visit("?deal=32061", **PHONE)
    for name, dialog in open_each_dialog(page):
        assert dialog.evaluate(FIND_SHORT_CONTROLS) == [], name
        # 320x180 is a 1280x720 window at 400% zoom.
        for size in (447, 800), (320, 180), (320, 568):
            resize_viewport(page, *size)
            box = dialog.bounding_box()
            assert box["x"] + box["width"] <= size[0], name
            assert box["y"] + box["height"] <= size[1], name
            assert dialog.evaluate("(node) => node.scrollWidth <= node.clientWidth"), (name, size)


@pytest.mark.slow
@pytest.mark.served
@pytest.mark.parametrize("theme", ["light", "dark"])
def test_each_dialog_has_no_jargon_and_no_axe_violation(visit, theme):
    options = PHONE if theme == "dark" else {"size": (1280, 1200)}
    page, axe = visit("?deal=32061", color_scheme=theme, **options), Axe()
    for name, dialog in open_each_dialog(page):
        assert not re.search(JARGON, dialog.inner_text(), re.IGNORECASE), name
        results = axe.run(page, context="dialog", options=WCAG)
        assert results.violations_count == 0, f"{name}: {results.generate_report()}"


def test_dialog_closes_only_on_a_press_that_starts_outside_and_keeps_its_text(visit):
    page = visit()
    dialog = open_menu_entry(page, "Open a game")
    text_area = page.get_by_label("Paste")
    text_area.fill("JC\nJD")
    box = text_area.bounding_box()
    drag_mouse(page, (box["x"] + 40, box["y"] + 15), (5, 400))
    expect(dialog).to_be_visible()
    page.mouse.click(5, 300)
    expect(dialog).to_have_count(0)
    expect(locate_button(page, "Menu")).to_be_focused()
    open_menu_entry(page, "Open a game")
    expect(text_area).to_have_value("JC\nJD")


def test_menu_has_at_most_15_controls_and_settings_persist_after_a_reload(visit):
    page = visit()
    play_pairs(page, WINNING_LINE[:1])
    locate_button(page, "Menu").click()
    # Release 1.0.0 had nine entries and six settings.
    assert (
        0 < page.locator("dialog > .dialog-content").locator("button, input, select").count() <= 15
    )
    locate_button(page, "Settings").click()
    expect(page.locator("#clock")).to_be_visible()
    page.get_by_label("Show the clock").uncheck()
    page.get_by_label("Dark").check()
    wait_until_idle(page)
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator("#clock")).to_be_hidden()


def test_help_describes_the_current_rules(visit):
    dialog = open_menu_entry(visit("?deal=1&rules=parlett"), "How to play")
    for expected_text in (
        "of another suit",
        "the upper one must go first",
        "stars",
        "pencil",
        "Jack swap",
    ):
        expect(dialog).to_contain_text(expected_text)


@pytest.mark.slow
@pytest.mark.served
def test_help_lists_only_enabled_shortcuts(visit):
    page = visit("?deal=1&rules=piles%3D5")

    def get_listed_keys():
        dialog = open_menu_entry(page, "How to play")
        expect(dialog).not_to_contain_text("Jack swap")
        key_labels = dialog.locator("kbd").all_text_contents()
        page.keyboard.press("Escape")
        return set(key_labels)

    assert get_listed_keys() & {"1 to 5", "U", "S", "O"} == {"1 to 5", "U", "S"}
    send_request(page, action="lesson", number=1)
    assert get_listed_keys() & {"U", "S", "Ctrl+Y"} == {"U"}
    send_request(page, action="configure", settings={"letter_keys": False})
    assert get_listed_keys() == {"Arrows", "Enter", "Esc", "Ctrl+Z"}


@pytest.mark.slow
@pytest.mark.served
def test_deal_button_stays_in_a_short_viewport_with_large_text(visit):
    page = visit()
    open_menu_entry(page, "Choose a deal").get_by_text("Change the rules").click()
    for font_size in 16, 32:
        sizes = {"standard": font_size}
        page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": sizes})
        for size in (1366, 657), (360, 640), (640, 280), (667, 331), (780, 304):
            resize_viewport(page, *size)
            expect(locate_button(page, "Deal")).to_be_in_viewport(ratio=1)
    expect(page.locator("dialog")).to_have_css("font-size", "28px")


@pytest.mark.served
def test_number_fields_accept_unicode_digits_and_separators(visit):
    page = visit()
    for number_text, number in ("100.005", 100005), ("\uff12\uff16", 26), ("\u0967\u0968", 12):
        open_menu_entry(page, "Choose a deal").get_by_label("number").fill(number_text)
        page.keyboard.press("Enter")
        expect(page.locator("#title-text")).to_have_text(re.compile(rf"Deal {number}\b"))
    open_menu_entry(page, "Learn").get_by_label("Puzzle number").fill(number_text)
    page.keyboard.press("Enter")
    expect(page.locator("#title-text")).to_contain_text("Puzzle 12")


@pytest.mark.served
def test_menu_lists_actions_missing_from_the_toolbar_and_omits_loss_actions_after_a_win(visit):
    page = visit()

    def get_menu_labels():
        locate_button(page, "Menu").click()
        labels = page.get_by_role("dialog").get_by_role("button").all_inner_texts()
        page.keyboard.press("Escape")
        return set(labels)

    play_pairs(page, WINNING_LINE[:1])
    desktop_labels = get_menu_labels()
    resize_viewport(page, 360, 640)
    assert get_menu_labels() - desktop_labels == {"Redo", "Restart"}
    open_menu_entry(page, "Restart")
    expect(page.locator("[data-card]")).to_have_count(52)
    play_pairs(page, WINNING_LINE)
    assert desktop_labels - get_menu_labels() == {
        "Back to my mistake",
        "Why is it lost?",
        "Show me",
    }


@pytest.mark.served
def test_failed_dialog_import_shows_an_error_and_a_reload_button(visit):
    page = visit()
    page.route("**/learn.js", lambda route: route.abort(), times=1)
    expect(open_menu_entry(page, "Learn")).to_contain_text("could not be loaded")
    with page.expect_navigation():
        locate_button(page, "Reload the page").click()
    expect(open_menu_entry(page, "Learn")).to_contain_text("Lessons")
    ignore_failed_requests(visit)


@pytest.mark.served
def test_deal_chooser_validates_the_number_and_applies_rules_and_grade(visit):
    page = visit()
    dialog = open_menu_entry(page, "Choose a deal")
    page.get_by_label("number").fill("seven")
    locate_button(page, "Deal").click()
    expect(dialog.get_by_role("status")).to_contain_text("not a deal number")
    page.get_by_label("number").fill(str(10**20 - 1))
    page.get_by_text("Change the rules").click()
    page.get_by_label("Parlett").check()
    locate_button(page, "Deal").click()
    expect(page.locator("#title")).to_contain_text(str(10**20 - 1))
    assert open_stored_session().cursor.position == deal(10**20 - 1, PARLETT)
    page.keyboard.press("d")
    expect(page.get_by_label("Parlett")).to_be_checked()
    page.get_by_label("Five of ten").check()
    expect(page.get_by_label("Parlett")).not_to_be_checked()
    page.get_by_label("Expert").check()
    locate_button(page, "Deal").click()
    expect(page.locator("#title")).to_contain_text("expert")
    expect(page.get_by_role("group", name="10 cards")).to_have_count(5)
    page.clock.set_fixed_time("2024-02-20T12:00")
    open_menu_entry(page, "Today's deal")
    expect(page.locator("#title")).to_contain_text("20 February")


@pytest.mark.served
def test_deal_chooser_replaces_the_rules_of_a_daily_deal_only_if_it_displayed_them(visit):
    page = visit()
    for preset, expected_rules in ("Parlett", PARLETT), (None, PARLETT), ("Standard", STANDARD):
        expect(open_menu_entry(page, "Choose a deal")).to_contain_text("won by reasoning")
        if preset:
            page.get_by_text("Change the rules").click()
            page.get_by_label(preset).check()
        page.get_by_role("dialog").get_by_role("button", name="Today's deal").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
        wait_until_idle(page)
        assert open_stored_session().cursor.position.rules == expected_rules


def test_unchanged_default_grade_is_not_stored_as_a_setting(visit):
    page = visit()
    open_menu_entry(page, "Choose a deal")
    expect(page.get_by_label("Easy")).to_be_checked()
    locate_button(page, "Deal").click()
    expect(page.locator("#title")).to_contain_text("easy")
    assert fetch_response(page, "get_view")["view"]["settings"]["deals"] is None


@pytest.mark.served
def test_learn_dialog_shows_every_section_heading_on_a_phone(visit):
    page = visit("?deal=32061")
    page.set_viewport_size({"width": 390, "height": 720})
    play_pairs(page, SHORT_PROOF_LOSS)
    send_request(page, action="deal", number="1", rules="")
    dialog = open_menu_entry(page, "Learn")
    names = ["Lessons", "Puzzles", "Your own mistakes"]
    expect(dialog.locator("section").get_by_role("heading")).to_have_text(names)
    for name in names:
        expect(dialog.get_by_role("heading", name=name)).to_be_in_viewport(ratio=1)


@pytest.mark.slow
def test_learn_dialog_opens_lessons_puzzles_and_mistakes(visit):
    page, title_selector = visit("?deal=32061"), "#title"
    play_pairs(page, SHORT_PROOF_LOSS)
    send_request(page, action="deal", number="1", rules="")
    expect(open_menu_entry(page, "Learn").locator(".lesson").first).to_contain_text("basics")
    page.get_by_role("dialog").get_by_role("button", name="Lesson 2").click()
    expect(page.locator(title_selector)).to_contain_text("Lesson 2")
    expect(page.locator("#live-region")).to_contain_text("Lesson 2")
    play_pairs(page, solve(LESSONS[1].positions[0]).solution)
    # Moves are evaluated by a background task, whose worker on the site may still be starting.
    while fetch_response(page, "get_view")["view"]["task_id"]:
        page.wait_for_timeout(50)
    open_menu_entry(page, "Learn")
    expect(locate_button(page, f"Lesson 2: {LESSONS[1].title}, 1 of 3 solved")).to_be_visible()
    expect(page.get_by_role("dialog")).to_contain_text(
        fetch_response(page, "syllabus")["syllabus"]["level"]
    )
    page.get_by_label("Puzzle number").fill("77")
    page.keyboard.press("Enter")
    expect(page.locator(title_selector)).to_contain_text("Puzzle 77")
    for name, expected_title in (
        ("Next puzzle", "Puzzle 78"),
        ("Solve", "Your mistake"),
        ("Practise", "Puz"),
    ):
        open_menu_entry(page, "Learn")
        locate_button(page, name).click()
        expect(page.locator(title_selector)).to_contain_text(expected_title)
    number = int(fetch_response(page, "sharing")["sharing"]["url_query"].removeprefix("puzzle="))
    assert (
        list_puzzle_themes()[number - 1]
        == fetch_response(page, "syllabus")["syllabus"]["weakness"]["trap"]
    )
