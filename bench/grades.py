"""Benchmark `survey(grades=True)` against a loop over `grade`, on the same standard deals."""

import os
import sys
import time
from collections import Counter

from bench.common import measure_peak_megabytes, measure_seconds
from gaygordons import deal, grade, survey

FIRST_DEAL, DEALS_PER_ROUND, ROUND_COUNT, REPEAT_COUNT = 32000, 128, 4, 3

for count in 1, 2000, 20_000:
    arguments = f"-m gaygordons survey --grades --count {count} --csv {os.devnull}"
    peak_megabytes = measure_peak_megabytes([sys.executable, *arguments.split()])
    # The first run fills the cache of compiled code.
    if count > 1:
        print(f"peak memory for {count:,} deals: {peak_megabytes:.0f} MB")

survey(1)
loop_seconds = survey_seconds = 0.0
# Interleaved and by processor time, so that machine load affects both equally.
for first in range(FIRST_DEAL, FIRST_DEAL + DEALS_PER_ROUND * ROUND_COUNT, DEALS_PER_ROUND):
    start = time.process_time()
    grades = [grade(deal(number)) for number in range(first, first + DEALS_PER_ROUND)]
    loop_end = time.process_time()
    for _ in range(REPEAT_COUNT):
        result = survey(DEALS_PER_ROUND, first=first, jobs=1, grades=True)
    loop_seconds += loop_end - start
    survey_seconds += (time.process_time() - loop_end) / REPEAT_COUNT
    assert Counter(result.grades) == Counter(filter(None, grades))
print(f"a loop over grade: {DEALS_PER_ROUND * ROUND_COUNT / loop_seconds:,.0f} deals a second")
rate, speedup = DEALS_PER_ROUND * ROUND_COUNT / survey_seconds, loop_seconds / survey_seconds
print(f"one core: {rate:,.0f} deals a second, {speedup:.1f} times")

one_job_seconds, two_job_seconds = (
    measure_seconds(survey, 3000, first=FIRST_DEAL, jobs=jobs, grades=True) for jobs in (1, 2)
)
rate, speedup = 3000 / two_job_seconds, one_job_seconds / two_job_seconds
print(f"two cores: {rate:,.0f} deals a second, {speedup:.2f} times one core")
