"""Draws the pictures in the docs. From the root: `python -m docs.figures`."""

import os
import tempfile
from base64 import b64encode
from collections import Counter
from pathlib import Path

from playwright.sync_api import Page

from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.search.grades import GRADES
from tests.support.browser import launch_chromium, play_pairs, send_request
from tests.support.helpers import add_server_key, run_server

DOCS = Path(__file__).parent
# A fill for each grade, and the ink that reads on it.
COLOURS = [("#cfe6d5", "#111"), ("#7fbfa0", "#111"), ("#2b7a68", "#fff"), ("#1b2f5e", "#fff")]
LEFT, WIDTH, ROW = 270, 480, 24
# Its first move loses, with a proof of three steps.
PROOF_DEAL, PROOF_MOVES = 32010, [("KS", "QH")]


def draw_overview() -> None:
    """A hint in a wide window, and a proof on a phone. The words must read at 830 px wide."""
    with tempfile.TemporaryDirectory() as home, launch_chromium() as browser:
        os.environ["GAYGORDONS_HOME"] = home
        with run_server() as (_, url):

            def open_deal(number: int, width: int, height: int, scheme: str) -> Page:
                size = {"width": width, "height": height}
                page = browser.new_page(viewport=size, color_scheme=scheme, device_scale_factor=2)
                page.goto(add_server_key(f"{url}?deal={number}"))
                page.locator("[data-card]").first.wait_for()
                send_request(page, action="configure", settings={"taught": True})
                return page

            page = open_deal(100001, 820, 500, "dark")
            play_pairs(page, [("AS", "TC"), ("8C", "3C")])
            send_request(page, action="execute", name="hint")
            table = page.screenshot()

            page = open_deal(PROOF_DEAL, 360, 640, "light")
            play_pairs(page, PROOF_MOVES)
            for name in "why", "next":
                send_request(page, action="execute", name=name)
            proof = page.screenshot()

        pictures = "".join(
            f'<img height="500" src="data:image/png;base64,{b64encode(png).decode()}">'
            for png in (table, proof)
        )
        page = browser.new_page(viewport={"width": 1118, "height": 500}, device_scale_factor=1.5)
        style = "body { margin: 0; display: flex; gap: 16px } img { border-radius: 12px }"
        page.set_content(f"<style>{style}</style>{pictures}")
        page.screenshot(path=DOCS / "overview.png", omit_background=True)


def draw_difficulty_chart() -> None:
    def render_label(
        x: float, row: int, text: str, anchor: str = "middle", ink: str = "#111"
    ) -> str:
        y = row * ROW + 22
        return f'<text x="{x:.0f}" y="{y}" text-anchor="{anchor}" fill="{ink}">{text}</text>'

    def render_bar(row: int, name: str, parts: list[tuple[float, str]]) -> list[str]:
        shapes, x = [render_label(LEFT - 10, row, name, "end")], float(LEFT)
        for (share, text), (fill, ink) in zip(parts, COLOURS, strict=True):
            box = f'x="{x:.1f}" y="{row * ROW + 7}" width="{share * WIDTH:.1f}" height="{ROW - 3}"'
            shapes.append(f'<rect {box} fill="{fill}"/>')
            shapes.append(render_label(x + share * WIDTH / 2, row, text, ink=ink))
            x += share * WIDTH
        return shapes

    shapes = render_bar(0, "% of winnable deals that are", [(0.25, grade) for grade in GRADES])
    for row, rules in enumerate(ALL_RULES, 2):
        counts = Counter(load_grade_index(rules).values())
        shares = [counts[grade] / counts.total() for grade in GRADES]
        shapes += render_bar(row, str(rules), [(share, f"{100 * share:.0f}") for share in shares])
    size = f'viewBox="0 0 {LEFT + WIDTH + 10} {ROW * (len(ALL_RULES) + 2) + 12}"'
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} font-family="sans-serif" font-size="12">'
    )
    lines = [head, '<rect width="100%" height="100%" fill="#fff"/>', *shapes, "</svg>\n"]
    (DOCS / "difficulty.svg").write_text("\n".join(lines))


draw_overview()
draw_difficulty_chart()
