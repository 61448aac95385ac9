"""Frames that the page drops while cards move, at full speed and at a quarter of it.

A frame is dropped when the gap between two animation frames is over one and a half idle ones. The
count runs from the press until the cards are still, so it includes drawing the new view. Chromium
runs without a GPU here, and slows only the page's own thread.
"""

import os
import tempfile
from statistics import median

from gaygordons import deal, solve
from tests.support.browser import launch_chromium, play_pairs, send_request, wait_until_idle
from tests.support.helpers import add_server_key, run_server

DEAL_NUMBER, ROUNDS = 100001, 5
SCREENS = {"phone": (390, 780), "desktop": (1280, 760)}
# The milliseconds between frames, from a request until the cards are still.
FRAME_GAPS_SCRIPT = """async (request) => {
  const { sendRequest } = await import("./request-queue.js");
  const times = [await new Promise(requestAnimationFrame)];
  let answered = false;
  setTimeout(() => sendRequest(request).then(() => (answered = true)));
  while (!answered || document.querySelector("#animation-layer .card") || times.length < 30) {
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}"""


def measure_frame_gaps(page, slowdown):
    *moves, last = solve(deal(DEAL_NUMBER)).solution
    cdp_session = page.context.new_cdp_session(page)
    gaps_by_motion = {}

    def record_motion(motion, **request):
        cdp_session.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        gaps_by_motion.setdefault(motion, []).extend(page.evaluate(FRAME_GAPS_SCRIPT, request))
        cdp_session.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        wait_until_idle(page)

    for _ in range(ROUNDS):
        send_request(page, action="deal", number="26", rules="")
        record_motion("idle", action="get_view")
        record_motion("a deal", action="deal", number=str(DEAL_NUMBER), rules="")
        record_motion("a pair", action="play", pair=moves[0])
        record_motion("undo", action="execute", name="undo")
        play_pairs(page, moves)
        record_motion("the win animation", action="play", pair=last)
    return gaps_by_motion


with tempfile.TemporaryDirectory() as home, launch_chromium() as browser:
    os.environ["GAYGORDONS_HOME"] = home
    with run_server() as (_, url):
        for screen, (width, height) in SCREENS.items():
            page = browser.new_page(viewport={"width": width, "height": height})
            page.goto(add_server_key(url))
            for slowdown in 1, 4:
                gaps_by_motion = measure_frame_gaps(page, slowdown)
                idle_gap = median(gaps_by_motion["idle"])
                for name, gaps in gaps_by_motion.items():
                    dropped = sum(max(0, round(gap / idle_gap) - 1) for gap in gaps)
                    print(
                        f"{screen}, 1/{slowdown} speed, {name}: {dropped / ROUNDS:.1f} of"
                        f" {sum(gaps) / idle_gap / ROUNDS:.0f} frames dropped;"
                        f" the longest took {max(gaps) / idle_gap:.0f} times an idle frame"
                    )
            page.close()
