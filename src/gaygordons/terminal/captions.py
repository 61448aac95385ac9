"""Builds the text and button rows of the full-screen app from a view."""

from ..core.cards import SUIT_SYMBOLS, Card, Pair, format_rank, format_sentence
from ..core.errors import escape_unprintable
from ..play.view.help import MARKER_LEGEND
from ..play.view.types import Tone, View
from .canvas import Button, Row, Span, measure_row
from .keys import KEY_LABELS, KeyAction, get_key_label
from .report import format_stars

_TONE_STYLES: dict[Tone, str] = {"good": "green", "bad": "red"}
# Dialog buttons that follow the toolbar's. If the row is too wide, they are dropped in order.
_DIALOG_LABELS: dict[KeyAction, str] = {
    "choose": "Choose a deal",
    "record": "My games",
    "learn": "Learn",
}
MORE_BUTTON = Span(f"[{KEY_LABELS['more']}:More]", "bold", Button("more"))


def format_card(card: Card) -> str:
    return format_rank(card) + SUIT_SYMBOLS[card[1]]


def build_message_rows(view: View, use_symbols: bool) -> list[Row]:
    """Return the text that must be shown beside the reserve, one row per paragraph."""
    status = format_sentence(view.status.text) if view.status else ""
    page_label = [Span(f"({view.page_label})")] if view.page_label else []
    paragraphs = [
        _split_into_spans(escape_unprintable(view.notice)),
        _split_into_spans(view.headline, "bold") + page_label,
        _split_into_spans(view.message.short, _TONE_STYLES.get(view.tone, "")),
    ]
    if view.crossed_off and not view.inspected_card:
        paragraphs[-1].append(MORE_BUTTON)
    if result := view.result:
        stars = format_stars(result.stars, use_symbols)
        paragraphs.append([Span(stars, "bold"), Span(f"in {result.time}")])
        paragraphs += [_split_into_spans(result.fact), _split_into_spans(result.goal)]
    paragraphs.append(_split_into_spans("Thinking..." if view.is_busy else status, "bold"))
    for wins, heading in (True, "Wins:"), (False, "Loses:"):
        pairs = [judged.pair for judged in view.judged_pairs if judged.wins == wins]
        spans = [Span(_format_pair(pair), "", pair) for pair in pairs]
        paragraphs.append([Span(heading, "bold"), *spans] if spans else [])
    return paragraphs


def build_tip_rows(view: View) -> list[Row]:
    """Return optional rows for beginners, which are drawn only if they fit."""
    if view.is_beginner and view.table.playable and (view.selected_card or view.inspected_card):
        return [
            _split_into_spans(f"* {MARKER_LEGEND['partner']}"),
            _split_into_spans(f"+ {MARKER_LEGEND['buried partner']}"),
        ]
    return [_split_into_spans(f"Click {view.primer}.")] if view.primer else []


def build_button_row(view: View) -> Row:
    row = []
    for button in view.buttons:
        style = "bold reverse" if button.primary else "bold" if button.enabled else "dim"
        text = f"[{get_key_label(button.action, view)}:{button.label}]"
        row.append(Span(text, style, Button(button.action)))
    return row


def build_toolbar_row(view: View, width: int) -> Row:
    labels: dict[KeyAction, str] = {button.action: button.label for button in view.toolbar}
    labels |= {**_DIALOG_LABELS, "help": "Help", "quit": "Quit"}
    styles: dict[KeyAction, str] = {tool.action: "dim" for tool in view.toolbar if not tool.enabled}
    styles |= {tool.action: "reverse" for tool in view.toolbar if tool.primary}
    buttons = {
        action: Span(f"{KEY_LABELS[action]}:{label}", styles.get(action, ""), Button(action))
        for action, label in labels.items()
    }
    for action in _DIALOG_LABELS:
        if measure_row([*buttons.values()]) > width:
            del buttons[action]
    if measure_row([*buttons.values()]) > width:
        buttons = {key: span._replace(text=span.text.split()[0]) for key, span in buttons.items()}
    padded = [span._replace(text=f" {span.text}") for span in buttons.values()]
    return padded if measure_row(padded) <= width else [*buttons.values()]


def build_move_rows(view: View, height: int) -> list[Row]:
    """Return up to `height` rows of the move list, centred on the current step."""
    start = max(0, min(view.step - height // 2, len(view.move_list) - height))
    indices = range(len(view.move_list))[start : start + height]
    return [[_build_move_span(view, index)] for index in indices]


def build_move_strip(view: View, width: int) -> Row:
    """Return the move list as one row of at most `width` cells, centred on the current step."""
    indices = range(len(view.move_list))
    while measure_row(spans := [_build_move_span(view, index) for index in indices]) > width:
        indices = indices[1:] if view.step - indices[0] > indices[-1] - view.step else indices[:-1]
    return spans


def _build_move_span(view: View, index: int) -> Span:
    entry = view.move_list[index]
    move = f"{index + 1}.{_format_pair(entry.pair)}" if entry.pair else ""
    # All moves after the losing move are marked "lost", so omit that label.
    text = move if entry.mark == "lost" else f"{move} {entry.label}".strip()
    style = {"losing": "red", "lost": "dim"}.get(entry.mark or "", "")
    if index == view.step:
        text, style = f"[{text}]", "bold red" if entry.mark == "losing" else "bold"
    return Span(text, style, index if view.mode == "review" else None)


def _format_pair(pair: Pair) -> str:
    return "-".join(map(format_card, pair))


def _split_into_spans(text: str, style: str = "") -> Row:
    return [Span(word, style) for word in text.split()]
