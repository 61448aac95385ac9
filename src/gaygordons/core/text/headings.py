"""The heading of a printed table, which records its rules: Deal 26, hard (parlett), score 4"""

import re
from difflib import get_close_matches

from ..cards import format_table
from ..deals import try_parse_deal_number
from ..errors import escape_unprintable
from ..position import Position
from ..rules import PRESETS
from .lines import split_words

_HEADING = re.compile(r"(.*)\(([^()]+)\)([^()]*)")
_DEAL = re.compile(r"\bdeal:? (\d+)\b", re.IGNORECASE)
_LAYOUT_START = re.compile(r"\W*(reserve|pile \d+):|: ", re.IGNORECASE)


def format_titled_table(title: str, position: Position, *details: str) -> str:
    """Return a heading and table that parse back to `position`. `details` must not contain "("."""
    # The title may be a file name that contains the comment character.
    title = escape_unprintable(title).replace("#", "\\x23")
    heading = ", ".join([f"{title} ({position.rules})", *details])
    return f"{heading}\n{format_table(position.piles, position.reserve)}"


def convert_heading_to_text(text: str, next_line: str) -> list[str]:
    """Return the game text lines equivalent to `text`, or [] if it is not a heading.

    A heading has rules in parentheses, and either precedes a layout or has the form "Deal 26
    (parlett)". Misspelled rules also match, so that they are rejected instead of defaulting to
    standard. A title above a layout is ignored because it may be a file name.
    """
    if not (match := "(" in text and _HEADING.fullmatch(" ".join(split_words(text)))):
        return []
    title, rules, details = match.groups()
    precedes_layout = _LAYOUT_START.match(next_line)
    if not (precedes_layout or (_DEAL.fullmatch(title.strip()) and not details)):
        return []
    if "=" not in rules and not get_close_matches(rules.lower(), PRESETS, cutoff=0.8):
        return []
    return [f"Rules: {rules}", details if precedes_layout else title]


def find_deal_number(text: str) -> int | None:
    return try_parse_deal_number(match[1]) if (match := _DEAL.search(text)) else None
