"""Parsing of the JSON that `deal --json` and `puzzle --json` print."""

import json
import re

from ..cards import parse_card
from ..errors import InputError
from .lines import Line, attach_line_number, make_line_error
from .urls import reject_misspelled_key

# Integers stay strings because `int` rejects thousands of digits. Objects become tuples of (key,
# value), which preserves duplicate keys.
_DECODER = json.JSONDecoder(parse_int=str, object_pairs_hook=tuple)


def extract_json(lines: list[Line]) -> tuple[list[Line], list[Line]]:
    """Return the first JSON object in `lines` as game text, and `lines` without that object."""
    text = "\n".join(line.text for line in lines)
    if not (opening := re.search(r'\{\s*"', text)):
        return [], lines
    start = opening.start()
    line_number = lines[text.count("\n", 0, start)].number
    try:
        members, end = _DECODER.raw_decode(text, start)
    except json.JSONDecodeError as error:
        cause = f"this is not one whole piece of JSON: {error.msg}"
        raise make_line_error(lines[error.lineno - 1].number, cause) from None
    except RecursionError:
        raise make_line_error(line_number, "this JSON is nested too deeply") from None
    with attach_line_number(line_number):
        if "piles" not in (key.lower() for key, _ in members):
            raise InputError('this JSON has no "piles", as `gaygordons deal --json` writes them')
        game_text = [text for member in members for text in _convert_member_to_text(*member)]
    remainders = (text[:start] + "\n" * text.count("\n", start, end) + text[end:]).split("\n")
    other_lines = [Line(line.number, rest) for line, rest in zip(lines, remainders, strict=True)]
    return [Line(line_number, text) for text in game_text], other_lines


def _convert_member_to_text(key: str, value: object) -> list[str]:
    match key.lower(), value:
        case "piles", list(piles):
            numbered_piles = enumerate(map(_format_card_list, piles), 1)
            return [f"Pile {number}: {cards}" for number, cards in numbered_piles]
        case "moves", list(moves):
            return [f"Moves: {_format_card_list(move)}" for move in moves]
        case "reserve", _:
            return [f"Reserve: {_format_card_list(value)}"]
        case (("rules" | "deal"), str()):
            return [f"{key}: {value}"]
        case (("puzzle" | "winning"), _) | (_, None):
            return []
        case (("piles" | "moves" | "rules" | "deal"), _):
            raise InputError('in JSON, "piles" and "moves" are lists, "rules" and "deal" strings')
    reject_misspelled_key(key, "this JSON")
    return [f"the key {key}={value}"]


def _format_card_list(value: object) -> str:
    if not isinstance(value, list) or not all(isinstance(card, str) for card in value):
        raise InputError('in JSON, a pile or a move is a list of cards, like ["9D", "2C"]')
    return " ".join(map(parse_card, value))
