"""The fairness search. It runs as plain Python, and surveys compile it unchanged.

A position is fair if it is winnable, and no sequence of pairs that each leave a position that
passes crossing off can lose. So it is unfair exactly when it fails crossing off itself, or can
reach a counterexample: an unfinished position that passes, and whose children all fail.

If a position passes crossing off, so does its parent. The depth-first search therefore descends
without testing, and tests a position only after finding no win below its first child.

Numba must be able to compile this file: use only integers, indexing and plain loops.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .chance import MAX_CHILDREN, list_children, load_toggle_masks
from .search import MAX_PAIRS, RANK_MASK, IntArray, Workspace, fails_crossing_off

# Randomized playouts find a counterexample in over 99% of deals, at a few microseconds each.
PLAYOUT_COUNT = 48


class FairnessWorkspace(NamedTuple):
    """Preallocated arrays that successive fairness searches reuse."""

    toggle_masks: IntArray
    # The search tries first the pair whose two cards have the lowest total cost.
    card_costs: IntArray
    # For each depth, the exposed mask of the position on the current path.
    path: IntArray
    # The untried children of path[depth] are children[depth * MAX_CHILDREN : child_ends[depth]].
    children: IntArray
    child_ends: IntArray
    # cache[exposed mask % cache_size] is 2 * exposed mask, plus 1 if that position is winnable.
    # Compiled code passes an array, in which a collision evicts the older entry.
    cache: defaultdict[int, int]
    cache_size: int


def create_fairness_workspace() -> FairnessWorkspace:
    return FairnessWorkspace(
        toggle_masks=[0] * 52,
        card_costs=[0] * 52,
        path=[0] * MAX_PAIRS,
        children=[0] * (MAX_PAIRS * MAX_CHILDREN),
        child_ends=[0] * MAX_PAIRS,
        cache=defaultdict(int),
        cache_size=1 << 52,
    )


def check_fairness(
    remaining_mask: int,
    partner_masks: Sequence[int],
    workspace: Workspace,
    arrays: FairnessWorkspace,
) -> bool:
    """Return whether the position loaded by `load_stacks` is fair."""
    if not remaining_mask:
        return True
    arrays.path[0] = load_toggle_masks(remaining_mask, workspace, arrays.toggle_masks)
    if fails_crossing_off(remaining_mask, arrays.path[0], partner_masks, workspace):
        return False
    for attempt in range(PLAYOUT_COUNT + 1):
        _randomize_costs(attempt, workspace.successors[0], arrays.card_costs)
        exhaustive = attempt == PLAYOUT_COUNT
        if exhaustive:
            arrays.cache.clear()
        if _find_counterexample(remaining_mask, partner_masks, workspace, arrays, exhaustive):
            return False
    return True


def _randomize_costs(attempt: int, cards_below: IntArray, card_costs: IntArray) -> None:
    """Prefer short stacks, as a bad player would, with noise that grows over the first attempts."""
    seed, noise_shift = attempt, max(23, 26 - attempt)
    for card in range(52):
        seed = (seed * 1103515245 + 12345) & 0x7FFFFFFF
        card_costs[card] = 20 * cards_below[card].bit_count() + (seed >> noise_shift)


def _find_counterexample(
    remaining_mask: int,
    partner_masks: Sequence[int],
    workspace: Workspace,
    arrays: FairnessWorkspace,
    exhaustive: bool,
) -> bool:
    """Search from `arrays.path[0]`, which must pass. Unless `exhaustive`, stop at the first win."""
    path, children, child_ends = arrays.path, arrays.children, arrays.child_ends
    child_ends[0] = list_children(path[0], partner_masks, arrays.toggle_masks, children, 0)
    # The positions on the path are known to pass, or to be winnable, down to these depths.
    depth, passing_depth, winnable_depth = 0, 0, -1
    backtracked = False
    while True:
        exposed_mask, start, end = path[depth], depth * MAX_CHILDREN, child_ends[depth]
        if depth > passing_depth and (backtracked or start == end):
            if fails_crossing_off(remaining_mask, exposed_mask, partner_masks, workspace):
                end = start
            else:
                passing_depth = depth
        if start == end:
            if winnable_depth < depth == passing_depth:
                return True
            if depth == 0:
                return False
            if exhaustive:
                entry = 2 * exposed_mask + int(winnable_depth == depth)
                arrays.cache[exposed_mask % arrays.cache_size] = entry
            depth, backtracked = depth - 1, True
            passing_depth, winnable_depth = min(passing_depth, depth), min(winnable_depth, depth)
            remaining_mask |= path[depth]
            continue

        child = _pop_lowest_cost_child(exposed_mask, children, start, end, arrays.card_costs)
        child_ends[depth] = end - 1
        pair_mask = exposed_mask & ~child
        entry = arrays.cache[child % arrays.cache_size] if exhaustive else 0
        if not child or entry == 2 * child + 1:
            if not exhaustive:
                return False
            passing_depth = winnable_depth = depth
        elif entry != 2 * child:
            kind_mask = get_kind_mask(pair_mask.bit_length() - 1, partner_masks)
            if not is_crowded(kind_mask & remaining_mask & ~pair_mask, workspace):
                depth, backtracked = depth + 1, False
                remaining_mask ^= pair_mask
                path[depth] = child
                child_ends[depth] = list_children(
                    child, partner_masks, arrays.toggle_masks, children, start + MAX_CHILDREN
                )


def _pop_lowest_cost_child(
    exposed_mask: int, children: IntArray, start: int, end: int, card_costs: IntArray
) -> int:
    """Return the lowest-cost child in `children[start:end]`, and overwrite it with the last."""
    best_index, best_cost = start, 1 << 30
    for index in range(start, end):
        pair_mask = exposed_mask & ~children[index]
        card, partner = pair_mask.bit_length() - 1, (pair_mask & -pair_mask).bit_length() - 1
        cost = card_costs[card] + card_costs[partner]
        if cost < best_cost:
            best_index, best_cost = index, cost
    child = children[best_index]
    children[best_index] = children[end - 1]
    return child


def get_kind_mask(card: int, partner_masks: Sequence[int]) -> int:
    """Return the mask of the cards of the rank of `card` and of its partners' rank."""
    return RANK_MASK << (card & ~3) | partner_masks[card] | partner_masks[card ^ 1]


def get_stack_mask(card: int, workspace: Workspace) -> int:
    """Return the mask of the loaded stack that contains `card`."""
    return workspace.predecessors[0][card] | workspace.successors[0][card] | 1 << card


def is_crowded(kind_mask: int, workspace: Workspace) -> bool:
    """Return whether the stack of the highest card in `kind_mask` holds over half of its cards.

    Such a position fails crossing off. This shortcut prunes many failing children in constant time.
    """
    if not kind_mask:
        return False
    stack_mask = get_stack_mask(kind_mask.bit_length() - 1, workspace)
    return 2 * (kind_mask & stack_mask).bit_count() > kind_mask.bit_count()
