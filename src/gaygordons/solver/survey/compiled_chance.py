"""`chance.compute_random_chance` for Numba only, with arrays because its dicts are slow.

It adds the same numbers in the same order, so the two agree to the last bit.
"""

from typing import Any

import numpy as np

from ..search.chance import MAX_CHILDREN, list_children, load_toggle_masks
from ..search.search import Workspace

# 2^64 over the golden ratio, as a signed word. Used for Fibonacci hashing.
HASH_MULTIPLIER = -0x61C8864680B583EB


def compute_random_chance(remaining_mask: int, partner_masks: Any, workspace: Workspace) -> float:
    toggle_masks: Any = np.empty(52, np.int64)
    positions: Any = np.empty(1, np.int64)
    chances = np.empty(1, np.float64)
    positions[0], chances[0] = load_toggle_masks(remaining_mask, workspace, toggle_masks), 1.0
    position_count = 1
    for _ in range(remaining_mask.bit_count() // 2):
        children: Any = np.empty(position_count * MAX_CHILDREN, np.int64)
        child_chances = np.empty(position_count * MAX_CHILDREN, np.float64)
        end = 0
        for parent in range(position_count):
            start = end
            end = list_children(positions[parent], partner_masks, toggle_masks, children, start)
            for child in range(start, end):
                child_chances[child] = chances[parent] / (end - start)
        if not end:
            return 0.0
        slots = np.zeros(2 << end.bit_length(), np.uint32)
        position_count = merge_duplicates(children, child_chances, end, slots)
        positions, chances = children, child_chances
    return float(chances[0])


def merge_duplicates(positions: Any, chances: Any, end: int, slots: Any) -> int:
    """Deduplicate `positions[:end]` in place, summing their `chances`. Return the new length.

    `slots` is a hash table, whose length is a power of two. A slot holds 0, or an index plus 1.
    """
    unique_count, slot_mask = 0, len(slots) - 1
    shift = 64 - slot_mask.bit_length()
    for index in range(end):
        position = positions[index]
        slot = (position * HASH_MULTIPLIER >> shift) & slot_mask
        while slots[slot] and positions[slots[slot] - 1] != position:
            slot = (slot + 1) & slot_mask
        if slots[slot]:
            chances[slots[slot] - 1] += chances[index]
        else:
            positions[unique_count], chances[unique_count] = position, chances[index]
            unique_count += 1
            slots[slot] = unique_count
    return unique_count
