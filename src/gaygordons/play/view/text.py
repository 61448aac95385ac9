"""Titles and sentences that several commands share."""

from collections.abc import Collection, Mapping
from datetime import date
from functools import partial

from ...core.cards import (
    PACK,
    Card,
    Pair,
    describe_card,
    format_list,
    format_sentence,
    format_text,
    format_with_symbols,
    join_text,
)
from ...core.game import Game
from ...core.position import Position, describe_location
from ...model.saved_game import SavedGame
from .types import Message


def build_message(
    text: str, detail: str = "", typed_cards: Collection[Card] = (), *, terse: bool = False
) -> Message:
    """Join `text` and `detail`. The typed form lists `typed_cards` between them."""
    full_text = format_text(t"{text} {detail}") if detail else text
    short = format_with_symbols(full_text)
    typed = f"{text.removesuffix('.')} ({' '.join(typed_cards)}). {detail}" if typed_cards else ""
    return Message(full_text, short.replace(" the ", " ") if terse else short, typed.strip())


def format_day(day: str, today: str = "") -> str:
    """Format an ISO date as "8 January 2027", without the year if it is that of `today`."""
    parsed = date.fromisoformat(day)
    return f"{parsed.day} {parsed:%B}" + ("" if day[:4] == today[:4] else f" {parsed.year}")


def format_game_title(deal: int | str | None, daily: str | None = None) -> str:
    if daily:
        return f"Daily deal of {format_day(daily)}"
    return f"Deal {deal}" if deal else "Your layout"


def format_saved_game_title(saved_game: SavedGame) -> str:
    return format_game_title(saved_game.cursor.full_game.deal, saved_game.daily_date)


def format_short_title(saved_game: SavedGame, today: str) -> str:
    """A title that fits at the top of a phone's screen."""
    day = saved_game.daily_date
    return format_day(day, today) if day else format_saved_game_title(saved_game)


def list_caveats(game: Game) -> list[str]:
    """Sentences on any absent cards, and on what the parser had to assume."""
    absent_count = len(PACK) - len(game.start.cards)
    sentences = [f"{absent_count} of the {len(PACK)} cards are absent."] if absent_count else []
    return [*sentences, format_sentence(game.note)] if game.note else sentences


def describe_card_location(position: Position, card: Card) -> str:
    """A card's name with its pile, because the pile's number is the key that takes it."""
    return format_text(t"the {describe_card(card)} in {describe_location(position, card)}")


def describe_pair_location(position: Position, pair: Pair) -> str:
    return join_text(" with ", (describe_card_location(position, card) for card in pair))


def describe_card_depth(position: Position, card: Card) -> str:
    depth = count_covering_cards(position, card)
    return f"{describe_location(position, card)}, {f'under {depth}' if depth else 'uncovered'}"


def describe_partner_locations(
    position: Position, *cards: Card, pencilled: Collection[Card] = ()
) -> str:
    partners = dict.fromkeys(partner for card in cards for partner in position.partners(card))
    clauses = [
        f"the {describe_card(card)} in {describe_card_depth(position, card)}"
        + (", pencilled" if card in pencilled else "")
        # The least buried partner comes first, since a listener may need no more.
        for card in sorted(partners, key=partial(count_covering_cards, position))
    ]
    return f"Partners: {'; '.join(clauses)}." if clauses else "No partner is in another pile."


def describe_pencil_marks(position: Position, marks: Mapping[Card, int]) -> str:
    """Return "" if no card of `position` is marked."""
    groups: dict[int, list[str]] = {}
    for card, number in marks.items():
        if card in position.cards:
            groups.setdefault(number, []).append(describe_card_location(position, card))
    clauses = [
        join_text(" with ", cards)
        if number
        else format_text(t"crossed off, {join_text(', ', cards)}")
        for number, cards in sorted(groups.items())
    ]
    return format_sentence(t"pencilled: {join_text('; ', clauses)}") if clauses else ""


def count_covering_cards(position: Position, card: Card) -> int:
    if card in position.exposed:
        return 0
    pile = next(pile for pile in (*position.piles, position.reserve) if card in pile)
    return len(pile) - 1 - pile.index(card)


def describe_uncovered_cards(before: Position, after: Position) -> str:
    cards = [card for card in after.exposed if card not in before.exposed]
    names = [describe_card_location(after, card) for card in cards]
    return f"That uncovers {format_list(names)}." if names else ""
