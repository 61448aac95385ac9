import subprocess
import sys
from datetime import date

import pytest
from support.helpers import load_cases

from gaygordons import PARLETT, STANDARD, Rules, daily_deal, deal, find_deal, grade, win_chance
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.fair_index import get_fair_grades
from gaygordons.solver.catalog.finder import choose_fair_deal, choose_winnable_deal
from gaygordons.solver.catalog.index import PATH, get_indexed_range, load_grade_index
from gaygordons.solver.search.grades import GRADES, classify_chance
from gaygordons.solver.search.verdicts import is_winnable
from tools.make_index import compute_win_chances, format_index_lines


@pytest.mark.parametrize("case", load_cases("random-play"), ids=lambda case: case["deal"])
def test_win_chance_matches_reference(case):
    assert win_chance(deal(case["deal"])) == pytest.approx(case["win_chance"], rel=1e-4)


def test_known_deals_keep_their_grades():
    assert [grade(deal(number)) for number in (3, 100001, 2, 6)] == ["easy", "hard", "hard", None]


@pytest.mark.compiled
@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
@pytest.mark.slow
def test_index_matches_regenerated_grades(rules):
    size = 12 if rules.piles == 10 else 40_000
    for numbers in get_indexed_range(rules)[:size], get_indexed_range(rules)[-size:]:
        expected = {
            number: deal_grade
            for number, deal_grade in load_grade_index(rules).items()
            if number in numbers
        }
        assert {
            n: classify_chance(chance) for n, chance in compute_win_chances(numbers, rules).items()
        } == expected


def test_index_serialization_round_trips():
    lines = [
        line for rules in ALL_RULES for line in format_index_lines(rules, load_grade_index(rules))
    ]
    assert "".join(lines) == PATH.read_text("utf-8")


@pytest.mark.parametrize("rules", ALL_RULES, ids=str)
def test_index_has_deals_of_every_grade(rules):
    for expected_grade in GRADES:
        numbers = [
            number
            for number, deal_grade in load_grade_index(rules).items()
            if deal_grade == expected_grade
        ]
        assert len(numbers) >= 10
        assert is_winnable(deal(numbers[len(numbers) // 2], rules))
        assert choose_winnable_deal(rules, expected_grade) in numbers
    assert grade(deal(numbers[0], rules)) == "expert"


def test_new_deal_is_unplayed_while_any_remain():
    *played, unplayed_number = get_fair_grades(PARLETT)
    assert choose_fair_deal(PARLETT, None, set(played).__contains__) == unplayed_number
    assert is_winnable(deal(choose_fair_deal(PARLETT, None, lambda _: True), PARLETT))


def test_find_deal_returns_first_match_from_start_number():
    progress_counts = []
    assert find_deal(6, progress=progress_counts.append) == 7
    assert progress_counts == [1]
    assert find_deal(1, grade="easy") == 3
    assert find_deal(7600, Rules(piles=5)) == 7666
    assert find_deal(41_999, grade="easy") >= 41_999
    with pytest.raises(ValueError, match="no winnable deal"):
        find_deal(10**20 - 5, Rules(piles=5))


def test_find_deal_gives_the_same_deal_after_switching_to_batches(monkeypatch):
    monkeypatch.setattr("gaygordons.solver.catalog.finder.MAX_PLAIN_DEALS", 3)
    monkeypatch.setattr("gaygordons.solver.survey.workers.is_numba_installed", lambda: False)
    assert find_deal(7600, Rules(piles=5)) == 7666
    with pytest.raises(ValueError, match="no winnable deal"):
        find_deal(10**20 - 5, Rules(piles=5))


def test_daily_deal_numbers_are_stable():
    assert daily_deal(date(2026, 12, 25), STANDARD) == 20261225000000
    assert daily_deal(date(2026, 12, 25), Rules(piles=5)) == 3887794
    for day in range(1, 32):
        first = (20270100 + day) * 10**6
        number = daily_deal(date(2027, 1, day), PARLETT)
        verdicts = [is_winnable(deal(n, PARLETT)) for n in range(first, number + 1)]
        assert verdicts == [False] * (number - first) + [True]


def test_package_import_does_not_load_numba_or_thread_pools():
    script = "import sys, gaygordons; print(*sys.modules)"
    module_names = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert "gaygordons.solver.search.grades" in module_names
    assert not {"concurrent.futures", "joblib", "multiprocessing", "numba", "numpy"} & set(
        module_names
    )
