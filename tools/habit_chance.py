"""The exact win probability of the habit player, whose results define whether a deal suits a grade.

That player never strands partners if another pair is legal, takes the pair that the two habits
score highest, and breaks ties uniformly at random. The score is twice the coach's, computed on bit
masks because the deal generator evaluates thousands of games.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from gaygordons.core.position import Position
from gaygordons.solver.search.chance import MAX_CHILDREN, list_children, load_toggle_masks
from gaygordons.solver.search.fairness import get_kind_mask, get_stack_mask
from gaygordons.solver.search.masks import encode_position
from gaygordons.solver.search.search import Workspace


def compute_habit_chance(position: Position) -> float:
    """Propagate the probability of reaching each position forward, one move per iteration."""
    initial_mask, partner_masks, workspace = encode_position(position)
    toggle_masks, children = [0] * 52, [0] * MAX_CHILDREN
    chances = {(initial_mask, load_toggle_masks(initial_mask, workspace, toggle_masks)): 1.0}
    for _ in range(initial_mask.bit_count() // 2):
        next_chances: dict[tuple[int, int], float] = defaultdict(float)
        for (remaining_mask, exposed_mask), chance in chances.items():
            child_count = list_children(exposed_mask, partner_masks, toggle_masks, children, 0)
            children_by_score = defaultdict(list)
            for child in children[:child_count]:
                pair_mask = exposed_mask & ~child
                kind_mask = get_kind_mask(pair_mask.bit_length() - 1, partner_masks)
                child_remaining_mask = remaining_mask ^ pair_mask
                if not _is_stranded(kind_mask & child_remaining_mask, partner_masks, workspace):
                    score = _score_move(exposed_mask, child, partner_masks, workspace)
                    children_by_score[score].append((child_remaining_mask, child))
            best_children = children_by_score[max(children_by_score, default=0)]
            for masks in best_children:
                next_chances[masks] += chance / len(best_children)
        chances = next_chances
    return chances.get((0, 0), 0.0)


def _score_move(
    exposed_mask: int, child: int, partner_masks: Sequence[int], workspace: Workspace
) -> int:
    """Score 2 per card in the pair's stacks, and 3 per newly exposed card that can be paired."""
    cards_below = workspace.successors[0]
    height = sum(cards_below[card].bit_count() + 1 for card in _iterate_bits(exposed_mask & ~child))
    new_cards = _iterate_bits(child & ~exposed_mask)
    return 2 * height + sum(3 for card in new_cards if partner_masks[card] & child)


def _is_stranded(kind_mask: int, partner_masks: Sequence[int], workspace: Workspace) -> bool:
    """Return whether a card in `kind_mask` has no partner in another stack, crowding aside."""
    for card in _iterate_bits(kind_mask):
        outside_mask = kind_mask & ~get_stack_mask(card, workspace)
        # A stack that holds most of a kind, but not all, is a trap that this player overlooks.
        overlooked = 0 < 2 * outside_mask.bit_count() < kind_mask.bit_count()
        if not partner_masks[card] & outside_mask and not overlooked:
            return True
    return False


def _iterate_bits(mask: int) -> Iterator[int]:
    while mask:
        index = mask.bit_length() - 1
        mask ^= 1 << index
        yield index
