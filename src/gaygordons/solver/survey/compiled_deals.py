"""`core.deals.get_deal_order` for consecutive deal numbers, for compiled code. Requires Numba."""

from typing import Any, NamedTuple

import numpy as np

from ...core.deals import FIRST_TWISTER_DEAL, SUIT_MAJOR_ORDER, shuffle_with_lcg, swap_jack
from ...core.rules import Rules
from ..search import chance, search
from ..search.masks import get_initial_heights, get_partner_masks
from ..search.search import Workspace, create_workspace, load_stacks
from . import twister
from .compiler import register_inner_loops
from .twister import LANE_COUNT, STATE_SIZE, draw_swaps, seed_lanes

_SUIT_MAJOR_ORDER = np.array(SUIT_MAJOR_ORDER, np.int64)


class Dealer(NamedTuple):
    """The arguments and buffers of `load_deal`."""

    # The deal number of lane 0, in 32-bit words, least significant first.
    seed_words: Any
    jack_swap: bool
    heights: Any
    twister_state: Any
    swaps: Any
    cards: Any


def create_arguments(first: int, rules: Rules) -> tuple[Dealer, Any, Workspace]:
    """Return the dealer, partner masks and workspace for the deals from `first` on, as arrays."""
    seed_words = [first >> bit & 0xFFFFFFFF for bit in range(0, first.bit_length(), 32)]
    dealer = Dealer(
        seed_words=np.array(seed_words, np.int64),
        jack_swap=bool(rules.jack_swap),
        heights=np.array(get_initial_heights(rules), np.int64),
        twister_state=np.empty((STATE_SIZE, LANE_COUNT), np.uint32),
        swaps=np.empty((52, LANE_COUNT), np.int64),
        cards=np.empty(52, np.int64),
    )
    arrays: dict[str, Any] = {
        # With unsigned indexes, Numba omits the check for negative indexes.
        name: np.array(values, np.uint32 if name in ("order", "order_index") else np.int64)
        for name, values in create_workspace()._asdict().items()
    }
    return dealer, np.array(get_partner_masks(rules), np.int64), Workspace(**arrays)


def load_deal(index: int, dealer: Dealer, workspace: Workspace) -> int:
    """Load deal `first + index` and return its mask. Call with `index` = 0, 1, 2 and so on.

    The range of deal numbers may not cross a multiple of 2^32.
    """
    seed_words, cards, lane = dealer.seed_words, dealer.cards, index % LANE_COUNT
    if lane == 0:
        seed_words[0] += LANE_COUNT if index else 0
        seed_lanes(dealer.twister_state, seed_words)
        draw_swaps(dealer.twister_state, dealer.swaps)
    if len(seed_words) == 1 and seed_words[0] + lane < FIRST_TWISTER_DEAL:
        for i in range(52):
            cards[i] = i
        shuffle_with_lcg(cards, seed_words[0] + lane)
    else:
        for i in range(52):
            cards[i] = _SUIT_MAJOR_ORDER[i]
        for i in range(51, 0, -1):
            j = dealer.swaps[i, lane]
            cards[i], cards[j] = cards[j], cards[i]
    if dealer.jack_swap:
        swap_jack(cards, dealer.heights[0])
    return load_stacks(cards, dealer.heights, workspace)


# The code that both compiled solvers call.
SHARED_SOURCES = (
    *(search, chance.load_toggle_masks, chance.list_children),
    *(twister, load_deal, shuffle_with_lcg, swap_jack),
)
register_inner_loops(*SHARED_SOURCES)
