"""Batch solvers in plain Python. `compiled_batches.py` and `compiled_fairness.py` match them."""

from collections.abc import Sequence
from typing import NamedTuple

from ...core.deals import get_deal_order
from ...core.rules import Rules
from ..search.chance import compute_random_chance
from ..search.fairness import check_fairness, create_fairness_workspace
from ..search.masks import get_initial_heights, get_partner_masks
from ..search.search import create_workspace, load_stacks, search_for_win


class Batch(NamedTuple):
    numbers: range
    # One byte per deal: 1 if it is winnable.
    verdicts: bytes
    # The win probability of random play for each winnable deal number. Empty unless graded.
    chances: dict[int, float]
    # Empty unless fairness was checked.
    fair_deals: Sequence[int] = ()


def solve_batch(numbers: range, rules: Rules, graded: bool = False) -> Batch:
    heights, partner_masks = get_initial_heights(rules), get_partner_masks(rules)
    workspace = create_workspace()
    verdicts, chances = [], {}
    for number in numbers:
        remaining_mask = load_stacks(get_deal_order(number, rules), heights, workspace)
        winnable = search_for_win(remaining_mask, partner_masks, workspace)
        verdicts.append(winnable)
        if graded and winnable:
            chances[number] = compute_random_chance(remaining_mask, partner_masks, workspace)
    return Batch(numbers, bytes(verdicts), chances)


def list_fair_deals(numbers: range, rules: Rules) -> list[int]:
    heights, partner_masks = get_initial_heights(rules), get_partner_masks(rules)
    workspace, fairness_workspace = create_workspace(), create_fairness_workspace()
    fair_deals = []
    for number in numbers:
        remaining_mask = load_stacks(get_deal_order(number, rules), heights, workspace)
        if check_fairness(remaining_mask, partner_masks, workspace, fairness_workspace):
            fair_deals.append(number)
    return fair_deals
