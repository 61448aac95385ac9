from functools import partial

import pytest

from gaygordons import PARLETT, STANDARD, Rules, deal, find_deal, is_fair
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.survey import workers

find_fair_deal = partial(find_deal, fair=True)


@pytest.fixture(autouse=True, params=[pytest.param(True, marks=pytest.mark.compiled), False])
def _backend(request, monkeypatch):
    monkeypatch.setattr(workers, "is_numba_installed", lambda: request.param)


def test_fair_first_deal_is_returned():
    assert find_fair_deal(32065, STANDARD) == 32065


def test_fair_deals_of_other_grades_are_skipped():
    assert find_fair_deal(32060, STANDARD, "expert") == 32286


def test_find_deal_with_fair_validates_its_arguments():
    assert find_deal("32,060", "standard", fair=True) == 32065
    with pytest.raises(ValueError, match="the grade must be"):
        find_deal(1, grade="tough", fair=True)


def test_five_pile_search_returns_the_first_fair_deal_of_the_winnable_index():
    rules = Rules(piles=5)
    expected_number = next(n for n in load_grade_index(rules) if is_fair(deal(n, rules)))
    assert find_fair_deal(32000, rules) == expected_number


def test_progress_receives_the_number_of_deals_checked():
    counts = []
    assert find_fair_deal(40950, STANDARD, progress=counts.append) == 41166
    assert counts[0] == 10


def test_search_past_the_last_deal_raises_value_error():
    with pytest.raises(ValueError, match="no fair easy deal"):
        find_fair_deal(10**20 - 5, PARLETT, "easy")
