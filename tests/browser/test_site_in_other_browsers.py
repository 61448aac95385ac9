"""The static site in Firefox and WebKit: `python run.py test -m browsers`."""

import pytest
from support.helpers import WINNING_LINE
from support.other_browsers import (
    BROWSERS,
    find_element,
    find_exposed_card,
    wait_for_text,
    wait_until,
)

pytestmark = pytest.mark.browsers


@pytest.mark.timeout(600)
@pytest.mark.parametrize("name", BROWSERS)
def test_game_can_be_won_with_a_hint_across_an_offline_reload(name, file_host):
    def click_pairs(pairs):
        wait_until(driver, lambda: driver.execute_script("return !document.getAnimations().length"))
        for pair in pairs:
            for card in pair:
                find_exposed_card(driver, card).click()

    with BROWSERS[name]() as driver:
        driver.set_window_size(1200, 800)
        driver.get(f"{file_host.url}?deal=100001")
        wait_for_text(driver, "#title", "100001")
        click_pairs(WINNING_LINE[:10])
        wait_for_text(driver, "#score", "Score 20")
        wait_until(
            driver, lambda: driver.execute_script("return !!navigator.serviceWorker.controller")
        )

        file_host.is_offline = True
        # Firefox's driver bypasses the service worker on refresh. WebKit freezes the previous
        # page while it saves its clock, which must not block the next page's storage access.
        driver.get(file_host.url)
        wait_for_text(driver, "#score", "Score 20")
        wait_until(driver, lambda: not find_element(driver, "#loading").is_displayed())
        find_element(driver, '[data-action="hint"]').click()
        wait_for_text(driver, "#feedback", "Hint")
        click_pairs(WINNING_LINE[10:])
        wait_for_text(driver, "#fact", "Your first win")
        # Only WebKit, Safari's engine, gets the advice on preventing storage eviction.
        message_text = find_element(driver, "#messages").get_property("innerText")
        assert ("Add to Dock" in message_text) == (name == "webkit")
