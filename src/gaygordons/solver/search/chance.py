"""The exact win probability of random play, and move generation.

A position is represented by the mask of its exposed cards; 0 is the won position. Surveys compile
`load_toggle_masks` and `list_children` with Numba, so they use only integers, indexing and loops.
"""

from collections.abc import Sequence

from ...core.cards import CARD_INDEX, RANKS
from ...core.rules import PARTNER_RANK
from .search import EXPOSED_END, IntArray, Workspace

# Each pair is generated from its higher card, so only these cards are iterated.
HIGHER_CARDS_MASK = sum(
    1 << index
    for card, index in CARD_INDEX.items()
    if RANKS.index(card[0]) >= RANKS.index(PARTNER_RANK[card[0]])
)
# Of twelve exposed cards, four of a rank and their four partners make 16 pairs, and four Jacks 6.
MAX_CHILDREN = 22


def compute_random_chance(
    remaining_mask: int, partner_masks: Sequence[int], workspace: Workspace
) -> float:
    """Propagate the probability of reaching each position forward, one move per iteration."""
    toggle_masks, children = [0] * 52, [0] * MAX_CHILDREN
    chances = {load_toggle_masks(remaining_mask, workspace, toggle_masks): 1.0}
    for _ in range(remaining_mask.bit_count() // 2):
        next_chances: dict[int, float] = {}
        for exposed_mask, chance in chances.items():
            child_count = list_children(exposed_mask, partner_masks, toggle_masks, children, 0)
            for child in children[:child_count]:
                next_chances[child] = next_chances.get(child, 0.0) + chance / child_count
        chances = next_chances
    return chances.get(0, 0.0)


def is_lost_by_enumeration(
    remaining_mask: int, partner_masks: Sequence[int], workspace: Workspace, max_positions: int
) -> bool:
    """Return whether at most `max_positions` positions are reachable, and none of them is won."""
    toggle_masks, children = [0] * 52, [0] * MAX_CHILDREN
    level, position_count = {load_toggle_masks(remaining_mask, workspace, toggle_masks)}, 1
    while level and 0 not in level and position_count <= max_positions:
        level = {
            child
            for mask in level
            for child in children[: list_children(mask, partner_masks, toggle_masks, children, 0)]
        }
        position_count += len(level)
    return not level


def load_toggle_masks(remaining_mask: int, workspace: Workspace, toggle_masks: IntArray) -> int:
    """Return the exposed mask, and store in `toggle_masks` the bits that each removal flips."""
    for card in workspace.order[: remaining_mask.bit_count()]:
        below = workspace.card_below[card]
        toggle_masks[card] = (1 << card | 1 << below) & remaining_mask
    return workspace.end_masks[EXPOSED_END]


def list_children(
    exposed_mask: int,
    partner_masks: Sequence[int],
    toggle_masks: IntArray,
    children: IntArray,
    index: int,
) -> int:
    """Write the position after each legal pair to `children[index:]`. Return the end index."""
    unvisited = exposed_mask & HIGHER_CARDS_MASK
    while unvisited:
        card = unvisited.bit_length() - 1
        unvisited ^= 1 << card
        lower_cards = (1 << card) - 1
        candidates = partner_masks[card] & exposed_mask & lower_cards
        while candidates:
            partner = candidates.bit_length() - 1
            candidates ^= 1 << partner
            children[index] = exposed_mask ^ toggle_masks[card] ^ toggle_masks[partner]
            index += 1
    return index
