import csv
import io
import subprocess
import sys
import threading
from collections import Counter

import pytest
from support.helpers import get_case_rules, load_cases

from gaygordons import PARLETT, STANDARD, Rules, Survey, SurveyInterrupted, deal, survey, win_chance
from gaygordons.solver.search.grades import GRADES, classify_chance
from gaygordons.solver.survey import workers
from gaygordons.solver.survey.batches import solve_batch


@pytest.fixture(autouse=True)
def _compile_small_surveys(monkeypatch):
    monkeypatch.setattr(workers, "MAX_PLAIN_BATCHES", 0)


@pytest.fixture(params=[pytest.param("compiled", marks=pytest.mark.compiled), "plain"])
def _backend(request, monkeypatch):
    if request.param == "plain":
        monkeypatch.setattr(workers, "is_numba_installed", lambda: False)
    else:
        assert workers.is_numba_installed()


def get_compiled_verdicts(numbers, rules):
    assert workers.is_numba_installed()
    return b"".join(batch.verdicts for batch in workers.solve_deals(numbers, rules))


@pytest.mark.compiled
@pytest.mark.parametrize("case", load_cases("verdicts"), ids=lambda case: str(get_case_rules(case)))
def test_compiled_verdicts_match_reference(case):
    numbers = range(int(case["first"]), int(case["last"]) + 1)
    verdicts = get_compiled_verdicts(numbers, get_case_rules(case))
    key = "winnable" if "winnable" in case else "unwinnable"
    actual = [
        n for n, winnable in zip(numbers, verdicts, strict=True) if winnable == (key == "winnable")
    ]
    assert actual == case[key]


@pytest.mark.compiled
@pytest.mark.parametrize("boundary", [32000, 2**32, 2**33, 2**64, 10**20 - 70])
def test_compiled_dealing_matches_plain_at_seed_boundaries(boundary):
    numbers = range(boundary - 70, boundary + 70)
    assert get_compiled_verdicts(numbers, PARLETT) == solve_batch(numbers, PARLETT).verdicts


@pytest.mark.usefixtures("_backend")
def test_survey_reports_counts_progress_and_csv_rows():
    csv_file, partial_results = io.StringIO(), []
    result = survey(140, first=5, csv=csv_file, progress=partial_results.append)
    unwinnable_numbers = [
        number for number in load_cases("verdicts")[0]["unwinnable"] if number < 145
    ]
    assert result == Survey(5, 140, 140 - len(unwinnable_numbers))
    assert partial_results[-1] == result
    assert repr(result) == f"Survey(first=5, deals=140, winnable={result.winnable})"
    expected = [f"{number},{int(number not in unwinnable_numbers)}" for number in range(5, 145)]
    assert csv_file.getvalue().split() == ["deal,winnable", *expected]


@pytest.mark.usefixtures("_backend")
@pytest.mark.parametrize(
    ("first", "rules"), [(27, STANDARD), (2**64 - 4, PARLETT), (7660, Rules(piles=5))], ids=str
)
def test_survey_chances_equal_win_chance_exactly(first, rules):
    chances = {number: win_chance(deal(number, rules)) for number in range(first, first + 8)}
    grades = {number: classify_chance(chance) for number, chance in chances.items() if chance}
    csv_file = io.StringIO()
    result = survey(8, first=first, rules=rules, grades=True, csv=csv_file)
    assert Counter(result.grades) == Counter(grades.values())
    hardest = min(grades, key=chances.get)
    assert result.hardest == (hardest, chances[hardest])
    assert list(csv.reader(csv_file.getvalue().split())) == [
        ["deal", "winnable", "grade", "chance"],
        *([str(n), str(int(n in grades)), grades.get(n, ""), str(chances[n])] for n in chances),
    ]


@pytest.mark.compiled
@pytest.mark.parametrize("case", load_cases("fair"), ids=lambda case: case["rules"])
def test_compiled_fair_deals_match_reference(case):
    numbers = range(case["first"], case["first"] + case["count"])
    batches = workers.scan_fair_deals(numbers, get_case_rules(case))
    actual = [number for _, fair_deals in batches for number in fair_deals]
    assert actual == sorted(number for numbers in case["fair"].values() for number in numbers)


@pytest.mark.usefixtures("_backend")
@pytest.mark.parametrize(
    ("grades", "header"), [(False, "deal,winnable,fair"), (True, "deal,winnable,grade,chance,fair")]
)
def test_fair_survey_counts_fair_deals_and_adds_a_csv_column(grades, header):
    csv_file = io.StringIO()
    result = survey(4, first=32063, grades=grades, fair=True, csv=csv_file)
    assert result.fair == 1
    assert csv_file.getvalue().split()[0] == header
    assert [row["fair"] for row in csv.DictReader(csv_file.getvalue().split())] == list("0010")


def test_small_survey_does_not_load_numba():
    script = "import sys, gaygordons; gaygordons.survey(10, fair=True); print(*sys.modules)"
    assert "numba" not in subprocess.check_output([sys.executable, "-c", script], text=True).split()


@pytest.mark.usefixtures("_backend")
def test_hardest_is_none_without_winnable_deals():
    assert survey(1, first=6, grades=True) == Survey(6, 1, 0, dict.fromkeys(GRADES, 0), None)


@pytest.mark.compiled
@pytest.mark.parametrize(("count", "grades"), [(20_000, False), (100, True)])
def test_result_is_independent_of_job_count(count, grades):
    results = set()
    for jobs in 1, 2, 3:
        csv_file = io.StringIO()
        result = survey(count, first=31950, jobs=jobs, grades=grades, csv=csv_file)
        results.add((result, csv_file.getvalue()))
    assert len(results) == 1


@pytest.mark.usefixtures("_backend")
@pytest.mark.parametrize("grades", [False, True])
def test_interrupted_survey_reports_completed_range(grades):
    def raise_interrupt(_):
        raise KeyboardInterrupt

    thread_count = threading.active_count()
    with pytest.raises(SurveyInterrupted) as exception_info:
        survey(10**19, first=4093, jobs=1, grades=grades, progress=raise_interrupt)
    assert threading.active_count() == thread_count
    assert exception_info.value.finished == survey(3, first=4093, grades=grades)


@pytest.mark.compiled
def test_buffered_batch_count_is_bounded(monkeypatch):
    from gaygordons.solver.survey import compiled_batches

    solved_ranges = []
    monkeypatch.setattr(
        compiled_batches, "solve_batch", lambda numbers, *_: solved_ranges.append(numbers)
    )
    for consumed_count, _ in enumerate(workers.solve_deals(range(1, 10**6), STANDARD, jobs=2)):
        assert len(solved_ranges) < consumed_count + 10
    assert len(solved_ranges) > 100


@pytest.mark.compiled
def test_thread_start_failure_raises_os_error(monkeypatch):
    def fail_to_start(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", fail_to_start)
    with pytest.raises(OSError, match="1000 jobs"):
        survey(10**6, jobs=1000)


def test_interval_matches_wilson_formula():
    assert Survey(1, 2000, 1694).interval == pytest.approx((0.83056, 0.86211), abs=1e-5)
    assert Survey(1, 10, 0).interval == pytest.approx((0, 0.27753), abs=1e-5)
    assert Survey(1, 10, 10).interval[1] == 1


@pytest.mark.parametrize(
    "arguments", [{"count": 0}, {"count": 2, "first": 10**20}, {"count": 1, "jobs": 0}]
)
def test_out_of_range_arguments_raise_value_error(arguments):
    with pytest.raises(ValueError, match="must be from 1"):
        survey(**arguments)
