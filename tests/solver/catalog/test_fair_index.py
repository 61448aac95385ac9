import random
from datetime import date, timedelta

import pytest
from support.fairness_oracle import compute_habit_chance_by_definition, is_fair_by_definition
from support.helpers import get_case_rules, load_cases

from gaygordons import PARLETT, STANDARD, Rules, deal, grade, win_chance
from gaygordons.core.rules import ALL_RULES
from gaygordons.solver.catalog.fair_index import (
    get_beginner_percents,
    get_fair_grades,
    get_table_deal,
    list_suitable_deals,
    list_unsuitable_deals,
)
from gaygordons.solver.catalog.index import load_grade_index
from gaygordons.solver.search.grades import GRADES
from gaygordons.solver.search.verdicts import is_fair
from tools.habit_chance import compute_habit_chance

PRESETS = pytest.mark.parametrize("rules", [STANDARD, PARLETT], ids=str)
EVERY_RULE_SET = pytest.mark.parametrize("rules", ALL_RULES, ids=str)
TABLE_DATES = [date(2027, 2, 1) + timedelta(days) for days in range(1795)]


def get_weekday_grade(day):
    return {3: "medium", 4: "medium", 5: "hard", 6: "expert"}.get(day.weekday(), "easy")


def is_habit_chance_suitable(chance, deal_grade):
    if deal_grade == "easy":
        return chance > 0.5 - 1e-9
    return deal_grade == "medium" or chance < 0.2 + 1e-9


def assert_suitable(position, expected_grade):
    assert is_fair(position)
    assert grade(position) == expected_grade
    assert is_habit_chance_suitable(compute_habit_chance_by_definition(position), expected_grade)


@EVERY_RULE_SET
def test_index_has_enough_deals_of_every_grade(rules):
    minimum = 500 if rules in (STANDARD, PARLETT) else 100 if rules.piles == 10 else 10
    for expected_grade in GRADES:
        assert len(list_suitable_deals(rules, expected_grade)) >= minimum


@pytest.mark.parametrize("rules", [rules for rules in ALL_RULES if rules.piles == 10], ids=str)
def test_ten_pile_numbers_have_at_most_seven_digits(rules):
    assert max(get_fair_grades(rules)) < 10**7


@EVERY_RULE_SET
def test_sampled_deal_suits_its_grade(rules):
    expected_grade = GRADES[ALL_RULES.index(rules) % 4]
    assert_suitable(deal(list_suitable_deals(rules, expected_grade)[-1], rules), expected_grade)


@pytest.mark.slow
@EVERY_RULE_SET
def test_sampled_deal_is_fair_by_definition(rules):
    number = random.Random(str(rules)).choice(list_suitable_deals(rules, "expert"))
    assert is_fair_by_definition(deal(number, rules))


@pytest.mark.parametrize("case", load_cases("fair"), ids=lambda case: case["rules"])
def test_index_starts_with_the_suitable_reference_deals(case):
    rules, stop = get_case_rules(case), case["first"] + case["count"]
    for expected_grade, numbers in case["fair"].items():
        chances = {number: compute_habit_chance(deal(number, rules)) for number in numbers}
        expected = [n for n in numbers if is_habit_chance_suitable(chances[n], expected_grade)]
        assert [n for n in list_suitable_deals(rules, expected_grade) if n < stop] == expected


@pytest.mark.parametrize(("rules", "fair_count"), [("standard", 374), ("parlett", 197)])
def test_five_pile_index_has_every_fair_deal_of_the_winnable_index(rules, fair_count):
    rules = Rules.parse(f"{rules} piles=5")
    assert len(get_fair_grades(rules)) == fair_count
    assert get_fair_grades(rules).items() <= load_grade_index(rules).items()


def test_unsuitable_deals_are_fair_but_too_easy_for_the_habit_player():
    position = deal(list_unsuitable_deals(Rules(piles=5), "expert")[0], Rules(piles=5))
    assert is_fair(position)
    assert compute_habit_chance_by_definition(position) > 0.2


@EVERY_RULE_SET
def test_beginner_deals_are_suitable_easy_deals_in_descending_order(rules):
    percents = get_beginner_percents(rules)
    assert len(percents) >= 10
    assert percents.keys() <= set(list_suitable_deals(rules, "easy"))
    assert list(percents.values()) == sorted(percents.values(), reverse=True)
    last_number = list(percents)[-1]
    assert percents[last_number] == int(100 * win_chance(deal(last_number, rules)))


@PRESETS
def test_table_numbers_every_date_from_2027_02_01_to_2031_12_31(rules):
    assert TABLE_DATES[-1] == date(2031, 12, 31)
    for day in TABLE_DATES:
        assert str(get_table_deal(day, rules))[:-6] == f"{day:%Y%m%d}"


@pytest.mark.parametrize(
    ("day", "rules"),
    [
        (date(2027, 1, 31), STANDARD),
        (date(2032, 1, 1), PARLETT),
        (date(2027, 2, 1), Rules(jack_swap=True)),
    ],
    ids=str,
)
def test_table_has_no_deal_for_other_dates_or_rules(day, rules):
    assert get_table_deal(day, rules) is None


@PRESETS
@pytest.mark.parametrize("day", TABLE_DATES[::299], ids=str)
def test_sampled_daily_deal_suits_the_grade_of_its_weekday(day, rules):
    assert_suitable(deal(get_table_deal(day, rules), rules), get_weekday_grade(day))


@pytest.mark.slow
@pytest.mark.compiled
@PRESETS
def test_generator_reproduces_the_last_daily_deal(rules):
    from tools.make_fair_index import find_daily_deal

    assert find_daily_deal(TABLE_DATES[-1], rules) == get_table_deal(TABLE_DATES[-1], rules)
