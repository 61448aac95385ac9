"""The cause of a losing move: the partners that its cards have in the solutions.

An exposed pair that belongs to any solution can be removed immediately, so a move never loses by
its timing. In every solution, each card of a losing pair therefore has a different partner.
"""

from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache

from ...core.cards import CARD_INDEX, PACK, RANK_NAMES, Card, Pair, format_sentence, format_text
from ...core.position import Position, describe_location
from ..explain.phrases import describe_cards, get_partner_rank_name
from ..search.masks import encode_position
from ..search.search import find_pairing
from ..search.verdicts import find_solution, is_winning_pair


@dataclass(frozen=True)
class Cause:
    """For each card of a losing move, every partner that it has in some solution."""

    needed: dict[Card, tuple[Card, ...]] = field(hash=False)
    text: str


def find_cause(position: Position, pair: Pair) -> Cause:
    """Return why `pair` loses. Raise ValueError if `position` is lost or `pair` wins."""
    if find_solution(position) is None or is_winning_pair(position, pair):
        raise ValueError(f"pair must be a losing move in a winnable position, got {'-'.join(pair)}")
    needed = {
        card: _find_winning_partners(position, card, other) for card, other in (pair, pair[::-1])
    }
    return build_cause(position, needed)


def build_cause(position: Position, needed: dict[Card, tuple[Card, ...]]) -> Cause:
    if len(set(needed.values())) == 1:
        names = describe_cards(needed)
        return Cause(needed, format_sentence(t"{names} were needed for the other Jacks"))
    needs = {
        card: partners or f"one of the other {get_partner_rank_name(card)}s"
        for card, partners in _describe_needs(position, needed).items()
    }
    return Cause(needed, format_sentence(format_needs_clause(needs)))


@lru_cache(maxsize=128)
def _find_winning_partners(position: Position, card: Card, excluded: Card) -> tuple[Card, ...]:
    """Return the partners of `card` in all solutions, excluding each in turn and solving again."""
    pair = next(pair for pair in find_solution(position) or () if card in pair)
    partners = [pair[1] if pair[0] == card else pair[0]]
    while partner := _find_other_partner(position, card, [excluded, *partners]):
        partners.append(partner)
    return tuple(sorted(partners, key=position.cards.index))


def _find_other_partner(position: Position, card: Card, excluded: list[Card]) -> Card | None:
    remaining_mask, default_masks, workspace = encode_position(position)
    partner_masks = list(default_masks)
    for other in excluded:
        partner_masks[CARD_INDEX[card]] &= ~(1 << CARD_INDEX[other])
        partner_masks[CARD_INDEX[other]] &= ~(1 << CARD_INDEX[card])
    if not find_pairing(remaining_mask, partner_masks, workspace):
        return None
    # The search stores each pair at indexes 2n and 2n + 1 of `order`.
    return PACK[workspace.order[workspace.order.index(CARD_INDEX[card]) ^ 1]]


def describe_specific_needs(position: Position, cause: Cause) -> dict[Card, str]:
    """Describe each card's needed partners, omitting a card that wins with any other partner."""
    needs = _describe_needs(position, cause.needed)
    return {card: partners for card, partners in needs.items() if partners}


def describe_narrowest_need(cause: Cause) -> dict[Card, str]:
    """Name the needed partners of the card that has fewer. The result is never empty."""
    card = min(cause.needed, key=lambda card: len(cause.needed[card]))
    return {card: describe_cards(cause.needed[card], "or")}


def format_needs_clause(needs: dict[Card, str], verb: str = "was") -> str:
    (first_card, first_partners), *other_needs = needs.items()
    clause = t"{describe_cards([first_card])} {verb} needed for {first_partners}"
    for card, partners in other_needs:
        # Two Jacks can need the same two partners.
        description = "the other" if partners == first_partners else partners
        clause += t", and {describe_cards([card])} for {description}"
    return format_text(clause)


def _describe_needs(
    position: Position, needed: dict[Card, tuple[Card, ...]]
) -> dict[Card, str | None]:
    # The card with fewer partners is more informative, so it comes first.
    cards = sorted(needed, key=lambda card: len(needed[card]))
    return {card: _describe_partners(position, needed[card], needed) for card in cards}


def _describe_partners(
    position: Position, partners: tuple[Card, ...], played_cards: Container[Card]
) -> str | None:
    """Describe `partners`. Return None if several, and with `played_cards` their entire rank."""
    if len(partners) > 1:
        rank, location = partners[0][0], describe_location(position, partners[0])
        rank_cards = [card for card in position.cards if card[0] == rank]
        in_location = {card for card in rank_cards if describe_location(position, card) == location}
        if set(partners) == in_location:
            return f"one of the {RANK_NAMES[rank]}s in {location}"
        if all(card in partners or card in played_cards for card in rank_cards):
            return None
    return describe_cards(partners, "or")
