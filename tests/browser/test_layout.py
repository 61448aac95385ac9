"""Layout, contrast and animation of the table at each viewport size."""

import base64
import json
import os
import re
import sqlite3
from contextlib import closing
from itertools import chain, combinations, cycle, pairwise, product
from math import dist
from pathlib import Path
from string import ascii_lowercase

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    expect_score,
    get_card_centre,
    get_launch_options,
    locate_button,
    locate_card,
    locate_selected_cards,
    open_menu_entry,
    play_pairs,
    resize_viewport,
    send_request,
    wait_until_idle,
)
from support.driver import SHORT_PROOF_LOSS
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons.solver.catalog.puzzles import get_puzzle

# Both hosts serve the same rendering code.
pytestmark = pytest.mark.served

MEASURE = Path(__file__).with_name("measure.js").read_text()
# The sizes required of release 1.0.0, and the sizes of devices that have had layout bugs.
COMMON_SIZES = [(360, 640), (640, 360), (768, 1024), (1280, 720), (3840, 2160)]
REGRESSION_SIZES = [
    (320, 454),
    (320, 568),
    (375, 553),
    (390, 664),
    (600, 600),
    (640, 280),
    (780, 280),
]
READ_GREEN_CHANNEL = """async (png) => {
  const bytes = Uint8Array.from(atob(png), (letter) => letter.charCodeAt(0));
  const image = await createImageBitmap(new Blob([bytes]));
  const canvas = new OffscreenCanvas(image.width, image.height).getContext("2d");
  canvas.drawImage(image, 0, 0);
  const { data } = canvas.getImageData(0, 0, image.width, image.height);
  return data.filter((_, index) => index % 4 === 1).join();
}"""

# Returns a dialog's words that are under 20px, wrap across lines or overflow horizontally.
FIND_UNREADABLE_WORDS = """(dialog) => {
  const [bounds, words] = [dialog.getBoundingClientRect(), []];
  const walker = document.createTreeWalker(dialog, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    if (text.parentElement.closest("svg, .visually-hidden")) continue;
    const isSmall = Number.parseFloat(getComputedStyle(text.parentElement).fontSize) < 20;
    for (const { 0: word, index } of text.data.matchAll(/\\w+/g)) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [box, secondLine] = range.getClientRects();
      if (box && (isSmall || secondLine || box.left < bounds.left || box.right > bounds.right))
        words.push(word);
    }
  }
  return words;
}"""


def generate_viewport_sizes(step_count):
    """Return sizes from the smallest phone to 4K, with aspect ratios up to 3:1."""
    widths = [round(320 * 12 ** (step / step_count)) for step in range(step_count + 1)]
    heights = [round(280 * 8 ** (step / step_count)) for step in range(step_count + 1)]
    return [
        (width, height)
        for width, height in product({*widths, 360, 640}, {*heights, 454, 640})
        if (width >= 640 or height >= 454) and height / 2.6 < width < 3 * height
    ]


def set_font_size(page, size):
    """Set the browser's default font size, which is normally 16."""
    cdp_session = page.context.new_cdp_session(page)
    cdp_session.send("Page.setFontSizes", {"fontSizes": {"standard": size}})
    resize_viewport(page, *page.viewport_size.values())


def check_layout(page, label, *, can_text_scroll=False):
    layout = page.evaluate(MEASURE)
    layout["isTextClipped"] &= not can_text_scroll
    names = (
        "unreadableCards",
        "isCardUnderCoach",
        "isCardClipped",
        "clippedButtons",
        "overlappingLabels",
        "hasPageOverflow",
        "isTextClipped",
    )
    defects = {name: layout[name] for name in names}
    assert not any(defects.values()), f"{label}: {defects}"
    assert layout["margin"] >= 7, label
    return layout


def read_green_channel(page, locator):
    """Return the green value of each pixel in a screenshot of `locator`."""
    png = base64.b64encode(locator.screenshot()).decode()
    return [int(green) for green in page.evaluate(READ_GREEN_CHANNEL, png).split(",")]


def compute_contrast(first, second):
    """Return the WCAG contrast ratio of two RGB colours with channels from 0 to 255."""

    def compute_luminance(colour):
        channels = (part / 255 for part in colour)
        linear_channels = (
            value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
            for value in channels
        )
        return sum(
            weight * part
            for weight, part in zip((0.2126, 0.7152, 0.0722), linear_channels, strict=True)
        )

    darker, lighter = sorted(map(compute_luminance, (first, second)))
    return (lighter + 0.05) / (darker + 0.05)


def get_css_colour(locator, name):
    return locator.first.evaluate(
        """(element, name) => {
          const canvas = new OffscreenCanvas(1, 1).getContext("2d");
          canvas.fillStyle = getComputedStyle(element).getPropertyValue(name);
          canvas.fillRect(0, 0, 1, 1);
          return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
        }""",
        name,
    )


def test_cards_and_text_meet_contrast_ratios_in_both_themes(visit):
    page = visit()
    for theme in "light", "dark":
        send_request(
            page, action="configure", settings={"theme": theme, "four_colours": theme == "dark"}
        )
        # The background gradient is lightest at its centre, where it equals background-color.
        background = get_css_colour(page.locator("body"), "background-color")
        covered_fill, exposed_fill = (
            get_css_colour(page.locator(f"{tag}.card .card-background"), "fill")
            for tag in ("div", "button")
        )
        assert compute_contrast(background, covered_fill) >= 3
        assert compute_contrast(covered_fill, exposed_fill) >= 1.4
        # 5.9 was the minimum contrast when covered cards were nearly white.
        for suit in "CDHS":
            rank_colour = get_css_colour(page.locator(f"div.card.suit-{suit} .rank"), "fill")
            assert compute_contrast(rank_colour, covered_fill) >= 5.9
        for name in (
            "--text-colour",
            "--muted-colour",
            "--accent",
            "--success-colour",
            "--error-colour",
        ):
            assert (
                compute_contrast(get_css_colour(page.locator("#messages"), name), background) >= 4.5
            )


@pytest.mark.slow
@pytest.mark.parametrize(("rules", "piles"), [("standard", 10), ("parlett+piles=5", 5)])
def test_all_cards_are_readable_and_fill_each_viewport(visit, rules, piles):
    page = visit(f"?deal=100001&rules={rules}")
    send_request(page, action="configure", settings={"taught": piles == 5})
    page.keyboard.press("1")
    for size in COMMON_SIZES + REGRESSION_SIZES + generate_viewport_sizes(piles):
        width, height = size
        resize_viewport(page, *size)
        layout = check_layout(page, size)
        assert layout["cardWidth"] >= (
            44 if width * height >= 360 * 640 and height >= 320 else 40
        ), size
        assert layout["minRankSize"] >= 16, size
        assert layout["widthFraction"] > 0.85, size
        assert layout["heightFraction"] > 0.75, size
        if width >= 360 and height >= max(width, 640):
            assert layout["pileHeightFraction"] >= 0.7, size
            assert layout["minCardOffset"] >= 30, size
            assert layout["minRankSize"] >= 22, size
        if size in COMMON_SIZES or width > 2 * height or height > 1.3 * width:
            assert layout["rowCount"] == (2 if piles == 10 and height > width else 1), size
        if piles == 10 and width >= 1000 and 1.3 * height < width < 2.4 * height:
            assert layout["rowCount"] == 1, size
            assert layout["centreOffset"] < 2, size


def test_geometry_boxes_are_in_bounds_and_disjoint_at_intermediate_sizes(visit):
    shapes = [[2, *[5] * 10], [2, *[10] * 5], [0, 2, 1, 1], [0, 1, 2, 2, 4, 1, 2], [1, *[2] * 10]]
    # Cycle through the pile shapes, the modes and the font sizes.
    variants = cycle(product(shapes, ("game", "review"), (14, 28)))
    cases = []
    for (width, height), (heights, mode, rem) in zip(
        generate_viewport_sizes(30), variants, strict=False
    ):
        em = max(14, min(width / 77, height / 48), min(width / 45, height / 59))
        bars = max(44, 3 * em) * (2 if height >= width or width < 544 else 1)
        space = {"width": width, "height": height - bars, "windowHeight": height}
        view = {"initial_heights": heights, "mode": mode}
        cases.append([{**space, "em": em, "rem": max(em, rem)}, view])
    geometries_json = visit().evaluate(
        """async (cases) => {
          const { computeGeometry } = await import("./table/geometry.js");
          return JSON.stringify(JSON.parse(cases).map((testCase) => computeGeometry(...testCase)));
        }""",
        json.dumps(cases),
    )
    for (space, view), geometry in zip(cases, json.loads(geometries_json), strict=True):
        width, boxes = geometry["cardWidth"], [geometry["pileArea"], geometry["coach"]]
        boxes += [geometry["discardPile"]] if "discardPile" in geometry else []
        if geometry["reserve"]:
            extra_size = (
                (0, geometry["pitch"] + 0.4 * width)
                if geometry["isReserveVertical"]
                else (geometry["pitch"], 0)
            )
            boxes += [
                {
                    **geometry["reserve"],
                    "width": width + extra_size[0],
                    "height": 1.4 * width + extra_size[1],
                }
            ]
        for box in boxes:
            assert 0 <= box["left"] <= space["width"] - box["width"], (space, view)
            assert 0 <= box["top"] <= space["height"] - box["height"], (space, view)
        assert all(are_disjoint(*box_pair) for box_pair in combinations(boxes, 2)), (space, view)
        # The card width may be below 32 only in a mode with long text.
        min_card_width = 24 if view["mode"] != "game" else 32 if space["rem"] > space["em"] else 36
        assert geometry["cardOffset"] >= 0.35 * width >= 0.35 * min_card_width, (space, view)


def are_disjoint(first, second):
    return any(
        first[side] + first[length] <= second[side] + 0.01
        for first, second in [(first, second), (second, first)]
        for side, length in [("left", "width"), ("top", "height")]
    )


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 360), (390, 844), (1024, 768)])
def test_stacks_do_not_move_during_play_and_no_text_is_clipped(visit, size):
    page = visit("?deal=26", size, has_touch=True)
    initial_layout = check_layout(page, "the start")

    def check_state(label, *, has_fixed_stacks, can_text_scroll=False):
        wait_until_idle(page)
        layout = check_layout(page, label, can_text_scroll=can_text_scroll)
        # On a wide toolbar, a review has one button fewer than a game.
        assert (
            layout["toolbarButtons"]
            == initial_layout["toolbarButtons"][-len(layout["toolbarButtons"]) :]
        ), label
        assert len(layout["toolbarButtons"]) in ((6, 7) if size == (1024, 768) else (5,)), label
        assert layout["minButtonHeight"] >= 44, label
        if has_fixed_stacks:
            assert layout["stackPositions"] == initial_layout["stackPositions"], label

    for key in "h", "h", "1", "2", "p", "p", "l":
        page.keyboard.press(key)
        check_state(key, has_fixed_stacks=True)
    play_pairs(page, LOSING_LINE[:1])
    check_state("a warning", has_fixed_stacks=True)
    play_pairs(page, LOSING_LINE[1:])
    check_state("a dead end", has_fixed_stacks=True)
    # An explanation never shrinks the cards, so on the narrowest phone a long page scrolls.
    for key in "e..":
        page.keyboard.press(key)
        check_state(key, has_fixed_stacks=True, can_text_scroll=size[0] < 360)
    page.keyboard.press("v")
    check_state("a review", has_fixed_stacks=size == (1024, 768))
    for request in {"action": "lesson", "number": 1}, {"action": "puzzle", "number": "1"}:
        send_request(page, **request)
        check_state(request, has_fixed_stacks=False)
        stack_positions = check_layout(page, request)["stackPositions"]
        for label in "its clue", "its hint":
            page.keyboard.press("h")
            wait_until_idle(page)
            assert check_layout(page, label)["stackPositions"] == stack_positions


def test_no_card_moves_while_an_explanation_opens_changes_page_and_closes(visit):
    page = visit("?deal=26", has_touch=True)
    for size in (390, 780), (320, 568), (640, 360), (412, 390), (1280, 720):
        resize_viewport(page, *size)
        expected_boxes = page.evaluate(MEASURE)["cardBoxes"]
        play_pairs(page, LOSING_LINE)
        locate_button(page, "Why?").click()
        expect(locate_button(page, "Next")).to_be_visible()
        has_next_page = True
        while has_next_page:
            wait_until_idle(page)
            boxes = check_layout(page, size, can_text_scroll=size[0] < 390)["cardBoxes"]
            # A card's height depends on whether another card covers it.
            for card, side in product(boxes, ("x", "y", "width")):
                assert boxes[card][side] == expected_boxes[card][side], (size, card, side)
            if has_next_page := locate_button(page, "Next").is_visible():
                locate_button(page, "Next").click()
        locate_button(page, "Got it").click()
        expect(locate_button(page, "Menu")).to_be_visible()
        assert page.evaluate(MEASURE)["cardBoxes"] == expected_boxes, size


@pytest.mark.parametrize("size", [(390, 780), (640, 360)])
def test_repeated_taps_on_next_stop_at_the_last_page(visit, size):
    page = visit("?deal=32286", size, has_touch=True)
    play_pairs(page, re.findall(r"(..)-(..)", "JS-JC AC-TH KH-QD 6D-5H AH-TC 2D-9H 8S-3D"))
    send_request(page, action="execute", name="why")
    next_box = locate_button(page, "Next").bounding_box()
    for _ in range(8):
        page.mouse.click(next_box["x"] + next_box["width"] / 2, next_box["y"] + 20)
        wait_until_idle(page)
    expect(locate_button(page, "Next")).to_be_hidden()
    for label in "Previous", "Lesson", "Got it":
        expect(locate_button(page, label)).to_be_visible()


@pytest.mark.parametrize("rules", ["standard", "piles=5"])
def test_whole_game_is_in_view_in_half_of_a_phone_screen(visit, rules):
    page = visit(f"?deal=26&rules={rules}", (412, 390), has_touch=True)
    assert check_layout(page, "the start")["cardWidth"] >= 40
    page.keyboard.press("h")
    wait_until_idle(page)
    check_layout(page, "a hint")


@pytest.mark.slow
def test_no_labels_overlap_at_a_minimum_font_size_of_24_px(visit, browser):
    options = get_launch_options("--blink-settings=minimumFontSize=24")
    with browser.browser_type.launch(**options) as large_font_browser:
        blank_page = large_font_browser.new_context(reduced_motion="reduce").new_page()
        page = visit("?deal=26", same_context_as=blank_page)
        expect(locate_button(page, "Menu")).to_have_css("font-size", "24px")
        play_pairs(page, LOSING_LINE)
        for action in "put-down", "why", "review":
            send_request(page, action="execute", name=action)
            for size in (360, 640), (390, 780), (780, 390), (1280, 720):
                resize_viewport(page, *size)
                check_layout(page, (action, size), can_text_scroll=True)


@pytest.mark.parametrize("rules", ["standard", "parlett piles=5"])
def test_title_is_not_clipped_on_a_desktop_or_at_200_percent_zoom(visit, rules):
    page = visit()
    send_request(page, action="deal", kind="expert", rules=rules)
    expect(page.locator("#title-text")).to_contain_text("expert")
    desktop_sizes = [(width, 720) for width in (900, 1024, 1280, 1440)]
    for size in (180, 320), (195, 390), (640, 360), *desktop_sizes:
        resize_viewport(page, *size)
        assert not page.evaluate(MEASURE)["isTitleClipped"], size
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), size


def test_times_of_over_an_hour_fit_the_header_and_the_statistics(visit):
    page = visit(size=(320, 568), has_touch=True)
    play_pairs(page, WINNING_LINE[:1])
    path = Path(os.environ["GAYGORDONS_HOME"], "gaygordons.sqlite3")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("UPDATE games SET seconds = 40000")
    wait_until_idle(page)
    expect(page.locator("#clock")).to_contain_text("11:0")
    assert not check_layout(page, "the clock")["isTitleClipped"]
    play_pairs(page, WINNING_LINE[1:])
    dialog = open_menu_entry(page, "My games")
    dialog.get_by_text("More figures").click()
    times = dialog.locator("dd", has_text="11:0")
    expect(times).to_have_count(3)
    for width, time in product((280, 320, 360, 390), times.all()):
        resize_viewport(page, width, 568)
        assert time.evaluate("(cell) => cell.scrollWidth <= cell.clientWidth"), width
        assert time.bounding_box()["height"] < 30, width


@pytest.mark.slow
@pytest.mark.parametrize("line", [[], LOSING_LINE], ids=["in play", "at a dead end"])
def test_double_font_size_keeps_80_percent_of_the_card_size(visit, line):
    page = visit("?deal=26", has_touch=True)
    for key in "hh":
        page.keyboard.press(key)
        wait_until_idle(page)
    sizes = COMMON_SIZES[:-1] + REGRESSION_SIZES + ([] if line else generate_viewport_sizes(4))
    baseline = {}
    for size in sizes:
        resize_viewport(page, *size)
        baseline[size] = page.evaluate(MEASURE)
    play_pairs(page, line)
    set_font_size(page, 32)
    for size in sizes:
        resize_viewport(page, *size)
        layout = check_layout(page, size, can_text_scroll=True)
        for metric in "cardWidth", "minCardOffset", "minRankSize":
            assert layout[metric] >= 0.8 * baseline[size][metric], (size, metric)
        assert page.locator("#messages").bounding_box()["height"] >= 50, size
        assert page.evaluate("parseFloat(getComputedStyle(messages).fontSize)") >= 25, size
        assert not layout["isTitleClipped"], size
        assert not (line and page.evaluate(MEASURE)["isTextClipped"]), size


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 568), (360, 640), (640, 360)])
def test_each_dialog_is_readable_at_double_font_size(visit, size):
    page = visit(size=size, has_touch=True)
    play_pairs(page, WINNING_LINE)
    # An unfinished game with a trap produces the longest rows in "My games" and "Learn".
    send_request(page, action="deal", number="32061", rules="")
    play_pairs(page, SHORT_PROOF_LOSS)
    send_request(page, action="execute", name="new")
    set_font_size(page, 32)
    for name in "menu", "choose", "help", "learn", "record", "share":
        page.evaluate(
            "async (name) => (await import('./input/actions.js')).dispatchAction(name)", name
        )
        wait_until_idle(page)
        dialog = page.get_by_role("dialog")
        dialog.locator("details").evaluate_all("nodes => nodes.forEach((node) => node.open = true)")
        assert dialog.evaluate(FIND_UNREADABLE_WORDS) == [], name
        page.keyboard.press("Escape")


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
def test_lesson_has_larger_cards_and_no_empty_stacks(visit, size):
    page = visit(size=size)
    baseline = check_layout(page, "a deal")["cardWidth"]
    send_request(page, action="lesson", number=1)
    expect(page.locator(".card-stack:visible")).to_have_count(3)
    assert check_layout(page, "a lesson")["cardWidth"] > 1.4 * baseline


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 256), (320, 180), (480, 270)])
def test_all_controls_are_reachable_at_400_percent_zoom(visit, size):
    page = visit("?deal=26", size)
    click_pairs(page, LOSING_LINE)
    for name in "Back to my mistake", "Why?", "Warn me", "Undo", "New deal", "Menu":
        locate_button(page, name).scroll_into_view_if_needed()
        expect(locate_button(page, name)).to_be_in_viewport(ratio=0.95)
    layout = page.evaluate(MEASURE)
    assert not layout["isTextClipped"]
    assert not layout["isCardUnderCoach"]
    assert layout["cardWidth"] >= 40
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize(
    ("size", "insets"),
    [
        ((390, 844), {"top": 47, "bottom": 34}),
        ((844, 390), {"left": 47, "right": 47, "bottom": 21}),
    ],
)
def test_buttons_stay_inside_the_safe_area(visit, size, insets):
    page = visit(size=size, has_touch=True)
    cdp_session = page.context.new_cdp_session(page)
    cdp_session.send("Emulation.setSafeAreaInsetsOverride", {"insets": insets})
    resize_viewport(page, *size)
    assert check_layout(page, size)["cardWidth"] >= 64
    buttons = page.get_by_role("button")
    for box in buttons.evaluate_all("nodes => nodes.map((node) => node.getBoundingClientRect())"):
        margins = {**box, "right": size[0] - box["right"], "bottom": size[1] - box["bottom"]}
        assert all(margins[side] >= inset - 1 for side, inset in insets.items()), box


@pytest.mark.slow
def test_no_arrow_hides_a_rank(visit):
    page = visit("?deal=26", (390, 844))
    play_pairs(page, LOSING_LINE)
    page.keyboard.press("e")
    wait_until_idle(page)
    table = page.locator("#table")
    pixels_with_arrows = read_green_channel(page, table)
    page.locator("#arrows").evaluate("(layer) => { layer.style.opacity = 0; }")
    changed_indexes = [
        pixel_index
        for pixel_index, (first, second) in enumerate(
            zip(pixels_with_arrows, read_green_channel(page, table), strict=True)
        )
        if abs(first - second) > 40
    ]
    ranks = page.evaluate(MEASURE)["rankBounds"]
    top = table.bounding_box()["y"]
    assert len(changed_indexes) > 500
    for pixel_index in changed_indexes:
        y, x = divmod(pixel_index, 390)
        assert not any(
            bounds["left"] < x < bounds["right"] - 1
            and bounds["top"] < y + top < bounds["bottom"] - 1
            for bounds in ranks
        )


def test_no_arrow_passes_behind_the_coach(visit):
    page, puzzle = visit("?puzzle=480", (390, 664)), get_puzzle(480)
    winning = [set(pair) for pair in puzzle.winning]
    play_pairs(
        page, [next(pair for pair in puzzle.position.legal_pairs() if set(pair) not in winning)]
    )
    expect(page.locator(".arrow").first).to_be_attached()
    coach = page.locator("#coach").bounding_box()
    tops = page.locator(".arrow").evaluate_all(
        "nodes => nodes.map(node => node.getBoundingClientRect().top)"
    )
    assert min(tops) >= coach["y"] + coach["height"] - 1


@pytest.mark.slow
def test_reduced_motion_shows_the_result_panel_immediately_and_within_the_viewport(visit):
    page = visit(has_touch=True)
    play_pairs(page, WINNING_LINE)
    expect(page.get_by_role("img", name="3 of 3 stars")).to_have_text("★★★")
    expect(page.locator("#panel")).to_have_css("opacity", "1")
    assert len(page.inner_text("#messages").split()) <= 25
    for size in COMMON_SIZES + REGRESSION_SIZES:
        resize_viewport(page, *size)
        parts = page.locator("#stars, #headline, #time, #fact, #action-buttons button").all()
        assert len(parts) >= 6
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99)
        panel = page.locator("#panel").bounding_box()
        assert panel["x"] + panel["width"] / 2 == pytest.approx(size[0] / 2, abs=1)
    resize_viewport(page, 360, 640)
    button_box = locate_button(page, "Next deal").bounding_box()
    page.keyboard.press("y")
    expect(page.locator("#feedback")).to_contain_text("nothing to redo")
    assert locate_button(page, "Next deal").bounding_box() == button_box


@pytest.mark.slow
@pytest.mark.parametrize("skip", ["tap", "Enter", "Space", None])
def test_result_panel_appears_after_the_win_animation_ends_or_is_skipped(visit, skip):
    page = visit(size=(360, 640), has_touch=True, reduced_motion="no-preference")
    play_pairs(page, WINNING_LINE[:-1])
    click_pairs(page, WINNING_LINE[-1:])
    sprites, panel = page.locator(".win-sprite"), page.locator("#panel")
    expect(sprites).to_have_count(12)
    if skip:
        # Pause the animation, so that only the skip input can end it.
        sprites.evaluate_all("nodes => nodes.forEach((node) => node.getAnimations()[0].pause())")
        expect(panel).to_have_css("opacity", "0")
    if skip == "tap":
        # Tap the position of a button that is still invisible. It must not be activated.
        button_box = page.locator("#action-buttons .primary").bounding_box()
        page.touchscreen.tap(button_box["x"] + 20, button_box["y"] + 20)
    elif skip:
        expect(page.locator("#action-buttons .primary")).to_be_focused()
        page.keyboard.press(skip)
    expect(sprites).to_have_count(0)
    wait_until_idle(page)
    expect(panel).to_have_css("opacity", "1")
    expect(page.locator("[data-card]")).to_have_count(0)


@pytest.mark.slow
@pytest.mark.parametrize("size", [(320, 568), (640, 280)])
def test_win_animation_in_a_lesson_does_not_overlap_the_coach(visit, size):
    page = visit(size=size, reduced_motion="no-preference")
    send_request(page, action="lesson", number=1)
    click_pairs(page, [("9C", "2D"), ("2C", "9D")])
    expect(page.locator(".win-sprite")).to_have_count(12)
    boxes = page.locator(".win-sprite").evaluate_all(
        """(sprites) => sprites.flatMap((sprite) => {
          const [animation] = sprite.getAnimations();
          return Array.from({ length: 42 }, (_, step) => {
            animation.currentTime = animation.effect.getTiming().delay + 100 * step;
            return sprite.getBoundingClientRect();
          });
        })"""
    )
    coach = page.locator("#coach").evaluate("(coach) => coach.getBoundingClientRect()")
    assert all(are_disjoint(box, coach) for box in boxes)


@pytest.mark.slow
@pytest.mark.parametrize("theme", ["system", "light", "dark"])
def test_black_suits_stay_black_on_white_in_a_forced_dark_mode(visit, theme):
    page = visit(size=(390, 600), device_scale_factor=2)
    send_request(page, action="configure", settings={"theme": theme})
    cdp_session = page.context.new_cdp_session(page)
    cdp_session.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    for part in ".rank", ".pip":
        # Automatic dark mode treats small elements, such as a covered card's, differently.
        pixels = read_green_channel(page, page.locator("div.card.suit-C").first.locator(part).first)
        assert sum(pixel < 60 for pixel in pixels) > len(pixels) / 8
        assert sum(pixel > 200 for pixel in pixels) > len(pixels) / 8
    # A court portrait also keeps its colours at the minimum card size.
    resize_viewport(page, 320, 454)
    robe = read_green_channel(page, page.locator("button.card.rank-K .body .robe").first)
    assert sum(pixel < 90 for pixel in robe) > len(robe) / 4
    # This tag disables the Dark Reader extension.
    expect(page.locator('meta[name="darkreader-lock"]')).to_be_attached()


def pause_animations(page):
    """Pause each later animation at its start, so that the test controls its time."""
    page.evaluate(
        """() => {
          const { animate } = Element.prototype;
          Element.prototype.animate = function (...parameters) {
            const animation = animate.apply(this, parameters);
            animation.pause();
            return animation;
          };
        }"""
    )


def get_animated_centres(page, progress):
    """Return the centre of each animated card at `progress` (0 to 1) of its animation."""
    return page.locator("#animation-layer .card").evaluate_all(
        """(cards, progress) => cards.map((card) => {
          const [animation] = card.closest("#animation-layer > *").getAnimations();
          const { delay, duration } = animation.effect.getTiming();
          animation.currentTime = delay + progress * duration;
          const { x, y, width, height } = card.getBoundingClientRect();
          return [x + width / 2, y + height / 2];
        })""",
        progress,
    )


@pytest.mark.parametrize("size", [(360, 640), (1280, 720)])
@pytest.mark.slow
def test_cards_animate_to_and_from_the_discard_pile_and_accept_clicks_while_animating(visit, size):
    page = visit("?deal=26", size, reduced_motion="no-preference")
    animated_cards, discard_box = (
        page.locator("#animation-layer .card"),
        page.locator("#card-backs").bounding_box(),
    )

    def is_on_discard_pile(x, y):
        return (
            0 < x - discard_box["x"] < discard_box["width"]
            and 0 < y - discard_box["y"] < discard_box["height"]
        )

    pause_animations(page)
    # `send_request` would wait for the paused animations to finish.
    request = {"action": "deal", "number": "100001", "rules": ""}
    page.evaluate(
        "async (request) => (await import('./request-queue.js')).sendRequest(request)", request
    )
    expect(animated_cards).to_have_count(52)
    # One animation per stack. One per card drops frames on a slow processor.
    assert page.evaluate("document.getAnimations().length") == 11
    expect(page.locator("[data-card] > svg:visible")).to_have_count(0)
    end_times_script = (
        "document.getAnimations().map((animation) => animation.effect.getComputedTiming().endTime)"
    )
    assert max(page.evaluate(end_times_script)) < 1000
    # Both cards are clicked before their deal animation finishes.
    page.mouse.click(*get_card_centre(page, "9D"))
    expect(locate_selected_cards(page)).to_have_count(1)
    page.mouse.click(*get_card_centre(page, "2C"))
    expect_score(page, 2)
    expect(animated_cards).to_have_count(2)
    expect(page.locator("[data-card] > svg:visible")).to_have_count(50)
    assert dist(*get_animated_centres(page, 0.4)) < locate_card(page, "AH").bounding_box()["width"]
    assert all(is_on_discard_pile(*point) for point in get_animated_centres(page, 0.95))
    expect(page.get_by_role("img", name="1 of 26 pairs taken").locator("i")).to_have_count(1)

    page.evaluate("document.getAnimations().forEach((animation) => animation.finish())")
    locate_button(page, "Undo").click()
    expect_score(page, 0)
    expect(animated_cards).to_have_count(2)
    expect(page.locator("#card-backs i")).to_have_count(0)
    assert all(is_on_discard_pile(*point) for point in get_animated_centres(page, 0))
    target_centres = sorted(get_card_centre(page, name) for name in ("9D", "2C"))
    assert (
        max(map(dist, sorted(get_animated_centres(page, 0.999)), target_centres, strict=True)) < 1
    )


def test_reduced_motion_starts_no_animation_on_a_deal_hint_move_or_undo(visit):
    page = visit("?deal=26")
    pause_animations(page)
    for key in "nhh":
        page.keyboard.press(key)
        wait_until_idle(page)
    expect(page.locator('[data-mark="hint"]')).to_have_count(2)
    hinted = page.locator('[data-mark="hint"]').evaluate_all(
        "nodes => nodes.map(node => node.dataset.card)"
    )
    click_pairs(page, [hinted])
    page.keyboard.press("u")
    expect(page.locator("[data-card]")).to_have_count(52)
    assert page.evaluate("document.getAnimations().length") == 0


def test_puzzle_piles_are_adjacent_and_keep_their_numbers(visit):
    page, piles = visit("?puzzle=1"), get_puzzle(1).position.piles
    numbers = [str(number) for number, pile in enumerate(piles, 1) if pile]
    assert len(numbers) < int(numbers[-1])
    stacks = page.locator(".card-stack:not(.reserve):visible")
    expect(stacks.locator(".label")).to_have_text(numbers)
    boxes = [stack.bounding_box() for stack in stacks.all()]
    assert all(second["x"] - first["x"] < 1.5 * first["width"] for first, second in pairwise(boxes))


@pytest.mark.parametrize("rules", ["standard", "parlett+piles=5"])
@pytest.mark.slow
def test_all_the_cards_print_on_one_page(visit, rules):
    page = visit(f"?deal=26&rules={rules}", (360, 640))
    for landscape in False, True:
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4", landscape=landscape))) == 1
    # 718px is the width of an A4 page. The geometry is not recomputed for printing.
    page.add_init_script("window.ResizeObserver = class { observe() {} }")
    page.reload()
    wait_until_idle(page)
    page.emulate_media(media="print")
    resize_viewport(page, 718, 1047)
    layout = page.evaluate(MEASURE)
    assert layout["unreadableCards"] == []
    assert layout["rowCount"] == 1
    assert not layout["hasPageOverflow"]
    assert layout["cardWidth"] > 55


def test_the_first_screen_has_the_name_one_line_and_one_button(visit):
    page = visit("", has_touch=True)
    for size in COMMON_SIZES[:-1] + REGRESSION_SIZES:
        resize_viewport(page, *size)
        assert not check_layout(page, size)["isTitleClipped"], size
        expect(page.get_by_text("Gay Gordons", exact=True)).to_be_in_viewport(ratio=1)
        assert page.locator("h1").evaluate("(name) => getComputedStyle(name).clipPath") == "none"
        assert re.fullmatch(r"Tap [^.]+\.", page.inner_text("#messages")), size
        expect(page.locator("#action-buttons button")).to_have_count(1)


@pytest.mark.slow
def test_a_pencilled_pair_shares_a_letter_that_covers_no_rank_or_suit(visit):
    page = visit("?deal=100001&rules=reserve=stacked")
    pairs = WINNING_LINE
    page.evaluate(
        """async (cards) => {
          const { sendRequest } = await import("./request-queue.js");
          await Promise.all(cards.map((card) => sendRequest({ action: "pencil", card })));
        }""",
        [*chain(*pairs)],
    )
    letters = page.locator("[data-card]").evaluate_all(
        """(cards) => Object.fromEntries(
          cards.map((card) => [card.dataset.card, card.lastChild.innerText]))"""
    )
    assert all(letters[first] == letters[second] for first, second in pairs)
    assert set(letters.values()) == set(ascii_lowercase)
    expect(locate_card(page, pairs[2][0])).to_have_accessible_name(re.compile("pencilled pair c"))
    for size in *COMMON_SIZES[:-1], (320, 454), (640, 280):
        resize_viewport(page, *size)
        assert page.evaluate(MEASURE)["misplacedPencils"] == [], size


def test_twelve_court_portraits_are_distinct(visit):
    # The suit colour comes from CSS, so it does not affect this comparison of markup.
    portraits = (
        visit().locator(".court.body").evaluate_all("nodes => nodes.map((node) => node.innerHTML)")
    )
    assert len(set(portraits)) == len(portraits) == 12


def test_the_page_is_under_200_kb(visit):
    sizes = visit().evaluate(
        """performance.getEntries().filter((entry) => entry.initiatorType !== "fetch")
          .map((entry) => entry.decodedBodySize ?? 0)"""
    )
    assert 50_000 < sum(sizes) < 200_000
