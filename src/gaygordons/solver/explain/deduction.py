"""Constraint propagation: eliminate candidate partners until a deadlock is detectable."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from ...core.cards import Card, Pile
from ...core.position import Position, get_stacks
from . import deadlocks
from .cores import find_small_core
from .deadlocks import Deadlock, PartnerOptions, collect_partners, find_deadlock
from .kinds import get_kind

# A case split over more partners than this is too long for a player to follow.
MAX_CASES = 3


class Claim(NamedTuple):
    """N cards of one rank with exactly N candidate partners, which no other card can take."""

    cards: tuple[Card, ...]
    partners: tuple[Card, ...]


class Argument(NamedTuple):
    """Claims, the deadlock that they imply, and the `options` that remain after them."""

    claims: tuple[Claim, ...]
    deadlock: Deadlock
    options: PartnerOptions

    @property
    def length(self) -> int:
        return len(self.claims) + len(self.deadlock.waits)


def find_argument(stacks: list[Pile], options: PartnerOptions) -> Argument | None:
    """Apply claims until there is a deadlock, then remove the redundant claims."""
    claims: list[Claim] = []
    narrowed_options = options
    while not (deadlock := find_deadlock(stacks, narrowed_options)):
        if not (claim := _find_next_claim(stacks, narrowed_options)):
            return None
        claims.append(claim)
        narrowed_options = _apply_claim(claim, narrowed_options)

    best = Argument(tuple(claims), deadlock, narrowed_options)
    for index in reversed(range(len(claims))):
        candidate = _replay_claims(stacks, options, best.claims[:index] + best.claims[index + 1 :])
        if candidate and candidate.length <= best.length:
            best = candidate
    return best


def find_core_argument(position: Position) -> Argument | None:
    """Return an argument restricted to the stacks and kinds of a small core, or None."""
    core = find_small_core(position) or []
    kinds = set(map(get_kind, core))
    all_options = deadlocks.get_partner_options(position)
    options = {card: all_options[card] for card in all_options if get_kind(card) in kinds}
    stacks = [
        tuple(card for card in stack if card in options)
        for stack in get_stacks(position)
        if set(stack) & set(core)
    ]
    return find_argument(stacks, options)


def iter_case_splits(position: Position) -> Iterator[tuple[Card, dict[Card, Argument]]]:
    """Yield each card that loses with every partner, with the argument for each partner."""
    stacks, options = get_stacks(position), deadlocks.get_partner_options(position)
    for card in sorted(options, key=lambda card: len(options[card])):
        if not 1 < len(options[card]) <= MAX_CASES:
            continue
        partners = sorted(options[card])
        cases = [_apply_claim(Claim((card,), (partner,)), options) for partner in partners]
        if all(_has_argument(stacks, case) for case in cases):
            arguments = zip(partners, (find_argument(stacks, case) for case in cases), strict=True)
            yield card, {partner: argument for partner, argument in arguments if argument}


def _has_argument(stacks: list[Pile], options: PartnerOptions) -> bool:
    """Return whether `find_argument` would succeed, faster, by applying every claim first."""
    while claim := _find_next_claim(stacks, options):
        options = _apply_claim(claim, options)
    return any(deadlocks.is_deadlocked(stacks, options, from_top) for from_top in (True, False))


def _replay_claims(
    stacks: list[Pile], options: PartnerOptions, claims: tuple[Claim, ...]
) -> Argument | None:
    """Return the argument from `claims`, or None if one no longer holds or no deadlock follows."""
    valid_claims = []
    for cards, _ in claims:
        if not (claim := _try_claim(cards, options)):
            return None
        valid_claims.append(claim)
        options = _apply_claim(claim, options)
    deadlock = find_deadlock(stacks, options)
    return Argument(tuple(valid_claims), deadlock, options) if deadlock else None


def _find_next_claim(stacks: list[Pile], options: PartnerOptions) -> Claim | None:
    """Return a claim by one card, or else by two or three cards of one rank in one stack."""
    groups: list[Pile] = [(card,) for card, partners in options.items() if len(partners) == 1]
    for size in 2, 3:
        groups += [cards for stack in stacks for cards in _list_rank_groups(stack, size)]
    return next((claim for cards in groups if (claim := _try_claim(cards, options))), None)


@lru_cache(maxsize=256)
def _list_rank_groups(stack: Pile, size: int) -> list[Pile]:
    return [cards for cards in combinations(stack, size) if len({card[0] for card in cards}) == 1]


def _try_claim(cards: tuple[Card, ...], options: PartnerOptions) -> Claim | None:
    partners = collect_partners(cards, options)
    if len(partners) == len(cards) < len(collect_partners(partners, options)):
        return Claim(cards, tuple(sorted(partners)))
    return None


def _apply_claim(claim: Claim, options: PartnerOptions) -> PartnerOptions:
    """Return `options` restricted so that the claim's cards and partners pair only together."""
    claimed = frozenset(claim.cards + claim.partners)
    others = {card: options[card] - claimed for card in collect_partners(claimed, options)}
    cards = {card: options[card].intersection(claim.partners) for card in claim.cards}
    partners = {card: options[card].intersection(claim.cards) for card in claim.partners}
    return options | others | cards | partners
