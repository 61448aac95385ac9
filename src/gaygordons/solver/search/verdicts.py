"""Winnability, fairness and solutions of `Position` objects."""

from functools import lru_cache
from itertools import batched

from ...core.cards import PACK, Pair
from ...core.game import Game, as_position
from ...core.position import Position
from .chance import is_lost_by_enumeration
from .fairness import check_fairness, create_fairness_workspace
from .masks import encode_position
from .search import search_for_win

# A position with many pairings may have few move sequences, so a long search for a pairing is
# interrupted to enumerate those. Each limit allows tens of milliseconds.
MAX_CONFLICT_WEIGHT = 1200
MAX_ENUMERATED_POSITIONS = 20_000


def is_winnable(position: Position) -> bool:
    return find_solution(position) is not None


def is_fair(position: Position | Game) -> bool:
    """Return whether `position` is winnable, and stays so until a pair fails crossing off."""
    return check_fairness(*encode_position(as_position(position)), create_fairness_workspace())


def evaluate_pairs(position: Position) -> dict[Pair, bool]:
    """Map each legal pair to whether the position after it is winnable."""
    return {pair: is_winning_pair(position, pair) for pair in position.legal_pairs()}


def is_winning_pair(position: Position, pair: Pair) -> bool:
    """Return whether `position` is winnable after the legal `pair`."""
    solution = find_solution(position)
    if solution is None:
        return False
    # A legal pair that occurs later in a solution can be moved to its start.
    if pair in solution or pair[::-1] in solution:
        return True
    return is_winnable(position.play(*pair))


# Hints, the live status, rewinds and reviews query the same few positions.
@lru_cache(maxsize=512)
def find_solution(position: Position) -> tuple[Pair, ...] | None:
    """Return a winning move sequence, or None if `position` is unwinnable."""
    remaining_mask, partner_masks, workspace = encode_position(position)
    workspace.max_conflict_weight[0] = MAX_CONFLICT_WEIGHT
    if not search_for_win(remaining_mask, partner_masks, workspace):
        gave_up = max(workspace.conflict_weights) > MAX_CONFLICT_WEIGHT
        if not gave_up or is_lost_by_enumeration(
            remaining_mask, partner_masks, workspace, MAX_ENUMERATED_POSITIONS
        ):
            return None
        remaining_mask, partner_masks, workspace = encode_position(position)
        if not search_for_win(remaining_mask, partner_masks, workspace):
            return None
    # The search returns a pairing. Any topological order of its pairs is a solution.
    order, above = workspace.order[: remaining_mask.bit_count()], workspace.predecessors[0]
    pairs = list(batched(order, 2, strict=True))
    moves = []
    while pairs:
        card, partner = next((a, b) for a, b in pairs if not (above[a] | above[b]) & remaining_mask)
        pairs.remove((card, partner))
        remaining_mask ^= 1 << card | 1 << partner
        moves.append((PACK[card], PACK[partner]))
    return tuple(moves)
