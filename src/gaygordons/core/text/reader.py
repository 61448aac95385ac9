"""Parsing stage 3: build and validate a Game from the classified lines."""

from dataclasses import replace
from itertools import batched
from typing import NamedTuple

from ..cards import PACK, RANK_NAMES, Card, describe_card, format_count, format_list, parse_card
from ..deals import deal
from ..errors import AmbiguousTextError, InputError, quote_input
from ..game import Game
from ..position import Position
from ..rules import STANDARD, SUIT_RULE, Rules, get_pile_height, has_suit_constraint
from .free_text import validate_free_text
from .lines import Line, attach_line_number, make_line_error
from .moves import play_typed_move
from .sections import (
    Sections,
    TokenLine,
    classify_text,
    make_quoting_error,
    make_second_position_error,
)

# A card or a bare rank, with its line number.
CardToken = tuple[str, int]


class OptionLabels(NamedTuple):
    """A front end's names for the parsing options that error messages recommend."""

    five_piles: str
    rows: str


FLAG_LABELS = OptionLabels(five_piles="--piles 5", rows="--rows")


def read_game(text: str | bytes) -> Game:
    """Parse text that has a layout or a deal number. Catalog URLs need the catalog's resolver."""
    return build_game(classify_text(text))


def build_game(
    sections: Sections,
    override: Rules | str = "",
    rows: bool = False,
    default_rules: Rules = STANDARD,
    url_position: Position | None = None,
    labels: OptionLabels = FLAG_LABELS,
) -> Game:
    """Build the game. `default_rules` apply if the text has none; `override` modifies either.

    `url_position` is the start position of a puzzle or lesson URL, which contains no cards.
    """
    rules_line = sections.keyed_lines.get("rule")
    text_rules = Rules.parse(rules_line.text) if rules_line else default_rules
    rules = Rules.parse(f"{text_rules} {override}")
    if url_position:
        other_lines = [*sections.piles, *map(sections.keyed_lines.get, ("deal", "reserve"))]
        for line in filter(None, other_lines):
            raise make_second_position_error(line)
        validate_free_text(sections.free_text, PACK, rules, text_rules)
        with attach_line_number(sections.url_line_number):
            start = replace(url_position, rules=rules)
        return _play_moves(Game(start), sections, set())
    stacks = _parse_stacks(sections, rules, rows and not sections.is_generated, labels)
    input_cards = {card for stack in stacks for card, _ in stack}
    deal_line, notes = sections.keyed_lines.get("deal"), _describe_free_text(sections.free_text)
    if not (input_cards or deal_line):
        detail = " left to play or solve" if sections.is_generated else ", and no deal number"
        cause = "; ".join([f"there are no cards{detail}", *notes])
        raise make_line_error(sections.url_line_number or 1, cause)

    if deal_line or sections.is_generated or sum(map(len, stacks)) == len(PACK):
        known_cards, notes = PACK, []
    else:
        # The pack is incomplete, so free text could be a pile in an unsupported notation.
        known_cards = tuple(card for card in PACK if card in input_cards or card[0] in input_cards)
    validate_free_text(sections.free_text, known_cards, rules, text_rules)

    if deal_line:
        start = deal(deal_line.text, rules)
        if input_cards:
            _check_against_deal(stacks, start, deal_line)
        return _play_moves(Game(start, (), int(deal_line.text)), sections, set())
    cards, assigned = _assign_suits(stacks, rules)
    start = _build_position(cards, assigned, rules, sections, notes)
    if assigned:
        notes.append(f"unused suits were given to {format_count(len(assigned), 'card')}")
    # Keep the heading's deal number only if the table is that deal's opening position.
    deal_number = sections.heading_deal_number
    deal_number = deal_number if deal_number and deal(deal_number, rules) == start else None
    return _play_moves(Game(start, (), deal_number, "; ".join(notes) or None), sections, assigned)


def _describe_free_text(free_text: list[Line]) -> list[str]:
    """Return a note about the first line of free text, or [] if there is none."""
    if not free_text:
        return []
    (number, text), *others = free_text
    suffix = f", with {format_count(len(others), 'other')}" if others else ""
    return [f"line {number}, {quote_input(text)}, was taken as a remark{suffix}"]


def _parse_stacks(
    sections: Sections, rules: Rules, rows: bool, labels: OptionLabels
) -> list[list[CardToken]]:
    """Return the card tokens of each pile, followed by those of the reserve."""
    reserve = sections.keyed_lines.get("reserve", TokenLine(1, []))
    reserve_tokens = _parse_cards(reserve, 2, "the reserve holds at most 2")
    line_lengths = [len(line.words) for line in sections.piles]
    has_unlabelled_reserve = not reserve_tokens and 2 in line_lengths
    hint = ' (the reserve starts with "Reserve:")' if has_unlabelled_reserve else ""
    if rows and sections.piles:
        return [*_transpose_rows(sections.piles, rules, labels.rows, hint), reserve_tokens]
    if rules.piles == 10 and line_lengths == [10] * 5:
        predicate = (
            f"starts five lines of ten, which could be five piles (use {labels.five_piles})"
            f" or the rows of ten piles (use {labels.rows})"
        )
        raise make_quoting_error(sections.piles[0], predicate, AmbiguousTextError)
    piles: dict[int, list[CardToken]] = {}
    pile_number, height = 0, get_pile_height(rules)
    for line in sections.piles:
        pile_number = pile_number + 1 if line.label is None else line.label
        cards = _parse_cards(line, height, f"the pile is too high, as these rules allow {height}")
        if not 1 <= pile_number <= rules.piles:
            cause = f"too many piles: these rules have piles 1 to {rules.piles}{hint}"
            raise make_quoting_error(line, f"would be pile {pile_number}; {cause}")
        if pile_number in piles:
            raise make_quoting_error(line, f"is a second pile {pile_number}")
        piles[pile_number] = cards
    return [*(piles.get(index + 1, []) for index in range(rules.piles)), reserve_tokens]


def _parse_cards(
    line: TokenLine, max_count: int, limit_message: str, min_count: int = 0
) -> list[CardToken]:
    """Parse the cards of `line`. If their count is out of range, report `limit_message`."""
    with attach_line_number(line.number):
        cards = [(parse_card(word), line.number) for word in line.words[:52]]
    if not min_count <= len(cards) <= max_count:
        size = format_count(len(line.words), "card")
        raise make_quoting_error(line, f"is {size}: {limit_message}")
    return cards


def _transpose_rows(
    rows: list[TokenLine], rules: Rules, label: str, hint: str
) -> list[list[CardToken]]:
    height = get_pile_height(rules)
    shape = f"{label} takes a full deal, {height} rows of {rules.piles}{hint}"
    table = [
        _parse_cards(row, rules.piles, shape, min_count=rules.piles) for row in rows[: height + 1]
    ]
    if len(table) != height:
        predicate = f"is row {len(table)} of {len(rows)}: {shape}"
        raise make_quoting_error(rows[len(table) - 1], predicate)
    return [list(pile) for pile in zip(*table, strict=True)]


def _check_against_deal(
    stacks: list[list[CardToken]], start: Position, deal_line: TokenLine
) -> None:
    names = [*(f"pile {number}" for number in range(1, len(start.piles) + 1)), "the reserve"]
    for name, tokens, dealt in zip(names, stacks, (*start.piles, start.reserve), strict=True):
        cards = [card for card, _ in tokens]
        # A bare rank matches any card of that rank.
        if len(cards) != len(dealt) or not all(map(str.startswith, dealt, cards, strict=True)):
            actual, expected = quote_input(" ".join(cards)), quote_input(" ".join(dealt))
            cause = f"the cards do not agree with deal {deal_line.text}"
            number = tokens[0][1] if tokens else deal_line.number
            raise make_line_error(number, f"{cause}: {name} is {actual}, not {expected}")


def _assign_suits(
    stacks: list[list[CardToken]], rules: Rules
) -> tuple[list[list[Card]], set[Card]]:
    """Assign an unused suit to each bare rank. Return the stacks and the cards so assigned."""
    tokens = sorted((entry for stack in stacks for entry in stack), key=lambda entry: entry[1])
    first_line_by_card: dict[Card, int] = {}
    for card, number in tokens:
        if card in first_line_by_card:
            first_line = first_line_by_card[card]
            cause = f"the {describe_card(card)} appears twice (first on line {first_line})"
            raise make_line_error(number, f"{quote_input(card)}: {cause}")
        if card in PACK:
            first_line_by_card[card] = number

    assigned: set[Card] = set()

    def assign_suit(rank: str, number: int) -> Card:
        used = {*first_line_by_card, *assigned}
        unused = [card for card in PACK if card[0] == rank and card not in used]
        if not unused:
            cause = f"{quote_input(RANK_NAMES[rank])} appears more than four times"
            raise make_line_error(number, cause)
        if len(unused) > 1 and has_suit_constraint(unused[0], rules):
            cause = f"{quote_input(rank)} needs its suit, since {SUIT_RULE}"
            raise make_line_error(number, cause, AmbiguousTextError)
        assigned.add(unused[0])
        return unused[0]

    cards = [
        [card if card in PACK else assign_suit(card, number) for card, number in stack]
        for stack in stacks
    ]
    return cards, assigned


def _build_position(
    cards: list[list[Card]], assigned: set[Card], rules: Rules, sections: Sections, notes: list[str]
) -> Position:
    *piles, reserve = map(tuple, cards)
    # Each layout line, with its card count in a full deal.
    lines = [(pile, get_pile_height(rules)) for pile in sections.piles]
    lines += [(line, 2) for key, line in sections.keyed_lines.items() if key == "reserve"]
    try:
        return Position(tuple(piles), reserve, rules)
    except InputError as error:
        cause = "; ".join([str(error), *notes])
    present = {card for stack in cards for card in stack}
    # Where suits were assigned, only the rank of an absent card is known.
    assigned_ranks = {card[0] for card in assigned}
    absent = [
        card[0] if card[0] in assigned_ranks else card for card in PACK if card not in present
    ]
    is_nearly_full = len(absent) <= get_pile_height(rules)
    if is_nearly_full and len(absent) > 1:
        cause = f"{len(absent)} cards are absent ({format_list(absent)}), so {cause}"
    # If the pack is nearly full, report the first line that has too few cards.
    short_lines = [line for line, height in lines if len(line.words) < height]
    if short_lines and is_nearly_full:
        size = format_count(len(short_lines[0].words), "card")
        raise make_quoting_error(short_lines[0], f"is only {size}, and {cause}")
    last_line_number = max(line.number for line, _ in lines)
    raise make_line_error(last_line_number, f"the layout ends here, and {cause}")


def _play_moves(game: Game, sections: Sections, assigned: set[Card]) -> Game:
    tokens = ((word, line.number) for line in sections.moves for word in line.words)
    for move_tokens in batched(tokens, 2, strict=False):
        words, line_numbers = zip(*move_tokens, strict=True)
        with attach_line_number(line_numbers[0]):
            game = play_typed_move(game, words, assigned)
    return game
