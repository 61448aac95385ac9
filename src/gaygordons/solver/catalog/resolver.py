"""Resolution of game text and URL queries to games.

Puzzle, lesson and daily URLs contain no cards, so the core needs the catalog to resolve them.
"""

import re
from os import PathLike
from pathlib import Path
from typing import NamedTuple

from ...core.deals import parse_date
from ...core.errors import AmbiguousTextError, GameTextError, InputError, quote_input, require_type
from ...core.game import Game
from ...core.position import Position
from ...core.rules import STANDARD, Rules, as_rules
from ...core.text.lines import MAX_BYTES, attach_line_number, make_line_error
from ...core.text.reader import FLAG_LABELS, OptionLabels, build_game
from ...core.text.sections import TokenLine, classify_text
from ...core.text.urls import TRUNCATED_URL_MESSAGE, parse_query
from .finder import daily_deal


class ResolvedGame(NamedTuple):
    game: Game
    # The URL's parameters. Empty if the game did not come from a URL.
    query: dict[str, str]


def read_game(
    text: str | bytes | PathLike[str], rules: Rules | str = "", *, rows: bool = False
) -> Game:
    """Parse game text, as typed by a person or printed by this program.

    Raises GameTextError, with the line number and the cause.
    `rules` overrides the text's rules: a whole rule set, or options such as "couples=any".
    With `rows`, the lines are the rows of a full deal instead of its piles.
    """
    as_rules(rules)
    if isinstance(text, PathLike):
        with Path(text).open("rb") as file:
            text = file.read(MAX_BYTES + 1)
    require_type(text, str | bytes | bytearray, "game text must be a str, bytes or a file's Path")
    return resolve_text(text, rules, rows=rows).game


def resolve_text(
    text: str | bytes,
    rules: Rules | str = "",
    *,
    rows: bool = False,
    default_rules: Rules = STANDARD,
    labels: OptionLabels = FLAG_LABELS,
) -> ResolvedGame:
    """Resolve game text, which may contain a URL. `default_rules` applies if it has no rules."""
    sections = classify_text(text)
    parameters, line_number = sections.url_parameters, sections.url_line_number
    with attach_line_number(line_number):
        position = _find_exercise_position(parameters)
        if "daily" in parameters:
            daily_rules = Rules.parse(f"{parameters.get('rules', '')} {rules}")
            deal_number = daily_deal(parse_date(parameters["daily"]), daily_rules)
            # A deal number is checked against any cards in the text, so it goes in `sections`.
            deal_line = TokenLine(line_number, [str(deal_number)])
            if sections.keyed_lines.setdefault("deal", deal_line).words != deal_line.words:
                raise AmbiguousTextError("the Deal line does not agree with the link's daily deal")
    try:
        game = build_game(sections, rules, rows, default_rules, position, labels)
        return ResolvedGame(game, parameters)
    except GameTextError as error:
        # `write_url_query` puts `rules` after `layout`, so a final `layout` was truncated.
        if error.line != line_number or list(parameters)[-1] != "layout":
            raise
        raise make_line_error(line_number, f"{TRUNCATED_URL_MESSAGE} ({error.reason})") from None


def resolve_query(query: str) -> ResolvedGame | None:
    """Resolve a URL's `query`, without the "?". Return None if it has no known key."""
    if not (parsed := parse_query(query)):
        return None
    source = parsed.source or _find_exercise_position(parsed.parameters)
    source = source or daily_deal(parse_date(parsed.parameters["daily"]), parsed.rules)
    return ResolvedGame(parsed.build_game(source), parsed.parameters)


def parse_lesson_id(text: str) -> tuple[int, int]:
    """Parse "2" or "2-3" to (lesson number, 0-based part index)."""
    number, _, part = text.partition("-")
    lesson_number = 0 if number == "0" else _parse_number(number, "lesson")
    return lesson_number, _parse_number(part or "1", "lesson") - 1


def _find_exercise_position(parameters: dict[str, str]) -> Position | None:
    # Imported on demand: the puzzles and lessons are slow to import, and most text needs neither.
    if "puzzle" in parameters:
        from .puzzles import get_puzzle

        return get_puzzle(_parse_number(parameters["puzzle"], "puzzle")).position
    if "lesson" not in parameters:
        return None
    from .lessons import BASICS, LESSONS

    number, part_index = parse_lesson_id(parameters["lesson"])
    positions = [[part.position for part in BASICS], *(lesson.positions for lesson in LESSONS)]
    if number >= len(positions) or part_index >= len(positions[number]):
        raise InputError(f"{quote_input(parameters['lesson'])}: there is no such lesson")
    return positions[number][part_index]


def _parse_number(text: str, kind: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text) or not int(text):
        raise InputError(f"{quote_input(text)}: there is no such {kind}")
    return int(text)
