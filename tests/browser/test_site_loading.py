"""The static site while Python is still loading."""

import re
from datetime import date

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    expect_score,
    list_visible_cards,
    locate_button,
    locate_selected_cards,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.helpers import LOSING_LINE, WINNING_LINE
from support.hosts import publish_next_release

from gaygordons import deal, solve
from gaygordons.core.rules import STANDARD
from gaygordons.solver.catalog.finder import daily_deal

pytestmark = pytest.mark.site

WASM = "pyodide.asm.wasm"
DEFERRED_NOTICE = "will follow once the game has loaded"
START_TIME = 1_750_000_000
SET_HIDDEN = """(isHidden) => {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
RECORD_RESULT_STATES = """() => {
  const coach = document.querySelector("#coach");
  window.resultStates = new Set();
  new MutationObserver(() => resultStates.add(coach.classList.contains("result")))
    .observe(document.body, { attributes: true, subtree: true });
}"""


@pytest.fixture
def page(blank_page, file_host):
    # A service worker would serve a second load from its cache, so `block_file` could not block it.
    file_host.missing_files.add("service-worker.js")
    blank_page.clock.install(time=START_TIME)
    errors = []
    blank_page.context.on("weberror", lambda web_error: errors.append(web_error.error))
    yield blank_page
    assert errors == []


def solve_current_deal(page):
    expect(page.locator("#title-text")).to_contain_text("Deal ")
    return solve(deal(re.search(r"\d+", page.inner_text("#title-text"))[0])).solution


def fetch_totals(page):
    wait_until_idle(page)
    return page.evaluate(
        "async () => (await (await import('./request-queue.js')).sendRequest("
        "{ action: 'record' })).record.total"
    )


def test_pairs_and_undo_apply_immediately_and_deferred_actions_do_not_block_them(page, file_host):
    with file_host.block_file("worker.js"):
        page.goto(f"{file_host.url}?utm_source=letter&igshid=abc")
        solution = solve_current_deal(page)
        expect(page.locator("#progress")).to_be_visible()
        locate_button(page, "Hint").click()
        expect(page.locator("#notice")).to_contain_text(DEFERRED_NOTICE)
        page.keyboard.press("n")
        click_pairs(page, solution[:2])
        expect_score(page, 4)
        expect(page.locator("#notice")).to_be_empty()
        locate_button(page, "Undo").click()
        expect_score(page, 2)
        assert len(list_visible_cards(page)) == 50
        page.keyboard.press("?")
        expect(page.get_by_role("dialog")).to_contain_text("Jack")
        page.reload()
        expect_score(page, 2)
        locate_button(page, "Hint").click()
        page.click(f'[data-card="{solution[1][0]}"]')

    # The later moves cancelled the deferred hints and new deal. The card is still selected.
    wait_until_idle(page)
    expect(page.locator("#progress")).to_be_hidden()
    expect(page.locator("#notice")).to_be_empty()
    expect(locate_selected_cards(page)).to_have_count(1)
    play_pairs(page, solution[1:])
    total = fetch_totals(page)
    assert total["played"] == 1
    assert total["won_unaided"] == 1
    assert total["won_clean"] == 0


@pytest.mark.slow
def test_planning_while_python_loads_crosses_off_cards_and_removes_none(page, file_host):
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        solution = solve_current_deal(page)
        locate_button(page, "Plan").click()
        click_pairs(page, solution[:1])
        expect(page.locator(".faded")).to_have_count(2)
    wait_until_idle(page)
    expect(page.locator(".faded")).to_have_count(2)
    expect_score(page, 0)


def test_win_across_two_loading_tabs_is_recorded_as_one_game_with_its_elapsed_time(page, file_host):
    page.clock.pause_at(START_TIME + 3600)
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        solution = solve_current_deal(page)
        click_pairs(page, solution[:2])
        page.clock.run_for(20_000)
        page.keyboard.press("u")
        second_tab = page.context.new_page()
        second_tab.goto(file_host.url)
        expect_score(second_tab, 2)
        second_tab.clock.run_for(22_000)
        click_pairs(second_tab, solution[1:])
        expect(second_tab.locator("#headline")).to_have_text("You won!")
        page.clock.resume()
        expect(second_tab.locator("#live-region")).to_contain_text("You won!")
    for tab in page, second_tab:
        total = fetch_totals(tab)
        assert total["played"] == 1
        assert total["won"] == 1
        assert total["best_time"] == 42
    expect(page.locator("#notice")).to_contain_text("had changed")
    assert page.evaluate("JSON.parse(localStorage['gaygordons last view']).steps.length") == 1


def test_time_between_pending_moves_follows_the_rule_of_the_game_clock(page, file_host):
    def time_next_move():
        page.clock.run_for(3000)
        click_pairs(page, [next(moves)])
        return page.evaluate("JSON.parse(localStorage['gaygordons last view']).steps.at(-1)")

    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        moves = iter(solve_current_deal(page))
        page.clock.pause_at(START_TIME + 3600)
        previous_step = time_next_move()

        page.clock.set_system_time(START_TIME - 3600)
        step = time_next_move()
        assert step["seconds"] == 3, "a change of the system clock"
        assert step["made"] - previous_step["made"] == pytest.approx(3)

        page.clock.fast_forward(120_000)
        assert time_next_move()["seconds"] == 3, "sleep"

        page.evaluate(SET_HIDDEN, True)
        page.clock.run_for(20_000)
        page.evaluate(SET_HIDDEN, False)
        assert time_next_move()["seconds"] == 3, "a hidden page"

        page.keyboard.press("?")
        expect(page.get_by_role("dialog")).to_be_visible()
        page.clock.run_for(20_000)
        page.keyboard.press("Escape")
        assert time_next_move()["seconds"] == 3, "an open dialog"

        page.clock.run_for(400_000)
        assert time_next_move()["seconds"] == pytest.approx(300), "no input"


@pytest.mark.slow
def test_result_card_stays_visible_when_python_starts(page, file_host):
    page.goto(f"{file_host.url}?deal=100001")
    play_pairs(page, WINNING_LINE)
    expect(page.locator("#stars")).to_be_visible()
    with file_host.block_file("worker.js"):
        page.reload()
        expect(page.locator("#stars")).to_be_visible()
        page.evaluate(RECORD_RESULT_STATES)
    wait_until_idle(page)
    assert page.evaluate("[...resultStates]") == [True]
    send_request(page, action="execute", name="undo")
    expect(page.locator("#stars")).to_be_hidden()


@pytest.mark.slow
def test_preview_after_a_reload_during_the_demo_has_no_stop_button(page, file_host):
    page.goto(f"{file_host.url}?deal=100001")
    send_request(page, action="execute", name="show")
    expect(locate_button(page, "Stop")).to_be_visible()
    wait_until_idle(page)
    with file_host.block_file("worker.js"):
        page.reload()
        expect(page.locator("#title-text")).to_contain_text("100001")
        assert locate_button(page, "Stop").count() == 0


@pytest.mark.slow
def test_undo_of_stored_moves_while_loading_persists_after_the_tab_closes(page, file_host):
    page.goto(f"{file_host.url}?deal=26")
    play_pairs(page, LOSING_LINE[:-1])
    stored_score = 2 * len(LOSING_LINE) - 2
    with file_host.block_file("worker.js"):
        page.reload()
        click_pairs(page, LOSING_LINE[-1:])
        expect(page.locator("#headline")).to_contain_text("No more pairs")
        page.keyboard.type("uuu")
        expect_score(page, stored_score - 4)
        click_pairs(page, LOSING_LINE[-3:-2])
        second_tab = page.context.new_page()
        page.close()
        second_tab.goto(file_host.url)
        expect_score(second_tab, stored_score - 2)
        locate_button(second_tab, "Hint").click()
    expect(second_tab.locator("#feedback")).to_contain_text(re.compile("Hint|no longer winnable"))
    assert fetch_totals(second_tab)["played"] == 1
    expect_score(second_tab, stored_score - 2)


@pytest.mark.slow
def test_daily_reloaded_during_an_explanation_remains_the_daily(page, file_host):
    position = deal(daily_deal(date(2024, 2, 29), STANDARD))
    safe_moves = solve(position).solution[:1]
    page.goto(f"{file_host.url}?daily=2024-02-29")
    play_pairs(page, safe_moves)
    position = position.play(*safe_moves[0])
    while solve(position).winnable:
        last_pair = position.legal_pairs()[0]
        last_winnable, position = position, position.play(*last_pair)
        play_pairs(page, [last_pair])
    # The explanation's last page undoes the losing move.
    send_request(page, action="execute", name="why")
    while locate_button(page, "Next").count():
        send_request(page, action="execute", name="next")
    with file_host.block_file("worker.js"):
        page.reload()
        click_pairs(page, solve(last_winnable).solution[:1])
    assert fetch_totals(page)["played"] == 1
    expect_score(page, last_winnable.score + 2)
    expect(page.locator("#title-text")).to_contain_text("29 February")


@pytest.mark.slow
def test_first_screen_button_is_deferred_until_python_starts(page, file_host):
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        page.click('[data-action="teach"]')
        expect(page.locator("#notice")).to_contain_text(DEFERRED_NOTICE)
    expect(page).to_have_url(re.compile("lesson=0-1"))


@pytest.mark.slow
def test_full_local_storage_shows_a_notice_and_pending_moves_are_still_saved(page, file_host):
    page.add_init_script(
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }"
    )
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        click_pairs(page, solve_current_deal(page)[:2])
        expect(page.locator("#notice")).to_contain_text("Keep this page open")
    assert fetch_totals(page)["played"] == 1
    expect_score(page, 4)
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.slow
def test_link_shows_a_loading_message_and_keeps_pending_moves(page, file_host):
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        click_pairs(page, solve_current_deal(page)[:1])
        page.goto(f"{file_host.url}?puzzle=12")
        expect(page.locator("#feedback")).to_contain_text("Your link will open once")
        assert list_visible_cards(page) == []
        locate_button(page, "How to play").click()
        expect(page.get_by_role("dialog")).to_contain_text("Jack")
        page.keyboard.press("Escape")
    expect(page.locator("#title-text")).to_contain_text("Puzzle 12")
    page.keyboard.press("Escape")
    expect_score(page, 2)


@pytest.mark.slow
def test_a_failed_download_shows_a_retry_button_and_keeps_the_move(page, file_host):
    retry_button = locate_button(page, "Try again")
    file_host.missing_files.add("game.zip")
    page.goto(file_host.url)
    expect(retry_button).to_be_visible()
    click_pairs(page, solve_current_deal(page)[:1])

    file_host.missing_files.remove("game.zip")
    file_host.truncated_files.add(WASM)
    with file_host.block_file(WASM):
        retry_button.press("Enter")
        expect(retry_button).to_be_hidden()
    expect(retry_button).to_be_visible()

    file_host.truncated_files.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    assert fetch_totals(page)["played"] == 1


@pytest.mark.slow
def test_release_published_while_loading_reloads_the_page_with_its_pending_moves(
    page, file_host, tmp_path
):
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        click_pairs(page, solve_current_deal(page)[:2])
        publish_next_release(file_host, tmp_path)
    expect(page.locator("body.next")).to_be_visible()
    assert fetch_totals(page)["played"] == 1
    expect_score(page, 4)


# Queues requests to Python's worker until `releaseRequests()` is called.
HOLD_REQUESTS = """
const { postMessage } = Worker.prototype;
window.heldRequests = [];
Worker.prototype.postMessage = function (message) {
  if (message.name === "handle_request") heldRequests.push(() => postMessage.call(this, message));
  else postMessage.call(this, message);
};
window.releaseRequests = () => {
  Worker.prototype.postMessage = postMessage;
  for (const send of heldRequests) send();
};
"""


@pytest.mark.slow
@pytest.mark.parametrize("should_reload", [True, False], ids=["reload", "no reload"])
def test_pair_played_before_the_first_response_is_saved(page, file_host, should_reload):
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        solution = solve_current_deal(page)
        click_pairs(page, solution[:1])
        page.evaluate(f"() => {{ {HOLD_REQUESTS} }}")
    page.wait_for_function("() => heldRequests.length")
    click_pairs(page, solution[1:2])
    expect_score(page, 4)
    if should_reload:
        page.reload()
    else:
        page.evaluate("releaseRequests()")
    wait_until_idle(page)
    expect_score(page, 4)
    expect(page.locator("#notice")).to_be_empty()


@pytest.mark.slow
def test_a_second_loading_tab_does_not_replay_a_move_that_the_first_has_undone(page, file_host):
    second_tab, held_routes = page.context.new_page(), []
    second_tab.route("**/worker.js", lambda route: held_routes.append(route))
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        click_pairs(page, solve_current_deal(page)[:1])
        second_tab.goto(file_host.url)
        expect_score(second_tab, 2)
    send_request(page, action="execute", name="undo")
    expect_score(page, 0)
    held_routes[0].continue_()
    wait_until_idle(second_tab)
    expect_score(second_tab, 0)
