"""Touch and pen input. An accidental gesture removes no pair and costs no star."""

import random
import time

import pytest
from playwright.sync_api import expect
from support.browser import (
    drag_mouse,
    expect_score,
    find_matching_cards,
    get_card_centre,
    list_visible_cards,
    locate_button,
    locate_card,
    locate_selected_cards,
    play_pairs,
    read_stored_record,
    send_request,
    wait_until_idle,
)
from support.helpers import WINNING_LINE

PHONE = {"size": (390, 844), "has_touch": True, "is_mobile": True}


class InputDevice:
    """Sends input with synthetic timestamps, so that CPU load cannot change a gesture."""

    def __init__(self, page):
        self.cdp_session, self.timestamp = page.context.new_cdp_session(page), time.time()

    def send_touch(self, event_type, *points, delay_ms):
        """Dispatch a touch event. Each point is (x, y) or (x, y, touch_id)."""
        self.timestamp += delay_ms / 1000
        points = [dict(zip(("x", "y", "id"), point, strict=False)) for point in points]
        event = {"type": f"touch{event_type}", "touchPoints": points, "timestamp": self.timestamp}
        self.cdp_session.send("Input.dispatchTouchEvent", event)

    def press_finger(self, start, *path, delay_ms=1000, duration_ms=50):
        """Touch `start`, move through the points of `path`, and release."""
        self.send_touch("Start", start, delay_ms=delay_ms)
        for point in path:
            self.send_touch("Move", point, delay_ms=16)
        self.send_touch("End", delay_ms=duration_ms)

    def pinch_fingers(self, first, second, spread, *, is_symmetric=True):
        """Scale the distance between the touch points by 1 + `spread`, which may be negative."""
        self.send_touch("Start", (*first, 0), delay_ms=1000)
        self.send_touch("Start", (*first, 0), (*second, 1), delay_ms=20)
        for step in range(1, 7):
            fraction = -spread * step / 6 / (1 + is_symmetric)
            points = (
                interpolate_point(first, second, fraction * is_symmetric),
                interpolate_point(second, first, fraction),
            )
            self.send_touch("Move", (*points[0], 0), (*points[1], 1), delay_ms=16)
        self.send_touch("End", delay_ms=16)

    def reset_zoom(self):
        self.cdp_session.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 1})

    def send_pen_event(self, event_type, point, **buttons):
        self.timestamp += 0.2
        event = {
            "type": f"mouse{event_type}",
            "x": point[0],
            "y": point[1],
            "timestamp": self.timestamp,
        }
        self.cdp_session.send(
            "Input.dispatchMouseEvent", {"pointerType": "pen", **event, **buttons}
        )


def interpolate_point(first, second, fraction):
    return tuple(start + (end - start) * fraction for start, end in zip(first, second, strict=True))


def get_centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def get_pencilled_cards(page):
    wait_until_idle(page)
    return find_matching_cards(page, ".card:has(.pencil)")


@pytest.mark.slow
@pytest.mark.served
def test_accidental_gestures_remove_no_pair_and_cost_no_star(visit):
    page, rng = visit(**PHONE), random.Random(1)
    device = InputDevice(page)

    def tap_with_bounce(first, _):
        device.press_finger(first)
        for _ in range(rng.randint(1, 3)):
            device.press_finger(
                (first[0] + rng.uniform(-9, 9), first[1]), delay_ms=rng.uniform(5, 75)
            )

    def pinch_cards(first, second):
        device.pinch_fingers(
            first, second, rng.choice([-0.8, -0.4, 0.3]), is_symmetric=rng.random() < 0.5
        )
        device.reset_zoom()

    def pinch_with_selection(first, second):
        device.press_finger(first)
        pinch_cards(second, first)

    def drag_and_return(first, second):
        device.press_finger(first)
        device.press_finger(second, interpolate_point(second, first, 0.5), first, second)

    def long_press_partner(first, second):
        device.press_finger(first)
        device.press_finger(second, duration_ms=rng.uniform(660, 3000))

    def cancel_drag(first, second):
        device.send_touch("Start", first, delay_ms=1000)
        device.send_touch("Move", second, delay_ms=16)
        device.send_touch("Cancel", delay_ms=16)

    accidental_gestures = [
        tap_with_bounce,
        pinch_cards,
        pinch_with_selection,
        drag_and_return,
        long_press_partner,
        cancel_drag,
    ]
    for move_index, pair in enumerate(WINNING_LINE[:18]):
        perform_gesture, points = (
            accidental_gestures[move_index % len(accidental_gestures)],
            [get_card_centre(page, name) for name in pair],
        )
        perform_gesture(*rng.sample(points, 2))
        send_request(page, action="execute", name="put-down")
        assert len(list_visible_cards(page)) == 52 - 2 * move_index, (
            perform_gesture.__name__,
            pair,
        )
        expect(page.locator(".dragged")).to_have_count(0)
        for point in points:
            device.press_finger(point, duration_ms=rng.uniform(20, 640))
        expect_score(page, 2 * move_index + 2)
    play_pairs(page, WINNING_LINE[18:])
    assert read_stored_record().total.won_clean == 1


@pytest.mark.served
def test_pinch_on_two_partners_zooms_the_page_and_selects_neither(visit):
    page = visit(**PHONE)
    InputDevice(page).pinch_fingers(get_card_centre(page, "AH"), get_card_centre(page, "TC"), 0.4)
    wait_until_idle(page)
    expect_score(page, 0)
    expect(locate_selected_cards(page)).to_have_count(0)
    assert page.evaluate("visualViewport.scale") > 1


@pytest.mark.served
def test_second_tap_is_a_bounce_only_if_it_is_faster_than_a_finger_can_tap(visit):
    page = visit(**PHONE)
    device, point = InputDevice(page), get_card_centre(page, "TC")
    double_flags = []
    page.on(
        "request",
        lambda request: double_flags.append(request.post_data_json["request"].get("is_double")),
    )
    for duration_ms, min_gap_ms in (20, 110), (60, 70), (95, 45):
        for gap_ms in 20, 35, 45, 60, 70, 80, 100, 110, 120:
            double_flags.clear()
            device.press_finger(point, duration_ms=95)
            device.press_finger(point, delay_ms=gap_ms, duration_ms=duration_ms)
            wait_until_idle(page)
            expected = [False, True] if gap_ms >= min_gap_ms else [False]
            actual = [flag for flag in double_flags if flag is not None]
            assert actual == expected, (duration_ms, gap_ms)


@pytest.mark.served
def test_ten_fast_taps_on_undo_undo_ten_moves_and_their_bounces_undo_none(visit):
    page = visit(**PHONE)
    device = InputDevice(page)
    play_pairs(page, WINNING_LINE[:14])
    point = get_centre(locate_button(page, "Undo"))
    for _ in range(10):
        device.press_finger(point, delay_ms=72, duration_ms=95)
    wait_until_idle(page)
    expect_score(page, 8)
    for _ in range(3):
        device.press_finger(point, delay_ms=120, duration_ms=95)
        device.press_finger(point, delay_ms=20, duration_ms=20)
    wait_until_idle(page)
    expect_score(page, 2)


@pytest.mark.parametrize("gap_ms", [20, 100])
@pytest.mark.served
def test_three_taps_on_new_deal_deal_once_when_the_clicks_follow_all_pointer_events(visit, gap_ms):
    page = visit(**PHONE)
    # This is the event order on a busy page.
    locate_button(page, "New deal").evaluate(
        """(button, gapMs) => {
          const dispatch = (type, value, detail) => button.dispatchEvent(Object.defineProperty(
            new PointerEvent(type, { bubbles: true, pointerType: "touch", detail }),
            "timeStamp", { value }));
          const times = [0, 1, 2].map((index) => performance.now() + index * (60 + gapMs));
          for (const time of times) {
            dispatch("pointerdown", time);
            dispatch("pointerup", time + 60);
          }
          for (const time of times) dispatch("click", time + 60, 1);
        }""",
        gap_ms,
    )
    wait_until_idle(page)
    expect(page.locator("#title")).not_to_contain_text("100001")
    send_request(page, action="execute", name="undo")
    expect(page.locator("#title")).to_contain_text("100001")


@pytest.mark.served
def test_taps_40ms_apart_are_debounced_and_taps_120ms_apart_are_a_double_tap(visit):
    page = visit(**PHONE)
    device = InputDevice(page)

    def tap_twice(point, gap_ms):
        device.press_finger(point)
        device.press_finger(point, delay_ms=gap_ms)
        wait_until_idle(page)

    tap_twice(get_card_centre(page, "9D"), 40)
    assert find_matching_cards(page, '[aria-pressed="true"]') == {"9D"}
    device.press_finger(get_card_centre(page, "2C"))
    tap_twice(get_card_centre(page, "8C"), 120)
    expect_score(page, 4)
    tap_twice(get_centre(locate_button(page, "Undo")), 40)
    expect_score(page, 2)


@pytest.mark.served
def test_downward_swipe_from_a_card_causes_no_overscroll_or_selection(visit):
    page = visit(**PHONE)
    device = InputDevice(page)
    expect(page.locator(":root")).to_have_css("overscroll-behavior-y", "none")
    for name in "9D", "JD":
        box = locate_card(page, name).bounding_box()
        device.press_finger(
            *((box["x"] + 9, box["y"] + 9 + offset_y) for offset_y in range(0, 600, 100))
        )
    wait_until_idle(page)
    expect_score(page, 0)
    expect(locate_selected_cards(page)).to_have_count(0)


@pytest.mark.served
def test_long_press_selects_nothing_but_a_slow_tap_selects(visit):
    page = visit(**PHONE)
    device = InputDevice(page)
    device.press_finger(get_card_centre(page, "9D"), duration_ms=700)
    device.press_finger(get_card_centre(page, "2C"), duration_ms=600)
    assert get_pencilled_cards(page) == set()
    assert find_matching_cards(page, '[aria-pressed="true"]') == {"2C"}
    expect_score(page, 0)
    # A long press can become a drag.
    device.press_finger(get_card_centre(page, "8C"), get_card_centre(page, "3C"), duration_ms=2000)
    expect_score(page, 2)


@pytest.mark.served
def test_a_pen_hovers_as_a_mouse_does_and_its_side_button_pencils(visit):
    page = visit()
    device = InputDevice(page)
    device.send_pen_event("Moved", get_card_centre(page, "9D"))
    assert find_matching_cards(page, ".partner") == {"2C", "2D", "2H", "2S"}
    device.send_pen_event("Moved", (1, 1))
    assert find_matching_cards(page, ".partner") == set()
    for name, button in ("9D", "right"), ("2C", "left"):
        for event_type in "Pressed", "Released":
            device.send_pen_event(
                event_type, get_card_centre(page, name), button=button, clickCount=1
            )
    assert get_pencilled_cards(page) == {"9D", "2C"}
    expect_score(page, 0)


@pytest.mark.served
def test_click_or_tap_with_small_movement_selects_the_card(visit):
    page = visit(size=(360, 640), has_touch=True)
    device = InputDevice(page)
    for distance, (first, second) in zip((3, 5, 12), WINNING_LINE, strict=False):
        x, y = get_card_centre(page, first)
        drag_mouse(page, (x, y), (x + distance, y))
        expect(locate_card(page, first)).to_have_attribute("aria-pressed", "true")
        x, y = get_card_centre(page, second)
        device.press_finger((x, y), (x, y + distance))
        expect(locate_card(page, second)).to_have_count(0)


@pytest.mark.slow
@pytest.mark.served
def test_tap_that_slides_off_its_card_selects_that_card(visit):
    page = visit(**PHONE)
    device = InputDevice(page)
    play_pairs(page, [("AH", "TC")])
    device.press_finger(get_card_centre(page, "2C"))
    box = locate_card(page, "9D").bounding_box()
    x, y = box["x"] + box["width"] - 3, box["y"] + box["height"] / 3
    device.press_finger((x, y), (x + 10, y), (x + 20, y))
    wait_until_idle(page)
    assert {"9D", "2C", "2S"} & set(list_visible_cards(page)) == {"2S"}


def test_tap_on_a_covered_card_marks_its_partners_and_a_tap_after_a_fast_drag_registers(visit):
    page = visit(**PHONE)
    device = InputDevice(page)
    device.press_finger(get_card_centre(page, "KD"))
    assert find_matching_cards(page, ".partner") == {"QS", "QC", "QH", "QD"}
    start, end, next_point = (get_card_centre(page, name) for name in ("AH", "TC", "3C"))
    page.evaluate(
        "addEventListener('touchmove', (event) => { window.flings = !event.defaultPrevented; })"
    )
    device.press_finger(
        *(interpolate_point(start, end, step / 4) for step in range(5)), duration_ms=1
    )
    device.press_finger(next_point, delay_ms=100)
    expect_score(page, 2)
    expect(locate_selected_cards(page)).to_have_attribute("data-card", "3C")
    assert page.evaluate("flings") is False


@pytest.mark.served
def test_overlapping_touches_remove_a_pair_and_show_no_focus_ring(visit):
    page = visit(**PHONE)
    page.keyboard.press("ArrowRight")
    expect(locate_card(page, "QS")).to_have_css("outline-style", "solid")
    left, right = (*get_card_centre(page, "AH"), 0), (*get_card_centre(page, "TC"), 1)
    device = InputDevice(page)
    device.send_touch("Start", left, delay_ms=0)
    device.send_touch("Start", left, right, delay_ms=60)
    device.send_touch("End", left, delay_ms=30)
    device.send_touch("End", delay_ms=60)
    expect_score(page, 2)
    expect(locate_selected_cards(page)).to_have_count(0)
    locate_card(page, "9D").evaluate("(card) => card.focus({ focusVisible: true })")
    expect(locate_card(page, "9D")).to_have_css("outline-style", "none")


@pytest.mark.slow
@pytest.mark.served
def test_only_the_first_tap_on_a_newly_exposed_card_is_ignored(visit):
    page = visit(**PHONE)
    device = InputDevice(page)
    device.press_finger(get_card_centre(page, "TC"))
    box = locate_card(page, "AH").bounding_box()
    for expected in set(), set(), {"2S"}:
        device.press_finger((box["x"] + 20, box["y"] + 10), delay_ms=300)
        wait_until_idle(page)
        assert find_matching_cards(page, '[aria-pressed="true"]') == expected


@pytest.mark.parametrize("pointer_type", ["mouse", "finger"])
@pytest.mark.slow
def test_newly_rendered_control_ignores_the_second_press_of_a_double_press(visit, pointer_type):
    page = visit(**PHONE)
    device = InputDevice(page)

    def press_twice(point):
        """Wait for the response to the first press before sending the second."""
        for count, gap_ms in (1, 1000), (2, 150):
            if pointer_type == "mouse":
                page.mouse.move(*point)
                page.mouse.down(click_count=count)
                page.mouse.up(click_count=count)
            else:
                device.press_finger(point, delay_ms=gap_ms)
            wait_until_idle(page)

    page.keyboard.press("s")
    press_twice(get_centre(locate_button(page, "Stop")))
    expect(page.locator("#feedback")).to_contain_text("Stopped")

    page.keyboard.press("r")
    play_pairs(page, WINNING_LINE[:24])
    press_twice(get_centre(locate_button(page, "Finish")))
    expect(page.locator("#headline")).to_contain_text("You won")

    initial_settings = page.evaluate(
        "import('./request-queue.js').then(({ view }) => view.settings)"
    )
    press_twice(get_centre(locate_button(page, "Menu")))
    expect(page.get_by_role("dialog", name="Menu")).to_be_visible()
    assert (
        page.evaluate("import('./request-queue.js').then(({ view }) => view.settings)")
        == initial_settings
    )
