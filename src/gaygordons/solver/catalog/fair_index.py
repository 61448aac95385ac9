"""The shipped index of fair deals, which `tools/make_fair_index.py` generates.

Each line of the file is `label: integers`:

- `RULES GRADE`: the deals that suit GRADE, delta-encoded from 32000.
- `RULES GRADE unsuitable`: with five piles, the other fair deals of GRADE, encoded likewise.
- `RULES beginner`: pairs of an easy deal and the percentage that random play wins, highest first.
- `RULES daily YEAR`: the last six digits of the daily deal of each of that year's table dates.
"""

from datetime import date
from functools import cache
from pathlib import Path

from ...core.rules import PRESETS, Rules
from ..search.grades import GRADES, Grade
from .index import decode_deltas, read_index_lines

INDEX_PATH = Path(__file__).with_name("fair_index.txt")
# Released dates must keep their deals, so the table can only be extended at its end.
FIRST_TABLE_DATE, LAST_TABLE_DATE = date(2027, 2, 1), date(2031, 12, 31)
WEEKDAY_GRADES: tuple[Grade, ...] = ("easy", "easy", "easy", "medium", "medium", "hard", "expert")


def list_suitable_deals(rules: Rules, grade: Grade) -> list[int]:
    """Return the indexed fair deals that suit `grade`, in ascending order."""
    return decode_deltas(_read_line(f"{rules} {grade}"))


def list_unsuitable_deals(rules: Rules, grade: Grade) -> list[int]:
    """Return the fair deals of `grade` to offer after the suitable ones: none with ten piles."""
    return decode_deltas(_read_line(f"{rules} {grade} unsuitable")) if rules.piles == 5 else []


@cache
def get_fair_grades(rules: Rules) -> dict[int, Grade]:
    """Map each indexed fair deal, suitable or not, to its grade."""
    return {
        number: grade
        for grade in GRADES
        for number in list_suitable_deals(rules, grade) + list_unsuitable_deals(rules, grade)
    }


def get_beginner_percents(rules: Rules) -> dict[int, int]:
    """Map each beginner deal to the percentage that random play wins, in descending order."""
    values = [int(word) for word in _read_line(f"{rules} beginner").split()]
    return dict(zip(values[::2], values[1::2], strict=True))


def get_table_deal(day: date, rules: Rules) -> int | None:
    """Return the daily deal of `day`, or None if the table does not cover `day` and `rules`."""
    if rules not in PRESETS.values() or not FIRST_TABLE_DATE <= day <= LAST_TABLE_DATE:
        return None
    day_index = (day - max(FIRST_TABLE_DATE, date(day.year, 1, 1))).days
    offsets = _read_line(f"{rules} daily {day.year}").split()
    return get_first_daily_number(day) + int(offsets[day_index])


def get_first_daily_number(day: date) -> int:
    """Return the number YYYYMMDD000000."""
    return (day.year * 10_000 + day.month * 100 + day.day) * 10**6


def _read_line(label: str) -> str:
    return read_index_lines(INDEX_PATH)[label]
