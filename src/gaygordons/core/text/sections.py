"""Parsing stage 2: classify each line as a key with its value, a pile, or free text.

Headings, URLs and JSON are first converted to equivalent game text.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..cards import EMPTY_LABEL, PACK, split_card_tokens, try_parse_card
from ..deals import parse_deal_number, try_parse_deal_number
from ..errors import AmbiguousTextError, GameTextError, quote_input
from ..rules import PARTNER_RANK, STANDARD, Rules, get_pile_height
from .headings import convert_heading_to_text, find_deal_number
from .json_text import extract_json
from .lines import SEPARATORS, Line, attach_line_number, make_line_error, read_lines, split_words
from .urls import convert_url_to_text, find_url_parameters, strip_urls

_DASH = "\\-\u2010-\u2015\u2212"
_KEY = re.compile(
    f"[{SEPARATORS}]*(rule|deal|reserve|move)s?\\b[{SEPARATORS}]*(:?)(.*)", re.IGNORECASE
)
# A capitalized key with a colon also matches mid-line, as in "Ann: Rules: parlett".
_BEFORE_KEY = re.compile(r"\W(?=(?:Rules|Deal|Reserve|Moves):)")
_PILE_LABEL = re.compile(
    f"[{SEPARATORS}]*(?:(pile|row)? ?(\\d{{1,3}})(?(1) ?[:.)]?| ?[:.)])|:)", re.I
)
# These labels always introduce a pile. Other labels can also start a sentence.
_EXPLICIT_PILE_LABEL = re.compile(r"(pile ?\d+ ?)?:( |$)", re.IGNORECASE)
_EMPTY_PILE = re.compile(f"\\(?(?:{EMPTY_LABEL}|none)\\)?|[{_DASH}]+", re.IGNORECASE)
# Horizontal rules, signature delimiters and code fences are discarded.
_DECORATION = re.compile(r"\s*([-=~_]{2,}|\u2014|```[a-z]{3,})\s*")
# A card with an invalid suit, or with a suit symbol that failed to decode.
_MISSPELLED_CARD = re.compile(r"(10|[2-9])[^\d.!]|[ATJQK][A-Z?]|\w*\ufffd+\w?")
_MOVE_SEPARATOR = re.compile(f"\\b[0-9]{{1,2}}[.)]|[{_DASH}]")
# The commands list pairs beside a table in columns: a pair, two spaces and a description.
_LISTED_PAIR = re.compile(r"(\d+\. )?\w\w-\w\w  +(?=[a-z]{3})")


class TokenLine(NamedTuple):
    """The words of line `number`, excluding its key or label."""

    number: int
    words: list[str]
    # The pile number, if the line specifies one.
    label: int | None = None
    # True for a line of cards with no pile label of any kind.
    is_bare: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.words)


def make_quoting_error(
    line: Line | TokenLine, predicate: str, error_type: type[GameTextError] = GameTextError
) -> GameTextError:
    """Return an error at `line`, whose message is the quoted line followed by `predicate`."""
    return make_line_error(line.number, f"{quote_input(line.text)} {predicate}", error_type)


def make_second_position_error(line: Line | TokenLine) -> GameTextError:
    predicate = "starts a second position: give one at a time"
    return make_quoting_error(line, predicate, AmbiguousTextError)


@dataclass
class Sections:
    """The lines of game text, grouped by role."""

    # The first line for each of the keys "rule", "deal" and "reserve".
    keyed_lines: dict[str, TokenLine] = field(default_factory=dict)
    piles: list[TokenLine] = field(default_factory=list)
    moves: list[TokenLine] = field(default_factory=list)
    free_text: list[Line] = field(default_factory=list)
    # Whether the text has a printed table, and the deal number in its heading.
    has_table: bool = False
    heading_deal_number: int | None = None
    # The parameters of the game URL, if any, and its line number.
    url_parameters: dict[str, str] = field(default_factory=dict)
    url_line_number: int = 0
    # Whether the layout is program output (a table, URL or JSON), and therefore complete.
    is_generated: bool = False


def classify_text(source: str | bytes) -> Sections:
    sections = Sections()
    game_text, lines = extract_json(_extract_headings(sections, read_lines(source)))
    lines = _extract_url(sections, lines)
    if sections.url_parameters:
        url_lines = convert_url_to_text(sections.url_parameters)
        game_text += [Line(sections.url_line_number, text) for text in url_lines]
    sections.is_generated = sections.has_table or bool(game_text)
    for line in game_text:
        classify_line(sections, line)
    generated_pile_count = len(sections.piles)
    follows_moves = False
    for number, text in lines:
        for segment in _BEFORE_KEY.split(text):
            if split_words(segment) and not _DECORATION.fullmatch(segment):
                move_line_count = len(sections.moves)
                classify_line(sections, Line(number, segment), follows_moves)
                follows_moves = len(sections.moves) > move_line_count
    _reclassify_stray_cards(sections)
    if generated_pile_count and (extra_piles := sections.piles[generated_pile_count:]):
        raise make_second_position_error(extra_piles[0])
    return sections


def classify_line(sections: Sections, line: Line, follows_moves: bool = False) -> None:
    """Add `line` to its section. With `follows_moves`, it may continue the move list."""
    number, text = line
    key, label = _KEY.fullmatch(text), _PILE_LABEL.match(text)
    cards = _tokenize_cards(text[label.end() :] if label else text)
    is_explicit_pile, has_dash = _EXPLICIT_PILE_LABEL.match(text), re.search(f"[{_DASH}]", text)
    continues_moves = follows_moves and (has_dash or (sections.is_generated and len(cards) > 1))
    if sections.has_table and (listed := _LISTED_PAIR.match(text)):
        sections.free_text.append(Line(number, text[listed.end() :]))
    elif key and (key[2] or _is_value_for_key(key[1].lower(), key[3])):
        _add_keyed_line(sections, key[1].lower(), Line(number, key[3]))
    elif continues_moves and not is_explicit_pile and _are_mostly_cards(_tokenize_moves(text)):
        _add_keyed_line(sections, "move", line)
    elif not cards or _are_mostly_cards(cards) or is_explicit_pile:
        pile_number = int(label[2]) if label and label[2] else None
        sections.piles.append(TokenLine(number, cards, pile_number, is_bare=not label))
    else:
        sections.free_text.append(line)


def _reclassify_stray_cards(sections: Sections) -> None:
    """If the text names a complete game, treat short, bare lines of cards ("JS") as free text."""
    height = get_pile_height(STANDARD)
    strays = [pile for pile in sections.piles if pile.is_bare and len(pile.words) < height]
    piles = [pile for pile in sections.piles if not pile.is_bare or len(pile.words) >= height]
    layout_lines = filter(None, [*piles, sections.keyed_lines.get("reserve")])
    card_count = sum(len(line.words) for line in layout_lines)
    if not (sections.is_generated or "deal" in sections.keyed_lines or card_count == len(PACK)):
        return
    # Strays that contain a pair may be moves or a second position. As piles, they are rejected.
    words = {word.replace("10", "T") for stray in strays for word in stray.words}
    rank_counts = Counter((try_parse_card(word) or word)[0] for word in words)
    has_pair = any(
        rank_counts[rank] and rank_counts[partner] >= (2 if partner == rank else 1)
        for rank, partner in PARTNER_RANK.items()
    )
    if not has_pair:
        sections.piles = piles
        sections.free_text += [Line(stray.number, stray.text) for stray in strays]


def _extract_headings(sections: Sections, lines: list[Line]) -> list[Line]:
    """Record any table heading in `sections`. Return `lines` with headings as game text."""
    result = []
    for index, (line, next_line) in enumerate(pairwise([*lines, Line(0, "")])):
        converted = convert_heading_to_text(line.text, next_line.text)
        is_table = index + 2 < len(lines) and lines[index + 2].text.startswith("Pile 1:")
        if converted and is_table:
            if sections.has_table:
                raise make_second_position_error(line)
            sections.has_table, sections.heading_deal_number = True, find_deal_number(line.text)
        result += [Line(line.number, text) for text in converted] or [line]
    return result


def _extract_url(sections: Sections, lines: list[Line]) -> list[Line]:
    """Record the game URL, which may repeat, in `sections`. Return `lines` without URLs."""
    remaining_lines = []
    for line, next_line in pairwise([*lines, Line(0, "")]):
        if "?" not in line.text and "://" not in line.text:
            remaining_lines.append(line)
            continue
        with attach_line_number(line.number):
            url_parameters = find_url_parameters(line.text, next_line.text)
        if url_parameters and not sections.url_parameters:
            sections.url_parameters, sections.url_line_number = url_parameters, line.number
        elif url_parameters and url_parameters != sections.url_parameters:
            raise make_second_position_error(line)
        text = strip_urls(line.text, has_game_url=bool(url_parameters))
        remaining_lines.append(line._replace(text=text))
    return remaining_lines


def _add_keyed_line(sections: Sections, key: str, line: Line) -> None:
    if key == "move":
        sections.moves.append(TokenLine(line.number, _tokenize_moves(line.text)))
        return
    value = " ".join(split_words(line.text))
    with attach_line_number(line.number):
        if key == "reserve":
            words = _tokenize_cards(value)
        else:
            words = [str(parse_deal_number(value) if key == "deal" else Rules.parse(value))]
    token_line = TokenLine(line.number, words)
    first = sections.keyed_lines.setdefault(key, token_line)
    if first.words != words:
        predicate = f"does not agree with line {first.number}, which has {quote_input(first.text)}"
        raise make_quoting_error(token_line, predicate, AmbiguousTextError)


def _is_value_for_key(key: str, value: str) -> bool:
    """For a key with no colon, distinguish "Deal 7" from free text such as "Deal of the day"."""
    words = split_words(value)
    if key == "deal":
        return bool(try_parse_deal_number(" ".join(words)))
    if key == "rule":
        return bool(words and re.fullmatch(r"standard|parlett|\S+=\S+", words[0], re.IGNORECASE))
    cards = _tokenize_cards(value)
    return key == "reserve" and (not cards or _are_mostly_cards(cards))


def _tokenize_cards(text: str) -> list[str]:
    words = split_words(text)
    return [] if len(words) == 1 and _EMPTY_PILE.fullmatch(words[0]) else split_card_tokens(words)


def _tokenize_moves(text: str) -> list[str]:
    return split_card_tokens(split_words(_MOVE_SEPARATOR.sub(" ", text)))


def _are_mostly_cards(words: list[str]) -> bool:
    """Return whether over two thirds of `words` are cards, so that a typo is reported as one."""
    cards = [word for word in words if try_parse_card(word) or _MISSPELLED_CARD.fullmatch(word)]
    return 3 * len(cards) > 2 * len(words)
