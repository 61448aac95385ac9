"""The site's behaviour on Apple devices, emulated in Chromium."""

import json

import pytest
from playwright.sync_api import expect
from support.browser import expect_score, locate_button, play_pairs, send_request, wait_until_idle
from support.driver import make_small_game
from support.helpers import LOSING_LINE, WINNING_LINE, run_cli

from gaygordons import solve
from gaygordons.core.text.writer import write_game

pytestmark = [pytest.mark.site, pytest.mark.slow]

MAC_USER_AGENT = (
    "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Safari/605.1.15"
)
IPHONE_USER_AGENT = (
    "Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) AppleWebKit/605.1.15 Safari/604.1"
)
DEVICES = {
    "Mac": (MAC_USER_AGENT, 0),
    "iPad": (MAC_USER_AGENT, 5),
    "iPhone": (IPHONE_USER_AGENT, 5),
}

EMULATE_SAFARI = """
Object.defineProperty(navigator, "vendor", {{ value: "Apple Computer, Inc." }});
Object.defineProperty(navigator, "maxTouchPoints", {{ value: {touch_point_count} }});
navigator.standalone = {is_installed};
window.persistCallCount = 0;
navigator.storage.persist = async () => window.persistCallCount++;
"""
# Prepended to worker.js. Pyodide's wasm-gc modules are its small modules with a named export.
# The other small modules each export one function, named "f".
SPY_ON_WASM_GC = """
self.usedGc = [];
const recordGcUse = (module) => {
  const names = WebAssembly.Module.exports(module).map(({ name }) => name);
  if (names.length < 10 && names.some((name) => name !== "f")) usedGc.push(names);
};
for (const name of ["Instance", "instantiate"]) {
  WebAssembly[name] = new Proxy(WebAssembly[name], {
    construct: (target, args) => (recordGcUse(args[0]), new target(...args)),
    apply: (target, _, args) => (recordGcUse(args[0]), target(...args)),
  });
}
"""
STORE_BACKUP = """async () => {
  window.backup = await (await import("./transport.js")).fetchBackup();
}"""
RESTORE_BACKUP = """async (isValid) =>
  (await import("./transport.js")).restoreBackup(isValid ? backup : new Blob(["text"]))"""


@pytest.fixture
def open_on_device(browser, base_url):
    with browser.new_context(reduced_motion="reduce", service_workers="block") as context:

        def open_page(device, is_installed=False):
            user_agent, touch_point_count = DEVICES[device]
            page = context.new_page()
            context.new_cdp_session(page).send(
                "Network.setUserAgentOverride", {"userAgent": user_agent}
            )
            page.add_init_script(
                EMULATE_SAFARI.format(
                    touch_point_count=touch_point_count, is_installed=int(is_installed)
                )
            )
            page.route("**/worker.js", inject_gc_spy)
            page.goto(f"{base_url}?deal=100001")
            wait_until_idle(page)
            return page

        yield open_page


def inject_gc_spy(route):
    response = route.fetch()
    route.fulfill(response=response, body=SPY_ON_WASM_GC + response.text())


@pytest.mark.parametrize(
    ("device", "gc_module_count", "expected_notice"),
    [("Mac", 2, "Add to Dock, under File"), ("iPad", 0, "Add to Home Screen, under Share")],
)
def test_ipad_and_mac_get_their_own_wasm_gc_setting_and_install_notice(
    open_on_device, device, gc_module_count, expected_notice
):
    page = open_on_device(device)
    assert len(page.workers[0].evaluate("usedGc")) == gc_module_count
    assert page.evaluate("window.persistCallCount") == 0
    play_pairs(page, WINNING_LINE)
    headline, notice = page.locator("#headline"), page.locator("#notice")
    expect(page.locator("#stars")).to_be_visible()
    expect(notice).to_contain_text(expected_notice)
    assert headline.bounding_box()["y"] < notice.bounding_box()["y"]
    assert page.evaluate("window.persistCallCount") == 1


def test_the_backup_reminder_follows_the_count_of_games_since_the_last_backup(open_on_device):
    def is_reminder_shown_after_win(number):
        send_request(page, action="open_text", text=write_game(make_small_game(number)), rules="")
        play_pairs(page, solve(make_small_game(number).start).solution)
        expect(locate_button(page, "Next deal")).to_be_visible()
        return "Safari erases" in page.inner_text("#notice")

    page = open_on_device("iPhone")
    assert [is_reminder_shown_after_win(number) for number in range(3)] == [True, False, True]
    with page.expect_download():
        locate_button(page, "Back up").click()
    page.keyboard.press("Escape")
    assert [number for number in range(3, 13) if is_reminder_shown_after_win(number)] == [12]


@pytest.mark.parametrize("operation", ["restore", "erase"])
def test_restore_and_erase_reset_the_count_of_the_backup_reminder(open_on_device, operation):
    page = open_on_device("iPhone")
    page.evaluate(STORE_BACKUP)
    get_play_count = "JSON.parse(localStorage['gaygordons backup reminder']).playCount ?? 0"
    play_pairs(page, WINNING_LINE[:1])
    assert page.evaluate(get_play_count) == 1
    assert page.evaluate(RESTORE_BACKUP, False)["rejection"]
    assert page.evaluate(get_play_count) == 1
    if operation == "restore":
        page.evaluate(RESTORE_BACKUP, True)
    else:
        send_request(page, action="reset")
    assert page.evaluate(get_play_count) == 0


def test_lost_and_abandoned_games_and_puzzles_count_toward_the_backup_reminder(open_on_device):
    page = open_on_device("iPhone")
    notice = page.locator("#notice")
    send_request(page, action="deal", number="26", rules="standard")
    play_pairs(page, LOSING_LINE)
    expect(locate_button(page, "Warn me")).to_be_visible()
    send_request(page, action="execute", name="undo")
    play_pairs(page, LOSING_LINE[-1:])
    expect(notice).to_contain_text("Safari erases")
    expect(locate_button(page, "Back up")).to_be_visible()
    send_request(page, action="deal", number="100001", rules="standard")
    play_pairs(page, WINNING_LINE[:1])
    expect(notice).to_be_empty()
    send_request(page, action="puzzle", number=1)
    play_pairs(page, json.loads(run_cli("puzzle", 1, "--json").stdout)["winning"][:1])
    expect(page.locator("#headline")).to_have_text("Solved!")
    expect(notice).to_contain_text("Safari erases")


def test_installed_iphone_app_uses_no_wasm_gc_and_shows_no_install_notice(open_on_device):
    page = open_on_device("iPhone", is_installed=True)
    send_request(page, action="execute", name="hint")
    expect(page.locator("#feedback")).to_contain_text("Hint")
    play_pairs(page, WINNING_LINE)
    expect_score(page, 52)
    assert [worker.evaluate("usedGc") for worker in page.workers] == [[], []]
    expect(page.locator("#notice")).to_be_empty()
