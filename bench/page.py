"""The page in Chromium: frames from a click to its showing, weight, and the time to start."""

import os
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from bench.common import print_comparison
from gaygordons import deal, find_deal, solve
from tests.support.browser import launch_chromium, wait_until_idle
from tests.support.helpers import add_server_key, run_server

FRAMES_SCRIPT = Path(__file__).with_name("frames.js").read_text("utf-8")
IDLE_FRAME_SCRIPT = """async () => {
  const start = await new Promise(requestAnimationFrame);
  for (let frame = 1; frame < 60; frame++) await new Promise(requestAnimationFrame);
  return ((await new Promise(requestAnimationFrame)) - start) / 60;
}"""

with tempfile.TemporaryDirectory() as home, launch_chromium() as browser:
    os.environ["GAYGORDONS_HOME"] = home
    starts, loads = [], []
    for _ in range(3):
        page, start = browser.new_page(), time.perf_counter()
        with run_server() as (_, url):
            for times, page_url in (starts, add_server_key(url)), (loads, url):
                page.goto(page_url)
                page.wait_for_function("() => document.querySelector('button.card')")
                times.append(time.perf_counter() - start)
                start = time.perf_counter()
            page.close()
    print_comparison("from command to table", median(starts), "a reload", median(loads))

    with run_server() as (_, url):
        page, samples_by_kind, number = browser.new_page(), {}, 100_000
        page.goto(add_server_key(url))
        page.wait_for_selector("button.card")
        page_bytes = sum(page.evaluate("performance.getEntries().map(e => e.decodedBodySize ?? 0)"))
        print(f"weight: {page_bytes / 1000:.0f} KB")
        page.keyboard.press("l")
        wait_until_idle(page)
        idle_frame_ms = page.evaluate(IDLE_FRAME_SCRIPT)
        for _ in range(5):
            number = find_deal(number + 1)
            page.goto(f"{url}?deal={number}")
            page.wait_for_selector("#status:not(:empty)")
            page.wait_for_timeout(1000)
            for name, samples in page.evaluate(FRAMES_SCRIPT, solve(deal(number)).solution).items():
                samples_by_kind.setdefault(name, []).extend(samples)
    for name, samples in samples_by_kind.items():
        frames, milliseconds = (
            quantiles([sample[key] for sample in samples], n=100, method="inclusive")[98]
            for key in ("frames", "milliseconds")
        )
        label = f"{len(samples)} {name} with live status, 99th percentile, {frames:.0f} frames"
        print_comparison(label, milliseconds / 1e3, "an idle frame", idle_frame_ms / 1e3)
