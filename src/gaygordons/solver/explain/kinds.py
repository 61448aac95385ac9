"""Queries on kinds: sets of ranks that pair with each other, such as Aces and 10s, or Jacks."""

from ...core.cards import RANKS, Card, Pile
from ...core.position import Position, get_stacks
from ...core.rules import PARTNER_RANK


def get_kind(card: Card) -> str:
    """Return the ranks of the kind of `card`, lowest first: "29", "QK" or "J"."""
    return "".join(sorted({card[0], PARTNER_RANK[card[0]]}, key=RANKS.index))


def list_kind_cards(position: Position, card: Card) -> list[Card]:
    return [other for other in position.cards if other[0] in (card[0], PARTNER_RANK[card[0]])]


def is_wholly_exposed(position: Position, card: Card) -> bool:
    """Return whether every card of the same kind as `card` is exposed."""
    return set(list_kind_cards(position, card)) <= set(position.exposed)


def list_rank_partners(position: Position, card: Card) -> list[Card]:
    """Return the other cards of the partner rank of `card`, in any stack and of any suit."""
    rank = PARTNER_RANK[card[0]]
    return [other for other in position.cards if other[0] == rank and other != card]


def list_outside_partners(position: Position, card: Card) -> list[Card]:
    """Return the cards of the partner rank of `card` in other stacks, of any suit."""
    stack = get_stack(position, card)
    return [other for other in list_rank_partners(position, card) if other not in stack]


def get_stack(position: Position, card: Card) -> Pile:
    return next(stack for stack in get_stacks(position) if card in stack)
