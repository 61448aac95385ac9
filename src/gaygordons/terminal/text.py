"""Formats and prints cards, moves and reviews. `solve` imports it, so it has no slow imports."""

import locale
import os
import re
import sys
from collections.abc import Container

from ..core.cards import RANKS, SUITS, Card, Pair
from ..core.errors import escape_unprintable
from ..core.game import Game
from ..core.position import Position, describe_location
from ..solver.judge.reviews import Review, describe_moves, summarise_review

_CARD_PATTERN = re.compile(rf"\b[{RANKS}][{SUITS}]\b")


def print_text(text: str, marked_cards: Container[Card] = ()) -> None:
    """Print `text` with control characters escaped, and with coloured cards on a terminal."""
    text = "\n".join(map(escape_unprintable, text.split("\n")))

    def format_coloured_card(match: re.Match[str]) -> str:
        card = match[0]
        codes = "1" + (";31" if card[1] in "DH" else "") + (";7" if card in marked_cards else "")
        return f"\x1b[{codes}m{card}\x1b[0m"

    # The legacy Windows console prints escape sequences literally.
    is_legacy_console = os.name == "nt" and "WT_SESSION" not in os.environ
    has_ansi_support = os.environ.get("TERM") != "dumb" and not is_legacy_console
    use_colour = has_ansi_support and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
    print(_CARD_PATTERN.sub(format_coloured_card, text) if use_colour else text, flush=True)


def can_show_symbols() -> bool:
    """Check the locale's encoding, because Python's streams are UTF-8 on any terminal."""
    # A Windows console accepts Unicode under any code page.
    return os.name == "nt" or locale.getencoding() == "UTF-8"


def format_move(number: int, pair: Pair, position: Position) -> str:
    locations = " and ".join(dict.fromkeys(describe_location(position, card) for card in pair))
    return f"{number:3}. {'-'.join(pair)}  {locations}"


def format_review(game: Game, review: Review) -> str:
    notes = describe_moves(game, review)
    lines = [
        f"{format_move(index + 1, pair, game.positions[index]):36}{note}"
        for index, (pair, note) in enumerate(zip(game.moves, notes, strict=True))
    ]
    lines += review.why.steps if review.why else [summarise_review(game, review)]
    return "\n".join(lines)
