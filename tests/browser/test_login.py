"""How the served page obtains and stores the server's key."""

import pytest
from playwright.sync_api import expect
from support.browser import click_pairs, expect_score
from support.helpers import WINNING_LINE, add_server_key

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("", "SecurityError"); },
})"""


@pytest.fixture
def page(browser):
    """A page in a browser context with no stored key."""
    with browser.new_context(reduced_motion="reduce") as context:
        yield context.new_page()


def expect_deal(page, number):
    expect(page.locator("#title")).to_contain_text(f"Deal {number}")
    assert "#" not in page.url


def test_key_is_required_then_stored_and_removed_from_urls(page, served_url):
    page.goto(f"{served_url}?deal=100001")
    expect(page.locator("#fatal-error")).to_contain_text("address that gaygordons printed")
    expect(page.locator("[data-card]")).to_have_count(0)

    # Only the fragment differs, so the page does not reload.
    page.goto(add_server_key(page.url))
    expect_deal(page, 100001)
    page.click("#menu")
    page.click('dialog [data-action="share"]')
    expect(page.locator("dialog input[readonly]")).to_have_value(
        f"{served_url}?deal=100001&rules=standard"
    )

    for query, number in ("?deal=7", 7), ("?deal=8#spent-or-made-up", 8), ("", 8):
        tab = page.context.new_page()
        tab.goto(served_url + query)
        expect_deal(tab, number)


def test_tab_without_the_key_starts_when_another_tab_stores_it(page, served_url):
    page.goto(f"{served_url}?deal=7")
    expect(page.locator("#fatal-error")).to_contain_text("address that gaygordons printed")
    page.context.new_page().goto(add_server_key(served_url))
    expect_deal(page, 7)


def test_game_is_playable_with_local_storage_blocked(page, served_url):
    page.add_init_script(BLOCK_STORAGE)
    page.goto(add_server_key(f"{served_url}?deal=100001"))
    click_pairs(page, WINNING_LINE[:1])
    expect_score(page, 2)


def test_base_url_in_an_insecure_context_is_the_servers_loopback_url(page, served_url):
    page.add_init_script('Object.defineProperty(window, "isSecureContext", { value: false })')
    page.goto(add_server_key(served_url.replace("127.0.0.1", "localhost")))
    assert page.evaluate("async () => (await import('./transport.js')).getBaseUrl()") == served_url
