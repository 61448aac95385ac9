"""The static site: startup, offline play and upgrades."""

from typing import get_args

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    expect_score,
    list_visible_cards,
    locate_button,
    open_menu_entry,
    play_pairs,
    send_request,
    wait_until_idle,
)
from support.helpers import CASES, LOSING_LINE, WINNING_LINE, get_case_rules, load_cases
from support.hosts import publish_next_release, wait_until_release_is_active

from gaygordons.play.view.types import Action

pytestmark = pytest.mark.site

WASM = "pyodide.asm.wasm"
LIST_CACHED_RELEASES = "async () => (await caches.keys()).map((name) => name.split(' ').pop())"
HAS_FETCHED = """(names) => names.every((name) =>
  performance.getEntriesByType("resource").some((entry) => entry.name.endsWith(`/${name}`)))"""


def wait_for_service_worker(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")


@pytest.mark.slow
def test_after_one_visit_a_game_is_won_offline_with_the_coach(visit, file_host):
    first_tab = visit("")
    wait_for_service_worker(first_tab)
    assert [name for name, _ in file_host.sent_files].count(WASM) == 1
    file_host.is_offline = True
    first_tab.context.new_cdp_session(first_tab).send("Network.clearBrowserCache")
    page = visit("?deal=100001", same_context_as=first_tab)
    first_tab.close()
    send_request(page, action="execute", name="hint")
    expect(page.locator("#feedback")).to_contain_text("Hint:")
    play_pairs(page, WINNING_LINE[:-1])
    click_pairs(page, WINNING_LINE[-1:])
    expect(page.locator("#headline")).to_contain_text("You won")


def fetch_update(page):
    """Update the service worker, and return its state: "installed" or "redundant"."""
    return page.evaluate(
        """async () => {
          const registration = await navigator.serviceWorker.ready;
          await registration.update();
          const worker = registration.installing;
          if (worker?.state === "installing")
            await new Promise((resolve) => (worker.onstatechange = resolve));
          return worker?.state;
        }"""
    )


@pytest.mark.slow
def test_upgrade_is_atomic_and_does_not_affect_an_open_page(visit, file_host, tmp_path):
    page = visit()
    wait_for_service_worker(page)
    play_pairs(page, WINNING_LINE[:1])
    new_release = publish_next_release(file_host, tmp_path)

    file_host.missing_files.add("game.zip")
    assert fetch_update(page) == "redundant"
    page.reload()
    play_pairs(page, WINNING_LINE[1:2])
    expect_score(page, 4)
    assert page.locator("body.next").count() == 0

    file_host.missing_files.clear()
    # The reload started its own update, which may still be in progress and fail.
    if fetch_update(page) != "installed":
        fetch_update(page)
    wait_until_release_is_active(page, new_release)
    file_host.is_offline = True
    # The open page keeps its own release, which the host no longer has.
    assert "next" not in page.evaluate("async () => (await fetch('main.js')).text()")
    play_pairs(page, WINNING_LINE[2:3])
    assert page.locator("body.next").count() == 0

    page.reload()
    expect(page.locator("body.next")).to_be_visible()
    play_pairs(page, WINNING_LINE[3:4])
    expect_score(page, 8)
    while page.evaluate(LIST_CACHED_RELEASES) != [new_release]:
        page.wait_for_timeout(50)


@pytest.mark.slow
def test_dialogs_open_after_an_upgrade_removes_the_files_of_the_open_page(
    visit, file_host, tmp_path
):
    page = visit()
    wait_for_service_worker(page)
    # Start the second worker now, while its files are still on the host.
    send_request(page, action="execute", name="hint")
    scripts = [file.name for file in file_host.directory.glob("release-*/dialogs/*.js")]
    new_release = publish_next_release(file_host, tmp_path)
    fetch_update(page)
    wait_until_release_is_active(page, new_release)
    page.wait_for_function(HAS_FETCHED, arg=scripts)

    # Chromium bypasses a service worker that is activated while it is stopped.
    cdp_session = page.context.new_cdp_session(page)
    cdp_session.send("Network.enable")
    cdp_session.send("Network.setBypassServiceWorker", {"bypass": True})
    cdp_session.send("Network.clearBrowserCache")
    for label, text in (("Learn", "Lessons"), ("My games", "Back up"), ("Share", "Copy")):
        expect(open_menu_entry(page, label)).to_contain_text(text)
        page.keyboard.press("Escape")


@pytest.mark.slow
def test_new_release_is_fetched_on_the_first_reload_and_runs_on_the_second(
    visit, file_host, tmp_path
):
    page = visit()
    wait_for_service_worker(page)
    new_release = publish_next_release(file_host, tmp_path)
    page.reload()
    wait_until_release_is_active(page, new_release)
    assert page.locator("body.next").count() == 0
    page.reload()
    expect(page.locator("body.next")).to_be_visible()


@pytest.mark.slow
@pytest.mark.parametrize("with_new_release", [False, True])
def test_one_online_visit_repopulates_deleted_caches(visit, file_host, tmp_path, with_new_release):
    page = visit()
    wait_for_service_worker(page)
    play_pairs(page, WINNING_LINE[:1])
    page.evaluate(
        "async () => Promise.all((await caches.keys()).map((name) => caches.delete(name)))"
    )
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    if with_new_release:
        publish_next_release(file_host, tmp_path)
    page.reload()
    wait_until_idle(page)
    wait_until_release_is_active(page, next(file_host.directory.glob("release-*")).name)

    file_host.is_offline = True
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    play_pairs(page, WINNING_LINE[1:2])
    expect_score(page, 4)


@pytest.mark.slow
def test_cache_errors_fall_back_to_the_network(visit):
    page = visit()
    wait_for_service_worker(page)
    (worker,) = page.context.service_workers
    worker.evaluate(
        "void (caches.open = caches.match = () => Promise.reject(new DOMException('', 'Unknown')))"
    )
    page.reload()
    play_pairs(page, WINNING_LINE[:1])
    expect_score(page, 2)


@pytest.mark.slow
def test_hint_works_if_a_release_is_published_during_the_first_download(
    blank_page, file_host, tmp_path
):
    page = blank_page
    with file_host.block_file(WASM):
        page.goto(f"{file_host.url}?deal=100001")
        while "game.zip" not in dict(file_host.sent_files):
            page.wait_for_timeout(50)
        publish_next_release(file_host, tmp_path)
    wait_until_idle(page)
    locate_button(page, "Hint").click()
    expect(page.locator("#feedback")).to_contain_text("Hint")


SEND_REQUESTS = """async (requests) => {
  const { callApi } = await import("./transport.js");
  const views = [];
  for (const request of requests) {
    let { view } = await callApi(request, true);
    while (view?.task_id) {
      await callApi({ action: "run_task" }, true);
      ({ view } = await callApi({ action: "get_view" }, true));
    }
    views.push(view);
  }
  return views;
}"""


def fetch_deal_views(page, numbers_and_rules):
    requests = [
        {"action": "deal", "number": str(number), "rules": str(rules)}
        for number, rules in numbers_and_rules
    ]
    return page.evaluate(SEND_REQUESTS, requests)


@pytest.mark.slow
def test_deal_numbers_and_verdicts_agree_with_the_known_cases(visit):
    page, cases = visit(), load_cases("deals")
    views = fetch_deal_views(page, [(case["deal"], get_case_rules(case)) for case in cases])
    for view, case in zip(views, cases, strict=True):
        assert view["table"]["piles"] == case["piles"]
        assert view["table"]["reserve"] == case["reserve"]

    send_request(page, action="configure", settings={"live_status": True})
    for case in load_cases("verdicts"):
        is_winnable_list = "winnable" in case
        listed_deals = case["winnable" if is_winnable_list else "unwinnable"]
        unlisted_deals = [number for number in range(1, 60) if number not in listed_deals]
        verdicts = dict.fromkeys(listed_deals[:2], is_winnable_list)
        verdicts |= dict.fromkeys(unlisted_deals[:2], not is_winnable_list)
        views = fetch_deal_views(page, [(number, get_case_rules(case)) for number in verdicts])
        assert [view["status"]["winnable"] for view in views] == list(verdicts.values())


@pytest.mark.slow
def test_each_request_type_works_with_the_reduced_standard_library(visit):
    texts = [file.read_text("utf-8", "replace") for file in sorted(CASES.glob("layouts/*"))]
    texts += ["Deal: \u0661\u0662", "\u202e\x9b", "https://example.test/?puzzle=3", "9" * 5000]
    losing_requests = [{"action": "deal", "number": "26", "rules": ""}]
    losing_requests += [{"action": "play", "pair": list(pair)} for pair in LOSING_LINE]
    requests = [
        *({"action": "check_text", "text": text, "rules": ""} for text in texts),
        *(
            step
            for name in get_args(Action)
            for step in (*losing_requests, {"action": "execute", "name": name})
        ),
        *({"action": "deal", "rules": rules, "kind": "expert"} for rules in ("", "piles=5")),
        {"action": "start", "url_query": "daily=2024-02-29&rules=parlett"},
        {"action": "daily", "day": "2024-02-30"},
        {"action": "review_text", "text": "Deal: 26\nMoves: KH-QC", "rules": ""},
        {"action": "step", "step": 1},
        {"action": "select_card", "card": "9D"},
        {"action": "configure", "settings": {"theme": "dark"}},
        *({"action": action, "number": 2} for action in ("puzzle", "lesson")),
        *({"action": action, "game": 2} for action in ("review", "resume_game", "list_past_games")),
        *({"action": action} for action in ("open_mistake", "advance_demo", "record", "syllabus")),
        *({"action": action} for action in ("sharing", "reset")),
    ]
    # A missing module would raise in Python, which rejects the promise.
    assert len(visit().evaluate(SEND_REQUESTS, requests)) == len(requests)


@pytest.mark.slow
def test_blocked_task_worker_does_not_delay_moves(visit):
    page = visit()
    send_request(page, action="execute", name="hint")
    # Block the second worker, as a long search would.
    page.workers[1].evaluate("setTimeout(() => { for (;;); })")
    page.keyboard.press("l")
    click_pairs(page, WINNING_LINE[:2])
    expect_score(page, 4)
    expect(page.locator("#status")).to_be_empty()


@pytest.mark.slow
def test_url_with_moves_opens_them_and_the_base_url_is_the_sites(visit, file_host):
    page = visit("?deal=100001&rules=standard&moves=9D2C")
    wait_until_idle(page)
    assert len(list_visible_cards(page)) == 50
    assert page.url == file_host.url
    assert (
        page.evaluate("async () => (await import('./transport.js')).getBaseUrl()") == file_host.url
    )
