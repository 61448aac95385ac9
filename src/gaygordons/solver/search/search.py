"""The winnability search. It runs as plain Python in play, and surveys compile it unchanged.

It searches over pairings, not move sequences. A position is winnable exactly when its cards have a
pairing whose precedence constraints are acyclic. The search keeps each card's transitive
predecessors and successors. Pairing two cards merges their constraints, and two cards can pair only
if neither precedes the other. Only `partner_masks` depends on suits, so the search is exact under
every rule set.

Numba must be able to compile this file: use only integers, indexing and plain loops. A card is its
index in the pack, where the four suits of a rank are adjacent, and a set of cards is a 52-bit mask.
Loops iterate over a mask by removing its highest bit, `mask.bit_length() - 1`.
"""

from collections.abc import Sequence
from typing import NamedTuple

IntArray = list[int]
MAX_PAIRS = 26
# An index whose bit is clear in every mask of cards.
NO_CARD = 52
RANK_MASK = 0b1111
EXPOSED_END, BURIED_END = 0, 1

# Priority of a card with 0 to 4 candidate partners: forced cards first, then 1 / count².
PRIORITY_BY_CANDIDATE_COUNT = (0, 1 << 30, 36, 16, 9)


class Workspace(NamedTuple):
    """Preallocated arrays that successive searches reuse."""

    # predecessors[n][card] is the mask of cards that must be removed before `card`, given the
    # first n pairs. At n = 0, these are the cards above it, and its successors those below it.
    predecessors: list[IntArray]
    successors: list[IntArray]
    # The adjacent card in the same stack, or NO_CARD.
    card_above: IntArray
    card_below: IntArray
    # The masks of the cards at the EXPOSED_END and at the BURIED_END of the loaded stacks.
    end_masks: IntArray
    # Variable-ordering weight per card, increased by 2 when the search backtracks from it.
    conflict_weights: IntArray
    # The paired cards, partners adjacent, then the unpaired ones. After a win, the full pairing.
    order: IntArray
    # The inverse permutation of `order`.
    order_index: IntArray
    # For each depth, the mask of partners not yet tried for the card chosen at that depth.
    untried_partners: IntArray
    # One element. The search gives up, and returns False, if a conflict weight exceeds it.
    max_conflict_weight: IntArray


def create_workspace() -> Workspace:
    return Workspace(
        predecessors=[[0] * 52 for _ in range(MAX_PAIRS + 1)],
        successors=[[0] * 52 for _ in range(MAX_PAIRS + 1)],
        card_above=[0] * 52,
        card_below=[0] * 52,
        end_masks=[0, 0],
        conflict_weights=[0] * 52,
        order=[0] * 52,
        order_index=[0] * 52,
        untried_partners=[0] * MAX_PAIRS,
        max_conflict_weight=[1 << 62],
    )


def load_stacks(cards: Sequence[int], heights: Sequence[int], workspace: Workspace) -> int:
    """Load `cards`, listed stack by stack from the buried end, and return their mask."""
    above, below = workspace.predecessors[0], workspace.successors[0]
    card_above, card_below, order = workspace.card_above, workspace.card_below, workspace.order
    remaining_mask = exposed_mask = buried_mask = start = 0
    for height in heights:
        visited, previous = 0, NO_CARD
        for index in range(start, start + height):
            card = order[index] = cards[index]
            below[card], card_below[card] = visited, previous
            visited, previous = visited | 1 << card, card
        exposed_mask |= 1 << previous
        visited, previous = 0, NO_CARD
        for index in range(start + height - 1, start - 1, -1):
            card = cards[index]
            above[card], card_above[card] = visited, previous
            visited, previous = visited | 1 << card, card
        buried_mask |= 1 << previous
        remaining_mask |= visited
        start += height
    workspace.end_masks[EXPOSED_END] = exposed_mask & remaining_mask
    workspace.end_masks[BURIED_END] = buried_mask & remaining_mask
    return remaining_mask


def fails_crossing_off(
    remaining_mask: int, exposed_mask: int, partner_masks: Sequence[int], workspace: Workspace
) -> bool:
    """Return whether crossing off fails from either end, which proves a position unwinnable.

    The masks describe the loaded position, or any position that can be reached from it.
    """
    above, below = workspace.predecessors[0], workspace.successors[0]
    buried_mask = workspace.end_masks[BURIED_END] & remaining_mask
    return bool(
        find_blocked_cards(
            exposed_mask, remaining_mask, partner_masks, above, below, workspace.card_below
        )
        or find_blocked_cards(
            buried_mask, remaining_mask, partner_masks, below, above, workspace.card_above
        )
    )


def find_blocked_cards(
    frontier: int,
    remaining_mask: int,
    partner_masks: Sequence[int],
    predecessors: IntArray,
    successors: IntArray,
    next_card: IntArray,
) -> int:
    """Cross off cards from `frontier`, the first card of each stack, and return the new frontier.

    Partners are reusable, but the k-th card of a rank in a stack needs k reachable partners in
    other stacks. The test is symmetric in time, so `predecessors` may be the cards above each card
    or those below it.
    """
    reachable, previous_frontier = frontier, 0
    while frontier and frontier != previous_frontier:
        previous_frontier = unvisited = frontier
        while unvisited:
            card = unvisited.bit_length() - 1
            unvisited ^= 1 << card
            available = reachable & ~(predecessors[card] | successors[card] | 1 << card)
            same_rank = RANK_MASK << (card & ~3) & remaining_mask
            earlier_count = (predecessors[card] & same_rank).bit_count()
            # The partners of any two suits of a rank include every partner of that rank.
            partners = partner_masks[card] | partner_masks[card ^ 1] & -int(earlier_count > 0)
            # All bits set if `card` is crossed off, else none: a branch here is often mispredicted.
            crossed_off = -int((partners & available).bit_count() > earlier_count)
            changed = (1 << card | 1 << next_card[card]) & remaining_mask & crossed_off
            reachable |= changed
            frontier ^= changed
    return frontier


def search_for_win(remaining_mask: int, partner_masks: Sequence[int], workspace: Workspace) -> bool:
    """Return whether the position loaded by `load_stacks` is winnable."""
    exposed_mask = workspace.end_masks[EXPOSED_END]
    if fails_crossing_off(remaining_mask, exposed_mask, partner_masks, workspace):
        return False
    return find_pairing(remaining_mask, partner_masks, workspace)


def find_pairing(remaining_mask: int, partner_masks: Sequence[int], workspace: Workspace) -> bool:
    """Run the backtracking search. If it returns True, `workspace.order` holds the pairing.

    It is exact for any stacks, and for any symmetric `partner_masks` with at most four partners
    per card. `find_blocked_cards` also requires that the cards of a rank share their partners.
    """
    above, below = workspace.predecessors[0], workspace.successors[0]
    order, order_index = workspace.order, workspace.order_index
    conflict_weights, untried_partners = workspace.conflict_weights, workspace.untried_partners
    card_count = remaining_mask.bit_count()
    for index in range(card_count):
        card = order[index]
        order_index[card] = index
        # Cards at either end of a stack are the most constrained.
        conflict_weights[card] = 2 + abs(above[card].bit_count() - below[card].bit_count())

    depth = 0
    while remaining_mask:
        predecessors, successors = workspace.predecessors[depth], workspace.successors[depth]
        unpaired = order[2 * depth : card_count]
        card, candidates = _select_card(
            unpaired, remaining_mask, partner_masks, predecessors, successors, conflict_weights
        )
        _swap_to_index(order, order_index, card, 2 * depth)
        # Backtrack to the latest card that has an untried partner.
        while not candidates:
            conflict_weights[card] += 2
            if depth == 0 or conflict_weights[card] > workspace.max_conflict_weight[0]:
                return False
            depth -= 1
            card, candidates = order[2 * depth], untried_partners[depth]
            remaining_mask |= 1 << card | 1 << order[2 * depth + 1]
        predecessors, successors = workspace.predecessors[depth], workspace.successors[depth]
        partner = _select_partner(card, candidates, predecessors, successors)
        _swap_to_index(order, order_index, partner, 2 * depth + 1)
        untried_partners[depth] = candidates ^ 1 << partner
        remaining_mask ^= 1 << card | 1 << partner
        depth += 1
        # Every predecessor of either card now precedes every successor of either card.
        earlier = (predecessors[card] | predecessors[partner]) & remaining_mask
        later = (successors[card] | successors[partner]) & remaining_mask
        copy_with_added_bits(earlier, later, successors, workspace.successors[depth])
        copy_with_added_bits(later, earlier, predecessors, workspace.predecessors[depth])
    return True


def _select_card(
    cards: IntArray,
    remaining_mask: int,
    partner_masks: Sequence[int],
    predecessors: IntArray,
    successors: IntArray,
    conflict_weights: IntArray,
) -> tuple[int, int]:
    """Return the card to pair next and the mask of its candidates, which is 0 at a conflict."""
    best_card = best_candidates = best_priority = 0
    for card in cards:
        candidates = partner_masks[card] & remaining_mask & ~(predecessors[card] | successors[card])
        if not candidates:
            return card, 0
        priority = conflict_weights[card] * PRIORITY_BY_CANDIDATE_COUNT[candidates.bit_count()]
        if priority > best_priority:
            best_card, best_candidates, best_priority = card, candidates, priority
    return best_card, best_candidates


def _select_partner(
    card: int, candidates: int, predecessors: IntArray, successors: IntArray
) -> int:
    """Return the candidate nearest to `card` in the partial order; it adds fewest constraints."""
    level = predecessors[card].bit_count() - successors[card].bit_count()
    best_partner, min_distance = 0, 999
    while candidates:
        partner = candidates.bit_length() - 1
        candidates ^= 1 << partner
        distance = abs(predecessors[partner].bit_count() - successors[partner].bit_count() - level)
        if distance < min_distance:
            best_partner, min_distance = partner, distance
    return best_partner


def copy_with_added_bits(cards: int, added_bits: int, source: IntArray, target: IntArray) -> None:
    """Copy `source` to `target`, and set `added_bits` in the entry of each card in `cards`."""
    target[:] = source
    while cards and added_bits:
        card = cards.bit_length() - 1
        cards ^= 1 << card
        target[card] |= added_bits


def _swap_to_index(order: IntArray, order_index: IntArray, card: int, new_index: int) -> None:
    """Swap `card` with the card at `order[new_index]`."""
    old_index, other_card = order_index[card], order[new_index]
    order[old_index], order_index[other_card] = other_card, old_index
    order[new_index], order_index[card] = card, new_index
