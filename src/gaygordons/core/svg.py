"""The public `render_svg`, which validates its arguments for `pictures.render_table`."""

import re
from collections.abc import Iterable

from .cards import Card, parse_card
from .errors import InputError, quote_input, require_type
from .game import Game, as_position
from .pictures import BACKGROUNDS, Background, render_table
from .position import Position


def render_svg(
    position: Position | Game,
    *,
    marked: Iterable[str] = (),
    arrows: Iterable[Iterable[str]] = (),
    faded: Iterable[str] = (),
    caption: str = "",
    background: Background = "green",
) -> str:
    """Return `position` as an SVG document. Each arrow is two cards: its tail and its head.

    Cards are given as a list or as one string, such as "9D 2C".
    """
    position = as_position(position)
    require_type(caption, str, "caption must be a str")
    if background not in BACKGROUNDS:
        raise InputError(f'background must be "green" or "white", got {background!r}')
    pairs = []
    for arrow in arrows.split() if isinstance(arrows, str) else arrows:
        match _parse_cards(position, arrow):
            case [tail, head] if tail != head:
                pairs.append((tail, head))
            case cards:
                raise InputError(f"an arrow needs two different cards, got {'-'.join(cards)!r}")
    marked, faded = _parse_cards(position, marked), _parse_cards(position, faded)
    piles, reserve, rules = position.piles, position.reserve, position.rules
    return render_table(piles, reserve, rules, caption, marked, pairs, faded, background)


def _parse_cards(position: Position, texts: Iterable[str]) -> list[Card]:
    cards = []
    for text in re.findall(r"[^\s,;-]+", texts) if isinstance(texts, str) else texts:
        require_type(text, str, 'a card must be a str such as "9D"')
        cards.append(parse_card(text))
        if cards[-1] not in position.cards:
            raise InputError(f"{quote_input(text)} is not a card on the table")
    return cards
