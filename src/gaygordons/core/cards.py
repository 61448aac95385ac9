"""Cards and their formatting. A card is two characters, rank then suit: "9D", "TC", "KS"."""

import re
from collections.abc import Iterable
from string.templatelib import Template
from typing import Self

from .errors import InputError, quote_input

Card = str
Pair = tuple[Card, Card]
Pile = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
PACK: tuple[Card, ...] = tuple(rank + suit for rank in RANKS for suit in SUITS)
CARD_INDEX = {card: index for index, card in enumerate(PACK)}
JACK_RANK_INDEX = RANKS.index("J")

RANK_NAMES = dict(
    zip(RANKS, ["Ace", *map(str, range(2, 11)), "Jack", "Queen", "King"], strict=True)
)
SUIT_NAMES = dict(zip(SUITS, ["clubs", "diamonds", "hearts", "spades"], strict=True))
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
COUNT_WORDS = ("no", "one", "two", "three", "four")
EMPTY_LABEL = "empty"

# Suit symbols accepted in input: filled, then hollow.
INPUT_SUIT_SYMBOLS = "♣♦♥♠♧♢♡♤"
# Unicode has a block of 16 code points per suit, with a Knight between Jack and Queen.
CARD_CHARACTERS = {
    chr(0x1F0A1 + 16 * row + column): rank + suit
    for row, suit in enumerate("SHDC")
    for column, rank in enumerate("A23456789TJ QK")
    if rank != " "
}

# Phone keyboards append a variation selector (text or emoji style) to a suit symbol.
_STRIP_VARIATION_SELECTORS = str.maketrans("", "", "\ufe0e\ufe0f")
_SYMBOLS_TO_LETTERS = str.maketrans(INPUT_SUIT_SYMBOLS, SUITS * 2) | _STRIP_VARIATION_SELECTORS
_CARD_OR_RANK = re.compile(f"[{RANKS}][{SUITS}]?")
_RANK, _SYMBOL = f"(10|[{RANKS}])", f"([{INPUT_SUIT_SYMBOLS}])"
_CARD_WITH_SYMBOL = re.compile(f"{_RANK} ?{_SYMBOL}|{_SYMBOL} ?{_RANK}", re.IGNORECASE)


class CardText(str):
    """Text with full card names that also keeps its cards, so that it can be rendered with symbols.

    `parts` alternates literal text and cards, and starts and ends with literal text. F-strings and
    `str` methods discard the parts: compose with `format_text` and `join_text` instead.
    """

    parts: tuple[str, ...]

    def __new__(cls, *parts: str) -> Self:
        pieces = list(parts)
        pieces[1::2] = (f"{RANK_NAMES[card[0]]} of {SUIT_NAMES[card[1]]}" for card in parts[1::2])
        text = super().__new__(cls, "".join(pieces))
        text.parts = parts
        return text

    def __getnewargs__(self) -> tuple[str, ...]:  # type: ignore[override]
        return self.parts

    def __str__(self) -> Self:
        """Return `self`, so that `str(error)` preserves the parts of an exception's message."""
        return self


def _get_parts(text: str) -> tuple[str, ...]:
    return text.parts if isinstance(text, CardText) else (text,)


def join_text(separator: str, items: Iterable[str]) -> str:
    """Return `separator.join(items)`, preserving the parts of each `CardText`."""
    parts = [""]
    for index, item in enumerate(items):
        first, *rest = _get_parts(item)
        parts[-1] += separator + first if index else first
        parts += rest
    return CardText(*parts) if len(parts) > 1 else parts[0]


def format_text(value: object) -> str:
    """Render a t-string (without format specs) or any other value, preserving `CardText` parts."""
    if not isinstance(value, Template):
        return str(value)
    pieces = (item if isinstance(item, str) else format_text(item.value) for item in value)
    return join_text("", pieces)


def format_with_symbols(text: str) -> str:
    """Render each card of a `CardText` as a rank and a suit symbol, such as "10♥"."""
    pieces = list(_get_parts(text))
    pieces[1::2] = (format_rank(card) + SUIT_SYMBOLS[card[1]] for card in pieces[1::2])
    return "".join(pieces)


def describe_card(card: Card) -> str:
    return CardText("", card, "")


def describe_pair(pair: Pair) -> str:
    return CardText("the ", pair[0], " with the ", pair[1], "")


def format_rank(card: Card) -> str:
    """Return the rank as printed on the card: "10" instead of "T"."""
    return "10" if card[0] == "T" else card[0]


def format_sentence(clause: object) -> str:
    """Render `clause` as `format_text` does, then capitalise it and append a full stop."""
    first, *rest = _get_parts(format_text(clause))
    return join_text("", [CardText(first[:1].upper() + first[1:], *rest), "."])


def format_list(items: Iterable[str], conjunction: str = "and") -> str:
    *leading, last = items
    return join_text(f" {conjunction} ", [join_text(", ", leading), last]) if leading else last


def format_count(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def format_rank_count(count: int, rank: str) -> str:
    """Return a phrase such as "two 7s". `count` is spelled out because `rank` may be a digit."""
    return f"{COUNT_WORDS[count]} {RANK_NAMES[rank]}{'s' if count > 1 else ''}"


def format_table(piles: tuple[Pile, ...], reserve: Pile) -> str:
    """Return one line for the reserve, and one per pile."""
    labels = ["Reserve:", *(f"Pile {number}:" for number in range(1, len(piles) + 1))]
    rows = zip(labels, (reserve, *piles), strict=True)
    return "\n".join(f"{label:8} {' '.join(cards) or EMPTY_LABEL}" for label, cards in rows)


def try_parse_card(text: str) -> str | None:
    """Parse `text` as a card or a bare rank. Return None if it is neither."""
    if text in CARD_INDEX or text in CARD_CHARACTERS:
        return CARD_CHARACTERS.get(text, text)
    if text and text[0] in INPUT_SUIT_SYMBOLS:
        text = text[1:] + text[0]
    match = _CARD_OR_RANK.fullmatch(text.translate(_SYMBOLS_TO_LETTERS).upper().replace("10", "T"))
    return match[0] if match else None


def split_card_tokens(words: list[str]) -> list[str]:
    """Return one token per card, joining detached suits ("Q ♠") and splitting runs ("Q♠A♠")."""
    text = " ".join(words).translate(_STRIP_VARIATION_SELECTORS)
    return _CARD_WITH_SYMBOL.sub(r" \1\2\4\3 ", text).split()


def parse_card(text: str) -> str:
    """Parse `text` as a card or a bare rank. Raise InputError if it is neither."""
    if card := try_parse_card(text):
        return card
    # Bytes that are invalid in UTF-8 decode to U+FFFD.
    has_decode_error = "\ufffd" in text
    hint = "save the file as UTF-8" if has_decode_error else "write a rank and a suit, like 9D"
    raise InputError(f"{quote_input(text)} is not a card ({hint})")
