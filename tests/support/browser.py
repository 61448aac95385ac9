"""Playwright helpers for the browser tests."""

import os
import re
import shutil
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from gaygordons.core.cards import describe_card
from gaygordons.play.record.statistics import read_record
from gaygordons.play.session import Session
from gaygordons.storage.store import Store


def get_launch_options(*extra_flags):
    path = (
        os.environ.get("CHROMIUM")
        or shutil.which("chromium-headless-shell")
        or shutil.which("chromium")
    )
    return {"executable_path": path, "args": ["--disable-gpu", "--disable-quic", *extra_flags]}


@contextmanager
def launch_chromium(*extra_flags):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**get_launch_options(*extra_flags))


def drag_mouse(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()


def locate_card(page, card):
    return page.locator(f'[data-card="{card}"]')


def locate_button(page, label):
    return page.get_by_role("button", name=label, exact=True)


def open_menu_entry(page, label):
    """Click the menu entry `label`, and return its dialog once the content has loaded."""
    wait_for_python(page)
    locate_button(page, "Menu").click()
    locate_button(page.get_by_role("dialog"), label).click()
    expect(page.locator("dialog > .dialog-content:empty")).to_have_count(0)
    wait_until_idle(page)
    return page.get_by_role("dialog")


def locate_card_button(page, card):
    return page.get_by_role("button", name=re.compile(f"^{describe_card(card)}"))


def click_pairs(page, pairs):
    for pair in pairs:
        for card in pair:
            page.click(f'button[data-card="{card}"]')


def get_card_centre(page, card):
    box = locate_card(page, card).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_score(page, score):
    expect(page.locator("#score")).to_have_text(f"Score {score}")


def wait_for_python(page):
    page.evaluate("async () => void (await import('./main.js'))")


def wait_until_idle(page):
    """Wait until Python has started, the request queue is empty and card animations have ended."""
    wait_for_python(page)
    page.evaluate(
        """async () => {
          const queue = await import("./request-queue.js");
          do await queue.sendRequest({ action: "get_view" });
          while (queue.view.is_busy);
          const animations = document.querySelector("#table").getAnimations({ subtree: true });
          const scripted = animations.filter((animation) => !(animation instanceof CSSAnimation));
          await Promise.allSettled(scripted.map((animation) => animation.finished));
        }"""
    )


def send_request(page, **request):
    """Send an API request through the page's queue, and wait until the page is idle."""
    wait_for_python(page)
    page.evaluate(
        "async (request) => (await import('./request-queue.js')).sendRequest(request)", request
    )
    wait_until_idle(page)


def play_pairs(page, pairs):
    """Send a `play` request for each pair. This is much faster than `click_pairs`."""
    wait_for_python(page)
    page.evaluate(
        """async (pairs) => {
          const { sendRequest } = await import("./request-queue.js");
          for (const pair of pairs) sendRequest({ action: "play", pair });
        }""",
        [list(pair) for pair in pairs],
    )
    wait_until_idle(page)


def resize_viewport(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.wait_for_function(f"() => innerWidth === {width} && innerHeight === {height}")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def ignore_failed_requests(visit):
    """Discard the network errors in `visit.errors`, for a test that makes requests fail."""
    visit.errors[:] = [error for error in visit.errors if "net::ERR_" not in str(error)]


def delay_replies(page, milliseconds):
    """Delay the response to each later `fetch` call by `milliseconds`."""
    page.evaluate(
        """(milliseconds) => {
          const originalFetch = window.fetch;
          const delay = (response) =>
            new Promise((resolve) => setTimeout(resolve, milliseconds, response));
          window.fetch = (...request) => originalFetch(...request).then(delay);
        }""",
        milliseconds,
    )


def open_stored_session():
    """Return a hidden session on the server's database. Its `cursor` is the current game."""
    session = Session(Store())
    session.is_visible = False
    session.refresh_view()
    return session


def read_stored_record():
    return open_stored_session().execute_query(read_record)


def locate_selected_cards(page):
    return page.locator('.card[aria-pressed="true"]')


def find_matching_cards(page, selector):
    return set(page.locator(selector).evaluate_all("nodes => nodes.map(node => node.dataset.card)"))


def list_visible_cards(page):
    return page.locator("[data-card]").evaluate_all("nodes => nodes.map(node => node.dataset.card)")
