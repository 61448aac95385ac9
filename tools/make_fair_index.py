"""Generates `fair_index.txt`: `python -m tools.make_fair_index`.

It appends only the lines that are missing, so an interrupted run resumes. Delete lines, or the
file, to regenerate them. It requires Numba, and checks about 60 million deals.
"""

import sys
from collections.abc import Iterable, Iterator
from datetime import date
from itertools import pairwise

from gaygordons.core.deals import FIRST_TWISTER_DEAL, MAX_DEAL_NUMBER, deal
from gaygordons.core.rules import ALL_RULES, PARLETT, PRESETS, STANDARD, Rules
from gaygordons.solver.catalog.fair_index import (
    FIRST_TABLE_DATE,
    INDEX_PATH,
    LAST_TABLE_DATE,
    WEEKDAY_GRADES,
    get_first_daily_number,
)
from gaygordons.solver.catalog.index import load_grade_index, read_index_lines
from gaygordons.solver.search.grades import GRADES, Grade, classify_chance
from gaygordons.solver.survey.compiled_batches import solve_batch
from gaygordons.solver.survey.compiled_fairness import list_fair_deals
from gaygordons.solver.survey.workers import scan_fair_deals

from .habit_chance import compute_habit_chance

type Lines = dict[str, list[int]]

# The range of the habit player's win probability in which a fair deal suits each grade.
HABIT_CHANCE_RANGES = {"easy": (0.5, 1), "medium": (0, 1), "hard": (0, 0.2), "expert": (0, 0.2)}
PRESET_DEALS_PER_GRADE, OTHER_DEALS_PER_GRADE = 500, 100
# The beginner line has each deal with BEGINNER_CHANCE or more, and at least MIN_BEGINNER_COUNT.
BEGINNER_CHANCE, MIN_BEGINNER_COUNT = 0.25, 30
# Under a preset, the scan continues until it has this many deals for a newcomer's first games.
FIRST_GAME_CHANCE, FIRST_GAME_COUNTS = 0.46, {STANDARD: 20, PARLETT: 16}


def is_suitable(number: int, rules: Rules, grade: Grade) -> bool:
    """Return whether the fair deal `number`, whose grade is `grade`, suits that grade."""
    minimum, maximum = HABIT_CHANCE_RANGES[grade]
    return minimum <= round(compute_habit_chance(deal(number, rules)), 12) <= maximum


def compute_chance(number: int, rules: Rules) -> float:
    """Return the win probability of random play on the winnable deal `number`."""
    return solve_batch(range(number, number + 1), rules, graded=True).chances[number]


def iterate_fair_deals(first: int, rules: Rules) -> Iterator[int]:
    for _, fair_deals in scan_fair_deals(range(first, MAX_DEAL_NUMBER), rules):
        yield from fair_deals


def find_daily_deal(day: date, rules: Rules) -> int:
    """Return the first deal from YYYYMMDD000000 on that suits the grade of the weekday."""
    grade = WEEKDAY_GRADES[day.weekday()]
    return next(
        number
        for number in iterate_fair_deals(get_first_daily_number(day), rules)
        if classify_chance(compute_chance(number, rules)) == grade
        and is_suitable(number, rules, grade)
    )


def build_daily_line(rules: Rules, year: int) -> Lines:
    first_day = max(FIRST_TABLE_DATE, date(year, 1, 1))
    ordinals = range(first_day.toordinal(), date(year + 1, 1, 1).toordinal())
    offsets = [find_daily_deal(day, rules) % 10**6 for day in map(date.fromordinal, ordinals)]
    return {f"{rules} daily {year}": offsets}


def build_ten_pile_lines(rules: Rules) -> Lines:
    is_preset = rules in PRESETS.values()
    quota = PRESET_DEALS_PER_GRADE if is_preset else OTHER_DEALS_PER_GRADE
    missing_first_games = FIRST_GAME_COUNTS.get(rules, 0)
    chances: dict[Grade, dict[int, float]] = {grade: {} for grade in GRADES}
    for number in iterate_fair_deals(FIRST_TWISTER_DEAL, rules):
        chance = compute_chance(number, rules)
        grade = classify_chance(chance)
        is_needed = len(chances[grade]) < quota or chance >= BEGINNER_CHANCE
        if is_needed and is_suitable(number, rules, grade):
            chances[grade][number] = chance
            missing_first_games -= chance >= FIRST_GAME_CHANCE
            if missing_first_games <= 0 and min(map(len, chances.values())) >= quota:
                break
    lines = {f"{rules} {grade}": encode_deltas(chances[grade]) for grade in GRADES}
    return lines | build_beginner_line(rules, chances["easy"])


def build_five_pile_lines(rules: Rules) -> Lines:
    grades = {
        n: grade
        for n, grade in load_grade_index(rules).items()
        if list_fair_deals(range(n, n + 1), rules)
    }
    suitable = {number for number, grade in grades.items() if is_suitable(number, rules, grade)}
    lines = {}
    for grade in GRADES:
        numbers = {number for number in grades if grades[number] == grade}
        lines[f"{rules} {grade}"] = encode_deltas(numbers & suitable)
        lines[f"{rules} {grade} unsuitable"] = encode_deltas(numbers - suitable)
    easy_chances = {n: compute_chance(n, rules) for n in sorted(suitable) if grades[n] == "easy"}
    return lines | build_beginner_line(rules, easy_chances)


def build_beginner_line(rules: Rules, chances: dict[int, float]) -> Lines:
    ranked = sorted(chances, key=lambda number: -round(chances[number], 12))
    beginner_count = max(
        MIN_BEGINNER_COUNT, sum(value >= BEGINNER_CHANCE for value in chances.values())
    )
    pairs = [(number, int(100 * chances[number])) for number in ranked[:beginner_count]]
    return {f"{rules} beginner": [value for pair in pairs for value in pair]}


def encode_deltas(numbers: Iterable[int]) -> list[int]:
    return [high - low for low, high in pairwise([FIRST_TWISTER_DEAL, *sorted(numbers)])]


def append_lines(lines: Lines) -> None:
    text = "".join(f"{label}:{''.join(f' {n}' for n in lines[label])}\n" for label in lines)
    with INDEX_PATH.open("a", encoding="ascii", newline="\n") as file:
        file.write(text)
    print(*lines, sep="\n", file=sys.stderr)


def main() -> None:
    INDEX_PATH.touch()
    existing_labels = read_index_lines(INDEX_PATH).keys()
    for rules in sorted(ALL_RULES, key=lambda rules: rules not in PRESETS.values()):
        if f"{rules} beginner" not in existing_labels:
            build_lines = build_ten_pile_lines if rules.piles == 10 else build_five_pile_lines
            append_lines(build_lines(rules))
    for year in range(FIRST_TABLE_DATE.year, LAST_TABLE_DATE.year + 1):
        for rules in PRESETS.values():
            if f"{rules} daily {year}" not in existing_labels:
                append_lines(build_daily_line(rules, year))


if __name__ == "__main__":
    main()
