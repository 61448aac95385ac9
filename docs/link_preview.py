"""Draws the picture that chats show for a link to the site: `python -m docs.link_preview`."""

import os
import tempfile
from pathlib import Path

from gaygordons.web.site import build
from tests.support.browser import launch_chromium, wait_until_idle
from tests.support.helpers import add_server_key, run_server

# Four of its court cards are uncovered.
DEAL = 36425
# Chats show it small, so only the cards stay, with the name in large letters.
ONLY_THE_CARDS = """() => {
  const others = "header > :not(h1), #coach, #toolbar, #discard-pile, #score";
  for (const part of document.querySelectorAll(others)) part.style.visibility = "hidden";
  document.querySelector("h1").style.cssText =
    "display: block; position: fixed; left: 330px; top: 50px; font-size: 140px; line-height: 1.1";
}"""

with tempfile.TemporaryDirectory() as home, launch_chromium() as browser:
    os.environ["GAYGORDONS_HOME"] = home
    with run_server() as (_, address):
        page = browser.new_page(viewport={"width": 1200, "height": 630}, reduced_motion="reduce")
        page.goto(add_server_key(f"{address}?deal={DEAL}"))
        wait_until_idle(page)
        page.evaluate(ONLY_THE_CARDS)
        page.screenshot(
            path=Path(build.__file__).with_name("root") / build.LINK_PREVIEW_IMAGE, quality=60
        )
