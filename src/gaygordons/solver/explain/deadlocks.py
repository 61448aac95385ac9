"""Deadlock detection: cards that all wait for each other, so that none can be removed first.

The test relaxes the rules so that a card can be used more than once. It repeatedly crosses off any
exposed card with an exposed or crossed-off partner, which exposes the next card. Legal play cannot
remove more than that, so the position is lost if any card is never crossed off.

A reversed solution clears the stacks from the bottom, so the same test from the bottom finds cards
of which none can be removed last.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain, combinations
from typing import NamedTuple

from ...core.cards import Card, Pile
from ...core.position import Position, get_stacks
from ...core.rules import PARTNER_RANK, are_partners

# The remaining candidate partners of each card.
PartnerOptions = dict[Card, frozenset[Card]]


class Wait(NamedTuple):
    """A card with too few reachable partners while the other waiting cards remain.

    `cards` lists the cards of its rank that precede it in its stack, and then the card itself.
    Each needs a partner, but `free_partners` are too few, and `blocked_partners` lie behind
    `blockers`, which are also waiting cards. Both are in stack order.
    """

    cards: tuple[Card, ...]
    free_partners: tuple[Card, ...]
    blocked_partners: tuple[Card, ...]
    blockers: tuple[Card, ...]

    @property
    def card(self) -> Card:
        return self.cards[-1]


class Deadlock(NamedTuple):
    """One waiting card per deadlocked stack, found from the top or from the bottom."""

    waits: tuple[Wait, ...]
    from_top: bool
    # The cards of those stacks that are not blocked, in crossing-off order.
    crossed_off: tuple[Card, ...]


def get_partner_options(position: Position) -> PartnerOptions:
    """Return `Position.partners` of every card, faster than one call per card."""
    cards_by_rank: dict[str, list[Card]] = {}
    for card in position.cards:
        cards_by_rank.setdefault(card[0], []).append(card)
    return {
        card: frozenset(
            other
            for other in cards_by_rank[PARTNER_RANK[card[0]]]
            if other not in stack and are_partners(card, other, position.rules)
        )
        for stack in get_stacks(position)
        for card in stack
    }


def collect_partners(cards: Iterable[Card], options: PartnerOptions) -> frozenset[Card]:
    return frozenset().union(*[options[card] for card in cards])


def order_stack(stack: Pile, from_top: bool) -> Pile:
    return stack[::-1] if from_top else stack


def is_deadlocked(stacks: Sequence[Pile], options: PartnerOptions, from_top: bool) -> bool:
    return len(_cross_off(stacks, options, from_top)) < sum(map(len, stacks))


def find_deadlock(stacks: list[Pile], options: PartnerOptions) -> Deadlock | None:
    """Return the smaller of the minimal deadlocks from the top and from the bottom, or None."""
    deadlocks = [
        build_deadlock(_find_minimal_stacks(stacks, options, from_top), options, from_top)
        for from_top in (True, False)
        if is_deadlocked(stacks, options, from_top)
    ]
    return min(deadlocks, key=_measure_deadlock, default=None)


def build_deadlock(stacks: Sequence[Pile], options: PartnerOptions, from_top: bool) -> Deadlock:
    """Cross off every possible card, and build a `Wait` for the first card left in each stack."""
    crossed_off = _cross_off(stacks, options, from_top)
    queues = [
        [prefix for prefix in _list_rank_prefixes(stack, from_top) if prefix[-1] not in crossed_off]
        for stack in stacks
    ]
    blocker_by_card = {prefix[-1]: queue[0][-1] for queue in queues for prefix in queue[1:]}
    waits = []
    for prefix in (queue[0] for queue in queues if queue):
        cards = prefix[-1:] if options[prefix[-1]] <= blocker_by_card.keys() else prefix
        partners = sorted(collect_partners(cards, options))
        free_partners = tuple(card for card in partners if card not in blocker_by_card)
        blocked_partners = tuple(card for card in blocker_by_card if card in partners)
        blockers = tuple(dict.fromkeys(blocker_by_card[card] for card in blocked_partners))
        waits.append(Wait(cards, free_partners, blocked_partners, blockers))
    return Deadlock(tuple(waits), from_top, tuple(crossed_off))


def _measure_deadlock(deadlock: Deadlock) -> tuple[int, int]:
    return len(deadlock.waits), sum(len(wait.cards) for wait in deadlock.waits)


def _find_minimal_stacks(
    stacks: list[Pile], options: PartnerOptions, from_top: bool
) -> Sequence[Pile]:
    """Return a deadlocked subset of one or two `stacks`, or else an irreducible larger one."""
    for subset in chain(combinations(stacks, 1), combinations(stacks, 2)):
        if is_deadlocked(subset, options, from_top):
            return subset
    for stack in stacks[:]:
        other_stacks = [other for other in stacks if other != stack]
        if is_deadlocked(other_stacks, options, from_top):
            stacks = other_stacks
    return stacks


def _cross_off(stacks: Sequence[Pile], options: PartnerOptions, from_top: bool) -> list[Card]:
    """Return the cards that can be crossed off, in order. Cards outside `stacks` are exposed."""
    queues = [list(_list_rank_prefixes(stack, from_top)) for stack in stacks]
    covered = {prefix[-1] for queue in queues for prefix in queue[1:]}
    crossed_off: list[Card] = []
    while True:
        previous_count = len(crossed_off)
        for queue in queues:
            while queue and not options[queue[0][-1]] <= covered:
                size = len(queue[0])
                if size > 1 and len(collect_partners(queue[0], options) - covered) < size:
                    break
                crossed_off.append(queue.pop(0)[-1])
                if queue:
                    covered.remove(queue[0][-1])
        if len(crossed_off) == previous_count:
            return crossed_off


@lru_cache(maxsize=256)
def _list_rank_prefixes(stack: Pile, from_top: bool) -> tuple[Pile, ...]:
    """Return, per card in removal order, the cards of its rank up to and including that card."""
    stack = order_stack(stack, from_top)
    return tuple(
        tuple(other for other in stack[: index + 1] if other[0] == card[0])
        for index, card in enumerate(stack)
    )
