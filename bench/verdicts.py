"""Checks the verdicts: the known ones in plain Python, and a million compiled ones against C."""

import sys

from bench.common import run_c_baseline
from gaygordons import deal
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.survey.batches import solve_batch
from gaygordons.solver.survey.workers import solve_deals
from tests.support.helpers import get_case_rules, load_cases

DEALS_PER_RULE_SET = 1_000_000 // len(ALL_RULES)

error_count = 0
for case in load_cases("verdicts"):
    numbers, wins = range(int(case["first"]), int(case["last"]) + 1), "winnable" in case
    verdicts = zip(numbers, solve_batch(numbers, get_case_rules(case)).verdicts, strict=True)
    matching_numbers = {number for number, verdict in verdicts if verdict == wins}
    error_count += len(matching_numbers ^ set(case["winnable" if wins else "unwinnable"]))
print(f"known verdicts: {error_count} wrong", flush=True)

for index, rules in enumerate(ALL_RULES):
    numbers = range(32000 + index * DEALS_PER_RULE_SET, 32000 + (index + 1) * DEALS_PER_RULE_SET)
    expected, _ = run_c_baseline((deal(number, rules) for number in numbers), rules)
    actual = b"".join(batch.verdicts for batch in solve_deals(numbers, rules))
    mismatch_count = sum(a != b for a, b in zip(actual, expected, strict=True))
    print(
        f"{rules}: {len(actual):,} deals, {sum(actual):,} winnable, {mismatch_count} differ",
        flush=True,
    )
    error_count += mismatch_count
sys.exit(bool(error_count))
