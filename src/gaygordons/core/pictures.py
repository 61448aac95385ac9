"""Draws a table as SVG, for `render_svg` and for notebooks."""

import math
import textwrap
from collections.abc import Collection
from typing import Literal

from .cards import SUIT_SYMBOLS, Card, Pair, Pile, format_rank, format_table
from .errors import escape_unprintable
from .rules import Rules

Background = Literal["green", "white"]
Point = tuple[float, float]

CARD_WIDTH, CARD_HEIGHT, GAP = 48, 66, 8
# Vertical distance between consecutive cards of a pile, and between lines of the caption.
STACK_OFFSET = 21
# The colour of each background, and of the text on it.
BACKGROUNDS: dict[Background, tuple[str, str]] = {
    "green": ("#1d5c42", "#dcebe2"),
    "white": ("#ffffff", "#17191d"),
}
EXPOSED_FILL, COVERED_FILL, MARKED_FILL = "#fffdf7", "#e9e6dd", "#ffd75f"
RED, BLACK, FADED_COLOR, BLUE = "#b91c2b", "#17191d", "#8a887f", "#1552c4"


def render_table(
    piles: tuple[Pile, ...],
    reserve: Pile,
    rules: Rules,
    caption: str,
    marked: Collection[Card] = (),
    arrows: Collection[Pair] = (),
    faded: Collection[Card] = (),
    background: Background = "green",
) -> str:
    """Render `piles` with `reserve` to their right. Every card named must be on the table."""
    fill, text_color = BACKGROUNDS[background]
    columns = {str(number): pile for number, pile in enumerate(piles, 1)} | {"Reserve": reserve}
    width = len(columns) * (CARD_WIDTH + GAP) + 5 * GAP
    # A character of the caption is about 8 units wide.
    caption_lines = textwrap.wrap(escape_unprintable(" ".join(caption.split())), width // 8 - 3)
    elements = [
        _render_text((2 * GAP, 24 + STACK_OFFSET * index), line, text_color, 14, "start")
        for index, line in enumerate(caption_lines)
    ]
    top = 33 + STACK_OFFSET * len(caption_lines)
    corners: dict[Card, Point] = {}
    faces = []
    for index, (label, cards) in enumerate(columns.items()):
        is_reserve = label == "Reserve"
        x = 2 * GAP + index * (CARD_WIDTH + GAP) + 2 * GAP * is_reserve
        elements.append(_render_text((x + CARD_WIDTH / 2, top - 7), label, text_color, 12))
        if not cards:
            style = f'fill="none" stroke="{text_color}" stroke-opacity="0.3"'
            elements.append(_render_outline((x, top), style))
        is_free = is_reserve and rules.reserve == "free"
        for depth, card in enumerate(cards):
            corners[card] = x, top + depth * (CARD_HEIGHT + GAP if is_free else STACK_OFFSET)
            is_exposed = is_free or card == cards[-1]
            state = is_exposed, card in marked, card in faded
            body, face = _render_card(card, corners[card], *state)
            elements.append(body)
            faces.append(face)
    # The arrows pass under the ranks and suits, which stay readable.
    elements += [*(_render_arrow(corners[tail], corners[head]) for tail, head in arrows), *faces]
    height = max((y for _, y in corners.values()), default=top) + CARD_HEIGHT + 2 * GAP
    title = _escape_text(" ".join(caption_lines) or "Gay Gordons")
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"'
        f' viewBox="0 0 {width} {height}" role="img" font-family="sans-serif">'
        f"<title>{title}</title><desc>{format_table(piles, reserve)}</desc>"
        f'<rect width="{width}" height="{height}" rx="10" fill="{fill}"/>{"".join(elements)}</svg>'
    )


def _render_card(
    card: Card, corner: Point, is_exposed: bool, is_marked: bool, is_faded: bool
) -> tuple[str, str]:
    """Return the body and the face. Each state has its own border, so greyscale shows it."""
    x, y = corner
    color = FADED_COLOR if is_faded else RED if card[1] in "DH" else BLACK
    fill = MARKED_FILL if is_marked else EXPOSED_FILL if is_exposed else COVERED_FILL
    border = f'stroke="{BLACK}" stroke-width="2.5"' if is_marked else f'stroke="{FADED_COLOR}"'
    # U+FE0E selects the text presentation of the suit symbol instead of the emoji.
    suit = f"{SUIT_SYMBOLS[card[1]]}\ufe0e"
    face = [
        _render_text((x + 4, y + 16), format_rank(card), color, 16, "start"),
        _render_text((x + CARD_WIDTH - 4, y + 16), suit, color, 16, "end"),
    ]
    if is_exposed:
        face.append(_render_text((x + CARD_WIDTH / 2, y + 53), suit, color, 32))
    if is_faded:
        border += ' stroke-dasharray="3 3"'
    halo = f'stroke="{fill}" stroke-width="3" paint-order="stroke"'
    return _render_outline(corner, f'fill="{fill}" {border}'), f"<g {halo}>{''.join(face)}</g>"


def _render_arrow(tail_corner: Point, head_corner: Point) -> str:
    """Join the gaps between rank and suit with a curve, so that arrows in one row stay apart."""
    tail, head = (complex(x + CARD_WIDTH / 2 + 1, y + 11) for x, y in (tail_corner, head_corner))
    distance = abs(head - tail)
    # Bow to the right within one pile, and otherwise downwards, away from the labels.
    normal = 1j * (head - tail) / distance
    normal *= math.copysign(1, normal.imag or normal.real)
    control = (tail + head) / 2 + normal * (60 if distance < 100 else 44)
    backward = 11 * (control - head) / abs(control - head)
    points = tail, control, head + backward, head + backward * (1 + 0.45j), head
    start, bend, end, left, tip, right = (
        f"{point.real:.1f} {point.imag:.1f}" for point in (*points, head + backward * (1 - 0.45j))
    )
    shapes = f'<path d="M{start}Q{bend} {end}" fill="none"/><path d="M{left}L{tip}L{right}z"/>'
    return (
        f'<g stroke="#fff" stroke-width="4.5" stroke-linecap="round" opacity="0.8">{shapes}</g>'
        f'<g class="arrow" stroke="{BLUE}" stroke-width="2" fill="{BLUE}">{shapes}</g>'
    )


def _render_outline(corner: Point, attributes: str) -> str:
    size = f'width="{CARD_WIDTH}" height="{CARD_HEIGHT}"'
    return f'<rect x="{corner[0]}" y="{corner[1]}" {size} rx="5" {attributes}/>'


def _render_text(point: Point, text: str, color: str, size: int, anchor: str = "middle") -> str:
    style = f'font-size="{size}" text-anchor="{anchor}" fill="{color}"'
    return f'<text x="{point[0]}" y="{point[1]}" {style}>{_escape_text(text)}</text>'


def _escape_text(text: str) -> str:
    # Imported on demand: the site draws no pictures, and `html` would add 40 KB to its download.
    from html import escape

    return escape(text)
