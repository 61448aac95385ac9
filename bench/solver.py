"""The plain Python solver against the C baseline, on 10,000 deals and a middle game of each."""

import random
import resource
from itertools import batched
from statistics import mean

from bench.common import measure_seconds, print_comparison, run_c_baseline
from gaygordons import STANDARD, Position, deal, solve
from gaygordons.solver.explain.reasons import EVERY_LINE
from gaygordons.solver.search.verdicts import find_solution

DEAL_NUMBERS = range(32000, 42000)


def play_random_opening(number: int) -> Position:
    position, rng = deal(number), random.Random(number)
    for _ in range(rng.randint(3, 15)):
        if pairs := position.legal_pairs():
            position = position.play(*rng.choice(pairs))
    return position


all_python_times, all_c_times = [], []
for name, make_position in ("deals", deal), ("middle games", play_random_opening):
    python_times, c_times, reasons, reason_times = [], [], [], []
    # Interleaved, so that machine load affects both equally.
    for batch in batched(DEAL_NUMBERS, 1000, strict=False):
        positions = list(map(make_position, batch))
        verdicts, times = run_c_baseline(positions, STANDARD)
        c_times += times
        for position, winnable in zip(positions, verdicts, strict=True):
            find_solution.cache_clear()
            python_times.append(measure_seconds(find_solution, position))
            reason_times += [] if winnable else [measure_seconds(solve, position)]
            verdict = solve(position)
            assert verdict.winnable == winnable
            reasons += [] if winnable else [verdict.reason != EVERY_LINE]
    all_python_times += python_times
    all_c_times += c_times
    print_comparison(f"{name}, mean", mean(python_times), "C", mean(c_times))
    print_comparison(f"{name}, slowest", max(python_times), "C's slowest", max(c_times))
    print_comparison(f"{name}, a reason", mean(reason_times), "a verdict", mean(python_times))
    print(f"{name}: a reason for {sum(reasons)} of {len(reasons)} lost, {mean(reasons):.1%}")
print_comparison("both together, mean", mean(all_python_times), "C", mean(all_c_times))
print(f"peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
