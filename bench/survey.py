"""Survey speed, dealing included, against the search time alone of the C baselines."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bench.common import measure_peak_megabytes, measure_seconds, run_c_baseline
from gaygordons import Rules, deal, survey
from gaygordons.core.position import get_stacks

FIRST_DEAL, DEAL_COUNT, ROUND_COUNT, REPEAT_COUNT = 32000, 32_768, 2, 6
COMMAND = [sys.executable, "-m", "gaygordons"]


def run_fair_baseline(numbers: range, rules: Rules) -> tuple[int, float]:
    """Return the number of fair deals that fair.c finds, and its search time in seconds."""
    lines = "".join("|".join(map("".join, get_stacks(deal(n, rules)))) + "\n" for n in numbers)
    with tempfile.TemporaryDirectory() as directory:
        program, source = Path(directory, "fair"), Path(__file__).with_name("fair.c")
        subprocess.run(["cc", "-O2", "-o", program, source], check=True)
        flags = [] if rules.couples == "any" else ["different-suits"]
        words = subprocess.check_output([program, *flags], input=lines, text=True).split()
    return sum(map(int, words[::2])), sum(map(int, words[1::2])) / 1e9


def time_survey(first: int, **options: object) -> float:
    """Return the mean time of several runs, since one is short enough for noise to dominate."""
    times = [
        measure_seconds(survey, DEAL_COUNT, first=first, **options) for _ in range(REPEAT_COUNT)
    ]
    return sum(times) / REPEAT_COUNT


def time_command(*arguments: str) -> float:
    start = time.perf_counter()
    subprocess.run([*COMMAND, *arguments], capture_output=True, check=False)
    return time.perf_counter() - start


for count in 10_000, 100_000, 1_000_000:
    peak = measure_peak_megabytes([*COMMAND, "survey", "--count", str(count), "--csv", os.devnull])
    # The first run fills the cache of compiled code.
    if count > 10_000:
        print(f"peak memory for {count:,} deals: {peak:.0f} MB")

survey_time = min(time_command("survey", "--count", "10") for _ in range(5))
solve_time = min(time_command("solve", *map(str, range(1, 11))) for _ in range(5))
print(f"survey of 10 deals: {survey_time:.2f} s, {survey_time / solve_time:.2f} times solve")

survey(DEAL_COUNT, fair=True)
total_count = DEAL_COUNT * ROUND_COUNT
for name in "standard", "parlett", "standard piles=5":
    rules, c_time, one_core_time, two_core_time = Rules.parse(name), 0.0, 0.0, 0.0
    for first in range(FIRST_DEAL, FIRST_DEAL + total_count, DEAL_COUNT):
        c_time += sum(
            run_c_baseline((deal(n, rules) for n in range(first, first + DEAL_COUNT)), rules)[1]
        )
        one_core_time += time_survey(first, rules=rules, jobs=1)
        if name == "standard":
            two_core_time += time_survey(first, jobs=2)
    speed, ratio = total_count / one_core_time, c_time / one_core_time
    print(f"{name}, one core: {speed:,.0f} deals a second, {ratio:.2f} times exhaustive.c")
    if two_core_time:
        speed, ratio = total_count / two_core_time, one_core_time / two_core_time
        print(f"two cores: {speed:,.0f} deals a second, {ratio:.2f} times one core")

    fair_count, c_time = run_fair_baseline(range(FIRST_DEAL, FIRST_DEAL + DEAL_COUNT), rules)
    if survey(DEAL_COUNT, first=FIRST_DEAL, rules=rules, fair=True).fair != fair_count:
        sys.exit(f"{name}: the survey's count of fair deals differs from fair.c's {fair_count}")
    fair_time = time_survey(FIRST_DEAL, rules=rules, jobs=1, fair=True)
    speed, ratio = DEAL_COUNT / fair_time, c_time / fair_time
    print(f"{name} --fair, one core: {speed:,.0f} deals a second, {ratio:.2f} times fair.c")
