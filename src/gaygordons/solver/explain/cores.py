"""Unsatisfiable cores: small sets of cards whose locations alone force a loss.

A *freed* card is moved to a stack of its own, which never turns a win into a loss. If a position is
still lost when every card outside a set is freed, that set is a core.
"""

from collections import defaultdict
from functools import lru_cache
from itertools import combinations

from ...core.cards import CARD_INDEX, Card
from ...core.position import Position, get_stacks
from ...core.rules import has_suit_constraint
from ..search.masks import decode_mask, get_partner_masks
from ..search.search import create_workspace, find_pairing, load_stacks
from .kinds import get_kind

MAX_CORE_SIZE = 8


@lru_cache(maxsize=64)
def find_small_core(position: Position) -> list[Card] | None:
    """Return a core of at most MAX_CORE_SIZE cards from as few kinds as possible, or None."""
    search = _CoreSearch(position)
    for kind_count in range(1, MAX_CORE_SIZE // 2 + 1):
        for kind_masks in combinations(search.min_core_sizes, kind_count):
            if sum(search.min_core_sizes[mask] for mask in kind_masks) > MAX_CORE_SIZE:
                continue
            card_mask = sum(kind_masks)
            if search.is_lost(card_mask, fixed_mask=card_mask):
                core_mask = search.reduce_core(card_mask, 0, undecided_mask=card_mask)
                if core_mask is not None:
                    # A last King and Queen of one suit are lost even if freed, so keep both.
                    return decode_mask(core_mask or card_mask)
    return None


class _CoreSearch:
    """Solves subsets of one position with some of their cards freed."""

    def __init__(self, position: Position) -> None:
        self.stacks = [[CARD_INDEX[card] for card in stack] for stack in get_stacks(position)]
        self.partner_masks = get_partner_masks(position.rules)
        self.workspace = create_workspace()
        cards_by_kind: dict[str, list[Card]] = defaultdict(list)
        for card in position.cards:
            cards_by_kind[get_kind(card)].append(card)
        # Per kind mask, the minimum number of its cards in a core. If half of a kind is freed,
        # each other card can pair with a freed one, so that kind blocks nothing.
        self.min_core_sizes: dict[int, int] = {}
        for cards in cards_by_kind.values():
            half = len(cards) // 2
            min_size = max(half, 2) if has_suit_constraint(cards[0], position.rules) else half + 1
            self.min_core_sizes[sum(1 << CARD_INDEX[card] for card in cards)] = min_size

    def is_lost(self, card_mask: int, fixed_mask: int) -> bool:
        """Return whether `card_mask` is lost when its cards outside `fixed_mask` are freed."""
        stacks = [[card for card in stack if fixed_mask >> card & 1] for stack in self.stacks]
        stacks += [[CARD_INDEX[card]] for card in decode_mask(card_mask & ~fixed_mask)]
        order = [card for stack in stacks for card in stack]
        remaining_mask = load_stacks(order, [len(stack) for stack in stacks], self.workspace)
        return not find_pairing(remaining_mask, self.partner_masks, self.workspace)

    def reduce_core(self, card_mask: int, core_mask: int, undecided_mask: int) -> int | None:
        """Free each undecided card that the loss does not need. Return None above MAX_CORE_SIZE."""
        if core_mask.bit_count() > MAX_CORE_SIZE:
            return None
        if not undecided_mask:
            return core_mask
        card_bit = 1 << undecided_mask.bit_length() - 1
        undecided_mask ^= card_bit
        if self.is_lost(card_mask, fixed_mask=core_mask | undecided_mask):
            smaller_core = self.reduce_core(card_mask, core_mask, undecided_mask)
            if smaller_core is not None:
                return smaller_core
        return self.reduce_core(card_mask, core_mask | card_bit, undecided_mask)
