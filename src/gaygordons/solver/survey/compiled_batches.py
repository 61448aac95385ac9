"""`batches.solve_batch`, compiled from the same search code. Requires Numba.

Importing this module compiles it, or loads it from Numba's cache.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.extending import register_jitable

from ...core.rules import STANDARD, Rules
from ..search.search import Workspace, search_for_win
from . import compiled_chance
from .batches import Batch
from .compiled_deals import SHARED_SOURCES, Dealer, create_arguments, load_deal
from .compiler import compile_function, hash_sources, register_inner_loops


def solve_batch(numbers: range, rules: Rules, graded: bool = False) -> Batch:
    """Solve a range of deals, which may not cross a multiple of 2^32."""
    verdicts, chances = np.empty(len(numbers), np.uint8), np.zeros(len(numbers))
    _solve_range(*create_arguments(numbers.start, rules), graded, verdicts, chances)
    graded_indexes = verdicts.nonzero()[0] if graded else ()
    chances_by_number = {numbers[index]: float(chances[index]) for index in graded_indexes}
    return Batch(numbers, verdicts.tobytes(), chances_by_number)


def _create_range_solver(digest: str) -> Callable[..., None]:
    # Numba recompiles only if this file or the closure changes, so the closure holds a digest of
    # the other files that it compiles.

    def solve_range(
        dealer: Dealer,
        partner_masks: Any,
        workspace: Workspace,
        graded: bool,
        verdicts: Any,
        chances: Any,
    ) -> None:
        _ = digest
        for index in range(len(verdicts)):
            remaining_mask = load_deal(index, dealer, workspace)
            verdicts[index] = search_for_win(remaining_mask, partner_masks, workspace)
            if graded and verdicts[index]:
                chances[index] = compiled_chance.compute_random_chance(
                    remaining_mask, partner_masks, workspace
                )

    return solve_range


register_inner_loops(compiled_chance.merge_duplicates)
register_jitable(compiled_chance.compute_random_chance)
_solve_range = compile_function(
    _create_range_solver(hash_sources(*SHARED_SOURCES, compiled_chance)),
    (*create_arguments(1, STANDARD), False, np.empty(0, np.uint8), np.empty(0)),
)
