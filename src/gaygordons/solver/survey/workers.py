"""Distribution of a range of deals over worker threads, in batches."""

from collections.abc import Callable, Generator, Iterator
from importlib.util import find_spec

from ...core.rules import Rules
from . import batches
from .batches import Batch

# Plain Python solves this many batches in about the time that it takes to load Numba.
MAX_PLAIN_BATCHES = 4

type BatchSolver = Callable[[range], Batch]
type FairDealLister = Callable[[range, Rules], list[int]]


def is_numba_installed() -> bool:
    """Return whether the dependencies of the extra `fast` are installed."""
    return all(map(find_spec, ("numba", "joblib")))


def solve_deals(
    numbers: range, rules: Rules, jobs: int | None = None, graded: bool = False, fair: bool = False
) -> Generator[Batch]:
    """Yield the batches in order. Without Numba, or for few deals, use plain Python on one core."""
    plain_size = _get_batch_size(rules, graded, compiled=False)
    # `len` would overflow on a range of over 2^63 deals.
    is_small = numbers.stop - numbers.start <= MAX_PLAIN_BATCHES * plain_size
    compiled = not is_small and is_numba_installed()
    solve = _create_batch_solver(rules, graded, fair, compiled)
    ranges = _split_range(numbers, _get_batch_size(rules, graded, compiled))
    yield from _solve_in_threads(solve, ranges, jobs) if compiled else map(solve, ranges)


def scan_fair_deals(numbers: range, rules: Rules) -> Iterator[tuple[range, list[int]]]:
    """Yield each batch of `numbers` with its fair deals, on one core, compiled if possible."""
    compiled = is_numba_installed()
    list_fair_deals = _load_fair_deal_lister(compiled)
    for batch_numbers in _split_range(numbers, _get_batch_size(rules, False, compiled)):
        yield batch_numbers, list_fair_deals(batch_numbers, rules)


def _create_batch_solver(rules: Rules, graded: bool, fair: bool, compiled: bool) -> BatchSolver:
    solve_batch = batches.solve_batch
    if compiled:
        from .compiled_batches import solve_batch
    if not fair:
        return lambda numbers: solve_batch(numbers, rules, graded)
    list_fair_deals = _load_fair_deal_lister(compiled)
    return lambda numbers: solve_batch(numbers, rules, graded)._replace(
        fair_deals=list_fair_deals(numbers, rules)
    )


def _load_fair_deal_lister(compiled: bool) -> FairDealLister:
    if not compiled:
        return batches.list_fair_deals
    from .compiled_fairness import list_fair_deals

    return list_fair_deals


def _solve_in_threads(
    solve: BatchSolver, ranges: Iterator[range], jobs: int | None
) -> Iterator[Batch]:
    """Compiled code releases the GIL, so threads can use every core."""
    # These imports are slow, and the game imports this module.
    from concurrent.futures import ThreadPoolExecutor

    from joblib import cpu_count

    jobs = jobs or cpu_count()
    executor = ThreadPoolExecutor(jobs)
    try:
        # The buffer size bounds the memory held by finished batches when the consumer is slow.
        yield from executor.map(solve, ranges, buffersize=4 * jobs)
    except RuntimeError:
        # Python raises this when the operating system cannot start another thread.
        raise OSError(f"not enough memory to start {jobs} jobs: use fewer") from None
    finally:
        executor.shutdown(cancel_futures=True)


def _get_batch_size(rules: Rules, graded: bool, compiled: bool) -> int:
    """Return a size that amortizes the scheduling overhead, yet keeps SIGINT latency low."""
    if rules.piles == 5:
        # Nearly all five-pile deals fail crossing off, and unwinnable deals are not graded.
        return 32768 if compiled else 2048
    if graded:
        return 32 if compiled else 4
    return 4096 if compiled else 128


def _split_range(numbers: range, size: int) -> Iterator[range]:
    """Split at multiples of `size`, a power of two, so no batch crosses a multiple of 2^32."""
    for start in range(numbers.start // size * size, numbers.stop, size):
        yield range(max(start, numbers.start), min(start + size, numbers.stop))
