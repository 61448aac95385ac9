"""Parsing of a shared URL's query: ?deal=100001&rules=parlett&moves=9D2C-AHTC"""

import re
from dataclasses import replace
from difflib import get_close_matches
from itertools import batched, chain
from typing import NamedTuple
from urllib.parse import parse_qsl

from ..cards import RANKS, SUITS, parse_card
from ..deals import deal, parse_deal_number
from ..errors import InputError, quote_input
from ..game import Game
from ..position import Position
from ..rules import OPTIONS, PRESETS, Rules
from .moves import play_typed_move
from .writer import EMPTY_STACK_TOKEN

TRUNCATED_URL_MESSAGE = "this link seems cut short. Ask for it again, or copy all of it"

# Browsers may display the spaces between rule options unescaped.
_QUERY = re.compile(f"\\?((?:[^\\s<>]| (?=(?:{'|'.join(OPTIONS)})(?:=|%3D)))+)")
_TRAILING_PUNCTUATION = ".,;:!?)]*_`'\"\u2019\u201d"
# The characters that the last parameter of one of our URLs can contain.
_LAST_PARAMETER = re.compile(r"(?:[A-Za-z\d%+= ]|-(?!-)|_(?=[a-z])|(?<=\d)[.,](?=\d))*+")
_ELLIPSIS = re.compile(r"[\[(]?(?:\.\.|\u2026|%E2%80%A6|\u22ef|\u3002\u3002)")
# A game URL has one of these keys. The catalog resolves the last three to cards.
GAME_KEYS = ("deal", "layout", "puzzle", "lesson", "daily")
_KEYS = (*GAME_KEYS, "rules", "moves")
_RULE_WORDS = [*PRESETS, *(f"{option}={value}" for option in OPTIONS for value in OPTIONS[option])]
# Key -> pattern of a detectably truncated value.
_TRUNCATED_VALUES = {
    "moves": r"(\w{4}-)*\w{0,3}",
    "daily": r"\d{0,4}(-\d{0,2}(-\d?)?)?",
    "layout": r"(\w*+-)*+((\w\w)*[^0])?",
}
# Key -> pattern of a suffix that would extend a complete value.
_VALUE_CONTINUATIONS = {
    **dict.fromkeys(("deal", "puzzle", "step"), r"\d+"),
    **dict.fromkeys(("moves", "layout"), f"(-?([{RANKS}][{SUITS}]|{EMPTY_STACK_TOKEN}))+"),
    "lesson": r"-\d",
    "rules": r"\+\w\S+",
}


class GameQuery(NamedTuple):
    """A parsed URL query."""

    parameters: dict[str, str]
    rules: Rules
    # A deal number or a layout. None for a puzzle, lesson or daily deal, which need the catalog.
    source: int | Position | None

    def build_game(self, source: int | Position) -> Game:
        """Play the query's moves from `source`, which is `self.source` or from the catalog."""
        if isinstance(source, Position):
            game = Game(replace(source, rules=self.rules))
        else:
            game = Game(deal(source, self.rules), (), source)
        words = chain(*_split_card_groups(self.parameters.get("moves", "")))
        for move_words in batched(words, 2, strict=False):
            game = play_typed_move(game, move_words)
        return game


def parse_query(query: str) -> GameQuery | None:
    """Parse a URL's `query`, without the "?". Return None if it has no known key.

    Raise InputError if it is invalid or may have been truncated.
    """
    query, suffix = _split_query(_unescape_markup(query))
    if re.search(r"\w", suffix):
        # A query has no surrounding text, so only trailing punctuation may be discarded.
        query += suffix
    parameters = _select_known_parameters(_decode_query(query, suffix))
    if not parameters:
        return None
    if sum(key in parameters for key in GAME_KEYS) > 1:
        raise InputError("the link names more than one game")
    rules = Rules.parse(parameters.get("rules", ""))
    if "deal" in parameters:
        return GameQuery(parameters, rules, parse_deal_number(parameters["deal"]))
    if "layout" not in parameters:
        return GameQuery(parameters, rules, None)
    try:
        return GameQuery(parameters, rules, _parse_layout(parameters["layout"], rules))
    except InputError as error:
        # `write_url_query` puts `rules` after `layout`, so a final `layout` was truncated.
        if list(parameters)[-1] == "layout":
            raise InputError(f"{TRUNCATED_URL_MESSAGE} ({error})") from None
        raise


def find_url_parameters(text: str, next_line: str = "") -> dict[str, str] | None:
    """Return the known parameters of the game URL in the line `text`, or None if it has none."""
    pairs: list[tuple[str, str]] = []
    text = _unescape_markup(text)
    for match in _QUERY.finditer(text):
        query, suffix = _split_query(match[1])
        if not (query_pairs := _decode_query(query, suffix)):
            continue
        following = f"{text[match.end() :]} {next_line}"
        if not suffix and _is_continuation(query_pairs[-1][0], following):
            raise InputError("the address seems to run on: put it on one line, with no space")
        pairs += query_pairs
    return _select_known_parameters(pairs) or None


def reject_misspelled_key(key: str, source_name: str) -> None:
    """Raise InputError if the unknown `key` resembles a known one, since it may change the game."""
    for intended_key in get_close_matches(key.lower(), (*_KEYS, *OPTIONS), 1, 0.75):
        suggestion = f"rules={intended_key}=..." if intended_key in OPTIONS else intended_key
        raise InputError(
            f"{source_name} has {quote_input(key)}, where it may mean {quote_input(suggestion)}"
        )


def strip_urls(text: str, has_game_url: bool) -> str:
    """Remove all URLs from `text`. With `has_game_url`, also remove queries with no scheme."""
    if has_game_url:
        text = _QUERY.sub(lambda match: f" {_split_query(match[1])[1]}", _unescape_markup(text))
    return re.sub(r"\b\w++://\S*", "", text)


def convert_url_to_text(parameters: dict[str, str]) -> list[str]:
    """Return the game text lines equivalent to the URL `parameters`."""
    lines = [f"Rules: {parameters.get('rules', '')}"]
    if "deal" in parameters:
        lines.append(f"Deal: {parameters['deal']}")
    if "layout" in parameters:
        reserve, *piles = map(" ".join, _split_card_groups(parameters["layout"]))
        lines += [f"Reserve: {reserve}", *(f": {pile}" for pile in piles)]
    if "moves" in parameters:
        lines.append("Moves: " + " ".join(map(" ".join, _split_card_groups(parameters["moves"]))))
    return lines


def _decode_query(query: str, suffix: str) -> list[tuple[str, str]]:
    """Return the (key, value) pairs of `query`, or [] if no key resembles a known one.

    Raise InputError if `query`, followed by `suffix`, may have been truncated.
    """
    pairs = parse_qsl(query, keep_blank_values=True)
    if not any(get_close_matches(key.lower(), _KEYS, cutoff=0.75) for key, _ in pairs):
        return []
    has_ellipsis = _ELLIPSIS.search(query) or _ELLIPSIS.match(suffix)
    if has_ellipsis or query.endswith("&") or _is_truncated(*pairs[-1]):
        raise InputError(TRUNCATED_URL_MESSAGE)
    return pairs


def _select_known_parameters(pairs: list[tuple[str, str]]) -> dict[str, str]:
    parameters: dict[str, str] = {}
    for key, value in pairs:
        if key not in (*_KEYS, "view", "step"):
            reject_misspelled_key(key, "the link")
        elif parameters.setdefault(key, value) != value:
            raise InputError(f"{quote_input(f'{key}={value}')} gives a second value for {key}")
    if parameters and not any(key in parameters for key in GAME_KEYS):
        raise InputError("the link names no deal")
    return parameters


def _unescape_markup(text: str) -> str:
    """Separate the halves of Markdown's [text](url), and decode HTML's &amp;."""
    return text.replace("](", " ").replace("&amp;", "&")


def _split_query(text: str) -> tuple[str, str]:
    """Split `text` into a query and the suffix that touches it.

    The query ends at the first character that none of ours can contain. The search starts at the
    last parameter, so that another site's parameter cannot hide one of ours that follows it.
    """
    text = re.sub(r"\?(?=\w+=)", "&", text.partition("#")[0])
    match = _LAST_PARAMETER.match(text, text.rfind("&") + 1)
    assert match
    return text[: match.end()], text[match.end() :]


def _is_truncated(last_key: str, value: str) -> bool:
    if last_key == "rules":
        word = value.lower().rpartition(" ")[2].partition("%")[0]
        return any(rule_word != word and rule_word.startswith(word) for rule_word in _RULE_WORDS)
    if not value:
        return any(key.startswith(last_key) for key in _KEYS)
    return last_key in _TRUNCATED_VALUES and bool(re.fullmatch(_TRUNCATED_VALUES[last_key], value))


def _is_continuation(last_key: str, following: str) -> bool:
    """Return whether the first word of `following` extends the last value or adds a parameter."""
    word = "".join(following.split(maxsplit=1)[:1]).rstrip(_TRAILING_PUNCTUATION)
    has_more_keys = re.match(r"[\w%+=-]*&\w+=", word)
    continuation = _VALUE_CONTINUATIONS.get(last_key)
    return bool(has_more_keys or (continuation and re.fullmatch(continuation, word)))


def _parse_layout(layout: str, rules: Rules) -> Position:
    reserve, *piles = (tuple(map(parse_card, group)) for group in _split_card_groups(layout))
    position = Position(tuple(piles), reserve, rules)
    if not position.cards:
        raise InputError("there are no cards left to play or solve")
    return position


def _split_card_groups(value: str) -> list[list[str]]:
    groups = value.split("-")
    return [[] if group == EMPTY_STACK_TOKEN else re.findall("..?", group) for group in groups]
