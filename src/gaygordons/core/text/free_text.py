"""Validation of the free text around a game, so that no move, rule or card is silently ignored.

Only card notation is detected: "9D-2C" is a move, but "the 9 of diamonds with the 2 of clubs" is
not. The coach's sentences therefore need no special handling.
"""

import re
from collections.abc import Collection, Iterator
from functools import cache
from itertools import combinations, filterfalse

from ..cards import INPUT_SUIT_SYMBOLS, PACK, RANKS, SUITS, Card, describe_card, parse_card
from ..errors import AmbiguousTextError, quote_input
from ..rules import OPTIONS, PARTNER_RANK, STANDARD, Rules, are_partners, get_rule_options
from .lines import Line, make_line_error

_RANK = f"(?:10|[{RANKS}])"
_CARD = f"(?:{_RANK}(?:[{SUITS}]| ?[{INPUT_SUIT_SYMBOLS}])|[{INPUT_SUIT_SYMBOLS}]{_RANK})"
_CARD_SEQUENCE = re.compile(f"(?<!\\w){_CARD}(?:(?:\\W{{0,3}}| with | and ){_CARD})*(?!\\w)", re.I)
# "As" and "the 3s and 8s" are English words that also parse as cards. They count as cards only next
# to an unambiguous card.
_AMBIGUOUS_WORD = r"(?:[Aa](?:s|h|d|sks|cts)|\d+s)"
_AMBIGUOUS_WORDS_ONLY = re.compile(f"{_AMBIGUOUS_WORD}(?:(?:,| and) {_AMBIGUOUS_WORD})*")
_BARE_PAIR = "|".join(map("-".join, PARTNER_RANK.items())).replace("T", "(?:T|10)")
# Matches a misspelled move (7S-4X) or one in bare ranks, but not "5-6 minutes".
_DASHED_MOVE = re.compile(
    f"(?<![\\w-])(?:{_CARD}-{_RANK}[^\\d\\s]?|{_RANK}[^\\d\\s]-{_CARD}"
    f"|(?:{_BARE_PAIR})(?!-|(?<=\\d) (?!and|then)[a-z]{{2}}))(?!\\w)",
    re.IGNORECASE,
)
_CARDS_BY_NAME = {describe_card(card): card for card in PACK}
_CARD_NAME = re.compile(r"\b\w+ of [a-z]+")
# Matches two ranks on a line with no word over two characters: "H4 D7", "FC: - 4 7 -".
_UNKNOWN_NOTATION = re.compile(f"(?!.*\\w{{3}})(?>.*?\\b[{SUITS}]?{_RANK}\\b){{2}}", re.IGNORECASE)
_RULE_WORD = re.compile(
    r"(?<![\w@.])(?:standard|parlett|different-suits|stacked(?= reserve)|(?<=reserve )stacked"
    f"|(?:{'|'.join(OPTIONS)})=[\\w-]+|\\w+=(?:any|free|stacked))\\b"
)


def validate_free_text(
    lines: list[Line], known_cards: Collection[Card], *allowed_rules: Rules
) -> None:
    """Reject a line with a move, a card outside `known_cards`, or rules not in `allowed_rules`."""
    allowed_words = {word for rules in allowed_rules for word in _get_rule_words(rules)}
    for number, text in lines:
        if conflict := next(_iter_conflicts(text, known_cards, allowed_words), None):
            cause = f"{quote_input(text.strip())} {conflict}, or start a remark with #"
            raise make_line_error(number, cause, AmbiguousTextError)


def _iter_conflicts(
    text: str, known_cards: Collection[Card], allowed_words: set[str]
) -> Iterator[str]:
    """Yield each reason why `text` may be game data, followed by the suggested fix."""
    names = _CARD_NAME.findall(text)
    spelled_out_cards = [_CARDS_BY_NAME[name] for name in names if name in _CARDS_BY_NAME]
    cards = _find_cards(text)
    for card in *cards, *spelled_out_cards:
        if card not in known_cards:
            yield f'names the {describe_card(card)}, which the piles lack. Write a pile like ": 9D"'
    if len(known_cards) < len(PACK) and _UNKNOWN_NOTATION.match(text):
        yield 'may be cards that are spelt in another way. Write a pile like ": 9D"'
    has_pair = any(are_partners(*pair, STANDARD) for pair in combinations(cards, 2))
    # The coach restates spelled-out cards in card notation: "the 9 of diamonds (9D)".
    is_restatement = cards and set(cards) <= set(spelled_out_cards)
    if (has_pair or _DASHED_MOVE.search(text)) and not is_restatement:
        yield 'seems to hold a move. Put moves on a line that starts with "Moves:"'
    if _find_rule_words(text) - allowed_words:
        yield 'seems to name other rules. Put rules on a line that starts with "Rules:"'


def _find_cards(text: str) -> list[Card]:
    # In "such as TC", lowercase "as" is a word and not the Ace of spades.
    text = re.sub(f"\\bas (?={_RANK}[{SUITS}])", "", text)
    sequences = " ".join(filterfalse(_AMBIGUOUS_WORDS_ONLY.fullmatch, _CARD_SEQUENCE.findall(text)))
    spellings = dict.fromkeys(re.findall(_CARD, sequences.replace(" with ", " "), re.IGNORECASE))
    return [parse_card(spelling.replace(" ", "")) for spelling in spellings]


def _find_rule_words(text: str) -> set[str]:
    # Capitalized "Parlett" is the inventor's name, unless it is alone or occurs with "rules".
    if re.search(r"rules|variant|^\W*\w+\W*$", text, re.IGNORECASE):
        text = text.lower().replace("david parlett", "")
    return set(_RULE_WORD.findall(re.sub(r"--(piles|reserve|couples) ", r"\1=", text)))


@cache
def _get_rule_words(rules: Rules) -> set[str]:
    options = get_rule_options(rules)
    return {str(rules).split()[0], *options.values(), *map("=".join, options.items())}
