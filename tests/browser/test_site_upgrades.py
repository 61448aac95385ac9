"""Upgrades of the static site from earlier releases, which are built from the git history."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.browser import (
    click_pairs,
    expect_score,
    list_visible_cards,
    play_pairs,
    wait_until_idle,
)
from support.helpers import WINNING_LINE
from support.hosts import wait_until_release_is_active

pytestmark = [pytest.mark.site, pytest.mark.slow]

RELEASE_COMMITS = {"1.2.0": "99b1afb", "1.3.0": "1e29dfd"}
REPOSITORY = Path(__file__).parents[2]
# As in service-worker.js.
RELOAD_DELAY_MS = 1000
SEND_REQUEST = "async (request) => (await import('./request-queue.js')).sendRequest(request)"
# The module names and protocol of releases 1.2 and 1.3, which `support.browser` cannot drive.
SEND_LEGACY_REQUESTS = """async (requests) => {
  await import("./main.js");
  const queue = await import("./queue.js");
  for (const request of requests) await queue.send(request);
  do await queue.send({ action: "look" });
  while (queue.view.thinking);
}"""
START_LEGACY_TASK = "async () => (await import('./engine.js')).ask({ action: 'think' }, true)"


@pytest.fixture(scope="module", params=RELEASE_COMMITS)
def old_site(request, tmp_path_factory):
    directory = tmp_path_factory.mktemp("old-release")
    command = ["git", "archive", RELEASE_COMMITS[request.param], "src"]
    archive = subprocess.check_output(command, cwd=REPOSITORY)
    with tarfile.open(fileobj=io.BytesIO(archive)) as source:
        source.extractall(directory)
    subprocess.run(
        [sys.executable, "-m", "gaygordons", "site", directory / "site"],
        env={**os.environ, "PYTHONPATH": str(directory / "src")},
        check=True,
    )
    return directory / "site"


def send_legacy_requests(page, *requests):
    """Send `requests` in a tab of an old release, and wait until it is idle."""
    page.wait_for_selector("[data-card]", state="attached")
    page.evaluate(SEND_LEGACY_REQUESTS, list(requests))


def get_release_name(site_directory):
    return next(site_directory.glob("release-*")).name


def expect_release(page, site_directory):
    expect(page.locator("base")).to_have_attribute("href", f"{get_release_name(site_directory)}/")


@pytest.mark.parametrize("bypasses_worker", [False, True], ids=["normal start", "hard reload"])
def test_an_old_tab_is_reloaded_and_saves_its_win_when_the_new_release_starts(
    visit, file_host, old_site, bypasses_worker
):
    new_site, file_host.directory = file_host.directory, old_site
    # The tab's initial URL names a deal that is no longer the current game.
    old_tab = visit("?deal=26", wait_until_ready=send_legacy_requests)
    old_tab.wait_for_function("() => navigator.serviceWorker.controller")
    send_legacy_requests(
        old_tab,
        {"action": "deal", "number": "100001", "rules": "standard"},
        *({"action": "play", "pair": list(pair)} for pair in WINNING_LINE[:3]),
    )
    # This starts the second worker while its files are on the host.
    old_tab.evaluate(START_LEGACY_TASK)
    new_tab = old_tab.context.new_page()
    new_tab.goto(f"{file_host.url}icons/icon.svg")
    other_document = old_tab.context.new_page()
    other_document.goto(f"{file_host.url}icons/icon.svg")

    file_host.directory = new_site
    if bypasses_worker:
        cdp_session = new_tab.context.new_cdp_session(new_tab)
        cdp_session.send("Network.enable")
        cdp_session.send("Network.setBypassServiceWorker", {"bypass": True})
    else:
        old_tab.evaluate("async () => void (await (await navigator.serviceWorker.ready).update())")
        wait_until_release_is_active(old_tab, get_release_name(new_site))
        expect_release(old_tab, old_site)
    new_tab.goto(file_host.url)
    expect_release(new_tab, new_site)
    new_tab.evaluate("window.wasNotReloaded = true")
    wait_until_idle(new_tab)
    if bypasses_worker:
        wait_until_release_is_active(new_tab, get_release_name(new_site))

    expect_release(old_tab, new_site)
    wait_until_idle(old_tab)
    expect(old_tab.locator("#title-text")).to_contain_text("100001")
    expect_score(old_tab, 6)
    play_pairs(old_tab, WINNING_LINE[3:])
    assert new_tab.evaluate(SEND_REQUEST, {"action": "record"})["record"]["total"]["won"] == 1
    assert new_tab.evaluate("window.wasNotReloaded")
    assert other_document.url.endswith("icon.svg")


def test_moves_queued_by_an_old_release_are_replayed_and_its_preview_is_not_rendered(
    visit, file_host, old_site
):
    new_site, file_host.directory = file_host.directory, old_site
    page = visit(wait_until_ready=send_legacy_requests, service_workers="block")
    send_legacy_requests(page, {"action": "play", "pair": list(WINNING_LINE[0])})
    with file_host.block_file("worker.js"):
        page.goto(file_host.url)
        expect_score(page, 2)
        click_pairs(page, WINNING_LINE[1:3])
        expect_score(page, 6)
        page.goto("about:blank")
        file_host.directory = new_site
        # The query bypasses the HTTP cache.
        page.goto(f"{file_host.url}?ref=upgrade")
        expect_release(page, new_site)
        expect(page.locator("#feedback")).to_contain_text("Your game will open once")
        assert list_visible_cards(page) == []
    wait_until_idle(page)
    expect_score(page, 6)
    assert page.evaluate(SEND_REQUEST, {"action": "record"})["record"]["total"]["played"] == 1


def test_a_tab_of_the_current_release_is_not_reloaded_after_a_worker_restart(visit):
    first_tab = visit("?puzzle=12")
    first_tab.wait_for_function("() => navigator.serviceWorker.controller")
    while not first_tab.evaluate("async () => (await navigator.locks.query()).held.length"):
        first_tab.wait_for_timeout(50)
    first_tab.evaluate("window.wasNotReloaded = true")
    cdp_session = first_tab.context.new_cdp_session(first_tab)
    cdp_session.send("ServiceWorker.enable")
    cdp_session.send("ServiceWorker.stopAllWorkers")
    visit("", same_context_as=first_tab).wait_for_timeout(2 * RELOAD_DELAY_MS)
    assert first_tab.evaluate("window.wasNotReloaded")
