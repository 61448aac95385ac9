"""A position: the layout of the remaining cards."""

import itertools
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from .cards import (
    CARD_INDEX,
    PACK,
    RANK_NAMES,
    RANKS,
    Card,
    Pair,
    Pile,
    describe_card,
    format_list,
    format_rank_count,
    format_table,
    format_text,
    parse_card,
)
from .errors import IllegalMoveError, InputError, quote_input
from .pictures import render_table
from .rules import (
    PARTNER_RANK,
    STANDARD,
    Rules,
    are_partners,
    as_rules,
    explain_mismatch,
    get_pile_height,
)

Result = Literal["won", "stuck", "playing"]


@dataclass(frozen=True)
class Position:
    """An immutable layout. Each pile, and the reserve, lists its buried card first."""

    piles: tuple[Pile, ...]
    reserve: Pile = ()
    rules: Rules = STANDARD

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", as_rules(self.rules))
        empty_piles = [()] * (self.rules.piles - len(self.piles))
        object.__setattr__(self, "piles", (*map(tuple, self.piles), *empty_piles))
        object.__setattr__(self, "reserve", tuple(self.reserve))
        _validate_position(self)

    def __str__(self) -> str:
        return f"Rules: {self.rules}\n{format_table(self.piles, self.reserve)}"

    def _repr_svg_(self) -> str:
        return render_table(self.piles, self.reserve, self.rules, f"Rules: {self.rules}")

    @property
    def cards(self) -> Pile:
        """The remaining cards: pile by pile, then the reserve."""
        return (*itertools.chain(*self.piles), *self.reserve)

    @property
    def exposed(self) -> Pile:
        return tuple(stack[-1] for stack in get_stacks(self))

    @property
    def score(self) -> int:
        return len(PACK) - len(self.cards)

    @property
    def result(self) -> Result:
        if not self.cards:
            return "won"
        return "playing" if self.legal_pairs() else "stuck"

    def legal_pairs(self) -> list[Pair]:
        pairs = itertools.combinations(self.exposed, 2)
        return [pair for pair in pairs if are_partners(*pair, self.rules)]

    def partners(self, card: Card) -> list[Card]:
        """Return the remaining cards that can pair with `card`, excluding its own stack."""
        own_stack = next((stack for stack in get_stacks(self) if card in stack), None)
        if own_stack is None:
            raise InputError(f"{quote_input(str(card))} is not on the table")
        rank = PARTNER_RANK[card[0]]
        others = [other for other in self.cards if other[0] == rank and other not in own_stack]
        return [other for other in others if are_partners(card, other, self.rules)]

    def play(self, one: Card, other: Card) -> Position:
        """Return the position without the pair. Raise IllegalMoveError if it is illegal."""
        exposed = self.exposed
        for card in one, other:
            if card not in CARD_INDEX:
                raise IllegalMoveError(f"{quote_input(str(card))} is not a card")
            if card not in exposed:
                state = "covered" if card in self.cards else "not on the table"
                raise IllegalMoveError(format_text(t"the {describe_card(card)} is {state}"))
        if not are_partners(one, other, self.rules):
            raise IllegalMoveError(explain_mismatch(one, other))
        pair = (one, other)
        piles = tuple(pile[:-1] if pile and pile[-1] in pair else pile for pile in self.piles)
        reserve = tuple(card for card in self.reserve if card not in pair)
        # A legal move preserves validity, so bypass the constructor's slow validation.
        next_position = object.__new__(Position)
        vars(next_position).update(piles=piles, reserve=reserve, rules=self.rules)
        return next_position


def get_stacks(position: Position) -> list[Pile]:
    """Return the non-empty stacks: the piles and the reserve, which is two stacks if free."""
    free = position.rules.reserve == "free"
    reserve = [(card,) for card in position.reserve] if free else [position.reserve]
    return [stack for stack in (*position.piles, *reserve) if stack]


def find_forced_finish(position: Position) -> list[Pair]:
    """Return the winning moves if no choice can affect the outcome, otherwise an empty list."""
    moves = []
    while pairs := position.legal_pairs():
        # A pair cannot affect the outcome if no card of either rank is still buried.
        buried_ranks = {card[0] for stack in get_stacks(position) for card in stack[:-1]}
        independent_pairs = [
            pair for pair in pairs if buried_ranks.isdisjoint(card[0] for card in pair)
        ]
        if not independent_pairs and len(pairs) > 1:
            return []
        moves.append((independent_pairs or pairs)[0])
        position = position.play(*moves[-1])
    return [] if position.cards else moves


def describe_location(position: Position, card: Card) -> str:
    locations = (f"pile {number}" for number, pile in enumerate(position.piles, 1) if card in pile)
    return next(locations, "the reserve")


def parse_pair(position: Position, first_text: str, second_text: str) -> Pair:
    """Parse two cards. A bare rank resolves to the only exposed card of that rank."""
    first, second = parse_card(first_text), parse_card(second_text)
    if first == second and first not in CARD_INDEX:
        # "J J" takes both Jacks, so it is unambiguous when exactly two are exposed.
        first = _find_exposed_card(position, first, excluded=None, max_matches=2)
    elif first not in CARD_INDEX:
        first = _find_exposed_card(position, first, excluded=second)
    if second not in CARD_INDEX:
        second = _find_exposed_card(position, second, excluded=first)
    return first, second


def _find_exposed_card(
    position: Position, rank: str, excluded: Card | None, max_matches: int = 1
) -> Card:
    matches = [card for card in position.exposed if card[0] == rank and card != excluded]
    if not matches:
        qualifier = "other " if excluded and excluded[0] == rank else ""
        raise IllegalMoveError(f"no {qualifier}{RANK_NAMES[rank]} is uncovered")
    if len(matches) > max_matches:
        choices = format_list(matches, "or")
        raise IllegalMoveError(f"{quote_input(rank)} could be {choices}: add the suit")
    return matches[0]


def _validate_position(position: Position) -> None:
    rules, cards = position.rules, position.cards
    if len(position.piles) > rules.piles:
        raise InputError(f"too many piles: these rules have {rules.piles}")
    if max(map(len, position.piles)) > get_pile_height(rules) or len(position.reserve) > 2:
        raise InputError(f"a pile holds at most {get_pile_height(rules)} cards, and the reserve 2")
    for card, count in Counter(cards).items():
        if card not in CARD_INDEX:
            raise InputError(f"{quote_input(str(card))} is not a card")
        if count > 1:
            raise InputError(f"the {describe_card(card)} appears twice")
    if missing_partners := _describe_missing_partners(cards):
        raise InputError(f"the cards cannot pair off: missing {format_list(missing_partners)}")


def _describe_missing_partners(cards: Pile) -> list[str]:
    rank_counts = Counter(card[0] for card in cards)
    missing_partners = []
    for rank in RANKS:
        count = rank_counts[rank]
        deficit = count % 2 if rank == "J" else rank_counts[PARTNER_RANK[rank]] - count
        if deficit > 0:
            absent = [card for card in PACK if card[0] == rank and card not in cards]
            candidates = format_list(absent, "and" if len(absent) == deficit else "or")
            missing_partners.append(f"{format_rank_count(deficit, rank)} ({candidates})")
    return missing_partners
