"""Numbered deals. The mapping from number to layout must never change between releases."""

import random
import re
from collections.abc import MutableSequence
from datetime import date
from itertools import batched

from .cards import CARD_INDEX, JACK_RANK_INDEX, PACK, RANKS
from .errors import InputError, quote_input
from .position import Position
from .rules import STANDARD, Rules, as_rules, get_pile_height

MAX_DEAL_NUMBER = 10**20
FIRST_TWISTER_DEAL = 32000
SUIT_MAJOR_ORDER = tuple(CARD_INDEX[rank + suit] for suit in "CSHD" for rank in RANKS)

# A space, a comma or a dot, with their full-width and Arabic forms.
_THOUSANDS_SEPARATOR = r"[\s,.\uff0c\uff0e\u066c]"
_DEAL_NUMBER = re.compile(
    rf"[#\uff03]?\s*(\d{{1,99}}|\d{{1,3}}(?:{_THOUSANDS_SEPARATOR}\d{{3}}){{1,9}})"
)


def try_parse_deal_number(text: str) -> int | None:
    """Parse `text` as a deal number in any script's digits. Return None if it is invalid."""
    match = _DEAL_NUMBER.fullmatch(text.strip())
    number = int(re.sub(r"\D", "", match[1])) if match else 0
    return number if 1 <= number <= MAX_DEAL_NUMBER else None


def parse_deal_number(value: int | str) -> int:
    if number := try_parse_deal_number(str(value)):
        return number
    raise InputError(f"{quote_input(str(value))} is not a deal number (they run from 1 to 10^20)")


def parse_date(text: str) -> date:
    """Parse the ISO 8601 date of a daily deal."""
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise InputError(f"{quote_input(text)} is not a date (write it like 2027-01-25)") from None


def deal(number: int | str, rules: Rules | str = STANDARD) -> Position:
    """Return the opening position of deal `number` under `rules`."""
    rules = as_rules(rules)
    cards = [PACK[index] for index in get_deal_order(parse_deal_number(number), rules)]
    height = get_pile_height(rules)
    piles = tuple(batched(cards[:50], height, strict=True))
    return Position(piles, tuple(cards[50:]), rules)


def get_deal_order(number: int, rules: Rules) -> list[int]:
    """Return the deal as PACK indexes: each pile from its buried end, then the reserve."""
    if number < FIRST_TWISTER_DEAL:
        cards = list(range(52))
        shuffle_with_lcg(cards, number)
    else:
        cards = list(SUIT_MAJOR_ORDER)
        next_random = random.Random(number).random
        for i in range(51, 0, -1):
            j = int(next_random() * (i + 1))
            cards[i], cards[j] = cards[j], cards[i]
    if rules.jack_swap:
        swap_jack(cards, get_pile_height(rules))
    return cards


# Surveys compile the two functions below with Numba, so they use only integers and indexing.


def shuffle_with_lcg(cards: MutableSequence[int], seed: int) -> None:
    for i in range(51, 0, -1):
        seed = (214013 * seed + 2531011) % 2**31
        j = (seed >> 16) % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]


def swap_jack(cards: MutableSequence[int], height: int) -> None:
    """In a pile with exactly three Jacks, swap the middle Jack with a reserve card."""
    for start in range(0, 50, height):
        jack_count = middle_index = 0
        for index in range(start, start + height):
            if cards[index] // 4 == JACK_RANK_INDEX:
                jack_count += 1
                if jack_count == 2:
                    middle_index = index
        if jack_count == 3:
            reserve_index = 50 if cards[51] // 4 == JACK_RANK_INDEX else 51
            cards[middle_index], cards[reserve_index] = cards[reserve_index], cards[middle_index]
