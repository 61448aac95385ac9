"""Lays out a view on a canvas, and draws its cards."""

from functools import partial
from textwrap import shorten
from typing import NamedTuple

from ..core.cards import SUIT_SYMBOLS, Card
from ..play.view.help import RESERVE_KEYS, format_duration
from ..play.view.types import View
from . import captions
from .canvas import Canvas, Span, measure_row, wrap_rows

MIN_WIDTH, MIN_HEIGHT = 60, 20
# The minimum width at which the move list is drawn beside the table.
MOVE_LIST_MIN_SCREEN_WIDTH = 110
MOVE_LIST_WIDTH = 22
# Columns reserved for the score and the clock in the title row.
SCORE_AND_CLOCK_WIDTH = 19
# Bounds on the fields of Geometry, in columns and rows.
MAX_PITCH = 26
MIN_CARD_HEIGHT, MAX_CARD_HEIGHT = 3, 13
MIN_HEADER_HEIGHT, PREFERRED_HEADER_HEIGHT = 7, 9


class CardStyle(NamedTuple):
    """A card's appearance. The marker and border identify it without relying on colour."""

    marker: str
    border: str
    # None for a dimmed card or an empty slot.
    background: str | None


_LIGHT, _HEAVY, _DOUBLE, _CORNERS = "┌┐└┘─│", "┏┓┗┛━┃", "╔╗╚╝═║", "┌┐└┘  "
_RED, _BLACK = "#af0000", "#000000"
# Reverse video distinguishes a pencil mark from the rank when colour is disabled.
_PENCIL_STYLE = "bold reverse #005faf on #ffffff"
_CARD_STYLES = {
    "exposed": CardStyle("", _LIGHT, "#ffffff"),
    "buried": CardStyle("", _LIGHT, "#dadada"),
    "dimmed": CardStyle("", _LIGHT, None),
    "crossed off": CardStyle("/", _LIGHT, None),
    "pencilled": CardStyle("", _LIGHT, "#bcbcbc"),
    "empty": CardStyle("", _CORNERS, None),
    "lit": CardStyle("", _HEAVY, "#ffffff"),
    "selected": CardStyle("<", _DOUBLE, "#afd7ff"),
    "partner": CardStyle("*", _HEAVY, "#ffd75f"),
    "buried partner": CardStyle("+", _LIGHT, "#ffffaf"),
    "rival": CardStyle("=", _LIGHT, "#d7d7ff"),
    "hint": CardStyle("!", _HEAVY, "#afffaf"),
    "move": CardStyle(">", _HEAVY, "#afd7ff"),
    "losing": CardStyle("x", _HEAVY, "#ffafaf"),
    "reason": CardStyle("?", _HEAVY, "#ffd7ff"),
}


class Geometry(NamedTuple):
    left: int
    # Horizontal offset between adjacent piles.
    pitch: int
    # Vertical offset between adjacent cards of a pile.
    row_step: int
    card_width: int
    card_height: int
    # Rows between the title and the piles, shared by the reserve and the messages.
    header_height: int


def is_too_small(width: int, height: int) -> bool:
    return width < MIN_WIDTH or height < MIN_HEIGHT


def draw_view(canvas: Canvas, view: View, focused_card: Card | None = None) -> None:
    """Draw `view`, except the score and clock. `focused_card` has the keyboard focus."""
    if is_too_small(canvas.width, canvas.height):
        canvas.draw_text(0, 1, "Window too small")
        canvas.draw_text(0, 2, f"It needs {MIN_WIDTH}x{MIN_HEIGHT}")
        return
    width = canvas.width
    footer_rows = [captions.build_toolbar_row(view, width)]
    if width >= MOVE_LIST_MIN_SCREEN_WIDTH:
        width -= MOVE_LIST_WIDTH
        for y, line in enumerate(captions.build_move_rows(view, canvas.height - 4), 2):
            canvas.draw_row(width + 1, y, line)
    elif view.mode == "review":
        footer_rows.insert(0, captions.build_move_strip(view, width))
    for y, line in enumerate(footer_rows, canvas.height - len(footer_rows)):
        canvas.draw_row((canvas.width - measure_row(line)) // 2, y, line)

    # The title and the pile numbers take one row each.
    row_count = canvas.height - len(footer_rows) - 2
    geometry = _compute_geometry(width, row_count, len(view.table.piles))
    title = f"{view.title} ({view.rules})" if view.rules else view.title
    title_width = canvas.width - geometry.left - SCORE_AND_CLOCK_WIDTH
    canvas.draw_text(geometry.left, 0, shorten(title, title_width, placeholder="..."), "bold")
    geometry = _draw_messages(canvas, view, geometry, width, row_count)
    # After a win, omit the empty slots to leave space for the result.
    if view.table.exposed:
        _draw_cards(canvas, view, focused_card, geometry)


def _compute_geometry(width: int, row_count: int, pile_count: int) -> Geometry:
    """Return the geometry with the largest cards for which the reserve and a full pile fit."""
    pitch, covered_count = min(width // pile_count, MAX_PITCH), 50 // pile_count - 1
    # A character is about twice as tall as it is wide.
    proportional_height = pitch * 2 // 3
    fitting_height = min(row_count // 4, (row_count - covered_count - 1) // 2)
    card_height = max(MIN_CARD_HEIGHT, min(proportional_height, fitting_height, MAX_CARD_HEIGHT))
    gap = 2 if pitch > 11 else 1 if pitch > 6 else 0
    card_width = min(pitch - gap, 2 * card_height + 1)
    # The reserve has a row of keys above it and a blank row below.
    reserve_height = card_height + 2
    covered_rows = row_count - card_height - max(reserve_height, MIN_HEADER_HEIGHT)
    row_step = max(1, min(card_height // 2, covered_rows // covered_count))
    available_rows = row_count - card_height - covered_count * row_step
    header_height = min(max(reserve_height, PREFERRED_HEADER_HEIGHT), available_rows)
    left = (width - pitch * (pile_count - 1) - card_width) // 2
    return Geometry(left, pitch, row_step, card_width, card_height, header_height)


def draw_score_and_clock(canvas: Canvas, view: View, seconds: float) -> None:
    """Draw the score and the clock, which are all that a clock tick redraws."""
    score = "" if view.score is None else f"Score {view.score}"
    text = f"{score}  {format_duration(seconds) if view.time else ''}".strip()
    canvas.draw_text(canvas.width - 1 - len(text), 0, text)


def _draw_messages(
    canvas: Canvas, view: View, geometry: Geometry, width: int, row_count: int
) -> Geometry:
    """Draw messages and buttons. Return `geometry`, with a taller header if they need one."""
    x = geometry.left + 2 * geometry.card_width + 3
    text_width = min(width - x - 1, 90)
    messages = wrap_rows(captions.build_message_rows(view, canvas.use_symbols), text_width)
    tips = wrap_rows(captions.build_tip_rows(view), text_width)
    buttons = wrap_rows([captions.build_button_row(view)], text_width)
    required_rows = len(messages) + len(buttons)
    if required_rows > geometry.header_height:
        covered_count = max(0, max(map(len, view.table.piles)) - 1)
        if row_count - geometry.card_height - covered_count * geometry.row_step < required_rows:
            geometry = geometry._replace(row_step=1)
        available_rows = row_count - geometry.card_height - covered_count * geometry.row_step
        geometry = geometry._replace(header_height=min(required_rows, available_rows))
    if required_rows > geometry.header_height:
        visible_count = geometry.header_height - len(buttons) - 1
        messages = [*messages[:visible_count], [Span("..."), captions.MORE_BUTTON]]
    has_tip_space = required_rows + len(tips) <= geometry.header_height
    lines = [*messages, *(tips if has_tip_space else []), *buttons]
    for y, line in enumerate(lines, 2 if len(lines) < geometry.header_height else 1):
        canvas.draw_row(x, y, line)
    return geometry


def _draw_cards(canvas: Canvas, view: View, focused_card: Card | None, geometry: Geometry) -> None:
    table, style_names = view.table, _select_card_styles(view, focused_card)
    left, pitch, row_step, card_width, card_height, header_height = geometry

    def draw_card(x: int, y: int, card: Card | None, has_label_row: bool) -> None:
        style = _CARD_STYLES[style_names[card] if card else "empty"]
        _draw_border(canvas, (x, y, card_width, card_height), style, card)
        if not card:
            return
        draw_text = partial(canvas.draw_text, target=card)
        label, text_style = captions.format_card(card), _get_text_style(card, style)
        # If only the top border of a covered card is visible, draw the label on it.
        row = y + 1 if has_label_row else y
        mark = (view.pencil_marks[card] or "/") if card in view.pencil_marks else ""
        draw_text(x + card_width - len(mark), row, mark, _PENCIL_STYLE)
        # On narrow cards, shift the label onto the left border to fit the pencil mark.
        label_x = min(x + 1, x + card_width - len(label + style.marker + mark))
        is_focused = card in (focused_card, view.inspected_card)
        draw_text(label_x, row, label, f"{text_style} reverse" if is_focused else text_style)
        draw_text(label_x + len(label), row, style.marker, text_style.replace(_RED, _BLACK))
        if card in table.exposed and card_height > 4:
            draw_text(x + card_width // 2, y + card_height // 2, SUIT_SYMBOLS[card[1]], text_style)
        if card in table.exposed and card_height > 3:
            draw_text(x + card_width - 1 - len(label), y + card_height - 2, label, text_style)

    # The cards of a stacked reserve have no gap between them.
    reserve_pitch = card_width if table.stacked else card_width + 1
    has_reserve, *heights = view.initial_heights
    for slot, card in enumerate(table.reserve if has_reserve else []):
        canvas.draw_text(left + slot * reserve_pitch + (card_width - 1) // 2, 1, RESERVE_KEYS[slot])
        draw_card(left + slot * reserve_pitch, 2, card, card_height > 3)
    # Omit piles that were dealt no cards, as in puzzles and lessons, and centre the rest.
    pile_indices = [pile_index for pile_index, height in enumerate(heights) if height]
    left += (len(heights) - len(pile_indices)) * pitch // 2
    for column, pile_index in enumerate(pile_indices):
        x = left + column * pitch
        canvas.draw_text(x + (card_width - 1) // 2, header_height + 1, str(pile_index + 1))
        for depth, card in enumerate(table.piles[pile_index] or [None]):
            draw_card(x, header_height + 2 + depth * row_step, card, row_step > 1)


def _select_card_styles(view: View, focused_card: Card | None) -> dict[Card, str]:
    """Map each card to a key of _CARD_STYLES. Later assignments take precedence."""
    table = view.table
    styles = {card: "exposed" if card in table.exposed else "buried" for card in table.partners}
    styles |= dict.fromkeys(view.pencil_marks, "pencilled")
    if view.highlighted:
        styles = {card: "lit" if card in view.highlighted else "dimmed" for card in styles}
        styles |= dict.fromkeys(view.crossed_off, "crossed off")
    elif subject := view.selected_card or view.inspected_card or focused_card:
        if not view.is_beginner:
            styles |= dict.fromkeys(table.rivals.get(subject, []), "rival")
        for card in table.partners.get(subject, []):
            styles[card] = "partner" if card in table.exposed else "buried partner"
    for card, partner in view.arrows:
        if card not in view.crossed_off:
            styles[partner] = "partner" if partner in table.exposed else "buried partner"
    styles |= {card: "reason" for card, _ in view.arrows if card not in view.crossed_off}
    styles |= view.marks
    if view.selected_card:
        styles[view.selected_card] = "selected"
    return styles


def _draw_border(
    canvas: Canvas, box: tuple[int, int, int, int], style: CardStyle, card: Card | None
) -> None:
    x, y, width, height = box
    top_left, top_right, bottom_left, bottom_right, horizontal, vertical = tuple(style.border)
    edges = [
        top_left + horizontal * (width - 2) + top_right,
        *[vertical + " " * (width - 2) + vertical] * (height - 2),
        bottom_left + horizontal * (width - 2) + bottom_right,
    ]
    border_style = f"#444444 on {style.background}" if style.background else "dim"
    for row, edge in enumerate(edges, y):
        canvas.draw_text(x, row, edge, border_style, card)


def _get_text_style(card: Card, style: CardStyle) -> str:
    if not style.background:
        return "dim"
    return f"bold {_RED if card[1] in 'DH' else _BLACK} on {style.background}"
