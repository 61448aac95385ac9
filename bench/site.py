"""The static site in Chromium, on Linux: start, response, download, memory and a long record.

`python -m bench.site record` measures only the last, and likewise `start` or `play`.
"""

import os
import signal
import sqlite3
import sys
import tempfile
import threading
import time
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path
from statistics import median
from urllib.parse import urljoin

from bench.common import measure_seconds, print_comparison
from bench.records import write_long_record
from gaygordons import deal, solve
from gaygordons.storage import migrations
from gaygordons.web.site import runtime
from gaygordons.web.site.build import write_site
from tests.support.browser import get_launch_options, launch_chromium, send_request, wait_until_idle
from tests.support.helpers import CASES, add_server_key, run_server
from tests.support.hosts import run_file_host

FRAMES_SCRIPT = Path(__file__).with_name("frames.js").read_text("utf-8")
# These three scripts return the milliseconds since navigation start.
FIRST_PAIR_SCRIPT = """async () => {
  const waitForFrame = () => new Promise(requestAnimationFrame);
  const findCard = (name) => document.querySelector(`button[data-card="${name}"]`);
  while (!document.querySelector("button.card")) await waitForFrame();
  const { exposed, partners } = (await import("./request-queue.js")).view.table;
  const findPartner = (name) => partners[name].find((other) => exposed.includes(other));
  const first = exposed.find(findPartner);
  for (const name of [first, findPartner(first)]) findCard(name).click();
  do await waitForFrame();
  while (findCard(first));
  return performance.now();
}"""
READY_SCRIPT = """async () => {
  const { onProgress } = await import("./transport.js");
  await new Promise((ready) => onProgress(({ fraction }) => fraction === 1 && ready()));
  return performance.now();
}"""
# From a blank page, as Pyodide's bare start is.
WORKER_READY_SCRIPT = """async () => {
  const worker = new Worker(document.body.dataset.worker, { type: "module" });
  await new Promise((ready) => (worker.onmessage = ({ data }) => data.fraction === 1 && ready()));
  return performance.now();
}"""
BARE_WORKER_SCRIPT = """import { loadPyodide } from "./pyodide.mjs";
loadPyodide().then(() => postMessage({ fraction: 1 }));"""
# Plays and undoes a pair while a solver task is pending. Returns each request's latency.
LATENCIES_SCRIPT = """async () => {
  const queue = await import("./request-queue.js");
  const { exposed, partners } = queue.view.table;
  const findPartner = (name) => partners[name].find((other) => exposed.includes(other));
  const first = exposed.find(findPartner);
  const play = { action: "play", pair: [first, findPartner(first)] };
  const moves = [play, { action: "execute", name: "undo" }];
  const latencies = [];
  for (let turn = 0; turn < 10 && queue.view.task_id !== null; turn++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
    const start = performance.now();
    await queue.sendRequest(moves[turn % 2]);
    latencies.push(performance.now() - start);
  }
  return latencies;
}"""

# In a page or a worker. Counts the bytes written to IndexedDB and localStorage.
COUNT_STORED_SCRIPT = """() => {
  self.stored = 0;
  const expandBinary = (_, part) => (part?.byteLength ? "x".repeat(part.byteLength) : part);
  const count = (kind, method) => {
    const original = kind.prototype[method];
    kind.prototype[method] = function (...values) {
      for (const value of values) self.stored += JSON.stringify(value, expandBinary).length;
      return original.apply(this, values);
    };
  };
  count(IDBObjectStore, "put");
  if (self.Storage) count(Storage, "setItem");
}"""
TIMED_MOVE_SCRIPT = """async (pair) => {
  const { sendRequest } = await import("./request-queue.js");
  const start = performance.now();
  const { rejection } = await sendRequest({ action: "play", pair });
  if (rejection) throw new Error(rejection.text);
  return performance.now() - start;
}"""
RESTORE_SCRIPT = """async (input) => {
  const { rejection } = await (await import("./transport.js")).restoreBackup(input.files[0]);
  if (rejection) throw new Error(rejection.text);
}"""
GAME_COUNT = 30_000


def list_renderer_ids(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return [process["id"] for process in processes if process["type"] == "renderer"]


@contextmanager
def throttle_renderers(browser):
    """Suspend the renderers for 6 ms in every 8. Chromium's CPU throttling excludes workers."""
    ids, done = list_renderer_ids(browser), threading.Event()

    def pause_repeatedly():
        while not done.is_set():
            for signal_number, duration in (signal.SIGSTOP, 0.006), (signal.SIGCONT, 0.002):
                for process_id in ids:
                    with suppress(ProcessLookupError):
                        os.kill(process_id, signal_number)
                time.sleep(duration)

    thread = threading.Thread(target=pause_repeatedly)
    thread.start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def measure_first_visit(browser, url, *scripts, is_throttled=False):
    """Return each script's result in seconds, in a context with an empty cache and storage."""
    with browser.new_context() as context:
        page = context.new_page()
        # This starts the page's process, so that throttling covers the whole load.
        page.goto(urljoin(url, "nothing"))
        with throttle_renderers(browser) if is_throttled else nullcontext():
            page.goto(add_server_key(url), wait_until="domcontentloaded")
            return [page.evaluate(script) / 1e3 for script in scripts]


def report_start_times(browser, served, site, bare):
    def measure_both_pages(is_throttled):
        for file in Path(os.environ["GAYGORDONS_HOME"]).glob("*.sqlite3"):
            file.unlink()
        times = measure_first_visit(browser, served, FIRST_PAIR_SCRIPT, is_throttled=is_throttled)
        return times + measure_first_visit(
            browser, site, FIRST_PAIR_SCRIPT, READY_SCRIPT, is_throttled=is_throttled
        )

    rounds = [
        measure_both_pages(is_throttled=False)
        + measure_first_visit(browser, f"{site}blank.html", WORKER_READY_SCRIPT)
        + measure_first_visit(browser, f"{bare}blank.html", WORKER_READY_SCRIPT)
        for _ in range(3)
    ]
    served_pair, pair, with_page, ready, bare_ready = map(median, zip(*rounds, strict=True))
    print_comparison("a first visit, to the first pair leaving", pair, "served", served_pair)
    print_comparison("Python ready, the game imported", ready, "bare Pyodide", bare_ready)
    print_comparison(
        "the same, with the page loaded first and in play", with_page, "bare", bare_ready
    )
    served_pair, pair, with_page = measure_both_pages(is_throttled=True)
    print_comparison("slowed fourfold, to the first pair leaving", pair, "served", served_pair)
    print(f"slowed fourfold, Python ready with the page in play: {with_page:.1f} s")


def report_download(browser, directory):
    # A profile on disk has the HTTP cache that players' browsers have.
    profile, launch = directory.with_name("profile"), browser.browser_type.launch_persistent_context
    with (
        run_file_host(directory, compress=True) as host,
        launch(profile, **get_launch_options()) as context,
    ):
        page = context.new_page()
        with host.block_file("worker.js"):
            page.goto(host.url)
            page.wait_for_selector("button.card")
            bytes_before_cards = sum(size for _, size in host.sent_files)
        page.wait_for_function("() => navigator.serviceWorker.controller")
        send_request(page, action="execute", name="hint")
        total_bytes = sum(size for _, size in host.sent_files)
    total, early = f"{total_bytes / 1e6:.2f} MB", f"{bytes_before_cards / 1e3:.0f} KB"
    print(f"download, with gzip: {total}, {early} before the cards show")


def measure_megabytes(browser):
    """Return the private dirty memory of the renderer processes."""
    rollups = (
        Path(f"/proc/{process_id}/smaps_rollup").read_text("utf-8")
        for process_id in list_renderer_ids(browser)
    )
    lines = (line.split() for rollup in rollups for line in rollup.splitlines())
    return sum(int(fields[1]) for fields in lines if fields[0] == "Private_Dirty:") / 1024


def report_play_latency(browser, name, url):
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(add_server_key(f"{url}?deal=100001"))
        send_request(page, action="configure", settings={"live_status": True})
        page.wait_for_selector("#status:not(:empty)")
        page.wait_for_timeout(1000)
        samples = page.evaluate(FRAMES_SCRIPT, solve(deal(100001)).solution[:12])
        max_frames = {kind: max(sample["frames"] for sample in samples[kind]) for kind in samples}
        stored = median(sample["milliseconds"] for sample in samples["saves"])
        print(
            f"{name}: frames to a selection, at most {max_frames['selections']};"
            f" to the pair leaving, {max_frames['moves']}; a move is stored in {stored:.0f} ms"
        )
        megabytes = measure_megabytes(browser)
        if name == "site":
            report_latency_during_tasks(browser, page)
        return megabytes


def report_latency_during_tasks(browser, page):
    for is_throttled in False, True:
        latencies = []
        for case in sorted(CASES.glob("slow/*.txt")):
            page.evaluate(
                "async (request) => void (await"
                " (await import('./request-queue.js')).sendRequest(request))",
                {"action": "open_text", "text": case.read_text("utf-8"), "rules": ""},
            )
            with throttle_renderers(browser) if is_throttled else nullcontext():
                latencies += page.evaluate(LATENCIES_SCRIPT)
        print(
            f"{'slowed fourfold, ' if is_throttled else ''}{len(latencies)} moves during solver"
            f" tasks: each is answered in {median(latencies):.0f} ms,"
            f" and at worst in {max(latencies):.0f} ms"
        )
        # With nothing stored and a new second worker, the same tasks run again.
        url = urljoin(page.url, ".")
        page.goto(f"{url}icons/icon.svg")
        page.evaluate("indexedDB.deleteDatabase('gaygordons'), null")
        page.goto(url)
        send_request(page, action="configure", settings={"live_status": True})
        page.wait_for_selector("#status:not(:empty)")


def report_long_record(browser, url, directory):
    backup = directory / "long.sqlite3"
    write_long_record(backup, GAME_COUNT)
    with closing(sqlite3.connect(backup)) as db, db:
        migrations.migrate_database(db)
        # Mark every variation as analysed, as in a real player's database.
        db.execute("UPDATE tries SET losing_move = 0")
    # Profiles on disk, since a context without one keeps its storage in memory.
    launch = browser.browser_type.launch_persistent_context
    with (
        launch(directory / "empty", **get_launch_options()) as empty_context,
        launch(directory / "long", **get_launch_options()) as long_context,
    ):
        empty, long = empty_context.new_page(), long_context.new_page()
        long.goto(url)
        picker = long.evaluate_handle(
            "Object.assign(document.createElement('input'), {type: 'file'})"
        )
        picker.set_input_files(backup)
        restore_seconds = measure_seconds(picker.evaluate, RESTORE_SCRIPT)
        megabytes = backup.stat().st_size / 1e6
        print(f"{GAME_COUNT:,} games, {megabytes:.0f} MB: restored in {restore_seconds:.1f} s")
        without, with_games = (measure_restart(page, url) for page in (empty, long))
        print_comparison("starting with them", with_games, "with none", without)
        report_interleaved_moves(empty, long)
        empty.close()
        send_request(long, action="deal", number="100001", rules="standard")
        long.evaluate(TIMED_MOVE_SCRIPT, solve(deal(100001)).solution[0])
        long.wait_for_timeout(2000)
        before = count_stored_bytes(long)
        long.wait_for_timeout(60_000)
        idle_bytes = count_stored_bytes(long) - before
        print(f"an idle minute stores {idle_bytes / 1e3:.0f} KB")


def measure_restart(page, url):
    """Return the seconds until Python's first response, with a warm cache."""
    for _ in range(2):
        page.goto(url)
        wait_until_idle(page)
        elapsed = page.evaluate("performance.now()") / 1e3
        # The second worker has started, and the service worker has its files.
        send_request(page, action="execute", name="hint")
        page.wait_for_function("() => navigator.serviceWorker.controller")
    for scope in page, page.workers[0]:
        scope.evaluate(COUNT_STORED_SCRIPT)
    return elapsed


def count_stored_bytes(page):
    return page.evaluate("stored") + page.workers[0].evaluate("stored")


def report_interleaved_moves(empty, long):
    """Play three games to a win, interleaved so that machine load affects both pages equally."""
    latencies, sizes = {empty: [], long: []}, []
    for number in 34298, 32061, 32001:
        for page in latencies:
            send_request(page, action="deal", number=str(number), rules="standard")
        for pair in solve(deal(number)).solution:
            before = count_stored_bytes(long)
            for page in latencies:
                page.wait_for_timeout(150)
                latencies[page].append(page.evaluate(TIMED_MOVE_SCRIPT, pair) / 1e3)
            sizes.append(count_stored_bytes(long) - before)
    print(f"a move stores {median(sizes) / 1e3:.0f} KB, and at most {max(sizes) / 1e3:.0f} KB")
    for name, aggregate in ("median", median), ("slowest", max):
        name = f"a move's answer, {name} of {len(sizes)}"
        print_comparison(
            name, aggregate(latencies[long]), "with no games", aggregate(latencies[empty])
        )


def write_bare_pyodide(directory):
    directory.mkdir()
    runtime.fetch_pyodide(directory)
    (directory / "bare.js").write_text(BARE_WORKER_SCRIPT)
    write_blank_page(directory, "bare.js")


def write_blank_page(directory, worker):
    (directory / "blank.html").write_text(f'<!doctype html><body data-worker="{worker}">')


parts = sys.argv[1:] or ["start", "play", "record"]
with tempfile.TemporaryDirectory() as temporary:
    site_directory, bare_directory = Path(temporary, "site"), Path(temporary, "bare")
    os.environ["GAYGORDONS_HOME"] = f"{temporary}/home"
    write_site(site_directory)
    content_types = {".mjs": "text/javascript", ".wasm": "application/wasm"}
    with (
        launch_chromium() as browser,
        run_server() as (_, served),
        run_file_host(site_directory, extra_mime_types=content_types) as site,
    ):
        if "start" in parts:
            write_blank_page(
                site_directory,
                next(site_directory.glob("*/site/worker.js")).relative_to(site_directory),
            )
            write_bare_pyodide(bare_directory)
            with run_file_host(bare_directory, extra_mime_types=content_types) as bare:
                report_start_times(browser, served, site.url, bare.url)
            report_download(browser, site_directory)
        if "play" in parts:
            without = report_play_latency(browser, "served", served)
            with_workers = report_play_latency(browser, "site", site.url)
            print(
                f"memory: {with_workers:.0f} MB, against {without:.0f} MB served,"
                f" so {(with_workers - without) / 2:.0f} MB for each of the two workers"
            )
        if "record" in parts:
            report_long_record(browser, site.url, Path(temporary))
