"""Conversion of positions and rules to the card indexes and bit masks that the search uses."""

from functools import cache

from ...core.cards import CARD_INDEX, PACK, Card
from ...core.position import Position, get_stacks
from ...core.rules import Rules, get_pile_height, list_pack_partners
from .search import Workspace, create_workspace, load_stacks


@cache
def get_partner_masks(rules: Rules) -> tuple[int, ...]:
    return tuple(
        sum(1 << CARD_INDEX[other] for other in list_pack_partners(card, rules)) for card in PACK
    )


def get_initial_heights(rules: Rules) -> list[int]:
    """Return the stack heights of a new deal. A free reserve is two stacks of one card."""
    reserve_heights = [1, 1] if rules.reserve == "free" else [2]
    return [get_pile_height(rules)] * rules.piles + reserve_heights


def encode_position(position: Position) -> tuple[int, tuple[int, ...], Workspace]:
    """Return the search arguments: the remaining mask, partner masks and loaded workspace."""
    card_stacks, workspace = get_stacks(position), create_workspace()
    cards = [CARD_INDEX[card] for stack in card_stacks for card in stack]
    remaining_mask = load_stacks(cards, [len(stack) for stack in card_stacks], workspace)
    return remaining_mask, get_partner_masks(position.rules), workspace


def decode_mask(mask: int) -> list[Card]:
    return [card for card, index in CARD_INDEX.items() if mask >> index & 1]
