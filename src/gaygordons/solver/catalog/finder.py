"""Deal selection: by winnability, by fairness, by grade, or by date."""

import random
from collections.abc import Callable, Iterator
from datetime import date
from itertools import chain, compress
from typing import Literal

from ...core.deals import MAX_DEAL_NUMBER, deal, parse_deal_number
from ...core.errors import InputError, require_type
from ...core.rules import STANDARD, Rules, as_rules
from ..search.grades import GRADES, Grade, classify_chance, win_chance
from ..survey.batches import solve_batch
from ..survey.workers import scan_fair_deals, solve_deals
from . import fair_index
from .index import get_indexed_range, load_grade_index

# Random deal numbers are limited to seven digits, so that they are easy to share.
MAX_RANDOM_DEAL = 9_999_999
# Only five-pile searches get this far, in about the time that it takes to load Numba.
MAX_PLAIN_DEALS = 10_000
# Minimum random-play win percentage of a beginner's deal, indexed by the player's win count.
BEGINNER_MIN_WIN_PERCENTS = (46, 25, 25)


def find_deal(
    first: int | str,
    rules: Rules | str = STANDARD,
    grade: Grade | None = None,
    *,
    fair: bool = False,
    progress: Callable[[int], object] | None = None,
) -> int:
    """Return the first winnable deal number from `first` on, with `grade` if one is given.

    With `fair`, the deal is also fair. `progress` is called with the number of deals tried.
    """
    rules = as_rules(rules)
    if grade not in (None, *GRADES):
        raise InputError(f"the grade must be one of {', '.join(GRADES)}, not {grade!r}")
    start = next_number = parse_deal_number(str(first))
    # The fair index has every fair deal of the indexed range only with five piles.
    if start in get_indexed_range(rules) and (rules.piles == 5 or not fair):
        grades = fair_index.get_fair_grades(rules) if fair else load_grade_index(rules)
        for number in sorted(grades):
            if number >= start and grade in (None, grades[number]):
                return number
        next_number = get_indexed_range(rules).stop
    scan_deals = scan_fair_deals if fair else _scan_winnable_deals
    for numbers, candidates in scan_deals(range(next_number, MAX_DEAL_NUMBER + 1), rules):
        for number in candidates:
            if grade is None or grade == classify_chance(win_chance(deal(number, rules))):
                return number
        if progress:
            progress(numbers.stop - start)
    description = " ".join(filter(None, ["fair" if fair else None, grade])) or "winnable"
    raise InputError(f"there is no {description} deal from {start} on")


def _scan_winnable_deals(numbers: range, rules: Rules) -> Iterator[tuple[range, list[int]]]:
    """Yield single deals at first, so that a short search does not load Numba."""
    single_deals = (solve_batch(range(n, n + 1), rules) for n in numbers[:MAX_PLAIN_DEALS])
    remaining_numbers = numbers[MAX_PLAIN_DEALS:]
    batches = solve_deals(remaining_numbers, rules, jobs=1) if remaining_numbers else ()
    for batch in chain(single_deals, batches):
        yield batch.numbers, list(compress(batch.numbers, batch.verdicts))


def daily_deal(day: date, rules: Rules | str = STANDARD) -> int:
    """Return the number of the daily deal for `day`, which is always winnable."""
    require_type(day, date, "the day must be a datetime.date")
    rules = as_rules(rules)
    # `day` may be a datetime, which cannot be compared with the table's dates.
    if number := fair_index.get_table_deal(date(day.year, day.month, day.day), rules):
        return number
    if rules.piles == 10:
        return find_deal(fair_index.get_first_daily_number(day), rules)
    # A five-pile search could take a minute, so cycle through the indexed deals instead.
    numbers = list(load_grade_index(rules))
    return numbers[day.toordinal() % len(numbers)]


def find_daily_date(number: int, rules: Rules) -> date | None:
    """Return the date whose daily deal is `number`, if `number` starts with that YYYYMMDD."""
    day = _parse_date_prefix(number)
    return day if day and daily_deal(day, rules) == number else None


def _parse_date_prefix(number: int) -> date | None:
    try:
        return date.fromisoformat(str(number // 10**6))
    except ValueError:
        return None


def get_indexed_grade(number: int, rules: Rules) -> Grade | Literal["unwinnable"] | None:
    """Return the grade of deal `number`, or None if neither index nor the daily table has it."""
    if grade := fair_index.get_fair_grades(rules).get(number):
        return grade
    if number in get_indexed_range(rules):
        return load_grade_index(rules).get(number, "unwinnable")
    day = _parse_date_prefix(number)
    if day and fair_index.get_table_deal(day, rules) == number:
        return fair_index.WEEKDAY_GRADES[day.weekday()]
    return None


def choose_random_deal() -> int:
    return random.randint(1, MAX_RANDOM_DEAL)


def choose_winnable_deal(rules: Rules, grade: Grade | None) -> int:
    """Return a random winnable deal, fair or not, of `grade` if that is given."""
    grades = load_grade_index(rules)
    return random.choice([number for number in grades if grade in (None, grades[number])])


def list_beginner_deals(rules: Rules, wins: int) -> list[int]:
    """Return the beginner deals for a player with `wins` wins. The list may be empty."""
    percents = fair_index.get_beginner_percents(rules)
    return sorted(n for n in percents if percents[n] >= BEGINNER_MIN_WIN_PERCENTS[wins])


def choose_fair_deal(
    rules: Rules,
    grade: Grade | None,
    was_dealt: Callable[[int], bool] = lambda _: False,
    wins: int | None = None,
) -> int:
    """Return a random indexed fair deal, preferring one for which `was_dealt` is false.

    Beginner deals come first if `wins` is given and low enough, then deals that suit their grade.
    """
    numbers: list[int] = []
    if wins is not None and wins < len(BEGINNER_MIN_WIN_PERCENTS):
        numbers += _shuffle_deals(list_beginner_deals(rules, wins))
        numbers += fair_index.get_beginner_percents(rules)
    grades = [grade] if grade else GRADES
    for list_deals in fair_index.list_suitable_deals, fair_index.list_unsuitable_deals:
        numbers += _shuffle_deals([n for each in grades for n in list_deals(rules, each)])
    return next((number for number in numbers if not was_dealt(number)), numbers[0])


def _shuffle_deals(numbers: list[int]) -> list[int]:
    return random.sample(numbers, len(numbers))
