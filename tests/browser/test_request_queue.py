"""The page's request queue and heartbeat on a slow or failed connection."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    ignore_failed_requests,
    list_visible_cards,
    locate_button,
    open_menu_entry,
    send_request,
    wait_until_idle,
)
from support.helpers import WINNING_LINE

pytestmark = pytest.mark.served

# Sends `request`, and returns the delay in seconds of the heartbeat that is then scheduled.
GET_HEARTBEAT_DELAY = """async (request) => {
  const { sendRequest } = await import("./request-queue.js");
  const originalSetTimeout = setTimeout;
  let delaySeconds;
  window.setTimeout = (callback, delayMs, ...rest) => {
    if (callback.name === "sendHeartbeat") delaySeconds = delayMs / 1000;
    return originalSetTimeout(callback, delayMs, ...rest);
  };
  await sendRequest(request);
  window.setTimeout = originalSetTimeout;
  return delaySeconds;
}"""


@contextmanager
def abort_api_requests(page, visit):
    page.route("**/api", lambda route: route.abort())
    yield
    page.unroute("**/api")
    ignore_failed_requests(visit)


def test_optimistic_move_clears_the_previous_verdict(visit):
    page, pending_routes = visit(), []
    send_request(page, action="configure", settings={"live_status": True})
    expect(page.locator("#status")).to_contain_text("winnable")
    page.route("**/api", lambda route: pending_routes.append(route))
    click_pairs(page, WINNING_LINE[:1])
    assert page.inner_text("#status") == ""


def test_failed_move_is_rolled_back_with_a_notice(visit):
    page = visit()
    with abort_api_requests(page, visit):
        click_pairs(page, WINNING_LINE[:1])
        expect(page.locator("#notice")).to_contain_text("not answering")
    wait_until_idle(page)
    expect(page.locator("#notice")).to_contain_text("did not get through")
    assert len(list_visible_cards(page)) == 52
    click_pairs(page, WINNING_LINE[:1])
    expect(page.locator("#notice")).to_be_empty()


def test_saved_move_whose_response_is_lost_is_not_reported_as_dropped(visit):
    def drop_response(route):
        route.fetch()
        route.abort()

    page, (first_card, second_card) = visit(), WINNING_LINE[0]
    send_request(page, action="select_card", card=first_card)
    page.route("**/api", drop_response)
    page.click(f'[data-card="{second_card}"]')
    expect(page.locator("#notice")).to_contain_text("not answering")
    page.unroute_all(behavior="wait")
    wait_until_idle(page)
    ignore_failed_requests(visit)
    assert len(list_visible_cards(page)) == 50
    assert page.inner_text("#notice") == ""


def test_dialog_loads_its_content_and_clears_the_error_after_a_reconnection(visit):
    page = visit()
    with abort_api_requests(page, visit):
        dialog = open_menu_entry(page, "My games")
        expect(dialog).to_contain_text("not answering")
    wait_until_idle(page)
    expect(dialog).to_contain_text("Best time")
    expect(dialog).not_to_contain_text("not answering")


def test_error_of_a_failed_backup_is_cleared_after_a_reconnection(visit):
    page = visit()
    dialog = open_menu_entry(page, "My games")
    page.route("**/backup?*", lambda route: route.abort())
    with abort_api_requests(page, visit):
        locate_button(dialog, "Back up").click()
        expect(dialog).to_contain_text("not answering")
        expect(page.locator("#notice")).to_contain_text("not answering")
    wait_until_idle(page)
    expect(dialog).not_to_contain_text("not answering")


@pytest.mark.slow
def test_stop_ends_the_demo_even_if_its_request_fails(visit):
    page = visit()
    send_request(page, action="execute", name="show")
    with abort_api_requests(page, visit):
        locate_button(page, "Stop").click()
        expect(page.locator("#notice")).to_contain_text("not answering")
    expect(locate_button(page, "Stop")).to_have_count(0)
    assert len(list_visible_cards(page)) > 40


@pytest.mark.slow
def test_heartbeat_backs_off_to_6_seconds_with_the_clock_running_and_60_when_paused(visit):
    def get_idle_heartbeat_delay():
        return [page.evaluate(GET_HEARTBEAT_DELAY, {"action": "get_view"}) for _ in range(40)][-1]

    page = visit()
    click_pairs(page, WINNING_LINE[:1])
    wait_until_idle(page)
    assert get_idle_heartbeat_delay() == 6
    send_request(page, action="execute", name="pause")
    assert get_idle_heartbeat_delay() == 60
    assert page.evaluate(GET_HEARTBEAT_DELAY, {"action": "play", "pair": WINNING_LINE[1]}) == 2


def test_the_heartbeat_reports_a_key_that_sends_no_request_once(visit):
    def is_heartbeat(request):
        return "had_input" in (request.post_data or "")

    page = visit()
    page.clock.install()
    wait_until_idle(page)
    page.keyboard.press("ArrowRight")
    for expected in True, False:
        with page.expect_request(is_heartbeat) as heartbeat:
            page.clock.fast_forward(60_000)
        assert heartbeat.value.post_data_json["request"]["had_input"] is expected
        wait_until_idle(page)
