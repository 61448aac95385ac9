"""`batches.list_fair_deals`, compiled from the same search code. Requires Numba.

Importing this module compiles it, or loads it from Numba's cache.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ...core.rules import STANDARD, Rules
from ..search import fairness
from ..search.fairness import FairnessWorkspace, check_fairness, create_fairness_workspace
from ..search.search import Workspace
from .compiled_deals import SHARED_SOURCES, Dealer, create_arguments, load_deal
from .compiler import compile_function, hash_sources, register_inner_loops

# A prime. A fair deal has a few thousand positions that pass crossing off.
CACHE_SIZE = 99_991


def list_fair_deals(numbers: range, rules: Rules) -> list[int]:
    """Return the fair deals in `numbers`, which may not cross a multiple of 2^32."""
    verdicts = np.empty(len(numbers), np.uint8)
    _check_range(*create_arguments(numbers.start, rules), _create_fairness_arrays(), verdicts)
    return [numbers[index] for index in verdicts.nonzero()[0]]


def _create_fairness_arrays() -> FairnessWorkspace:
    fields = create_fairness_workspace()._asdict()
    arrays: dict[str, Any] = {
        name: np.array(value, np.int64) for name, value in fields.items() if isinstance(value, list)
    }
    cache: Any = np.empty(CACHE_SIZE, np.int64)
    return FairnessWorkspace(**arrays, cache=cache, cache_size=CACHE_SIZE)


def _create_range_checker(digest: str) -> Callable[..., None]:
    def check_range(
        dealer: Dealer,
        partner_masks: Any,
        workspace: Workspace,
        arrays: FairnessWorkspace,
        verdicts: Any,
    ) -> None:
        # A changed digest invalidates Numba's cache, as in `compiled_batches.py`.
        _ = digest
        for index in range(len(verdicts)):
            remaining_mask = load_deal(index, dealer, workspace)
            verdicts[index] = check_fairness(remaining_mask, partner_masks, workspace, arrays)

    return check_range


register_inner_loops(fairness)
_check_range = compile_function(
    _create_range_checker(hash_sources(*SHARED_SOURCES, fairness)),
    (*create_arguments(1, STANDARD), _create_fairness_arrays(), np.empty(0, np.uint8)),
)
