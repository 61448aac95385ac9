"""Mouse and keyboard input is never dropped or applied to the wrong target."""

import re
import time

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    delay_replies,
    drag_mouse,
    expect_score,
    find_matching_cards,
    get_card_centre,
    list_visible_cards,
    locate_button,
    locate_card,
    locate_card_button,
    locate_selected_cards,
    open_stored_session,
    play_pairs,
    read_stored_record,
    send_request,
    wait_until_idle,
)
from support.helpers import LOSING_LINE, WINNING_LINE

from gaygordons import deal


def dispatch_keydown(page, **event):
    page.evaluate(
        """(event) => document.activeElement.dispatchEvent(
          new KeyboardEvent("keydown", { bubbles: true, ...event }))""",
        event,
    )


@pytest.mark.served
def test_win_by_clicking_is_animated_and_recorded_once(visit):
    page = visit(reduced_motion="no-preference")
    click_pairs(page, WINNING_LINE)
    expect(page.locator("#headline")).to_contain_text("You won")
    expect(page.locator(".win-sprite")).to_have_count(12)
    clock_text = page.inner_text("#clock")
    for name in "Undo", "Redo":
        locate_button(page, name).click()
    expect(page.locator("#messages")).to_contain_text(clock_text)
    assert read_stored_record().total.won == 1


def test_dead_end_shows_a_headline_that_undo_clears(visit):
    page = visit("?deal=26")
    click_pairs(page, LOSING_LINE)
    expect(page.locator("#headline")).to_contain_text("No more pairs")
    locate_button(page, "Undo").click()
    expect(page.locator("#headline")).to_be_empty()


@pytest.mark.slow
def test_dragging_rejects_an_invalid_pair_and_removes_valid_pairs(visit):
    page = visit()
    drag_mouse(page, get_card_centre(page, "9D"), get_card_centre(page, "3C"))
    expect(page.locator("#feedback")).to_contain_text("9 and 3 make 12")
    drag_mouse(page, get_card_centre(page, "9D"), (900, 100))
    for number, (first_card, second_card) in enumerate(WINNING_LINE, 1):
        drag_mouse(page, get_card_centre(page, first_card), get_card_centre(page, second_card))
        expect_score(page, 2 * number)
    expect(page.locator("#headline")).to_contain_text("You won")


@pytest.mark.served
def test_drop_on_a_covered_card_is_rejected_with_its_name(visit):
    page = visit()
    for card, covered_card, expected in ("2C", "9C", "9♣"), ("KS", "QH", "Q♥"):
        x, _ = get_card_centre(page, covered_card)
        y = locate_card(page, covered_card).bounding_box()["y"] + 15
        drag_mouse(page, get_card_centre(page, card), (x, y))
        expect(page.locator("#feedback")).to_contain_text(f"The {expected} is covered")
    expect_score(page, 0)


def test_hovering_or_selecting_marks_every_partner(visit):
    page = visit("?deal=100001&rules=parlett")
    locate_card(page, "KD").hover()
    assert find_matching_cards(page, ".partner") == {"QS", "QC", "QH"}
    locate_card(page, "9D").click()
    page.mouse.move(900, 100)
    assert find_matching_cards(page, ".partner") == {"2C", "2D", "2H", "2S"}
    expect(page.locator("button.partner")).to_have_count(1)
    locate_card(page, "2S").click()
    expect(page.locator("#feedback")).to_contain_text("2♠ is covered")


def test_a_double_click_removes_one_pair_and_only_if_there_is_no_choice(visit):
    page = visit()
    locate_card(page, "TC").dblclick()
    expect(locate_card(page, "TC")).to_have_attribute("aria-pressed", "true")
    # The first click removes AH. The second hits the card below it, which must not be selected.
    box = locate_card(page, "AH").bounding_box()
    page.mouse.dblclick(box["x"] + 20, box["y"] + 20)
    locate_card(page, "9D").click()
    expect(locate_selected_cards(page)).to_have_attribute("data-card", "9D")
    wait_until_idle(page)
    expect_score(page, 2)
    page.keyboard.press("Escape")
    locate_card(page, "8C").dblclick()
    expect_score(page, 4)


@pytest.mark.slow
def test_game_can_be_won_with_pile_keys(visit):
    page, start = visit(), deal(100001)
    key_bindings = list(zip("1234567890zx", (*start.piles, *zip(start.reserve)), strict=True))
    keys = [
        key
        for pair in WINNING_LINE[:24]
        for name in pair
        for key, pile in key_bindings
        if name in pile
    ]
    page.keyboard.type("".join(keys))
    expect(locate_button(page, "Finish")).to_be_visible()
    page.keyboard.press("f")
    expect(page.locator("#action-buttons .primary")).to_be_focused()
    expect(page.locator("#headline")).to_contain_text("You won")


def test_arrow_keys_move_the_focus_and_enter_or_space_selects(visit):
    page = visit()
    for key in [*["ArrowRight"] * 3, "ArrowUp"]:
        page.keyboard.press(key)
    expect(locate_card(page, "9C")).to_be_focused()
    for key in ["ArrowDown", "Enter", *["ArrowRight"] * 7]:
        page.keyboard.press(key)
    expect(locate_card_button(page, "2C")).to_be_focused()
    page.keyboard.press("Space")
    expect(locate_card_button(page, "7H")).to_be_focused()
    page.keyboard.press("Control+z")
    expect_score(page, 0)
    page.keyboard.press("?")
    expect(page.get_by_role("dialog")).to_contain_text("Back to my mistake")


@pytest.mark.slow
@pytest.mark.served
def test_thirty_rapid_keys_all_apply_and_leave_the_animation_layer_empty(visit):
    page = visit(reduced_motion="no-preference")
    page.keyboard.type("182036" + "uuuyyy" * 2 + "nu" + "ru" + "uuyuyyuy"[:8], delay=10)
    wait_until_idle(page)
    cursor = open_stored_session().cursor
    assert cursor.game.moves == (("9D", "2C"), ("AH", "TC"), ("8C", "3C"))
    assert sorted(list_visible_cards(page)) == sorted(cursor.position.cards)
    expect(page.locator("#animation-layer .card")).to_have_count(0)


@pytest.mark.parametrize("cancel_input", ["Escape", "right click"])
def test_escape_or_right_click_cancels_a_drag(visit, cancel_input):
    page = visit()
    start, end = get_card_centre(page, "9D"), get_card_centre(page, "2C")
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    if cancel_input == "Escape":
        page.keyboard.press("Escape")
    else:
        page.mouse.down(button="right")
        page.mouse.up(button="right")
    assert get_card_centre(page, "9D") == start
    page.mouse.up()
    wait_until_idle(page)
    expect_score(page, 0)
    expect(locate_selected_cards(page)).to_have_count(0)


@pytest.mark.slow
@pytest.mark.served
def test_shortcut_key_cancels_a_drag(visit):
    page = visit()
    page.mouse.move(*get_card_centre(page, "9D"))
    page.mouse.down()
    page.mouse.move(*get_card_centre(page, "2C"), steps=3)
    page.keyboard.press("n")
    wait_until_idle(page)
    sent_actions = []
    page.on(
        "request", lambda request: sent_actions.append(request.post_data_json["request"]["action"])
    )
    page.mouse.up()
    wait_until_idle(page)
    assert not {"play", "select_card"} & set(sent_actions)


@pytest.mark.served
def test_second_click_on_a_button_with_a_pending_removal_is_ignored(visit):
    page = visit()
    page.keyboard.press("s")
    expect(locate_button(page, "Stop")).to_be_visible()
    delay_replies(page, 200)
    locate_button(page, "Stop").dblclick()
    wait_until_idle(page)
    expect(page.locator("#feedback")).to_contain_text("Stopped")


def test_enter_twice_on_the_last_pair_keeps_the_win(visit):
    page = visit()
    play_pairs(page, WINNING_LINE[:25])
    first_card, second_card = WINNING_LINE[25]
    locate_card(page, first_card).click()
    locate_card(page, second_card).focus()
    cdp_session, now = page.context.new_cdp_session(page), time.time()
    for timestamp in now, now + 0.2:
        enter_event = {
            "key": "Enter",
            "text": "\r",
            "windowsVirtualKeyCode": 13,
            "timestamp": timestamp,
        }
        for event_type in "keyDown", "keyUp":
            cdp_session.send("Input.dispatchKeyEvent", {"type": event_type, **enter_event})
        wait_until_idle(page)
        expect(page.locator("#action-buttons .primary")).to_be_focused()
    expect(page.locator("#headline")).to_contain_text("You won")


def test_a_second_press_on_the_same_button_counts(visit):
    page = visit()
    play_pairs(page, WINNING_LINE[:3])
    locate_button(page, "Undo").dblclick()
    expect_score(page, 2)


@pytest.mark.slow
@pytest.mark.served
def test_all_input_applies_when_responses_are_delayed(visit):
    page = visit()
    delay_replies(page, 300)
    for key in "1", "8", "8", "ArrowRight", "Enter":
        page.keyboard.press(key)
    wait_until_idle(page)
    expect(locate_selected_cards(page)).to_have_attribute("data-card", "KS")
    # Undo has no optimistic update, so the later keys are queued until its response.
    for key in "u", "1", "8", "8", "ArrowLeft", "Enter":
        page.keyboard.press(key)
    wait_until_idle(page)
    expect(locate_selected_cards(page)).to_have_attribute("data-card", "QD")
    page.keyboard.press("Escape")
    wait_until_idle(page)
    for name in "AH", "TC", "2S", "9C":
        page.mouse.click(*get_card_centre(page, name))
    assert len(list_visible_cards(page)) == 46
    expect_score(page, 6)
    # Undo still has the focus when Enter is pressed, but Enter must apply to the card.
    locate_button(page, "Undo").click()
    for key in "ArrowRight", "Enter":
        page.keyboard.press(key)
    expect(locate_selected_cards(page)).to_have_attribute("data-card", "QS")
    expect_score(page, 4)


def test_click_on_a_card_removed_by_queued_input_shows_feedback(visit):
    page = visit()
    page.keyboard.type("18u")
    wait_until_idle(page)
    page.evaluate(
        """['[data-action="redo"]', '[data-card="9D"]']
          .forEach((selector) => document.querySelector(selector).click())"""
    )
    expect(page.locator("#feedback")).to_contain_text("not on the table")


@pytest.mark.served
def test_arrow_down_focuses_the_pile_below_when_empty_piles_are_hidden(visit):
    page = visit(size=(360, 640))
    piles = ["JC", "", "JD", "JH", "", "JS", "AC", "TC", "2C", "9C"]
    send_request(page, action="open_text", text="\n".join(f": {pile}" for pile in piles), rules="")
    locate_card(page, "JC").focus()
    page.keyboard.press("ArrowDown")
    expect(locate_card(page, "AC")).to_be_focused()
    assert get_card_centre(page, "AC")[0] == get_card_centre(page, "JC")[0]


def test_shortcuts_work_with_other_keyboard_layouts(visit):
    page = visit()
    play_pairs(page, WINNING_LINE[:2])
    dispatch_keydown(page, key="\N{CYRILLIC SMALL LETTER YA}", code="KeyZ", ctrlKey=True)
    expect_score(page, 2)
    dispatch_keydown(page, key="\N{GREEK SMALL LETTER THETA}", code="KeyU")
    expect_score(page, 0)
    # On a German layout, the key with the code KeyZ types "y".
    dispatch_keydown(page, key="y", code="KeyZ")
    expect_score(page, 2)


@pytest.mark.served
def test_punctuation_typed_with_option_or_altgr_is_a_shortcut_but_alt_and_a_letter_is_not(visit):
    page = visit()
    wait_until_idle(page)
    names = []
    page.on("request", lambda request: names.append(request.post_data_json["request"].get("name")))
    dispatch_keydown(page, key="[", code="Digit5", altKey=True)
    dispatch_keydown(page, key="]", code="Digit9", altKey=True, ctrlKey=True)
    dispatch_keydown(page, key="[", code="Digit8", modifierAltGraph=True)
    dispatch_keydown(page, key="d", code="KeyD", altKey=True)
    dispatch_keydown(page, key="€", code="KeyE", modifierAltGraph=True)
    dispatch_keydown(page, key="{", code="Digit7", modifierAltGraph=True)
    wait_until_idle(page)
    assert list(filter(None, names)) == ["earlier", "later", "earlier"]
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(locate_selected_cards(page)).to_have_count(0)


def hold_key(page, key):
    for _ in range(4):
        page.keyboard.down(key)
        wait_until_idle(page)
    page.keyboard.up(key)


@pytest.mark.parametrize("key_type", ["letter", "Enter"])
@pytest.mark.slow
def test_key_repeat_stops_undo_at_the_first_move_and_deals_once(visit, key_type):
    page = visit("?deal=26")
    send_request(page, action="deal", rules="", number="100001")
    play_pairs(page, WINNING_LINE[:2])
    for name, letter in ("Undo", "u"), ("New deal", "n"):
        expect(page.locator("#title")).to_contain_text("100001")
        if key_type == "Enter":
            locate_button(page, name).focus()
            # Reset the double-press detection.
            page.keyboard.press("Shift")
        hold_key(page, letter if key_type == "letter" else key_type)
        expect_score(page, 0)
    page.keyboard.press("u")
    expect(page.locator("#title")).to_contain_text("100001")


@pytest.mark.slow
@pytest.mark.served
def test_a_double_click_on_new_deal_deals_once(visit):
    page = visit()
    locate_button(page, "New deal").dblclick()
    page.keyboard.press("u")
    wait_until_idle(page)
    expect(page.locator("#title")).to_contain_text("100001")


@pytest.mark.slow
@pytest.mark.served
def test_key_repeat_does_not_type_in_the_dialog_that_the_key_opens(visit):
    page = visit()
    hold_key(page, "d")
    expect(page.get_by_label("Or a deal's number")).to_be_empty()
    hold_key(page, "1")
    expect(page.get_by_label("Or a deal's number")).to_have_value("1111")


@pytest.mark.slow
def test_pencil_marks_from_mouse_and_keys_persist_until_backspace(visit):
    page = visit()
    locate_card(page, "KD").click(button="right", position={"x": 9, "y": 9})
    locate_card(page, "QS").click(button="right")
    page.keyboard.type("1/8")
    wait_until_idle(page)
    page.reload()
    wait_until_idle(page)
    assert find_matching_cards(page, ".card:has(.pencil)") == {"KD", "QS", "9D", "2C"}
    expect(locate_card(page, "KD")).to_have_accessible_name(re.compile("pencil"))
    page.keyboard.press("Backspace")
    expect(page.locator(".pencil")).to_have_count(0)


def test_reduced_motion_starts_no_animation_on_a_move_or_undo(visit):
    page = visit()
    page.evaluate(
        "() => { window.animationCount = 0; Element.prototype.animate = () => animationCount++; }"
    )
    page.keyboard.type("18u")
    wait_until_idle(page)
    assert page.evaluate("animationCount") == 0
