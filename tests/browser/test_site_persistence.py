"""The static site's saved games in browser storage."""

import base64
import gzip
import json
import os
import shutil
import signal
import sqlite3
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect
from support.browser import (
    click_pairs,
    expect_score,
    get_launch_options,
    locate_button,
    open_menu_entry,
    play_pairs,
    send_request,
    wait_for_python,
    wait_until_idle,
)
from support.helpers import CASES, LOSING_LINE, WINNING_LINE, run_cli
from support.hosts import BASE_PATH

pytestmark = pytest.mark.site


def call_api(page, **request):
    wait_for_python(page)
    return page.evaluate(
        "async (request) => (await import('./transport.js')).callApi(request, true)", request
    )


@pytest.mark.slow
def test_a_killed_browser_loses_no_acknowledged_move(browser, base_url, tmp_path):
    def launch_browser():
        profile = tmp_path / "profile"
        return browser.browser_type.launch_persistent_context(profile, **get_launch_options())

    killed_context = launch_browser()
    cdp_session = killed_context.browser.new_browser_cdp_session()
    page = killed_context.new_page()
    page.goto(f"{base_url}?deal=100001")
    wait_until_idle(page)
    process_ids = [
        process["id"] for process in cdp_session.send("SystemInfo.getProcessInfo")["processInfo"]
    ]
    for pair in WINNING_LINE[:5]:
        call_api(page, action="play", pair=list(pair))
    for process_id in process_ids:
        with suppress(ProcessLookupError):
            os.kill(process_id, getattr(signal, "SIGKILL", signal.SIGTERM))
    with suppress(Error):
        killed_context.close()

    with launch_browser() as restarted_context:
        page = restarted_context.new_page()
        page.goto(base_url)
        wait_until_idle(page)
        expect_score(page, 10)


# Plays the next pair of `solution` repeatedly. Resolves to the indexes of the accepted moves.
START_RACE = """(solution) => {
  window.race = (async () => {
    const { callApi } = await import("./transport.js");
    await new Promise((resolve) => (new BroadcastChannel("go").onmessage = resolve));
    const acceptedIndexes = [];
    for (let index = 0; index < solution.length; ) {
      const request = { action: "play", pair: solution[index] };
      const { view, rejection } = await callApi(request, true);
      if (!rejection) acceptedIndexes.push(index);
      index = view.score / 2;
      await new Promise((resolve) => setTimeout(resolve, rejection ? 0 : 40));
    }
    return acceptedIndexes;
  })();
}"""


@pytest.mark.slow
def test_two_racing_tabs_apply_each_move_once(visit):
    first_tab = visit()
    tabs = [first_tab, visit("", same_context_as=first_tab)]
    for tab in tabs:
        tab.evaluate(START_RACE, [list(pair) for pair in WINNING_LINE])
        wait_until_idle(tab)
    first_tab.evaluate("new BroadcastChannel('go').postMessage('')")
    first_moves, second_moves = (tab.evaluate("window.race") for tab in tabs)
    assert sorted(first_moves + second_moves) == list(range(26))
    assert first_moves
    assert second_moves
    for tab in tabs:
        assert call_api(tab, action="record")["record"]["total"]["won"] == 1
        expect(tab.locator("#notice")).to_be_empty()


@pytest.mark.slow
def test_play_continues_over_quota_and_is_saved_when_the_quota_is_raised(blank_page, base_url):
    page, origin = blank_page, {"origin": base_url.removesuffix(BASE_PATH)}
    page.goto(f"{base_url}icons/icon.svg")
    cdp_session = page.context.new_cdp_session(page)
    cdp_session.send("Storage.overrideQuotaForOrigin", {**origin, "quotaSize": 1})
    page.goto(f"{base_url}?deal=100001")
    play_pairs(page, WINNING_LINE[:3])
    expect(page.locator("#notice")).to_contain_text("storage is full")
    expect_score(page, 6)

    cdp_session.send("Storage.overrideQuotaForOrigin", origin)
    wait_until_idle(page)
    expect(page.locator("#notice")).to_be_empty()
    page.reload()
    wait_until_idle(page)
    expect_score(page, 6)


THROW_SECURITY_ERROR = "() => { throw new DOMException('', 'SecurityError'); }"


@pytest.mark.slow
def test_play_continues_with_storage_denied_and_does_not_overwrite_saved_games(visit):
    first_tab = visit()
    play_pairs(first_tab, WINNING_LINE[:3])
    first_tab.context.add_init_script(
        f"Object.defineProperty(window, 'localStorage', {{get: {THROW_SECURITY_ERROR}}})"
    )
    page = first_tab.context.new_page()
    first_tab.close()
    page.on("pageerror", visit.errors.append)
    page.on(
        "worker", lambda worker: worker.evaluate(f"void (indexedDB.open = {THROW_SECURITY_ERROR})")
    )
    page.goto(f"{first_tab.url}?deal=26")
    play_pairs(page, LOSING_LINE[:2])
    expect(page.locator("#notice")).to_contain_text("refuses to store")
    expect_score(page, 4)

    page.workers[0].evaluate("delete indexedDB.open")
    wait_until_idle(page)
    expect(page.locator("#notice")).to_contain_text("kept as a copy")
    expect(page.locator("#title-text")).to_contain_text("100001")
    expect_score(page, 6)


FETCH_BACKUP = """async (copy) => {
  const file = await (await import("./transport.js")).fetchBackup(copy);
  return new Uint8Array(await file.arrayBuffer()).toBase64();
}"""
RESTORE_BACKUP = """async (text) => {
  const file = new Blob([Uint8Array.fromBase64(text)]);
  return (await import("./transport.js")).restoreBackup(file);
}"""


@pytest.mark.slow
def test_a_backup_from_each_host_restores_in_the_other(visit, tmp_path):
    def restore_backup(content):
        return page.evaluate(RESTORE_BACKUP, base64.b64encode(content).decode())

    def count_wins_in_site_backup(copy):
        backup_path = tmp_path / "site.sqlite3"
        backup_path.write_bytes(base64.b64decode(page.evaluate(FETCH_BACKUP, copy)))
        assert run_cli("restore", backup_path, "--yes").returncode == 0
        return json.loads(run_cli("stats", "--json").stdout)["won"]

    run_cli("play", "--deal", 26, stdin=" ".join(LOSING_LINE[0]))
    run_cli("backup", tmp_path / "clone.sqlite3")
    page = visit()
    play_pairs(page, WINNING_LINE)
    assert count_wins_in_site_backup("") == 1
    with pytest.raises(Error, match="That copy has gone"):
        page.evaluate(FETCH_BACKUP, "replaced")

    assert "backup" in restore_backup(b"not a database" * 99)["rejection"]["text"]
    assert "restored" in restore_backup((tmp_path / "clone.sqlite3").read_bytes())["note"]
    wait_until_idle(page)
    expect(page.locator("#title-text")).to_have_text("Deal 26")
    expect_score(page, 2)
    assert count_wins_in_site_backup(list_copies(page)[0]["name"]) == 1

    # Pyodide has its own SQLite build, which must be able to migrate format 1.
    assert "restored" in restore_backup((CASES / "version-1.sqlite3").read_bytes())["note"]
    run_cli("restore", shutil.copy(CASES / "version-1.sqlite3", tmp_path), "--yes")
    played = json.loads(run_cli("stats", "--json").stdout)["played"]
    assert call_api(page, action="record")["record"]["total"]["played"] == played > 1


RUN_STORE_REQUEST = """async (value) => {
  const awaitRequest = (request) =>
    new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const openRequest = indexedDB.open("gaygordons");
  openRequest.onupgradeneeded = () => openRequest.result.createObjectStore("files");
  const database = await awaitRequest(openRequest);
  const store = database.transaction("files", "readwrite").objectStore("files");
  const result = await awaitRequest(SCRIPT);
  database.close();
  return result;
}"""
PUT_WHOLE_FILES = """Object.entries(value).map(([path, file]) =>
  store.put(file.content ? { ...file, content: Uint8Array.fromBase64(file.content) } : file, path)
).at(-1)"""


def run_store_request(page, script, value=None):
    return page.evaluate(RUN_STORE_REQUEST.replace("SCRIPT", script), value)


def count_wins(page):
    return call_api(page, action="record")["record"]["total"]["won"]


def list_copies(page):
    return call_api(page, action="record")["copies"]


def restore_only_copy(page):
    (copy,) = list_copies(page)
    assert (
        page.evaluate(RESTORE_BACKUP, page.evaluate(FETCH_BACKUP, copy["name"]))["rejection"]
        is None
    )


@pytest.mark.slow
def test_storage_of_release_1_1_is_migrated_without_loss(blank_page, base_url):
    """The fixture is a dump of release 1.1's storage in Chromium, with files in base64."""
    page = blank_page
    stored = json.loads(gzip.decompress((CASES / "browser-1.1.json.gz").read_bytes()))
    page.goto(f"{base_url}icons/icon.svg")
    run_store_request(page, PUT_WHOLE_FILES, stored["files"])
    page.evaluate("(items) => Object.assign(localStorage, items)", stored["localStorage"])
    for _ in "as whole files", "as pages":
        page.goto(base_url)
        wait_until_idle(page)
        expect(page.locator("#title-text")).to_have_text("Deal 34298")
        expect_score(page, 4)
        view = call_api(page, action="get_view")["view"]
        assert view["notice"] == ""
        assert view["settings"]["four_colours"] is True
        total = call_api(page, action="record")["record"]["total"]
        assert total["played"] == 3
        assert total["won_clean"] == 1
        assert total["best_time"] == 5
    assert [
        key for key in run_store_request(page, "store.getAllKeys()") if isinstance(key, str)
    ] == ["/revision"]
    restore_only_copy(page)
    assert count_wins(page) == 1
    assert call_api(page, action="record")["record"]["total"]["played"] == 1


PUT_PAGES = """value.map(([key, record]) =>
  store.put(Array.isArray(key) ? Uint8Array.fromBase64(record) : record, key)
).at(-1)"""


@pytest.mark.slow
def test_storage_of_release_1_2_is_migrated_with_its_pending_moves(blank_page, base_url):
    """Two moves of the current game are in IndexedDB. Three more and an Undo are pending."""
    page = blank_page
    stored = json.loads(gzip.decompress((CASES / "browser-1.2.json.gz").read_bytes()))
    page.goto(f"{base_url}icons/icon.svg")
    run_store_request(page, PUT_PAGES, stored["records"])
    page.evaluate("(items) => Object.assign(localStorage, items)", stored["localStorage"])
    for _ in "converted", "again":
        page.goto(base_url)
        wait_until_idle(page)
        view = call_api(page, action="get_view")["view"]
        assert view["title"] == "Deal 34298"
        assert view["step"] == 4
        assert view["notice"] == ""
        assert view["settings"]["four_colours"]
        assert view["time"]["seconds"] > 2
        total = call_api(page, action="record")["record"]["total"]
        assert total["played"] == 3
        assert total["won_clean"] == 1
        assert total["best_time"] == 3


@pytest.mark.slow
def test_storage_of_release_1_3_is_migrated_with_its_pending_moves(blank_page, base_url):
    """Two moves of the current game are in IndexedDB. Three more and an Undo are pending."""
    page = blank_page
    stored = json.loads(gzip.decompress((CASES / "browser-1.3.json.gz").read_bytes()))
    page.goto(f"{base_url}icons/icon.svg")
    run_store_request(page, PUT_PAGES, stored["records"])
    page.evaluate("(items) => Object.assign(localStorage, items)", stored["localStorage"])
    for _ in "migrated", "reopened":
        page.goto(base_url)
        wait_until_idle(page)
        view = call_api(page, action="get_view")["view"]
        assert view["title"] == "Deal 34298"
        assert view["step"] == 4
        assert view["notice"] == ""
        assert view["settings"]["four_colours"]
        assert view["pencil_marks"] == {"8C": "a", "3D": "a"}
        total = call_api(page, action="record")["record"]["total"]
        assert total["played"] == 3
        assert total["won_clean"] == 1
        assert total["best_time"] == 2
    restore_only_copy(page)
    assert call_api(page, action="record")["record"]["total"]["played"] == 1


LOCK_STORE = """(function repeatRequest() {
  const request = store.count();
  request.addEventListener("success", repeatRequest);
  return request;
})()"""


@pytest.mark.slow
def test_storage_locked_by_another_tab_shows_an_error_and_queues_moves(visit, base_url):
    page = visit()
    suspended = page.context.new_page()
    suspended.goto(f"{base_url}icons/icon.svg")
    run_store_request(suspended, LOCK_STORE)
    click_pairs(page, WINNING_LINE[:1])
    expect(page.locator("#load-error")).to_contain_text("close that tab")
    expect(page.locator("#retry")).to_be_hidden()
    suspended.close()
    expect(page.locator("#load-error")).to_be_hidden()
    expect_score(page, 2)


COUNT_WRITTEN_BYTES = """() => {
  const { put } = IDBObjectStore.prototype;
  self.writtenBytes = 0;
  IDBObjectStore.prototype.put = function (value, key) {
    const expandBytes = (_, part) => (part?.byteLength ? "x".repeat(part.byteLength) : part);
    self.writtenBytes += JSON.stringify(value, expandBytes).length;
    return put.call(this, value, key);
  };
}"""


@pytest.mark.slow
def test_large_database_is_written_incrementally_and_erased_by_reset(visit, tmp_path):
    backup = shutil.copy(CASES / "version-2.sqlite3", tmp_path)
    with closing(sqlite3.connect(backup)) as connection, connection:
        connection.execute("INSERT INTO damaged VALUES (NULL, 'games', zeroblob(1000000))")
    page = visit()
    second_tab = visit("", same_context_as=page)
    page.evaluate(RESTORE_BACKUP, base64.b64encode(Path(backup).read_bytes()).decode())
    send_request(page, action="deal", number="100001", rules="standard")
    page.workers[0].evaluate(COUNT_WRITTEN_BYTES)
    play_pairs(page, WINNING_LINE[:3])
    assert 0 < page.workers[0].evaluate("writtenBytes") < 3 * 64_000
    wait_until_idle(second_tab)
    expect_score(second_tab, 6)
    assert run_store_request(page, "store.count()") > 250
    send_request(page, action="reset")
    assert count_wins(second_tab) == 0
    assert list_copies(second_tab) == []
    assert run_store_request(page, "store.count()") < 30


# Chromium's quota applies to all tabs, so a mock is needed to fail only one tab's writes.
MOCK_QUOTA_ERROR = """() => void (IDBObjectStore.prototype.put = function () {
  this.transaction.abort();
  throw new DOMException("", "QuotaExceededError");
})"""


@contextmanager
def simulate_full_storage(page):
    page.workers[0].evaluate("void (self.put = IDBObjectStore.prototype.put)")
    page.workers[0].evaluate(MOCK_QUOTA_ERROR)
    yield
    page.workers[0].evaluate("void (IDBObjectStore.prototype.put = self.put)")


@pytest.mark.slow
def test_unsaved_play_is_kept_as_a_copy_when_another_tab_has_saved(visit):
    page = visit()
    second_tab = visit("", same_context_as=page)
    with simulate_full_storage(page):
        play_pairs(page, WINNING_LINE)
        send_request(second_tab, action="configure", settings={"four_colours": True})
    wait_until_idle(page)
    expect(page.locator("#notice")).to_contain_text("kept as a copy")
    assert count_wins(second_tab) == 0
    restore_only_copy(second_tab)
    assert count_wins(page) == 1


@pytest.mark.slow
def test_dialog_reports_a_restore_or_reset_that_was_not_saved(visit):
    page = visit()
    status = open_menu_entry(page, "My games").get_by_role("status")
    with simulate_full_storage(page):
        page.get_by_role("dialog").locator("[type=file]").set_input_files(
            CASES / "version-2.sqlite3"
        )
        locate_button(page, "Replace them").click()
        expect(status).to_contain_text("not stored")
        locate_button(page, "Erase all games").click()
        locate_button(page, "Erase them").click()
        expect(status).to_contain_text("not stored")


CLOSE_CONNECTION = """() => {
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...values) {
    IDBDatabase.prototype.transaction = transaction;
    this.close();
    return this.transaction(...values);
  };
}"""


@pytest.mark.slow
def test_closed_database_is_reopened_and_cleared_database_is_reported(visit, base_url):
    def clear_indexeddb():
        origin = {"origin": base_url.removesuffix(BASE_PATH), "storageTypes": "indexeddb"}
        page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", origin)

    page = visit()
    play_pairs(page, WINNING_LINE)
    page.workers[0].evaluate(CLOSE_CONNECTION)
    assert call_api(page, action="get_view")["view"]["notice"] == ""
    clear_indexeddb()
    wait_until_idle(page)
    expect(page.locator("#notice")).to_contain_text("erased your saved games. This tab still had")
    page.reload()
    assert count_wins(page) == 1

    # Simulate a suspended tab while another tab creates a new database.
    page.workers[0].evaluate(f"void (indexedDB.open = {THROW_SECURITY_ERROR})")
    clear_indexeddb()
    second_tab = visit("", same_context_as=page)
    page.workers[0].evaluate("delete indexedDB.open")
    wait_until_idle(page)
    expect(page.locator("#notice")).to_contain_text("erased your saved games. What this tab")
    assert count_wins(second_tab) == 0
    restore_only_copy(second_tab)
    assert count_wins(page) == 1


@pytest.mark.slow
def test_page_in_the_back_forward_cache_stops_its_worker_and_reloads_on_return(visit):
    dispatch_script = (
        "(name) => void dispatchEvent(new PageTransitionEvent(name, { persisted: true }))"
    )
    page = visit()
    play_pairs(page, WINNING_LINE[:1])
    with page.workers[0].expect_event("close"):
        page.evaluate(dispatch_script, "pagehide")
    with page.expect_event("load"):
        page.evaluate(dispatch_script, "pageshow")
    play_pairs(page, WINNING_LINE[1:2])
    expect_score(page, 4)
