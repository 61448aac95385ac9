"""The served page in Firefox and WebKit: `python run.py test -m browsers`."""

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from support.helpers import LOSING_LINE, WINNING_LINE, add_server_key
from support.other_browsers import (
    BROWSERS,
    find_element,
    find_exposed_card,
    wait_for_text,
    wait_until,
)

pytestmark = pytest.mark.browsers


@pytest.fixture(scope="module", params=BROWSERS)
def driver(request):
    with BROWSERS[request.param]() as driver:
        yield driver


@pytest.fixture
def open_deal(driver, served_url):
    def open_page(number, size=(1200, 800)):
        driver.set_window_size(*size)
        driver.get(add_server_key(f"{served_url}?deal={number}"))
        wait_for_text(driver, "#title", str(number))
        wait_until(driver, lambda: driver.execute_script("return !document.getAnimations().length"))

    yield open_page
    driver.get("about:blank")


def click_pairs(driver, pairs):
    for pair in pairs:
        for card in pair:
            find_exposed_card(driver, card).click()


def press_keys(driver, *keys):
    ActionChains(driver).send_keys(*keys).perform()


def test_game_can_be_won_by_clicking_across_a_reload(driver, open_deal):
    open_deal(100001)
    click_pairs(driver, WINNING_LINE[:10])
    wait_for_text(driver, "#score", "Score 20")
    driver.refresh()
    wait_for_text(driver, "#score", "Score 20")
    click_pairs(driver, WINNING_LINE[10:])
    wait_for_text(driver, "#headline", "You won")


def test_a_win_by_dragging_selects_no_text(driver, open_deal):
    open_deal(100001)
    for first_card, second_card in WINNING_LINE:
        drag = ActionChains(driver, duration=20)
        drag.drag_and_drop(
            find_exposed_card(driver, first_card), find_exposed_card(driver, second_card)
        ).perform()
    wait_for_text(driver, "#headline", "You won")
    assert driver.execute_script("return getSelection().toString()") == ""


def test_lost_game_renders_proof_arrows_and_a_review(driver, open_deal):
    open_deal(26)
    click_pairs(driver, LOSING_LINE)
    find_element(driver, '#action-buttons [data-action="why"]').click()
    find_element(driver, "#arrows .arrow")
    assert driver.execute_script("return document.querySelector('.arrow').getBBox().width") > 0
    press_keys(driver, Keys.ESCAPE, "v")
    wait_for_text(driver, "#choices", "Losing")


@pytest.mark.parametrize("size", [(1200, 800), (447, 800)])
def test_each_dialog_opens_fits_and_closes(driver, open_deal, size):
    open_deal(100001, size)
    click_pairs(driver, WINNING_LINE[:1])

    def open_from_menu(selector):
        find_element(driver, "#menu").click()
        find_element(driver, f"dialog[open] {selector}").click()

    openers = {key: lambda key=key: press_keys(driver, key) for key in "dta?"}
    openers["menu"] = lambda: find_element(driver, "#menu").click()
    openers["share"] = lambda: open_from_menu('[data-action="share"]')
    openers["settings"] = lambda: open_from_menu('[data-action="settings"]')
    dialog_texts = set()
    for name, open_dialog in openers.items():
        open_dialog()
        dialog = find_element(
            driver, "dialog[open]" + ("" if name == "menu" else ":not(#menu-dialog)")
        )
        find_element(driver, "dialog[open] > .dialog-content > *")
        dialog_texts.add(dialog.get_property("innerText"))
        assert dialog.get_property("scrollWidth") <= dialog.get_property("clientWidth"), name
        press_keys(driver, Keys.ESCAPE)
        wait_until(driver, lambda: not driver.find_elements(By.CSS_SELECTOR, "dialog[open]"))
    assert len(dialog_texts) == len(openers)
